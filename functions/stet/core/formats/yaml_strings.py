"""The string values of YAML, from its parser's events. So no alias is expanded, and no tag is run."""

import re
from dataclasses import dataclass
from functools import lru_cache

import yaml

from stet.core.formats.passages import DEEPEST, DoesNotParse, Literal, Passage, Quotes, too_deep
from stet.core.formats.quoting import CONTROLS, Quoting, breaks_in, breaks_with_margin, code_point
from stet.core.text.spans import Span

_STRING_TAG = "tag:yaml.org,2002:str"
_RESOLVER = yaml.resolver.Resolver()
_NUMBER_IN_1_2 = re.compile(r"[-+]?[\d.]+[eE][-+]?\d+|0o[0-7]+")
_PROPERTIES = re.compile(r"(?:[&!]\S*(?:\s+#.*)*\s+)*")
_BLOCK_HEADER = re.compile(r"[|>].*\n?")
_FOLD = r"(?<![ \t])[ \t]*+(?:\r?\n[ \t]*+)+"
_CONTINUATION = re.compile(r"\n([ \t]*+)\S")
_ESCAPE = r"\\\r?\n[ \t]*|\\x[0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}|\\."


def _read_flow(found: re.Match[str]) -> str:
    source = found[0]
    if source == "''":
        return "'"
    if source[0] != "\\":
        return "\n" * (breaks_in(source) - 1) or " "
    if source[1] in "xuU":
        return code_point(source[2:])
    return yaml.scanner.Scanner.ESCAPE_REPLACEMENTS.get(source[1], "")


_DOUBLE_QUOTED = Quoting(
    "double-quoted", re.compile(f"{_ESCAPE}|{_FOLD}"), _read_flow, re.compile(rf'["\\\n\t{CONTROLS}]')
)
_IN_DOUBLE_QUOTES = Quotes('"', '"', _DOUBLE_QUOTED)


@dataclass
class _Collection:
    step: str | int
    """The position in a list, or the key in a mapping."""
    awaits_key: bool = False


def strings(source: str, within: Span | None = None) -> list[Passage]:
    start, end = within or Span(source.startswith("\ufeff"), len(source))
    try:
        return _strings(source, Span(start, end))
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.index if error.problem_mark else 0
        cause = ", ".join(filter(None, [error.problem, error.context]))
        raise DoesNotParse(source.count("\n", 0, min(start + offset, end - 1)) + 1, cause) from None
    except yaml.reader.ReaderError as error:
        offset = source.find(chr(error.character), start) if isinstance(error.character, int) else start
        raise DoesNotParse(source.count("\n", 0, max(0, offset)) + 1, error.reason) from None


def _strings(source: str, within: Span) -> list[Passage]:
    passages, anchors, documents = list[Passage](), set[str | None](), _Collection(-1)
    opened = [documents]
    for event in yaml.parse(within.of(source), yaml.CSafeLoader):
        if isinstance(event, yaml.CollectionEndEvent):
            opened.pop()
        if not isinstance(event, yaml.NodeEvent) or event.start_mark is None or event.end_mark is None:
            continue
        span = Span(event.start_mark.index, event.end_mark.index).shifted(within.start)
        if isinstance(event, yaml.AliasEvent) and event.anchor not in anchors:
            raise DoesNotParse(source.count("\n", 0, span.start) + 1, f"the alias *{event.anchor} has no anchor")
        anchors.add(event.anchor)
        parent = opened[-1]
        if isinstance(parent.step, int):
            parent.step += 1
        else:
            if parent.awaits_key:
                parent.step = event.value if isinstance(event, yaml.ScalarEvent) else ""
            parent.awaits_key = not parent.awaits_key
        is_in_key = any(isinstance(each.step, str) and not each.awaits_key for each in opened)
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append(_Collection("", True) if isinstance(event, yaml.MappingStartEvent) else _Collection(-1))
            if len(opened) > DEEPEST:
                raise too_deep(source.count("\n", 0, span.start) + 1)
        elif isinstance(event, yaml.ScalarEvent) and not is_in_key and _is_string(event):
            passages.append(_passage(source, span, event))
            passages[-1].path = tuple(each.step for each in opened)
    if documents.step == 0:
        for passage in passages:
            passage.path = passage.path[1:]
    return passages


def _is_string(event: yaml.ScalarEvent) -> bool:
    if event.tag:
        return event.tag in (_STRING_TAG, "!") and bool(event.value or event.style)
    tag = _RESOLVER.resolve(yaml.ScalarNode, event.value, event.implicit)  # type: ignore[no-untyped-call]
    return tag == _STRING_TAG and bool(event.style or not _NUMBER_IN_1_2.fullmatch(event.value))


def _passage(source: str, span: Span, event: yaml.ScalarEvent) -> Passage:
    properties = _PROPERTIES.match(source, *span)
    span = Span(properties.end() if properties else span.start, span.end)
    if event.style in ("|", ">"):
        value = event.value.strip("\n")
        return Passage(source, [_block(source, span, value, folds=event.style == ">")], parsed_value=value)
    content = Span(span.start + 1, span.end - 1) if event.style else span
    if event.style == '"':
        return Passage(source, [Literal(span, content, _DOUBLE_QUOTED)], parsed_value=event.value)
    continuation = _CONTINUATION.search(source, *span)
    quoting = _flow_quoting(bool(event.style), continuation[1] if continuation else None)
    return Passage(source, [Literal(span, content, quoting, fallback=_IN_DOUBLE_QUOTES)], parsed_value=event.value)


@lru_cache(maxsize=32)
def _flow_quoting(is_quoted: bool, margin: str | None) -> Quoting:
    """A scalar on one line stays on one line, since many readers of front matter take no more."""
    if is_quoted:
        sequences, unsafe = re.compile(f"''|{_FOLD}"), re.compile("'")
        return Quoting("single-quoted", sequences, _read_flow, unsafe, lambda _: "''", margin, folds=True)
    return Quoting("plain", re.compile(_FOLD), _read_flow, margin=margin, folds=True)


def _block(source: str, span: Span, value: str, *, folds: bool) -> Literal:
    """The breaks before its first line and after its last are the header's to decide, so they are no part of it."""
    header = _BLOCK_HEADER.match(source, *span)
    start = header.end() if header else span.start
    lines = source[start : span.end]
    if not value.strip():
        return Literal(span, Span(start, start), _block_quoting(0, folds))
    first = len(lines) - len(lines.lstrip())
    line_start = lines.rfind("\n", 0, first) + 1
    own_indent = len(value.removesuffix(value.lstrip()).rpartition("\n")[2])
    trailing = len(value.removeprefix(value.rstrip()).partition("\n")[0])
    content = Span(first - own_indent, len(lines.rstrip()) + trailing).shifted(start)
    quoting = _block_quoting(max(0, first - own_indent - line_start), folds)
    return Literal(span, content, quoting, owns_last_break=True)


@lru_cache(maxsize=32)
def _block_quoting(width: int, folds: bool) -> Quoting:
    def read(breaks: re.Match[str]) -> str:
        source, count = breaks.string, breaks_in(breaks[0])
        first = source[source.rfind("\n", 0, breaks.start()) + 1 + width] if folds else " "
        is_folded = first not in " \t" and source[breaks.end() : breaks.end() + 1] not in " \t"
        return "\n" * (count - is_folded) or " "

    name = "folded" if folds else "literal"
    return Quoting(name, re.compile(breaks_with_margin(width)), read, margin=" " * width, folds=folds)
