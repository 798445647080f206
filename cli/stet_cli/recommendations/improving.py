"""A prompt file with its memory in `.stet/`: a round of edits, saved in place."""

import difflib
import getpass
import io
import os
import textwrap
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from stet.core.errors import StetError
from stet.core.guard.limits import ProfilePolicy
from stet.core.profile.edits.models import RecommendationSet
from stet.core.profile.saved_profile import Memory
from stet.core.profile.texts import MAX_PROFILE_BYTES, MAX_STATE_BYTES
from stet.core.schema import utf8_size
from stet.library.profile import Profile
from stet_cli.errors import CommandError
from stet_cli.files.memory import MemoryFile
from stet_cli.files.text import TextFile
from stet_cli.output import Json, note
from stet_cli.recommendations.edits import place_of
from stet_cli.render.edits import Comments, quoted
from stet_cli.render.layout import counted

_POLICY_VARIABLES = {"STET_PROFILE_MAX_ITERATIONS", "STET_CLARITY_COOLDOWN_SECONDS", "STET_CLEANUP_DAYS"}
_COMMIT_COLUMNS = 72


class PromptFile:
    def __init__(self, path: Path) -> None:
        self.file = TextFile.read(path)
        if utf8_size(self.file.text) > MAX_PROFILE_BYTES:
            raise CommandError(f"{path} is larger than the {MAX_PROFILE_BYTES:,} bytes that a prompt may have.")
        self._memory = MemoryFile(path, "prompts")
        self.profile = self._memory.load(lambda state: Profile(self.file.text, state, author=_user(), policy=_policy()))

    def remember(self) -> None:
        self._memory.save(self.profile.state)

    def apply(self, found: RecommendationSet, edit_ids: list[str]) -> list[str]:
        """Saves these edits into the file as it is now. Returns those that fit: an editor may have changed the rest."""
        self.file = TextFile.read(self.file.path)
        self.profile.edit(self.file.text)
        try:
            self.profile.preview(found, edit_ids)
        except StetError as error:
            edit_ids = [each for each in edit_ids if each not in error.details.get("recommendationIds", ())]
        if edit_ids:
            self.profile.apply(found, edit_ids)
            self._save()
        return edit_ids

    def undo(self, edit_id: str) -> None:
        self.profile.undo(edit_id)
        self._save()

    def patch(self, text: str) -> str:
        """From the file to `text`, for `git apply` or `patch -p1` in the current folder."""
        mark, name = "\ufeff" * self.file.has_byte_order_mark, os.path.relpath(self.file.path.resolve())
        old, new = (io.StringIO(mark + each, newline="\n").readlines() for each in (self.file.text, text))
        lines = difflib.unified_diff(old, new, f"a/{name}\t", f"b/{name}\t")
        return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)

    def _save(self) -> None:
        """The file goes first. If the memory then cannot be saved, the edits only count as made by hand."""
        self.file = self.file.saved_with(self.profile.text)
        self.remember()


def pushed_state(file: TextFile) -> str | None:
    """What a project can use of the file's memory. The sets stay here, and so do the words of their comments."""
    now, memory_file = datetime.now(UTC), MemoryFile(file.path, "prompts")
    memory = memory_file.load(lambda state: Memory.read(state, file.text, _user(), now) if state else None)
    state = memory.written(now - _policy().lifetime, with_sets=False) if memory else None
    if state and utf8_size(state) > MAX_STATE_BYTES:
        note(f"{memory_file.path} is too large to send, so the project gets the text without its memory.")
        return None
    return state


def commit_message(path: Path, edits: list[Json], comments: Comments) -> str:
    answered = {each for edit in edits for each in edit["relatedCommentIds"]}
    subject = f"Answer {counted(len(answered), 'comment')}" if answered else f"Make {counted(len(edits), 'edit')}"
    paragraphs = [f"{subject} in {path.name}"]
    for edit in edits:
        lines = [_wrapped(f"{place_of(edit)}: {edit['summaryBullets'][0]}", "- ")]
        lines += [_wrapped(quoted(comments, each), "  > ") for each in edit["relatedCommentIds"]]
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs) + "\n"


def _wrapped(text: str, marker: str) -> str:
    later = marker.replace("-", " ")
    return textwrap.fill(" ".join(text.split()), _COMMIT_COLUMNS, initial_indent=marker, subsequent_indent=later)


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
