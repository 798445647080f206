"""The bases and field types of everything that is received, stored or returned."""

from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic.alias_generators import to_camel
from pydantic_core import PydanticCustomError, PydanticUseDefault

from stet.core.errors import StetError, invalid, too_large

MAX_REQUEST_BYTES = 1024 * 1024
ID_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$"


class ApiModel(BaseModel):
    """Stored or returned data: snake_case in Python, camelCase outside."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        json_schema_serialization_defaults_required=True,
        defer_build=True,  # A cold start builds only the validators that its request needs.
    )

    @classmethod
    def field_names(cls) -> list[str]:
        """As they are stored, for a query that needs no other fields."""
        return [field.alias or name for name, field in cls.model_fields.items()]


if TYPE_CHECKING:
    _Checked = ApiModel
else:

    class _NamesRefusals(type(ApiModel)):
        """For a call such as `Comment(txt="...")`. An `__init__` would not do: pydantic calls it for nested values."""

        def __call__(cls, /, *positional: Any, **fields: Any) -> Any:
            try:
                return super().__call__(*positional, **fields)
            except ValidationError as error:
                raise _named(error, fields) from None

    class _Checked(ApiModel, metaclass=_NamesRefusals):
        pass


class Input(_Checked):
    """What a caller sends. An unknown field is refused by name."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _null_is_the_default(cls, value: Any, info: ValidationInfo) -> Any:
        """The web SDK sends `undefined` as null."""
        if value is None and not cls.model_fields[str(info.field_name)].is_required():
            raise PydanticUseDefault
        return value


T = TypeVar("T", bound=Input)


def validated(model: type[T], fields: object, *, by_name: bool = True) -> T:
    """Refuses by naming the first field at fault. `by_name` admits Python's spelling of the names as well."""
    try:
        return model.model_validate(fields, by_name=by_name)
    except ValidationError as error:
        raise _named(error, fields) from None


def _named(error: ValidationError, fields: object) -> StetError:
    from stet.core.validation import faults_in

    fault = faults_in(error, fields)[0]
    field = fault.field or "request"
    if fault.kind == "too_large":
        return too_large(field, fault.context["limit"])
    if fault.kind == "too_long":
        return too_large(field, fault.context["max_length"], "items")
    return invalid(field, fault.words)


def utf8_size(text: str) -> int:
    return len(text.encode())


def limited(max_bytes: int, *, blank: bool = True) -> GetPydanticSchema:
    """Bound a string field, as in `Annotated[str, limited(200)]`, and keep out what cannot be stored."""

    def check(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        try:
            size = utf8_size(value)
        except UnicodeEncodeError:
            raise ValueError("holds half of a surrogate pair, which is not text") from None
        if size > max_bytes:
            raise PydanticCustomError("too_large", "is too large", {"limit": max_bytes})
        if "\0" in value:
            raise ValueError("holds a NUL character, which is not text")
        if not blank and not value.strip():
            raise ValueError("must not be blank")
        return value

    bounds = {"maxLength": max_bytes, "x-max-utf8-bytes": max_bytes} | ({} if blank else {"minLength": 1})
    return GetPydanticSchema(
        lambda source, handler: handler(Annotated[source, BeforeValidator(check)]),
        lambda schema, handler: handler(schema) | bounds,
    )


def _no_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    return value


Id = Annotated[str, Field(pattern=ID_PATTERN)]
Whole = Annotated[int, Field(ge=0, le=2**53 - 1), BeforeValidator(_no_boolean)]
Name = Annotated[str, limited(500, blank=False), AfterValidator(str.strip)]


class Change(Input):
    """A request that changes something. Repeating its `requestId` does nothing twice."""

    request_id: Annotated[str, limited(200, blank=False)] | None = None


class Done(ApiModel):
    success: bool = True
