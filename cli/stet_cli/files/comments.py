"""Comments and logged conversations in a CSV, Markdown, JSON Lines or JSON file.

Every row is checked before any is returned.
"""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from stet.core.errors import StetError
from stet.core.ids import derived_id
from stet_cli.api.client import Json
from stet_cli.errors import CommandError
from stet_cli.files.tables import has_header, read_table
from stet_cli.files.text import around_fence, json_list, lines_of, parse_json, read_text, simplified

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
    "messages": ["messages"],
    "tools": ["tools"],
    "variables": ["variables"],
    "conversation": ["conversation"],
    "messageIndex": ["messageindex"],
    "profileVersion": ["profileversion", "promptversion"],
    "externalId": ["externalid"],
    "pinned": ["pinned"],
    "expect": ["expect"],
    "status": ["status"],
}
_FIELD_OF = {name: field for field, names in _NAMES.items() for name in names}
_RATINGS = {
    **dict.fromkeys(["up", "thumbsup", "👍", "good", "positive", "yes", "true"], "up"),
    **dict.fromkeys(["down", "thumbsdown", "👎", "bad", "negative", "no", "false"], "down"),
}
_NUMERIC_RATINGS = {"1": "up", "0": "down", "-1": "down"}
_NO_RATINGS = {"neutral", "none", "null", "n/a", "na", "-", "unrated"}
_FLAGS = {**dict.fromkeys(["true", "yes", "y", "x", "1"], True), **dict.fromkeys(["false", "no", "n", "0", ""], False)}
_PROBLEMS_SHOWN = 10

UNCOMMENTED = "Nobody has commented on this logged conversation. Look for anything that the agent did badly."

_Record = tuple[str, list[tuple[str, Any]]]
"""Where a row is in its file, and its names and values."""


@dataclass(frozen=True)
class CommentFile:
    comments: list[Json]
    """Each as `addComment` takes it. It may also have `afterwards`, for `updateComment`, and its `exportedId`."""
    notices: list[str]
    """What the file has that was left out."""

    @property
    def open_comments(self) -> list[Json]:
        """For use with no backend, where there are no runs to pin a comment for."""
        of_a_project = "afterwards", "exportedId"
        still_open = (each for each in self.comments if "status" not in each.get("afterwards", {}))
        return [{name: value for name, value in each.items() if name not in of_a_project} for each in still_open]


def read_comments(path: Path, *, text: str | None = None, rating_field: str | None = None) -> CommentFile:
    """`text` is for conversations that have none. `rating_field` holds the rating, which may then be 1 or 0 too."""
    records, notices = _records(path)
    fields = _fields(records, rating_field, path)
    comments, problems, without_text = [], [], []
    for place, pairs in records:
        try:
            if comment := _comment(pairs, fields, text):
                comments.append(comment)
            else:
                without_text.append(place)
        except ValueError as error:
            problems.append(f"{path}, {place}: {error}.")
    if problems:
        more = [f"And {len(problems) - _PROBLEMS_SHOWN} more."] if len(problems) > _PROBLEMS_SHOWN else []
        raise CommandError("\n".join([*problems[:_PROBLEMS_SHOWN], *more, "No comment was added."]))
    if not comments:
        raise CommandError(f"{path} has no comments.")

    if without_text:
        notices.append(f"Left out, having no comment: {_some(without_text)}.")
    if uncommented := sum(comment.get("text") == UNCOMMENTED for comment in comments):
        notices.append(
            f'Conversations with no comment or rating ({uncommented}) get this text: "{UNCOMMENTED}" '
            "Give your own with --text, or name the field that rates them with --rating-field."
        )
    names = dict.fromkeys(name for _, pairs in records for name, value in pairs if value and name not in fields)
    if names:
        notices.append(f"Left out, being no part of a comment: {_some(f'{n!r}' for n in names)}.")
    return CommentFile(comments, notices)


