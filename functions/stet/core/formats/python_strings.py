"""The string literals of Python. Tree-sitter parses it, so a file may be newer than the Python that runs Stet."""

import ast
import re
import unicodedata
import warnings
from collections.abc import Iterator
from functools import lru_cache, partial

import tree_sitter_python
from tree_sitter import Language, Node

from stet.core.formats.labels import names_prose
from stet.core.formats.passages import DoesNotParse, Literal, Passage, Path, Quotes
from stet.core.formats.quoting import CONTROLS, NEVER, Quoting, backslashed, breaks_in, breaks_with_margin, code_point
from stet.core.formats.syntax_trees import Place, Tree, passages_in
from stet.core.text.spans import Span

_LANGUAGE = Language(tree_sitter_python.language())
_ESCAPE = r"""\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|N\{[^{}]+\}|[0-7]{1,3}|[\\'"abfnrtv])"""
_ESCAPES = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_INDENT = re.compile(r"\n([ \t]*+)(?![\r\n])")
_FIRST_BREAK = re.compile(r"\\?\r?\n")
_DEDENTS = re.compile(r"(?:\w+\.)*(?:dedent|cleandoc)")
_ANNOTATED = re.compile(r"(?:\w+\.)*Annotated")
_TAKES_CODE = re.compile(
    r"(?:re|subprocess|os|shlex)\.(?!getenv|environ\.get).*|open|Path|print"
    r"|.*\.(?:strftime|strptime|execute|debug|info|warning|error|exception)"
)
_WRONG_IN_ANY_VERSION = re.compile(r"indent|unicode error|Missing parentheses")
_CODE = {"comparison_operator", "case_pattern", "type"}
_STRINGS = {"string", "concatenated_string"}
_NAMED_BY = {
    "assignment": "left",
    "augmented_assignment": "left",
    "keyword_argument": "name",
    "default_parameter": "name",
    "typed_default_parameter": "name",
    "pair": "key",
}


def strings(source: str) -> list[Passage]:
    tree = Tree(_LANGUAGE, source)
    _require_valid(tree)
    return passages_in(tree, partial(_literals, tree), partial(_children, tree), "{%s}")


def _require_valid(tree: Tree) -> None:
    """Python's own parser is stricter and names causes better, but also refuses what is only newer than itself."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(tree.source.removeprefix("\ufeff"))
    except SyntaxError as error:
        if tree.root.has_error or _WRONG_IN_ANY_VERSION.search(error.msg):
            raise DoesNotParse(error.lineno or 1, error.msg) from None
    except (RecursionError, MemoryError, ValueError):
        pass
    tree.require_no_error()


def _children(tree: Tree, place: Place) -> Iterator[Place]:
    node, path, is_code = place
    kind, code = node.type, None
    if kind in _NAMED_BY:
        code = node.child_by_field_name(_NAMED_BY[kind])
        path = (*path, name := tree.text(code).strip("\"'"))
        is_code = is_code and not names_prose(name)
    elif kind == "typed_parameter":
        path = (*path, tree.text(node.named_children[0]))
    elif kind in ("generic_type", "subscript") and _ANNOTATED.fullmatch(tree.text(node.named_children[0])):
        yield from _annotated(node, path)
        return
    elif kind in ("function_definition", "class_definition"):
        path = (*path, f"{tree.field(node, 'name')}()" if kind == "function_definition" else tree.field(node, "name"))
    elif kind == "expression_statement" and node.named_children[0].type == "string":
        path = (*path, "__doc__")
    elif kind == "subscript":
        value, *indexes = node.named_children
        yield from [(value, path, is_code), *((index, path, True) for index in indexes)]
        return
    elif kind == "call":
        is_code = is_code or bool(_TAKES_CODE.fullmatch(tree.field(node, "function")))
    for index, child in enumerate(node.named_children):
        yield child, (*path, index) if kind == "list" else path, is_code or kind in _CODE or child == code


def _annotated(node: Node, path: Path) -> Iterator[Place]:
    """`Annotated[str, "The city"]` describes a tool's parameter, and so does a `Field` in that place."""
    parts = node.named_children[1:]
    if node.type == "generic_type":
        parts = [each for part in parts[0].named_children for each in part.named_children]
    for index, part in enumerate(each for each in parts if each.type != "comment"):
        yield part, (*path, "description") if part.type in _STRINGS else path, index == 0


