"""One row of a file, as the comment that `addComment` takes."""

import json
import re
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from pydantic import ValidationError

from stet.core.conversations.comments import UNCOMMENTED, NewComment
from stet.core.conversations.message import Json
from stet.core.errors import StetError
from stet.core.ids import derived_id
from stet.core.importing.records import Record, field_of
from stet.core.importing.syntax import bad_file, simplified
from stet.core.importing.traces import SCORE, conversation_of
from stet.core.runs.expectations import Expect
from stet.core.schema import validated
from stet.core.validation import faults_in

_RATINGS = {
    **dict.fromkeys(["up", "thumbsup", "👍", "good", "positive", "yes", "true"], "up"),
    **dict.fromkeys(["down", "thumbsdown", "👎", "bad", "negative", "no", "false"], "down"),
}
_NUMERIC_RATINGS = {"1": "up", "0": "down", "-1": "down"}
_NO_RATINGS = {"neutral", "none", "null", "n/a", "na", "-", "unrated"}
_FLAGS = {**dict.fromkeys(["true", "yes", "y", "x", "1"], True), **dict.fromkeys(["false", "no", "n", "0", ""], False)}
_BESIDE_MESSAGES = "tools", "variables", "system"


def fields_of(records: list[Record], rating_field: str | None, path: PurePath) -> dict[str, str]:
    """What each name in the file stands for. A `rating` on some other scale, such as stars, is not guessed at."""
    cells = [pair for _, pairs in records for pair in pairs]
    fields = {name: field for name in dict(cells) if (field := field_of(name))}
    if {*fields.values()} & {"messages", "conversation", "assistant"} or not {"input", "output"} <= {*fields.values()}:
        fields = {name: field for name, field in fields.items() if field not in ("input", "output")}
    if {"messages", "conversation", "output"} & {*fields.values()}:
        fields |= {name: "id" for name in dict(cells) if simplified(name) == "id"}
    else:
        fields = {name: field for name, field in fields.items() if field not in _BESIDE_MESSAGES}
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
            raise bad_file(f'{path} has no field named "{rating_field}".')
        fields[rating_field] = "rating"
    return fields


def rating_fields(records: list[Record], fields: dict[str, str]) -> list[str]:
    words: dict[str, set[str]] = {}
    for name, value in (pair for _, pairs in records for pair in pairs if pair[0] not in fields):
        words.setdefault(name, set()).add(_word(value) if isinstance(value, str | int | float | None) else "?")
    usable = {*_RATINGS, *_NUMERIC_RATINGS}
    rates = (name for name, found in words.items() if found & usable and found <= usable | _NO_RATINGS | {""})
    return [name.removeprefix(SCORE) for name in rates]


def comment_in(pairs: list[tuple[str, Any]], fields: dict[str, str], default_text: str | None) -> Json | None:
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

    comment = {name: values.get(name) for name in ("text", "profileVersion", "promptName", "externalId", "userId")}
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
    comment |= {name: str(comment[name]) for name in ("externalId", "userId") if isinstance(comment[name], int)}
    given = {name: value for name, value in comment.items() if value not in (None, "")}
    comment = _checked(given)
    if conversation and "externalId" not in comment:  # A log's own id may recur, in this file or in the next.
        given.pop("userId", None)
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
    """As the API nests it, with `messages` at the top of the row, or as a call's `input` and `output`."""
    flat = {name: _cell(values, name) for name in ("messages", *_BESIDE_MESSAGES) if values.get(name) not in (None, "")}
    whole = _cell(values, "conversation")
    if isinstance(whole, list):
        return flat | {"messages": whole}
    if isinstance(whole, dict):
        return flat | whole
    if values.get("output"):
        return flat | conversation_of(values.get("input"), values["output"])
    if isinstance(whole, str) and "\n" in whole and "messages" not in flat:  # On one line, it is a conversation's id.
        raise ValueError('"conversation" must hold a JSON list of messages, and not their text')
    if isinstance(flat.get("messages"), dict):
        return flat | flat["messages"]
    return flat if "messages" in flat else None


def _cell(values: Json, name: str) -> Any:
    """In a sheet, a list or an object is JSON in a cell."""
    value = values.get(name)
    if name == "system" or not isinstance(value, str) or not value.startswith(("[", "{")):
        return value
    try:
        return json.loads(value)
    except (ValueError, RecursionError) as error:
        raise ValueError(f'"{name}" is not whole JSON ({error}). A spreadsheet may have cut the cell short') from None


def _rating(value: object) -> str | None:
    word = _word(value)
    if word and word not in _RATINGS | _NUMERIC_RATINGS and word not in _NO_RATINGS:
        raise ValueError(f"{str(value)[:40]!r} is not a rating. Use up or down, true or false, or 1 or 0")
    return (_RATINGS | _NUMERIC_RATINGS).get(word)


def _word(value: object) -> str:
    return "" if value is None else re.sub(r"[\s_]|\.0$", "", str(value).casefold())


def _checked(comment: Json) -> Json:
    """With the backend's own model, so that no row is refused half-way through an import."""
    try:
        request = NewComment.model_validate(comment)
    except StetError as error:
        raise ValueError(error.message.rstrip(".")) from None
    except ValidationError as error:
        fault = faults_in(error, comment)[0]
        raise ValueError(f'"{fault.field.removeprefix("exchange.")}" {fault.words.rstrip(".")}') from None
    # With its placeholders, a conversation that held images fits in a request.
    converted = request.model_dump(include={"text", "exchange", "conversation", "message_index", "profile_version"})
    return comment | {name: converted[name] for name in converted.keys() & comment.keys()}
