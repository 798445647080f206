"""An export as a file of JSON Lines: a header, a line for each document, and a last line that vouches for the rest."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, Self

from stet_cli.errors import CommandError
from stet_cli.output import Json

FORMAT = 1
_LONGEST_LINE = 8_000_000


def write_export(file: BinaryIO, schema_version: int, documents: Iterable[Json]) -> int:
    """Returns the number of documents."""
    digest, count = hashlib.sha256(), -1
    for value in chain([{"stetExport": FORMAT, "schemaVersion": schema_version}], documents):
        line = _line(value)
        digest.update(line)
        file.write(line + b"\n")
        count += 1
    file.write(_line({"documents": count, "sha256": digest.hexdigest()}) + b"\n")
    return count


def is_export(path: Path) -> bool:
    try:
        return "stetExport" in _object(next(_lines(path), b""))
    except CommandError:
        return False


@dataclass(frozen=True)
class ExportFile:
    path: Path
    schema_version: int
    total: int
    sha256: str

    @classmethod
    def read(cls, path: Path) -> Self:
        """Goes through the whole file, a line at a time, and refuses one that is not as it was exported."""
        if path.exists() and not path.is_file():
            raise CommandError(f"{path} is not a plain file. An import reads its file twice.")
        lines = _lines(path)
        last = next(lines, b"")
        header = _object(last)
        if not all(isinstance(header.get(name), int) for name in ("stetExport", "schemaVersion")):
            raise CommandError(f"{path} is not a file that `project export` wrote.")
        if header["stetExport"] > FORMAT:
            raise CommandError(f"{path} was exported by a newer Stet. Upgrade the command to import it.")
        digest, total = hashlib.sha256(), -1
        for line in lines:
            digest.update(last)
            last, total = line, total + 1
        end = _object(last)
        if "sha256" not in end:
            raise CommandError(f"{path} is truncated: it lacks an export's last line. Nothing was imported.")
        if end != {"documents": total, "sha256": digest.hexdigest()}:
            raise CommandError(f"{path} has been damaged or changed since it was exported. Nothing was imported.")
        return cls(path, header["schemaVersion"], total, end["sha256"])

    def documents(self, start: int) -> Iterator[bytes]:
        return islice(_lines(self.path), 1 + start, 1 + self.total)


def _line(value: Json) -> bytes:
    return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode()


def _lines(path: Path) -> Iterator[bytes]:
    """Without their ends, which git or an editor may have changed. A byte that is no text fails the checksum."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        while line := file.readline(_LONGEST_LINE):
            if len(line) == _LONGEST_LINE:
                raise CommandError(f"{path} has a line of {_LONGEST_LINE:,} characters or more, which no export has.")
            if stripped := line.strip():
                yield stripped.encode()


def _object(line: bytes) -> Json:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
