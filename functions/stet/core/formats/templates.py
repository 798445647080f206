"""The structure of a Handlebars, Jinja or `str.format` template: its blocks, its role markers and its fields."""

import re
from string import Formatter
from typing import Literal, NamedTuple

from stet.core.errors import StetError
from stet.core.formats.variables import fillable_variables, find_variables
from stet.core.text.spans import Edit, Span

_LONGEST_MARKER = 1_000
_BRACE = re.compile(r"[{}|]")
_INSIDE = r"(?:[^{}]|\{[^{}%#]*\}){0,1000}?"
_MARKER = re.compile(
    rf"\{{%[-+]?\s*(?P<statement>[a-z_]+)\b{_INSIDE}%\}}"
    rf"|\{{\{{~?\s*(?P<helper>[#/^>!]|else\b|(?:role|media|section|json)(?= +[\w\"'])){_INSIDE}\}}\}}"
    r"|\{#\s[^{}]{0,1000}?#\}|(?P<history>\{\{ *history *\}\})|(?P<token><\|\w+\|>)"
)
_OPENING = {"if", "for", "block", "macro", "call", "filter", "with", "raw", "unless", "case", "chat", "message", "#"}
_DIVIDING = {"else", "elif", "elsif", "when", "^", "role", "section"}
_EXPRESSION = re.compile(r"\{\{[^{}]{0,1000}\}\}|\{[{%]")
_FIELD_NAME = re.compile(r"[^\s\"':,]*")


MarkerKind = Literal["opens", "closes", "divides", "stands"]


class Marker(NamedTuple):
    span: Span
    kind: MarkerKind
    """One that divides, such as `else` or a role, ends one stretch and starts the next."""


def markers(text: str) -> list[Marker]:
    """`{{history}}` is one only beside role markers. Elsewhere it is a variable."""
    found = list(_MARKER.finditer(text))
    has_roles = any(each["helper"] == "role" for each in found)
    return [_marker(each) for each in found if has_roles or not each["history"]]


def _marker(found: re.Match[str]) -> Marker:
    span, word = Span(*found.span()), found["statement"] or found["helper"] or ""
    if word in _OPENING or (word == "^" and found[0].strip("{}~^ ")):
        return Marker(span, "opens")
    if word == "/" or word.startswith("end"):
        return Marker(span, "closes")
    return Marker(span, "divides" if word in _DIVIDING or found["history"] or found["token"] else "stands")


def block_end(found: list[Marker], within: Span) -> int | None:
    """The first marker that keeps the end of `within` from being in the same block and role as its start."""
    opened: list[int] = []
    for span, kind in found:
        if not within.start <= span.start < within.end:
            continue
        if kind in ("closes", "divides") and not opened:
            return span.start
        if kind == "opens":
            opened.append(span.start)
        elif kind == "closes":
            opened.pop()
    return opened[0] if opened else None


def system_turn(text: str, found: list[Marker]) -> Span | None:
    """From the marker of the system's role to that of the next role."""
    start = next((span for span, _ in found if re.match(r"\W*role +.system", span.of(text))), None)
    return start and Span(start.start, block_end(found, Span(start.end, len(text))) or len(text))


def is_near_braces(text: str, edit: Edit) -> bool:
    """If not, the edit can change no variable and no marker, and a long text need not be read again."""
    start, end = edit.span
    before, after = text[max(0, start - _LONGEST_MARKER) : start], text[end : end + _LONGEST_MARKER]
    is_inside = before.rfind("{") > before.rfind("}") or "}" in after.partition("{")[0]
    is_in_token = before.rfind("<|") > before.rfind("|>")
    return is_inside or is_in_token or bool(_BRACE.search(before[-1:] + text[start:end] + edit.replacement + after[:1]))


def changes_template(old: str, new: str) -> bool:
    """Whether a marker came, went or moved past another. In a template, any other expression counts too."""
    before, after = ([span.of(text) for span, _ in markers(text)] for text in (old, new))
    is_template = before or any(each.braces == "{{" for each in find_variables(old))
    return before != after or bool(is_template and _other_expressions(old) != _other_expressions(new))


def _other_expressions(text: str) -> list[str]:
    variables = {each.span.end for each in find_variables(text)}
    return [each[0] for each in _EXPRESSION.finditer(text) if each.end() not in variables]


def format_fields(text: str) -> set[str] | None:
    """What `str.format` would fill in. None if it would fail, as it does on the braces of a JSON example."""
    try:
        fields = {field for _, field, _, _ in Formatter().parse(text) if field is not None}
    except ValueError:
        return None
    return fields if all(map(_FIELD_NAME.fullmatch, fields)) else None


def unrendered(text: str) -> str | None:
    """The first block, role marker or filter that Stet cannot render, if there is one."""
    spans = [span for span, _ in markers(text) if text[span.start] == "{"]
    spans += [each.span for each in fillable_variables(text) if each.braces == "{{" and not each.can_be_filled]
    return min(spans).of(text) if spans else None


def require_renderable(name: str, text: str) -> None:
    if found := unrendered(text):
        message = (
            f"{name} has {found[:80]}, which Stet's own runner cannot render. "
            "Run your own agent on the cases with --command, or with an external runner."
        )
        raise StetError("invalidInput", message, field="runner")
