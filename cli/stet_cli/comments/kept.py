"""Comments that are kept in `.stet/`, with no backend.

Each change is a new file, and a later file's fields win, so two git branches never conflict. A comment's words are in
`comments/`. What users and the agent said is in a file of the same name in `conversations/`, which git ignores.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Self

from stet.core.errors import StetError
from stet.core.ids import random_id
from stet_cli.errors import CommandError
from stet_cli.files.privacy import match_ignoring, mode_for_copy
from stet_cli.files.repository import ChosenFiles, root_above
from stet_cli.files.text import read_text, replace_file
from stet_cli.output import Json

if TYPE_CHECKING:
    from stet.library.comments import Comment

_PRIVATE = {"exchange", "conversation", "messageIndex", "userId", "diagnosis", "sent"}
_NOT_OF_THE_COMMENT = {"id", "files", "status", "hasReply", "sent"}


class KeptComments:
    def __init__(self, root: Path, files: Iterable[Path] = ()) -> None:
        """With `files`, those that are about any of them, or about no file in particular."""
        self.root = root
        self.folder, self._conversations = root / ".stet" / "comments", root / ".stet" / "conversations"
        self._files = [path.parent.resolve() / path.name for path in files]
        self._names = [path.relative_to(root).as_posix() for path in self._files]
        self._all: dict[str, Json] = {}
        for record in (each for folder in (self.folder, self._conversations) for each in _records(folder)):
            if record["id"] in self._all or "text" in record:
                self._all[record["id"]] = self._all.get(record["id"], {"status": "open"}) | record

    @classmethod
    def here(cls) -> Self:
        return cls(root_above(Path.cwd()) or Path.cwd().resolve())

    @classmethod
    def about(cls, chosen: ChosenFiles) -> Self:
        """Outside a repository, a comment that named no file was kept in the folder that the command ran in."""
        here = Path.cwd().resolve()
        is_here = (
            not root_above(chosen.root) and chosen.root.is_relative_to(here) and (here / ".stet/comments").is_dir()
        )
        return cls(here if is_here else chosen.root, chosen.paths.values())

    @property
    def records(self) -> dict[str, Json]:
        """By id, oldest first."""
        names = {*self._names}
        return {
            key: each
            for key, each in self._all.items()
            if not (names and each.get("files")) or names & {*each["files"]}
        }

    @staticmethod
    def is_whole(record: Json) -> bool:
        """False if it is about a reply that is not on this machine, as in a fresh clone."""
        return not record.get("hasReply") or "exchange" in record or "conversation" in record

    def comments(self, *, with_pinned: bool = False) -> "list[Comment]":
        """Those that are not closed. A run also has those that are closed and pinned."""
        records = self.records.values()
        return [
            self.comment(each) for each in records if each["status"] != "closed" or (with_pinned and each.get("pinned"))
        ]

    def comment(self, record: Json) -> "Comment":
        from stet.library.comments import comments_from

        fields = {name: value for name, value in record.items() if name not in _NOT_OF_THE_COMMENT}
        if len(record.get("files", [])) == 1 and len(self._names) > 1:
            fields.setdefault("promptName", record["files"][0])
        try:
            (comment,) = comments_from([fields | {"externalId": record["id"]}])
        except StetError as error:
            raise CommandError(f"Comment {record['id']} in {self.folder} is damaged: {error.message}") from None
        return comment

    def keep(self, comments: "Sequence[Comment]") -> None:
        """One that is kept already gains only what it lacks here: its conversation, a pin, an expectation or a file."""
        records = []
        for comment in comments:
            fields = comment.model_dump(mode="json", exclude_defaults=True, exclude={"external_id", "problem"})
            if comment.conversation:
                fields["conversation"] = json.loads(comment.conversation.as_json())
            fields |= {"text": comment.text, "hasReply": comment.is_case, "files": self._names}
            known = self._all.get(comment.id, {})
            lacking = {name: value for name, value in fields.items() if name not in known}
            if self._names and known.get("files") and {*self._names}.isdisjoint(known["files"]):
                lacking["files"] = [*known["files"], *self._names]
            if lacking:
                records.append({"id": comment.id} | lacking)
        self._add(records)

    def update(self, comment_id: str, changes: Json) -> None:
        if (changes.get("pinned") or changes.get("expect")) and not self._all[comment_id].get("hasReply"):
            raise CommandError(f"Comment {comment_id} is about no reply, so it cannot be a case.")
        changes = {name: None if value == {} else value for name, value in changes.items()}
        self.comment(self._all[comment_id] | changes)
        self._add([{"id": comment_id} | changes])

    def mark_sent(self, marks: dict[str, Json]) -> None:
        self._add([{"id": comment_id, "sent": sent} for comment_id, sent in marks.items()])

    def delete(self, comment_id: str) -> None:
        """The one change that rewrites files, since the words must go."""
        for path in (path for folder in (self.folder, self._conversations) for path in folder.glob("*.jsonl")):
            records = list(_records_in(path))
            others = [each for each in records if each["id"] != comment_id]
            if not others:
                path.unlink()
            elif len(others) < len(records):
                replace_file(path, _lines(others))

    def _add(self, records: list[Json]) -> None:
        """The conversations go first, so that an interruption leaves no comment without its own."""
        name = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{random_id()[:6]}.jsonl"
        private = [{key: each[key] for key in each if key in _PRIVATE or key == "id"} for each in records]
        public = [{key: each[key] for key in each if key not in _PRIVATE} for each in records]
        if private := [each for each in private if len(each) > 1]:
            self._conversations.mkdir(parents=True, exist_ok=True)
            replace_file(self._conversations / ".gitignore", b"*\n")
            replace_file(self._conversations / name, _lines(private), mode=0o600)
        if public := [each for each in public if len(each) > 1]:
            self.folder.mkdir(parents=True, exist_ok=True)
            for file in self._files[:1]:
                match_ignoring(self.folder / name, file, self.root, self.folder / ".gitignore")
            mode = mode_for_copy(self._files[0], self.root) if self._files else None
            replace_file(self.folder / name, _lines(public), mode=mode)
        for record in records:
            self._all[record["id"]] = self._all.get(record["id"], {"status": "open"}) | record


def _records(folder: Path) -> Iterator[Json]:
    return (record for path in sorted(folder.glob("*.jsonl")) for record in _records_in(path))


def _records_in(path: Path) -> Iterator[Json]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            record = json.loads(line) if line.strip() else None
        except ValueError:
            record = {}
        if record is not None:
            if not isinstance(record, dict) or not isinstance(record.get("id"), str):
                raise CommandError(f"{path} is damaged at line {number}. Restore it from git, or delete it.")
            yield record


def _lines(records: list[Json]) -> bytes:
    return "".join(f"{json.dumps(record, ensure_ascii=False)}\n" for record in records).encode()
