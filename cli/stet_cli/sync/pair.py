"""One file with its text in a project, and what the two come to together. Nothing here writes."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from stet.core.text.merge import merge
from stet_cli.errors import CommandError
from stet_cli.files.text import TextFile, with_line_ends_of
from stet_cli.sync.lock import Link, digest
from stet_cli.sync.merging import Side, merged

_UNTOUCHED = "Neither has been touched."


@dataclass(frozen=True)
class Pair:
    path: Path
    name: str
    """Of the text."""
    file: TextFile | None
    in_project: str | None
    link: Link | None
    text_at: Callable[[int], str | None]
    """The text in a version of the project, or None if that version is gone or does not have it."""

    @property
    def in_file(self) -> str | None:
        """None if the file is missing or blank."""
        if not self.file or not self.file.text.strip():
            return None
        return with_line_ends_of(self.in_project or self.file.text, self.file.text)

    def merged(self, prefer: Side | None, *, seen: int | None) -> str | None:
        """What both should hold, or None for nothing. `seen` is a version that the file has had since its link."""
        in_file, in_project = self.in_file, self.in_project
        if in_file == in_project:
            return in_project
        if self.link is None:
            if in_file is None or in_project is None:  # One of the two has nothing of its own to lose.
                return in_project if in_file is None else in_file
            return self._whole_side(prefer, "stet.lock has no version that they had in common")
        base = self._base(self.link)
        if base is None:
            cause = f"version {self.link.version}, which they last had in common, is gone or no longer holds that text"
            return self._whole_side(prefer, cause)
        if in_project is None:
            return self._whole_side(prefer, "the text has been removed from the project")
        if in_file is None:
            return (
                None if base == in_project else self._whole_side(prefer, "the file is gone while its text has changed")
            )
        would_change = seen and merge(base, in_file, in_project).text != in_file
        later = self._comparable(self.text_at(seen)) if seen and would_change else None
        if later is None or prefer is Side.PROJECT or merge(base, in_file, later) == (in_file, []):
            return merged(self.path, base, in_file, in_project, prefer)
        if prefer is Side.FILE:
            return merged(self.path, later, in_file, in_project, prefer)
        raise CommandError(
            f"{self.path} lacks changes that a file had in version {seen}, and stet.lock names the older version "
            f"{self.link.version}, as after a revert, on an older branch, or after someone else's push. {_UNTOUCHED} "
            "See the difference with --check. Use --prefer file to take the changes out of the project too, or "
            "--prefer project to bring them into the file, also over its own changes to the same passages."
        )

    def _base(self, link: Link) -> str | None:
        base = self.text_at(link.version)
        return self._comparable(base) if base is not None and link.sha256 in ("", digest(base)) else None

    def _comparable(self, text: str | None) -> str | None:
        return text and with_line_ends_of(self.in_project or text, text)

    def _whole_side(self, prefer: Side | None, cause: str) -> str | None:
        if prefer:
            return self.in_file if prefer is Side.FILE else self.in_project
        raise CommandError(
            f"{self.path} and its project differ, and {cause}, so they cannot be merged. {_UNTOUCHED} See the "
            "difference with --check, and keep all of one with --prefer file or --prefer project."
        )
