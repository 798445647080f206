"""The table that pins what each operation is billed for."""

import re
from pathlib import Path
from typing import NamedTuple

TABLE = Path(__file__).parents[1] / "tests/emulator/costs.md"

_ROW = re.compile(r"^\| (`.+`) \| (\d+) \| (\d+) \| (\d+) \|(.*)", re.MULTILINE)
_NAME = re.compile(r"`(\w+)`")


class Bill(NamedTuple):
    reads: int
    writes: int
    round_trips: int


def documented() -> dict[str, Bill]:
    rows = _ROW.findall(TABLE.read_text(encoding="utf-8"))
    return {name: Bill(*map(int, counts)) for names, *counts, _ in rows for name in _NAME.findall(names)}


def write_bills(bills: dict[str, Bill]) -> None:
    """A row keeps its note, and is split if its operations no longer cost the same. Add a new operation by hand."""

    def rewritten(row: re.Match[str]) -> str:
        groups: dict[Bill, list[str]] = {}
        for name in _NAME.findall(row[1]):
            groups.setdefault(bills[name], []).append(f"`{name}`")
        return "\n".join(
            f"| {', '.join(names)} | {' | '.join(map(str, bill))} |{row[5]}" for bill, names in groups.items()
        )

    TABLE.write_text(_ROW.sub(rewritten, TABLE.read_text(encoding="utf-8")), encoding="utf-8")