def _fields(records: list[_Record], rating_field: str | None, path: Path) -> dict[str, str]:
    """What each name in the file stands for. A `rating` on some other scale, such as stars, is not guessed at."""
    cells = [pair for _, pairs in records for pair in pairs]
    fields = {name: field for name in dict(cells) if (field := _field(name))}
    if "messages" in fields.values() or "conversation" in fields.values():
        fields |= {name: "id" for name in dict(cells) if simplified(name) == "id"}
    else:
        fields = {name: field for name, field in fields.items() if field not in ("tools", "variables")}
    if dict(cells).keys() >= {"id", "pinned", "createdAt"}:  # From `comment export`.
        fields["id"] = "exportedId"
        fields.pop("profileVersion", None)  # It numbers the versions of the project that the export came from.
    if "pinned" not in fields.values():  # Other tools have a status of their own, such as a ticket's.
        fields = {name: field for name, field in fields.items() if field != "status"}
    rated = {_word(value) for name, value in cells if fields.get(name) == "rating"}
    if rating_field or (rated - _NO_RATINGS - {""} and rated.isdisjoint(_RATINGS)):
        fields = {name: field for name, field in fields.items() if field != "rating"}
    if rating_field:
        if rating_field not in dict(cells):
            raise CommandError(f'{path} has no field named "{rating_field}".')
        fields[rating_field] = "rating"
    return fields


def _records(path: Path) -> tuple[list[_Record], list[str]]:
    text, notices = read_text(path), []
    above, inside, below = around_fence(text)
    if inside.strip() and not has_header(_without_headings(above), path, _field, "text"):
        text = inside
        notices += ["Left out: what stands outside the code fence."] if (above + below).strip() else []
    if path.suffix.lower() in (".json", ".jsonl", ".ndjson") or re.match(r'\s*({|\[\s*[{"])', text):
        return _json_records(text, path), notices

    table = read_table(text, path, _field, "text")
    if table is None:
        raise CommandError(f'{path} needs a header row with a column named "comment", "text" or "feedback".')
    header = table.header
    if table.has_title:
        notices.append(f"Left out: what stands above the header on line {header.line}.")
    if table.other_lines:
        notices.append(f"Left out, being outside the table: {_some(f'line {n}' for n in table.other_lines)}.")
    return [(f"line {row.line}", list(zip(header.cells, row.cells, strict=True))) for row in table.rows], notices


def _without_headings(text: str) -> str:
    """`# Feedback` and `Comments:` introduce a table, and are not its header."""
    return "\n".join(line for line in lines_of(text) if not line.startswith(("#", "**")) and not line.endswith(":"))


def _json_records(text: str, path: Path) -> list[_Record]:
    """The content tells lines from a list, since people use either ending for either."""
    lines = {number: line for number, line in enumerate(lines_of(text), 1) if line.strip()}
    first = next(iter(lines.values()), "").strip()
    if first.startswith("[") or first == "{" or re.match(r'{\s*"comments"\s*:\s*\[', first):
        items = json_list(parse_json(text, path), path, "comments")
        return [(f"item {number}", _pairs(item)) for number, item in enumerate(items, 1)]
    return [(f"line {number}", _pairs(parse_json(line, path, number))) for number, line in lines.items()]


def _pairs(item: Any) -> list[tuple[str, Any]]:
    """A JSON item as a row. The API's nested `exchange` becomes two columns."""
    if not isinstance(item, dict):
        return [("text", item)]
    pairs: list[tuple[str, Any]] = []
    for name, value in item.items():
        pairs += value.items() if simplified(name) == "exchange" and isinstance(value, dict) else [(name, value)]
    return pairs


def _comment(pairs: list[tuple[str, Any]], fields: dict[str, str], default_text: str | None) -> Json | None:
    values: Json = {}
    named: dict[str, str] = {}
    for name, value in pairs:
        if field := fields.get(name):
            if field in named:
                raise ValueError(f'"{named[field]}" and "{name}" mean the same. Rename one')
            named[field], values[field] = name, value.strip() if isinstance(value, str) else value
    conversation = _conversation(values)
    for field in ("text",) if conversation else ("text", "user", "assistant"):
        if not isinstance(values.get(field), str | None):
            raise ValueError(f'"{named[field]}" must be text')
    if not conversation and not values.keys() & {"text", "rating"}:
        raise ValueError('there is no "comment", "text" or "feedback", and no "messages"')

    comment = {name: values.get(name) for name in ("text", "profileVersion", "externalId")}
    comment |= {"rating": _rating(values.get("rating"))}
    if conversation:
        comment |= {"conversation": conversation, "messageIndex": values.get("messageIndex")}
        comment["text"] = comment["text"] or default_text or (None if comment["rating"] else UNCOMMENTED)
    elif not comment["text"] and not comment["rating"]:
        return None
    elif values.get("user") or values.get("assistant"):
        if "assistant" not in values:  # Alone, a column named "user" is as likely to hold who wrote the comment.
            raise ValueError(f'"{named["user"]}" is read as what the agent was asked. Add "assistant", or rename it')
        comment["exchange"] = {"user": values.get("user") or "", "assistant": values["assistant"] or ""}
    if isinstance(comment["externalId"], int):
        comment["externalId"] = str(comment["externalId"])
    given = {name: value for name, value in comment.items() if value not in (None, "")}
    comment = _checked(given)
    if conversation and "externalId" not in comment:  # A log's own id may recur, in this file or in the next.
        given["conversation"] = {"tools": [], "variables": {}} | conversation
        content = derived_id(json.dumps(given, sort_keys=True))
        own_id = values.get("id") or values.get("exportedId")
        comment["externalId"] = f"{str(own_id)[:40]}:{content}" if own_id else content
    more = {"afterwards": _afterwards(values, comment), "exportedId": str(values.get("exportedId") or "")}
    return comment | {name: value for name, value in more.items() if value}


