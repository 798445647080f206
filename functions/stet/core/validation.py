"""What is wrong with a value, in a user's words. Pydantic's own name its classes, patterns and types."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

# By pydantic's name for a fault, or by the first word of that name.
_MUST_BE = {
    "string": "text",
    "bytes": "text",
    "int": "a whole number",
    "float": "a number",
    "finite": "a finite number",
    "bool": "true or false",
    "none": "null",
    "json": "JSON",
    **dict.fromkeys(("list", "tuple", "set", "frozen", "iterable", "arguments", "named"), "a list"),
    **dict.fromkeys(("dict", "mapping", "model", "dataclass"), "an object with named fields"),
    **dict.fromkeys(("datetime", "date", "timezone"), "a date and time, such as 2026-03-01T09:30:00Z"),
    "greater_than": "more than {gt}",
    "greater_than_equal": "{ge} or more",
    "less_than": "less than {lt}",
    "less_than_equal": "{le} or less",
    "literal_error": "{expected}",
    "enum": "{expected}",
    "union_tag_invalid": "an object whose {discriminator} is one of {expected_tags}",
    "union_tag_not_found": "an object with a {discriminator}",
    "string_too_long": "at most {max_length} characters long",
    "string_too_short": "at least {min_length} characters long",
}
_OTHER_FAULTS = {
    "missing": "is required",
    "extra_forbidden": "is not a known field. Check its spelling, or leave it out.",
    "invalid_key": "is not a known field. Check its spelling, or leave it out.",
    "too_short": "needs {min_length} or more items",
    "too_long": "has more than {max_length} items",
    "too_large": "is longer than {limit} bytes",
    "string_unicode": "holds half of a surrogate pair, which is not text",
    "recursion_loop": "is nested too deeply",
    "value_error": "{error}",
    "assertion_error": "{error}",
}
# By the start of a field's pattern.
_FORMS = {
    "^[A-Za-z0-9][A-Za-z0-9_-]": "an id: up to 128 letters, digits, dashes and underscores, from a letter or a digit",
    "^[A-Za-z0-9][A-Za-z0-9_.-]": "up to 64 letters, digits, dots, dashes and underscores, from a letter or a digit",
    "^[^@": "an email address",
    "^[0-9]": "a nextPageToken that this list returned",
}
_TYPE_NAME = re.compile(r"str|int|float|bool|none|datetime|[A-Z_]\w*|.*[\[-].*")


@dataclass(frozen=True)
class Fault:
    field: str
    """Such as `rules.2`. Empty if the whole value is at fault."""
    words: str
    """Such as `must be text`."""
    kind: str
    context: Mapping[str, Any]


def faults_in(error: ValidationError, value: object) -> list[Fault]:
    """One for each field of `value` that was refused. An unknown field is first, since it often explains the rest."""
    by_field: dict[str, list[ErrorDetails]] = {}
    details = error.errors(include_input=False, include_url=False)
    for each in sorted(details, key=lambda each: each["type"] != "extra_forbidden")[:100]:
        by_field.setdefault(_field(each, value), []).append(each)
    # A value that could have several types is refused once for each. The one that it has got furthest into is meant.
    outer = {field for field in by_field if any(other.startswith(f"{field}.") for other in by_field)}
    return [_fault(field, found) for field, found in by_field.items() if field not in outer]


def _fault(field: str, found: list[ErrorDetails]) -> Fault:
    found = [each for each in found if not each["type"].endswith(("_type", "_parsing"))] or found
    kind, context = found[0]["type"], found[0].get("ctx", {})
    if kind in _OTHER_FAULTS:
        words = _filled(_OTHER_FAULTS[kind], context)
    elif choices := list(dict.fromkeys(filter(None, map(_expected, found)))):
        words = f"must be {', or '.join(choices)}"
    else:
        words = "is not valid"
    return Fault(field, words, kind, context)


def _expected(details: ErrorDetails) -> str:
    kind, context = details["type"], details.get("ctx", {})
    if kind == "string_pattern_mismatch":
        return next((form for start, form in _FORMS.items() if context["pattern"].startswith(start)), "")
    return _filled(_MUST_BE.get(kind) or _MUST_BE.get(kind.partition("_")[0], ""), context)


def _filled(words: str, context: Mapping[str, Any]) -> str:
    numbers = {name: f"{value:,}".removesuffix(".0") for name, value in context.items() if type(value) in (int, float)}
    return words.format_map({**context, **numbers})


def _field(details: ErrorDetails, value: Any) -> str:
    """Pydantic's path also has a step for each choice of type. Those are the steps that the value does not have."""
    steps = []
    for step in details["loc"]:
        if isinstance(value, Mapping) and step in value:
            value = value[step]
        elif isinstance(step, int):
            value = value[step] if isinstance(value, list | tuple) and step < len(value) else None
        elif _TYPE_NAME.fullmatch(step) or (isinstance(value, Mapping) and step == value.get("type")):
            continue
        steps.append(str(step)[:100])
    return ".".join(steps)
