"""Documents and writes as the messages of Firestore's protocol, which the generated client takes and returns."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, NamedTuple

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_PLAIN = {"string_value", "integer_value", "boolean_value"}


class Write(NamedTuple):
    kind: Literal["set", "update", "delete"]
    """A set replaces the document. An update replaces the top-level fields that it names, and keeps the others."""
    path: str
    data: dict[str, Any] = {}
    increments: Mapping[str, int] = {}
    expects: datetime | bool | None = None
    """The commit fails unless the document has this update time, or unless it exists (True) or does not (False)."""


def decode_fields(fields: Any) -> dict[str, Any]:
    return {name: _decode_value(fields[name]) for name in fields}


def decode_time(message: Any) -> datetime:
    """Firestore keeps whole microseconds, so nothing is lost."""
    return _EPOCH + timedelta(0, message.seconds, message.nanos // 1000)


def _decode_value(message: Any) -> Any:
    kind = message.WhichOneof("value_type")
    if kind == "null_value":
        return None
    value = getattr(message, kind)
    if kind in _PLAIN:
        return value
    if kind == "map_value":
        return decode_fields(value.fields)
    if kind == "array_value":
        return [_decode_value(item) for item in value.values]
    return decode_time(value) if kind == "timestamp_value" else value


def _encode_time(message: Any, time: datetime) -> None:
    """As `FromDatetime` does, in a third of the time."""
    elapsed = (time if time.tzinfo else time.replace(tzinfo=UTC)) - _EPOCH
    message.seconds, message.nanos = 86_400 * elapsed.days + elapsed.seconds, 1000 * elapsed.microseconds


def encode_write(message: Any, name: str, write: Write) -> None:
    if isinstance(write.expects, datetime):
        _encode_time(message.current_document.update_time, write.expects)
    elif write.expects is not None:
        message.current_document.exists = write.expects
    if write.kind == "delete":
        message.delete = name
        return
    message.update.name = name
    _encode_fields(message.update.fields, write.data)
    if write.kind == "update":
        message.update_mask.SetInParent()
        message.update_mask.field_paths.extend(write.data)
    for counter, amount in write.increments.items():
        message.update_transforms.add(field_path=counter).increment.integer_value = amount


def _encode_fields(fields: Any, data: dict[str, Any]) -> None:
    for name, value in data.items():
        if type(value) is str:  # Most are, and this spares a call.
            fields[name].string_value = value
        else:
            encode_value(fields[name], value)


def encode_value(message: Any, value: object) -> None:
    match value:
        case str():
            message.string_value = value
        case None:
            message.null_value = 0
        case bool():
            message.boolean_value = value
        case int():
            message.integer_value = value
        case float():
            message.double_value = value
        case bytes():
            message.bytes_value = value
        case datetime():
            _encode_time(message.timestamp_value, value)
        case dict():
            message.map_value.SetInParent()  # Or an empty one would have no type.
            _encode_fields(message.map_value.fields, value)
        case list() | tuple():
            message.array_value.SetInParent()
            for item in value:
                encode_value(message.array_value.values.add(), item)
        case _:
            raise TypeError(f"Firestore cannot store a {type(value).__name__}.")