def _afterwards(values: Json, comment: Json) -> Json:
    """A row's pin, expectations and status, checked as `updateComment` will check them."""
    pinned, status = _FLAGS.get(_word(values.get("pinned"))), _word(values.get("status")) or "open"
    if pinned is None:
        raise ValueError('"pinned" must be true or false')
    if status not in ("open", "addressed", "closed"):
        raise ValueError('"status" must be open, addressed or closed')
    expect = _expect(values["expect"]) if values.get("expect") else None
    if (pinned or expect) and not comment.keys() & {"exchange", "conversation"}:
        raise ValueError(f'"{"pinned" if pinned else "expect"}" needs the reply that the comment is about')
    given = {"pinned": pinned, "expect": expect, "status": status != "open" and status}
    return {name: value for name, value in given.items() if value}


def _expect(value: Any) -> Json | None:
    """In a sheet, the cell holds JSON."""
    from stet.core.runs.expectations import Expect
    from stet.core.schema import validated

    with suppress(ValueError):
        value = json.loads(value) if isinstance(value, str) else value
    if not isinstance(value, dict):
        raise ValueError('"expect" must be a JSON object, such as {"contains": ["30 days"]}')
    try:
        expect = validated(Expect, value)
    except StetError as error:
        raise ValueError(f'in "expect", {error.message.rstrip(".")}') from None
    return None if expect.is_empty else expect.model_dump()


def _conversation(values: Json) -> Any:
    """As the API nests it, or with `messages` at the top of the row."""
    flat = {name: values[name] for name in ("messages", "tools", "variables") if values.get(name) not in (None, "")}
    whole = values.get("conversation")
    if isinstance(whole, list):
        return flat | {"messages": whole}
    if isinstance(whole, dict):
        return flat | whole
    return flat if "messages" in flat else None


def _rating(value: object) -> str | None:
    word = _word(value)
    if word and word not in _RATINGS | _NUMERIC_RATINGS and word not in _NO_RATINGS:
        raise ValueError(f"{str(value)[:40]!r} is not a rating. Use up or down, true or false, or 1 or 0")
    return (_RATINGS | _NUMERIC_RATINGS).get(word)


def _word(value: object) -> str:
    return "" if value is None else re.sub(r"[\s_]|\.0$", "", str(value).casefold())


def _checked(comment: Json) -> Json:
    """With the backend's own model, so that no row is refused half-way through an import."""
    from pydantic import ValidationError

    from stet.core.conversations.comments import NewComment

    try:
        request = NewComment.model_validate(comment)
    except StetError as error:
        raise ValueError(error.message.rstrip(".")) from None
    except ValidationError as error:
        problem = error.errors()[0]
        limit = problem.get("ctx", {}).get("limit")
        cause = f"is longer than {limit:,} bytes" if limit else problem["msg"].removeprefix("Value error, ")
        place = ".".join(str(part) for part in problem["loc"]).removeprefix("exchange.")
        raise ValueError(f'"{place}" {cause}') from None
    # With its placeholders, a conversation that held images fits in a request.
    converted = request.model_dump(include={"text", "exchange", "conversation", "message_index"})
    return comment | {name: converted[name] for name in converted.keys() & comment.keys()}


def _field(name: str) -> str | None:
    return _FIELD_OF.get(simplified(name))


def _some(items: Iterable[str]) -> str:
    listed = list(items)
    more = f" and {len(listed) - _PROBLEMS_SHOWN} more" if len(listed) > _PROBLEMS_SHOWN else ""
    return ", ".join(listed[:_PROBLEMS_SHOWN]) + more
