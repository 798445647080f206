"""A table as a spreadsheet saves it or as Markdown writes it, with perhaps a title or empty rows above the header."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import PurePath

from stet.core.importing.syntax import CODE_FENCE, MAX_FILE_BYTES, bad_file, lines_of

HEADER_WITHIN_ROWS = 30

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\0"  # With a single column, a comma belongs to the text whether or not it was quoted.
_RULE = re.compile(r":?-+:?|={3,}")
_PIPE = re.compile(r"(?<!\\)\|")
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)

FieldOf = Callable[[str], str | None]
"""The field that a column's name stands for, if any."""


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]
    spans_lines: range = range(0)
    """Its lines, if a quoted cell makes it longer than one."""


@dataclass(frozen=True)
class Table:
    header: Row
    rows: list[Row]
    """Without empty rows, rules or repeats of the header, and each as wide as the header."""
    has_title: bool
    other_lines: list[int]
    """Lines below the header that are no part of the table."""


def read_table(text: str, path: PurePath, field_of: FieldOf, subjects: Sequence[str]) -> Table | None:
    """The table whose header names the earliest of these fields, or None if there is none."""
    candidates = _possible_headers(text, path, field_of, subjects)
    lines = lines_of(text)
    markdown = {row.line: row for row in _markdown_headers(lines) if not _is_in_a_cell(row, candidates)}
    for needed in subjects:
        naming = [each for each in candidates if needed in each.fields]
        header = next((row for row in markdown.values() if needed in map(field_of, row.cells)), None)
        # Far below another header, it is in some comment's cell.
        is_alone = not naming and all(each.row.line in markdown for each in candidates)
        if header and (is_alone or any(each.row.line == header.line for each in naming)):
            return _markdown_table(lines, header, markdown, path)
        if headers := [each for each in naming if not _is_a_comment(each, candidates)]:
            best = max(headers, key=lambda each: (len(each.fields), len(each.row.cells), -each.row.line))
            return _separated_table(text, best.separator, best.row, path, field_of)
    return None


def has_header(text: str, path: PurePath, field_of: FieldOf, subjects: Sequence[str]) -> bool:
    return bool(_possible_headers(text, path, field_of, subjects))


@dataclass(frozen=True)
class _PossibleHeader:
    separator: str
    row: Row
    fields: list[str]
    below: list[Row]
    """The first rows that it would have."""


def _possible_headers(text: str, path: PurePath, field_of: FieldOf, subjects: Sequence[str]) -> list[_PossibleHeader]:
    found = []
    for separator in _SEPARATORS:
        rows = list(islice(_rows(text, separator, path, strict=False), 2 * HEADER_WITHIN_ROWS))
        for index, row in enumerate(rows[:HEADER_WITHIN_ROWS]):
            fields = list(filter(None, map(field_of, row.cells)))
            if any(field in subjects for field in fields):
                found.append(_PossibleHeader(separator, row, fields, rows[index + 1 :]))
    return found


def _is_a_comment(header: _PossibleHeader, others: list[_PossibleHeader]) -> bool:
    """Whether it only looks like a header, as the cell `Reply;answer;text` does under the header `comment`."""
    above = [other for other in others if other.row.line < header.row.line]
    if not above or _is_in_a_cell(header.row, above):
        return bool(above)
    if 2 * sum(len(row.cells) > 1 for row in header.below) > len(header.below):
        return False
    names_a_field_twice = len(set(header.fields)) < len(header.fields)
    return not header.below or names_a_field_twice or any(len(other.row.cells) > 1 for other in above)


def _is_in_a_cell(row: Row, headers: list[_PossibleHeader]) -> bool:
    return any(row.line in other.spans_lines for header in headers for other in header.below)


def _separated_table(text: str, separator: str, header: Row, path: PurePath, field_of: FieldOf) -> Table:
    width = len(header.cells)
    advice = f"Put double quotes around text that contains {separator!r}."
    rows, has_title = [], False
    for row in _rows(text, separator if width > 1 else _NO_SEPARATOR, path):
        has_title |= row.line < header.line
        if row.line > header.line and row.cells != header.cells and not _is_rule(row.cells, least=3):
            if CODE_FENCE.fullmatch("".join(row.cells)):
                raise bad_file(f"{path}, line {row.line}: a code fence stands among the rows. Take it out.")
            rows.append(_fitted(row, width, path, advice))
    if width == 1 and rows and field_of(rows[0].cells[0]) == field_of(header.cells[0]):
        header, has_title = rows.pop(0), True  # What passed for the header was a title, like "Feedback".
    return Table(header, rows, has_title, [])


def _markdown_headers(lines: list[str]) -> Iterator[Row]:
    """A header is the line above a rule of dashes and pipes."""
    for number, (line, below) in enumerate(pairwise(lines), 1):
        if "|" in below and _is_rule(_cells(below)):
            yield Row(number, _cells(line))


def _markdown_table(lines: list[str], header: Row, headers: dict[int, Row], path: PurePath) -> Table:
    """Later tables with the same header go on with its rows."""
    rows, other_lines, is_inside = [], [], True
    for number, line in enumerate(lines[header.line :], header.line + 1):
        is_inside = headers[number].cells == header.cells if number in headers else is_inside and "|" in line
        if not is_inside:
            other_lines += [number] if line.strip() else []
        elif any(cells := _cells(line)) and cells != header.cells and number - 1 not in headers:
            rows.append(_fitted(Row(number, cells), len(header.cells), path, r"Write a | in the text as \|."))
    return Table(header, rows, any(line.strip() for line in lines[: header.line - 1]), other_lines)


def _cells(line: str) -> list[str]:
    cells = _PIPE.split(line.strip().removeprefix("|"))
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    return [_LINE_BREAK.sub("\n", cell.replace(r"\|", "|")).strip() for cell in cells]


def _is_rule(cells: list[str], least: int = 1) -> bool:
    return all(len(cell.strip()) >= least and _RULE.fullmatch(cell.strip()) for cell in cells)


def _fitted(row: Row, width: int, path: PurePath, advice: str) -> Row:
    if any(cell.strip() for cell in row.cells[width:]):
        raise bad_file(f"{path}, line {row.line}: there are more cells than the header's {width}. {advice}")
    return Row(row.line, row.cells[:width] + [""] * (width - len(row.cells)))


def _rows(text: str, separator: str, path: PurePath, *, strict: bool = True) -> Iterator[Row]:
    csv.field_size_limit(MAX_FILE_BYTES)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield Row(line, cells, range(line, reader.line_num + 1) if reader.line_num > line else range(0))
            line = reader.line_num + 1
    except csv.Error as error:
        raise bad_file(
            f'{path}, line {line}: a double quote is misplaced or never closed ({error}). Inside quotes, write "".'
        ) from None
