"""Files with their project: comparing the two, pushing and pulling."""

import os
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from stet.core.formats.parsed_text import FORMATTED_ENDINGS, require_parses
from stet.core.profile.texts import PROMPT, Texts
from stet.profiles.labels.models import PromptView
from stet.profiles.view import ProfileView
from stet_cli.errors import ApiError, CommandError
from stet_cli.files.repository import LOCK_NAME, ChosenFiles
from stet_cli.files.text import TextFile, replace_file, with_line_ends_of
from stet_cli.output import Json, note
from stet_cli.projects.choosing import Project
from stet_cli.recommendations.improving import pushed_state
from stet_cli.sync.last_sync import LastSync
from stet_cli.sync.lock import IF_RENAMED, Link, Lock, digest
from stet_cli.sync.merging import Side
from stet_cli.sync.pair import Pair
from stet_cli.sync.refusals import Refusals


@dataclass
class Outcome:
    project: Project
    version: int
    saved: list[Path] = field(default_factory=list)
    """The files whose changes the project took."""
    written: list[Path] = field(default_factory=list)
    ahead: list[Path] = field(default_factory=list)
    """Those that differ from the project afterwards."""
    missing: list[Path] = field(default_factory=list)
    """Where the project has a text and there is no file."""

    def as_json(self) -> Json:
        changes = {"changedProject": bool(self.saved), "changedFile": bool(self.written)}
        is_in_step = not self.ahead and not self.missing
        return {"projectId": self.project.id, "version": self.version, **changes, "inStep": is_in_step}


