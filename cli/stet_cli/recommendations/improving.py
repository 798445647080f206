"""Prompt files with their memory in `.stet/`: a round of edits, saved in place."""

import getpass
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from stet.core.errors import StetError
from stet.core.guard.limits import ProfilePolicy
from stet.core.profile.edits.models import RecommendationSet
from stet.core.profile.preset import MAX_PROFILE_BYTES
from stet.core.profile.saved_profile import SavedProfile
from stet.core.profile.texts import MAX_STATE_BYTES, Texts, size_of
from stet.core.schema import utf8_size
from stet.library.profile import Profile
from stet_cli.errors import CommandError
from stet_cli.files.memory import FileMemory
from stet_cli.files.repository import LOCK_NAME, ChosenFiles, one_at_a_time, root_above
from stet_cli.files.text import TextFile
from stet_cli.output import note

T = TypeVar("T")

_POLICY_VARIABLES = {"STET_PROFILE_MAX_ITERATIONS", "STET_CLARITY_COOLDOWN_SECONDS", "STET_CLEANUP_DAYS"}


class PromptFiles:
    def __init__(self, paths: Sequence[Path]) -> None:
        """With no path, the files of the repository that the command is run in."""
        self.chosen = ChosenFiles.named(paths) if paths else _found_here()
        if not self.chosen.paths:
            raise CommandError(f"There is no text file in {', '.join(map(str, paths))}.")
        with one_at_a_time(self.chosen.root):
            self.files = {
                self.chosen.text_name(entry): TextFile.read(path) for entry, path in self.chosen.paths.items()
            }
            require_room(self.files)
            self._memories = {name: FileMemory(file.path, "prompts") for name, file in self.files.items()}
            self.profile = _loaded(self.files, self._memories, _profile)

    def __str__(self) -> str:
        """What to call them in a message."""
        return str(next(iter(self.files.values())).path) if len(self.files) == 1 else f"{len(self.files)} files"

    def require_writable(self) -> None:
        for file in self.files.values():
            file.require_writable()

    def remember(self) -> None:
        with one_at_a_time(self.chosen.root):
            self._remember()

    def apply(self, found: RecommendationSet, edit_ids: list[str]) -> list[str]:
        """Saves these edits into the files as they are now. Returns those that still fit."""
        with one_at_a_time(self.chosen.root):
            self._read_again()
            try:
                self.profile.preview(found, edit_ids)
            except StetError as error:
                edit_ids = [each for each in edit_ids if each not in error.details.get("recommendationIds", ())]
            if edit_ids:
                self.profile.apply(found, edit_ids)
                self._save()
        return edit_ids

    def undo(self, edit_id: str) -> None:
        with one_at_a_time(self.chosen.root):
            self._read_again()
            self.profile.undo(edit_id)
            self._save()

    def _read_again(self) -> None:
        self.files = {name: TextFile.read(file.path) for name, file in self.files.items()}
        self.profile.edit({name: file.text for name, file in self.files.items()})

    def _save(self) -> None:
        """The files go first. If the memory then cannot be saved, the edits only count as made by hand."""
        changed = {name: text for name, text in self.profile.texts.items() if text != self.files[name].text}
        for name in changed:
            self.files[name].require_writable()
        for name, text in changed.items():
            self.files[name] = self.files[name].saved_with(text)
        self._remember()

    def _remember(self) -> None:
        for name, state in self.profile.states.items():
            self._memories[name].save(state)


def require_room(files: Mapping[str, TextFile]) -> None:
    size = size_of({name: file.text for name, file in files.items()})
    if size > MAX_PROFILE_BYTES:
        largest = max(files.values(), key=lambda file: len(file.text)).path
        what = f"{largest} is" if len(files) == 1 else f"These files, of which {largest} is the largest, are together"
        raise CommandError(f"{what} larger than the {MAX_PROFILE_BYTES:,} bytes that a profile may have.")


def pushed_state(files: Mapping[str, TextFile]) -> str | None:
    """What a project can use of the files' memory. The sets stay here, and so do the words of their comments."""

    def without_sets(texts: Texts, states: Texts) -> str | None:
        known = {name: texts[name] for name in states}
        if not known:
            return None
        return SavedProfile.read(states, known, _user(), lambda: datetime.now(UTC), _policy()).state(with_sets=False)

    state = _loaded(files, {name: FileMemory(file.path, "prompts") for name, file in files.items()}, without_sets)
    if state and utf8_size(state) + size_of({name: file.text for name, file in files.items()}) > MAX_STATE_BYTES:
        note("The memory in .stet/ is too large to send, so the project gets the text without it.")
        return None
    return state


def _found_here() -> ChosenFiles:
    from stet_cli.sync.lock import Lock

    root = root_above(Path.cwd()) or Path.cwd()
    found = ChosenFiles.found(root, Lock(root).links())
    if not found.paths:
        raise CommandError(
            f"{root} has no {LOCK_NAME}, AGENTS.md, CLAUDE.md, SKILL.md, .mdc or .prompt file. Name the files."
        )
    return found


def _loaded(files: Mapping[str, TextFile], memories: Mapping[str, FileMemory], read: Callable[[Texts, Texts], T]) -> T:
    """If a memory is damaged, each is read alone, so that the error names its file."""
    texts = {name: file.text for name, file in files.items()}
    states = {name: state for name, memory in memories.items() if (state := memory.load(lambda state: state))}
    try:
        return read(texts, states)
    except StetError as error:
        for name in states if error.details.get("field") == "state" else ():
            memories[name].load(lambda state, name=name: read({name: texts[name]}, {name: state or ""}))  # type: ignore[misc]
        raise


def _profile(texts: Texts, states: Texts) -> Profile[Mapping[str, str]]:
    return Profile(texts, states, author=_user(), policy=_policy())


def _user() -> str:
    with suppress(KeyError, OSError):  # A container may run as a user who has no name.
        return getpass.getuser()
    return ""


def _policy() -> ProfilePolicy:
    """The settings take longer to load than a round of proposals takes to run, so only when one of these is set."""
    if _POLICY_VARIABLES.isdisjoint(map(str.upper, os.environ)):
        return ProfilePolicy()
    from stet_cli.settings import read_settings

    return read_settings().profile_policy
