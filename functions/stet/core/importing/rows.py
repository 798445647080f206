"""One row of a file, as the comment that `addComment` takes."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from pydantic import ValidationError

from stet.core.conversations.comments import UNCOMMENTED, NewComment
from stet.core.conversations.message import Json
from stet.core.errors import StetError
from stet.core.ids import derived_id
from stet.core.importing.calls import conversation_of, with_reply
from stet.core.importing.ratings import Scale, are_ratings, is_another_scale, rating_of, scale_of, word_of
from stet.core.importing.records import Record, field_of
from stet.core.importing.scores import SCORE
from stet.core.importing.syntax import bad_file, simplified
from stet.core.runs.expectations import Expect
from stet.core.schema import validated
from stet.core.validation import faults_in

_FLAGS = {**dict.fromkeys(["true", "yes", "y", "x", "1"], True), **dict.fromkeys(["false", "no", "n", "0", ""], False)}
_BESIDE_MESSAGES = "tools", "variables", "system"


@dataclass(frozen=True)
class Columns:
    fields: dict[str, str]
    """What each name in the file stands for."""
    scale: Scale
    rating_fields: list[str]
    """Names that were left out, and could be the `rating_field`."""


def columns_of(records: list[Record], rating_field: str | None, path: PurePath) -> Columns:
    """A `rating` on some other scale, such as stars, is not guessed at."""
    cells: dict[str, list[Any]] = {}
    for name, value in (pair for _, pairs in records for pair in pairs):
        cells.setdefault(name, []).append(value)
    fields = _fields_of(cells)
    rated = [value for name in cells if fields.get(name) == "rating" for value in cells[name]]
    if rating_field or is_another_scale(rated):
        fields = {name: field for name, field in fields.items() if field != "rating"}
    if rating_field:
        alike = (name for name in cells if simplified(name) == simplified(rating_field))
        if (named := rating_field if rating_field in cells else next(alike, None)) is None:
            raise bad_file(f'{path} has no field named "{rating_field}".')
        fields[named], rated = "rating", cells[named]
    others = [name.removeprefix(SCORE) for name in cells if name not in fields and are_ratings(name, cells[name])]
    return Columns(fields, scale_of(rating_field or "", rated), others)


def _fields_of(cells: dict[str, list[Any]]) -> dict[str, str]:
    fields = {name: field for name in cells if (field := field_of(name))}
    found, unused = {*fields.values()}, set()
    if not found & {"input", "user", "messages", "conversation"}:
        unused.add("output")
    if not found & {"output", "assistant"}:
        unused.add("input")
    if {"user", "assistant"} <= found:
        unused |= {"input", "output"}
    if (found - unused) & {"messages", "conversation", "output"}:
        fields |= {name: "id" for name in cells if simplified(name) == "id"}
    else:
        unused |= {*_BESIDE_MESSAGES}
    if "pinned" not in found:  # Other tools have a status of their own, such as a ticket's.
        unused.add("status")
    lacks_rating = "rating" not in found and found & {"messages", "conversation", "assistant", "output"}
    for name, values in cells.items():
        if name == "text" and all(isinstance(value, dict | None) for value in values) and any(values):
            del fields[name]  # In OpenAI's Responses, it holds the reply's format.
        elif simplified(name) == "feedback" and lacks_rating and _are_votes(values):
            fields[name] = "rating"
    if cells.keys() >= {"id", "pinned", "createdAt"}:  # From `comment export`.
        fields["id"] = "exportedId"
        fields.pop("profileVersion", None)  # It numbers the versions of the project that the export came from.
    return {name: field for name, field in fields.items() if field not in unused}


def _are_votes(values: list[Any]) -> bool:
    words = {*map(word_of, values)} - {""}
    return are_ratings("", values) or (bool(words) and all(map(str.isdigit, words)))


def comment_in(pairs: list[tuple[str, Any]], columns: Columns, default_text: str | None) -> Json | None:
    values: Json = {}
    named: dict[str, str] = {}
    for name, value in pairs:
        if field := columns.fields.get(name):
            if field in named:
                raise ValueError(f'"{named[field]}" and "{name}" mean the same. Rename one')
            named[field], values[field] = name, value.strip() if isinstance(value, str) else value
    conversation = _conversation(values, named)
    if "assistant" in values and "input" in values:
        named["user"], values["user"] = named["input"], values["input"]
    for field in ("text",) if conversation else ("text", "user", "assistant"):
        if not isinstance(values.get(field), str | None):
            raise ValueError(f'"{named[field]}" must be text')
    if not conversation and not values.keys() & {"text", "rating"}:
        if not values.keys() >= {"user", "assistant"}:
            raise ValueError('there is no "comment", "text" or "feedback", and no "messages"')
        values["text"] = default_text or UNCOMMENTED

    comment = {name: values.get(name) for name in ("text", "profileVersion", "promptName", "externalId", "userId")}
    comment |= {"rating": rating_of(values.get("rating"), columns.scale)}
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
    pinned, status = _FLAGS.get(word_of(values.get("pinned"))), word_of(values.get("status")) or "open"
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


def _conversation(values: Json, named: dict[str, str]) -> Any:
    """From its messages and any reply beside them, or from a call's `input` and `output`."""
    flat = {name: _cell(values, name) for name in ("messages", *_BESIDE_MESSAGES) if values.get(name) not in (None, "")}
    asked = values.get("input") or values.get("user")
    reply = next((values[name] for name in ("assistant", "output") if values.get(name) not in (None, "")), None)
    if logged := _logged(flat, _cell(values, "conversation")):
        names = {*map(simplified, named.values())}
        may_be_an_id = "user" in names and names.isdisjoint({"assistant", "input"})
        return logged if reply is None else with_reply(logged, None if may_be_an_id else asked, reply)
    is_a_call = "output" in values and not values.get("assistant") and (asked or reply is not None)
    is_structured = "assistant" in values and asked and not (isinstance(asked, str) and isinstance(reply, str | None))
    return flat | conversation_of(asked, reply) if is_a_call or is_structured else None


def _logged(flat: Json, whole: Any) -> Json | None:
    """As the API nests it, or with `messages` at the top of the row."""
    if isinstance(whole, list):
        return flat | {"messages": whole}
    if isinstance(whole, dict):
        return flat | whole
    if isinstance(whole, str) and "\n" in whole and "messages" not in flat:  # On one line, it is a conversation's id.
        raise ValueError('"conversation" must hold a JSON list of messages, and not their text')
    if isinstance(request := flat.get("messages"), dict):
        return flat | request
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
