"""`stet.lock`: for each prompt file, its project and the version that the two last had in common."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from stet.core.profile.texts import PROMPT, TextName
from stet.core.schema import ApiModel, Id
from stet.core.validation import faults_in
from stet_cli.errors import CommandError
from stet_cli.files.repository import LOCK_NAME
from stet_cli.files.text import TextFile, read_json, replace_file

IF_RENAMED = f"If you renamed the file, give its entry in {LOCK_NAME} the new path, and keep the entry's fields."


class Link(ApiModel):
    project_id: Id
    version: int
    name: TextName = PROMPT
    """Of the file's text in the project."""
    sha256: str = ""
    """Of that text in that version. A project that has lost data may give the version's number to another text."""


class _Contents(ApiModel):
    files: dict[str, Link] = {}


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@dataclass(frozen=True)
class Lock:
    root: Path

    @property
    def path(self) -> Path:
        return self.root / LOCK_NAME

    def links(self) -> dict[str, Link]:
        """By each file's path from the root."""
        links = self._contents().files
        for entry in (entry for entry in links if not (self.root / entry).parent.resolve().is_relative_to(self.root)):
            raise CommandError(f"{self.path} names {entry}, which is outside {self.root}. Take that entry out.")
        return links

    def record(self, changes: Mapping[str, Link | None]) -> None:
        """None takes an entry out."""
        before = self.links()
        links = {entry: link for entry, link in {**before, **changes}.items() if link}
        if links == before:
            return
        files = {entry: dict(sorted(link.model_dump(exclude_defaults=True).items())) for entry, link in links.items()}
        written = json.dumps({"files": files}, indent=2, ensure_ascii=False) + "\n"
        if self.path.exists():
            TextFile.read(self.path).saved_with(written)
        else:
            replace_file(self.path, written.encode())

    def _contents(self) -> _Contents:
        try:
            written = read_json(self.path) if self.path.exists() else {}
        except CommandError as error:
            raise CommandError(f"{error} If git left a conflict in it, keep the side with the newer version.") from None
        try:
            return _Contents.model_validate(written)
        except ValidationError as error:
            fault = faults_in(error, written)[0]
            place = fault.field or "its top"
            raise CommandError(f"{self.path} is damaged at {place}: {fault.words}. Restore it from git.") from None
