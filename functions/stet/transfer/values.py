"""Stored values as JSON. A time is `{"$time": ...}`, and a key of a user's own that starts with `$` gets a second."""

from datetime import datetime
from typing import Any

_TIME = "$time"


def as_json(value: Any) -> Any:
    match value:
        case datetime():
            return {_TIME: value.isoformat()}
        case dict():
            return {f"${key}" if key.startswith("$") else key: as_json(each) for key, each in value.items()}
        case list():
            return [as_json(each) for each in value]
    return value


def from_json(value: Any) -> Any:
    match value:
        case dict() if _TIME in value:
            time = datetime.fromisoformat(value[_TIME])
            if not time.tzinfo or not 1 < time.year < 9999:
                raise ValueError("a time is out of range, or has no zone")
            return time
        case dict():
            return {key.removeprefix("$"): from_json(each) for key, each in value.items()}
        case list():
            return [from_json(each) for each in value]
        case int() if not -(2**63) <= value < 2**63:
            raise ValueError("a number is too large")
    return value
