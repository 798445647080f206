"""The backend's answers, as the API's own models.

They are not validated. The backend did that, and a newer one may add fields and reasons that these models would refuse.
"""

from datetime import date, datetime
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, cast, get_args, get_origin

from pydantic import BaseModel

T = TypeVar("T")

_RECEIVED = "_received"


def read_answer(model: type[T] | None, answer: Any) -> T:
    """With no model, the JSON as it is."""
    return cast(T, _read(model, answer))


def to_json(answer: BaseModel) -> dict[str, Any]:
    """What came from a backend is given exactly as it came, with the fields that this command does not know."""
    return vars(answer).get(_RECEIVED) or answer.model_dump(mode="json")


def is_missing_field(error: AttributeError) -> bool:
    """Whether a command has asked an answer for a field that an older backend does not give."""
    answer = error.obj
    return isinstance(answer, BaseModel) and _RECEIVED in vars(answer) and error.name in type(answer).model_fields


def _read(kind: Any, value: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if value is None:
        return None
    if origin is Annotated:
        return _read(parts[0], value)
    if origin in (Union, UnionType):
        only, *others = (each for each in parts if each is not NoneType)
        return value if others else _read(only, value)
    if origin is list:
        return [_read(parts[0], each) for each in value]
    if origin is dict:
        return {key: _read(parts[1], each) for key, each in value.items()}
    if kind in (date, datetime):
        return kind.fromisoformat(value)
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return _model(kind, value)
    return value


def _model(model: type[BaseModel], received: dict[str, Any]) -> BaseModel:
    fields = ((name, field.serialization_alias or name, field.annotation) for name, field in model.model_fields.items())
    answer = model.model_construct(
        **{name: _read(kind, received[key]) for name, key, kind in fields if key in received}
    )
    vars(answer)[_RECEIVED] = received
    return answer
