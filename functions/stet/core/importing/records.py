"""A file's rows, each as its names and values, and what those names stand for."""

import re
from collections.abc import Iterable
from math import isnan
from pathlib import PurePath
from typing import Any

from stet.core.importing.syntax import around_fence, bad_file, json_list, json_values, lines_of, simplified
from stet.core.importing.tables import has_header, read_table
from stet.core.importing.traces import is_export, read_traces

_NAMES = {
    "text": ["comment", "comments", "commenttext", "text", "feedback"],
    "user": ["user", "usermessage", "question", "exchangeuser"],
    "assistant": [
        "assistant",
        "assistantmessage",
        "assistantreply",
        "reply",
        "response",
        "answer",
        "exchangeassistant",
    ],
    "rating": ["rating", "thumbs", "vote"],
    "messages": ["messages", "contents"],
    "input": ["input"],
    "output": ["output"],
    "system": ["system", "systeminstruction", "instructions"],
    "userId": ["userid"],
    "tools": ["tools"],
    "variables": ["variables"],
    "conversation": ["conversation"],
    "messageIndex": ["messageindex"],
    "profileVersion": ["profileversion", "promptversion"],
    "promptName": ["promptname"],
    "externalId": ["externalid"],
    "pinned": ["pinned"],
    "expect": ["expect"],
    "status": ["status"],
}
_FIELD_OF = {name: field for field, names in _NAMES.items() for name in names}
_SUBJECTS = "text", "messages", "conversation", "output", "assistant"
MOST_LISTED = 10

Record = tuple[str, list[tuple[str, Any]]]
"""Where a row is in its file, and its names and values."""


def field_of(name: str) -> str | None:
    return _FIELD_OF.get(simplified(name))


def read_records(text: str, path: PurePath, rating_field: str | None) -> tuple[list[Record], list[str], bool]:
    """With notices of what was left out, and whether the rows are traces, which have their ratings already."""
    notices = []
    above, inside, below = around_fence(text)
    if inside.strip() and not has_header(_without_headings(above), path, field_of, _SUBJECTS):
        text = inside
        notices += ["Left out: what stands outside the code fence."] if (above + below).strip() else []
    if path.suffix.lower() not in (".json", ".jsonl", ".ndjson") and not re.match(r'\s*({|\[\s*[{"])', text):
        return _table_records(text, path, notices), notices, False
    items = _json_items(text, path)
    if not any(map(is_export, items.values())):
        return [(place, _pairs(item)) for place, item in items.items()], notices, False

    traces = read_traces(list(items.values()), rating_field)
    if rating_field and not any("rating" in row for row in traces.rows.values()):
        raise bad_file(f'{path} has no score named "{rating_field}" on a trace with messages.')
    for why, ids in (("no messages", traces.empty), ("no score", traces.unscored)):
        notices += [f"Left out, having {why}: {some(f'trace {each}' for each in ids)}."] if ids else []
    if not traces.rows:
        raise bad_file(f"{path} has no trace with a model's input and output. Have your tracer record their content.")
    return [(f"trace {key}", list(row.items())) for key, row in traces.rows.items()], notices, True


def _table_records(text: str, path: PurePath, notices: list[str]) -> list[Record]:
    table = read_table(text, path, field_of, _SUBJECTS)
    if table is None:
        raise bad_file(f'{path} needs a header row with a column named "comment", "messages" or "assistant".')
    header = table.header
    if table.has_title:
        notices.append(f"Left out: what stands above the header on line {header.line}.")
    if table.other_lines:
        notices.append(f"Left out, being outside the table: {some(f'line {n}' for n in table.other_lines)}.")
    return [(f"line {row.line}", list(zip(header.cells, row.cells, strict=True))) for row in table.rows]


def _without_headings(text: str) -> str:
    """`# Feedback` and `Comments:` introduce a table, and are not its header."""
    return "\n".join(line for line in lines_of(text) if not line.startswith(("#", "**")) and not line.endswith(":"))


def _json_items(text: str, path: PurePath) -> dict[str, Any]:
    """By their places. The content tells lines from a list, since people use either ending for either."""
    values = json_values(text, path)
    whole = next(iter(values.values())) if len(values) == 1 else None
    is_wrapped = isinstance(whole, dict) and isinstance(whole.get("comments"), list)
    if isinstance(whole, list) or is_wrapped or (whole and "\n" in text.strip() and not _is_a_log(whole)):
        return {f"item {number}": item for number, item in enumerate(json_list(whole, path, "comments"), 1)}
    return {f"line {line}": value for line, value in values.items()}


def _is_a_log(item: Any) -> bool:
    return is_export(item) or (isinstance(item, dict) and not {*map(field_of, item)}.isdisjoint(_SUBJECTS))


def _pairs(item: Any) -> list[tuple[str, Any]]:
    """A JSON item as a row. The API's nested `exchange` becomes two columns, and pandas's NaN is an empty cell."""
    if not isinstance(item, dict):
        return [("messages" if isinstance(item, list) else "text", item)]
    pairs: list[tuple[str, Any]] = []
    for name, value in item.items():
        pairs += value.items() if simplified(name) == "exchange" and isinstance(value, dict) else [(name, value)]
    return [(name, None if isinstance(value, float) and isnan(value) else value) for name, value in pairs]


def some(items: Iterable[str]) -> str:
    listed = list(items)
    more = f" and {len(listed) - MOST_LISTED} more" if len(listed) > MOST_LISTED else ""
    return ", ".join(listed[:MOST_LISTED]) + more