class ProjectFiles:
    def __init__(self, project: Project, chosen: ChosenFiles) -> None:
        """A folder among the chosen also stands for the project's texts in it that have no file yet."""
        self.project, self._chosen, self._lock = project, chosen, Lock(chosen.root)
        self._links = {entry: link for entry, link in self._lock.links().items() if link.project_id == project.id}
        self._last_sync = LastSync(self._lock)
        self._texts_at = cache(self._read_version)
        newest = project.get("profile", "prompt", returns=PromptView)
        self.version = newest.version
        self._texts, self._is_verbatim = _texts_in(newest), newest.layout == "verbatim"
        self.pairs = {entry: self._pair(entry, path) for entry, path in chosen.paths.items()}
        if chosen.folders:
            self.pairs |= self._texts_without_files()

    def check(self) -> Outcome:
        differing = [pair.path for pair in self.pairs.values() if pair.in_file != pair.in_project]
        return Outcome(self.project, self.version, ahead=differing)

    def push(self, prefer: Side | None, why: str | None) -> Outcome:
        """The files take in the project's changes as well, or the next push would look like their removal."""
        deleted_copies = [entry for entry, pair in self.pairs.items() if not pair.file and self._has_file(pair.name)]
        pairs = {
            entry: pair
            for entry, pair in self.pairs.items()
            if (pair.file or pair.link) and entry not in deleted_copies
        }
        differ = any(pair.in_file != pair.in_project for pair in pairs.values())
        pushed_version = self.project.get("profile", returns=ProfileView).pushed_version if differ else None
        merged, refusals = dict[str, str | None](), Refusals()
        for entry in pairs:
            with refusals.collecting():
                merged[entry] = self._merged(entry, prefer, pushed_version)
        changed = [entry for entry, text in merged.items() if text != pairs[entry].in_project]
        sections = self._changes({entry: merged[entry] for entry in changed})
        if prefer is not Side.FILE:
            with refusals.collecting():
                self._require_system_prompt(sections)
        refusals.raise_together()
        state = pushed_state({pair.name: pair.file for entry, pair in pairs.items() if pair.file and merged[entry]})
        before = self.version
        if changed or state:
            if not self._is_verbatim:
                raise CommandError(f"{self.project.name} has five sections. Save a file to it with `edit --file`.")
            self._require_writable(merged)
            change = {"sections": sections, "baseVersion": before, "note": why, "state": state, "isPush": True}
            answer = self.project.client.patch(self.project.path("profile"), change, returns=ProfileView)
            self._texts, self.version = _without_marks(answer.profile.texts), answer.current_version
        written = self._write({entry: self._texts.get(pair.name) for entry, pair in pairs.items()})
        self._lock.record(dict.fromkeys(deleted_copies))
        missing = [pair.path for pair in self.pairs.values() if pair.in_project and not pair.file and not pair.link]
        for path in missing:
            note(f"{self.project.name} also has {path}. Pull it. To remove its text, then delete it and push.")
        return Outcome(self.project, self.version, [pairs[entry].path for entry in changed], written, missing=missing)

    def pull(self, prefer: Side | None) -> Outcome:
        for pair in self.pairs.values():
            if pair.in_project is None and not pair.link and not self._chosen.folders:
                raise CommandError(f"{self.project.name} has no text for {pair.path}. It has {', '.join(self._texts)}.")
        merged, refusals = dict[str, str | None](), Refusals()
        for entry, pair in self.pairs.items():
            if pair.in_project is not None or pair.link:
                with refusals.collecting():
                    merged[entry] = pair.in_project if pair.in_file is None else self._merged(entry, prefer, None)
        refusals.raise_together()
        ahead = [self.pairs[entry].path for entry, text in merged.items() if text != self.pairs[entry].in_project]
        return Outcome(self.project, self.version, written=self._write(merged), ahead=ahead)

    def _pair(self, entry: str, path: Path, name: str | None = None) -> Pair:
        file, link = TextFile.read(path) if path.exists() else None, self._links.get(entry)
        name = name or (link.name if link else self._name_for(entry, file))
        return Pair(path, name, file, self._texts.get(name), link, partial(self._text_at, name))

    def _name_for(self, entry: str, file: TextFile | None) -> str:
        """For a file that is new to the lock. An empty one that is pulled alone takes the project's only text."""
        if entry in self._texts:
            return entry
        if len(self._texts) == len(self._chosen.paths) == 1 and not (file and file.text.strip()):
            return next(iter(self._texts))
        if PROMPT not in self._texts or any(link.name == PROMPT for link in self._links.values()):
            return entry
        is_same = file and with_line_ends_of(self._texts[PROMPT], file.text) == self._texts[PROMPT]
        return PROMPT if is_same or self._chosen.is_one_prompt else entry

    def _texts_without_files(self) -> dict[str, Pair]:
        root, pairs = self._chosen.root, {}
        taken = {pair.name for pair in self.pairs.values()} | {link.name for link in self._links.values()}
        for name in (name for name in self._texts if name not in taken and name not in self._lock.links()):
            path = (root / name).resolve()
            if not path.is_relative_to(root) or path == root / LOCK_NAME:
                raise CommandError(f"{self.project.name} has a text named {name}, which cannot be a file in {root}.")
            if any(map(path.is_relative_to, self._chosen.folders)):
                pairs[name] = self._pair(name, Path(os.path.relpath(path)), name)
        return pairs

    def _merged(self, entry: str, prefer: Side | None, pushed_version: int | None) -> str | None:
        """A file that has not changed since its link, although a later version was pushed, may have been reverted."""
        pair, seen = self.pairs[entry], None
        if link := pair.link:
            later = self._last_sync.later_than(entry, link)
            was_pushed = (pushed_version or 0) > link.version and digest(pair.in_file or "") == link.sha256
            seen = max(later.version if later else 0, (pushed_version or 0) * was_pushed) or None
        text = pair.merged(prefer, seen=seen)
        if text and text not in (pair.in_file, pair.in_project) and pair.path.suffix.lower() in FORMATTED_ENDINGS:
            require_parses(str(pair.path), text)
        return text

    def _changes(self, texts: dict[str, str | None]) -> dict[str, str | None]:
        """By name, where `texts` is by entry. A text that was pulled into a second file has two entries."""
        firsts: dict[str, str] = {}
        for entry, text in texts.items():
            first = firsts.setdefault(self.pairs[entry].name, entry)
            if text != texts[first]:
                raise CommandError(
                    f"{self.pairs[first].path} and {self.pairs[entry].path} hold the same text of "
                    f"{self.project.name}, and both have changed. Push one, and then the other."
                )
        return {name: texts[entry] for name, entry in firsts.items()}

    def _has_file(self, name: str) -> bool:
        return any(link.name == name and (self._lock.root / entry).exists() for entry, link in self._links.items())

    def _require_system_prompt(self, changes: dict[str, str | None]) -> None:
        """A new text goes last, so renaming the first one's file would give the agent another system prompt."""
        first = next(iter(self._texts))
        entry = next((entry for entry, link in self._links.items() if link.name == first), None)
        adds_or_removes_it = changes.keys() - self._texts.keys() or first in changes
        if entry and adds_or_removes_it and not self._has_file(first):
            advice = " To push without it, use --prefer file." if len(self._texts) > 1 else ""
            raise CommandError(
                f"{entry} is gone, and is the system prompt of {self.project.name}. {IF_RENAMED}{advice}"
            )

    def _require_writable(self, texts: dict[str, str | None]) -> None:
        for entry, text in texts.items():
            if (file := self.pairs[entry].file) and text != self.pairs[entry].in_file:
                file.require_writable()

    def _write(self, texts: dict[str, str | None]) -> list[Path]:
        """Makes the files these texts, and then the lock say that they have seen this version."""
        self._require_writable(texts)
        written = [self.pairs[entry] for entry, text in texts.items() if _write(self.pairs[entry], text)]
        # A file that is kept although its text was removed keeps its link too, or the next push would pass it over.
        kept = [entry for entry, text in texts.items() if text and self.pairs[entry].name not in self._texts]
        names = {entry: self.pairs[entry].name for entry in texts if entry not in kept}
        for entry, link in self._links.items():  # Or its version would one day be pruned.
            if entry not in names and digest(self._texts.get(link.name, "")) == link.sha256:
                names[entry] = link.name
        record_links(self._lock, self.project, self.version, names, self._texts)
        return [pair.path for pair in written]

    def _text_at(self, name: str, version: int) -> str | None:
        return self._texts_at(version).get(name)

    def _read_version(self, version: int) -> Texts:
        if version == self.version:
            return self._texts
        try:
            return _texts_in(self.project.get("profile", "prompt", version=version, returns=PromptView))
        except ApiError as error:
            if error.status != "NOT_FOUND":
                raise
            return {}


def record_links(lock: Lock, project: Project, version: int, names: dict[str, str], texts: Texts) -> None:
    """`names` has each entry's text. One that is not among `texts` leaves the lock."""
    links = {
        entry: Link(project_id=project.id, version=version, name=name, sha256=digest(texts[name]))
        for entry, name in names.items()
        if name in texts
    }
    lock.record({entry: links.get(entry) for entry in names})
    LastSync(lock).record(links)


def _write(pair: Pair, text: str | None) -> bool:
    if text == pair.in_file:
        return False
    if text is None:
        pair.path.unlink()
    elif pair.file:
        pair.file.saved_with(with_line_ends_of(pair.file.text, text))
    else:
        pair.path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(pair.path, text.encode())
    return True


def _texts_in(prompt: PromptView) -> Texts:
    """Five sections are pulled as the one prompt that they make."""
    return _without_marks(prompt.texts if prompt.layout == "verbatim" else {PROMPT: prompt.text})


def _without_marks(texts: Texts) -> Texts:
    """A file is read without its byte-order mark, so one that was pasted into the project is no difference."""
    return {name: text.removeprefix("\ufeff") for name, text in texts.items()}