def _literals(tree: Tree, node: Node) -> list[Literal]:
    if node.type not in _STRINGS:
        return []
    nodes = [node] if node.type == "string" else [child for child in node.children if child.type == "string"]
    if "b" in tree.text(nodes[0].child(0)).lower():
        return []
    return [_literal(tree, each, is_dedented=len(nodes) == 1 and _is_dedented(tree, each)) for each in nodes]


def _is_dedented(tree: Tree, node: Node) -> bool:
    """A docstring, or the argument of `dedent`. The program reads it without its margin."""
    if len(tree.text(node.child(0)).lstrip("rRuUfFtT")) < 3 or not (parent := node.parent):
        return False
    call = parent.parent if parent.type == "argument_list" else None
    return parent.type == "expression_statement" or bool(call and _DEDENTS.fullmatch(tree.field(call, "function")))


def _literal(tree: Tree, node: Node, *, is_dedented: bool) -> Literal:
    span, opening = tree.span(node), tree.text(node.child(0))
    prefix = opening.rstrip("\"'")
    quote, is_raw, has_fields = opening[len(prefix) :], "r" in prefix.lower(), bool(set(prefix) & set("fFtT"))
    content, margin = Span(span.start + len(opening), span.end - len(quote)), ""
    if is_dedented:
        content, margin = _without_margin(tree.source, content)
    expressions = tuple(tree.span(child) for child in node.children if child.type == "interpolation")
    fallback = None
    if is_raw:
        before, after = tree.source[span.start + len(prefix) : content.start], tree.source[content.end : span.end]
        fallback = Quotes(re.sub("[rR]", "", prefix) + before, after, _quoting(quote, False, has_fields, margin))
    return Literal(
        span, content, _quoting(quote, is_raw, has_fields, margin), expressions, fallback, owns_last_break=is_dedented
    )


def _without_margin(source: str, content: Span) -> tuple[Span, str]:
    """From its first word to its last. A string on one line has the margin of its statement."""
    text = content.of(source)
    words = text.rstrip() if "\n" in text[len(text.rstrip()) :] else text
    line = source[source.rfind("\n", 0, content.start) + 1 : content.start]
    margin = min(_INDENT.findall(words), key=len, default=line[: len(line) - len(line.lstrip(" \t"))])
    first_break = _FIRST_BREAK.match(words)
    start = first_break.end() if first_break else 0
    start += len(margin) if first_break and words.startswith(margin, start) else 0
    return Span(start, len(words)).shifted(content.start), margin


@lru_cache(maxsize=64)
def _quoting(quote: str, is_raw: bool, has_fields: bool, margin: str) -> Quoting:
    is_long, mark = len(quote) == 3, quote[0]
    sequences, unsafe = [breaks_with_margin(len(margin)) if margin else r"\r\n"], [NEVER.pattern]
    if has_fields:
        sequences.append(r"\{\{|\}\}")
        unsafe.append("[{}]")
    if not is_raw:
        sequences += [r"\\\r?\n", _ESCAPE]
        unsafe += [rf"[\\{CONTROLS}]", rf"{mark}(?={mark}|\Z)|(?<={mark}){mark}" if is_long else rf"[{mark}\n\t]"]
    name = "r" * is_raw + "f" * has_fields + quote
    patterns = re.compile("|".join(sequences)), re.compile("|".join(unsafe))
    return Quoting(name, patterns[0], _read, patterns[1], _escape, margin if is_long else None)


def _escape(character: str) -> str:
    return character * 2 if character in "{}" else backslashed(character)


def _read(found: re.Match[str]) -> str:
    source = found[0]
    if source[0] != "\\":
        return source[0] if source[0] in "{}" else "\n" * breaks_in(source)
    kind = source[1]
    if kind == "N":
        try:
            return unicodedata.lookup(source[3:-1])
        except KeyError:
            return source
    if kind in "xuU":
        return code_point(source[2:])
    return chr(int(source[1:], 8)) if kind.isdigit() else "" if kind in "\r\n" else _ESCAPES.get(kind, kind)
