"""Documents and writes as the messages of Firestore's protocol, which the generated client takes and returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Write:
    kind: Literal["set", "update", "delete"]
    """A set replaces the document. An update replaces the top-level fields that it names, and keeps the others."""
    path: str
    data: dict[str, Any] = field(default_factory=dict)
    increments: Mapping[str, int] = field(default_factory=dict)
    expects: datetime | bool | None = None
    """The commit fails unless the document has this update time, or unless it exists (True) or does not (False)."""


def decode_fields(fields: Any) -> dict[str, Any]:
    return {name: _decode_value(fields[name]) for name in fields}


def decode_time(message: Any) -> datetime:
    """Firestore keeps whole microseconds, so nothing is lost."""
    return _EPOCH + timedelta(0, message.seconds, message.nanos // 1000)


def _decode_value(message: Any) -> Any:
    match kind := message.WhichOneof("value_type"):
        case "null_value":
            return None
        case "timestamp_value":
            return decode_time(message.timestamp_value)
        case "map_value":
            return decode_fields(message.map_value.fields)
        case "array_value":
            return [_decode_value(item) for item in message.array_value.values]
    return getattr(message, kind)


def encode_write(message: Any, name: str, write: Write) -> None:
    if isinstance(write.expects, datetime):
        message.current_document.update_time.FromDatetime(write.expects)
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
            message.timestamp_value.FromDatetime(value)
        case dict():
            message.map_value.SetInParent()  # Or an empty one would have no type.
            _encode_fields(message.map_value.fields, value)
        case list() | tuple():
            message.array_value.SetInParent()
            for item in value:
                encode_value(message.array_value.values.add(), item)
        case _:
            raise TypeError(f"Firestore cannot store a {type(value).__name__}.")
