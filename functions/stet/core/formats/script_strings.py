"""The string and template literals of JavaScript and TypeScript."""

import re
from collections.abc import Iterator
from functools import partial

import tree_sitter_javascript
import tree_sitter_typescript
from tree_sitter import Language, Node

from stet.core.formats.labels import names_prose
from stet.core.formats.passages import DEEPEST, Literal, Passage, too_deep
from stet.core.formats.quoting import CONTROLS, SURROGATE_PAIR, Quoting, code_point, utf16_escapes
from stet.core.formats.syntax_trees import Place, Tree, passages_in
from stet.core.formats.templates import MarkerKind
from stet.core.text.spans import Span

_GRAMMARS = {
    "javascript": tree_sitter_javascript.language,
    "typescript": tree_sitter_typescript.language_typescript,
    "tsx": tree_sitter_typescript.language_tsx,
}
_SEQUENCES = re.compile(
    rf"\r\n|{SURROGATE_PAIR}|\\(?:u\{{[0-9a-fA-F]+\}}|u[0-9a-fA-F]{{4}}|x[0-9a-fA-F]{{2}}|\r\n|.)", re.DOTALL
)
_ESCAPES = dict(zip("bfnrtv0", "\b\f\n\r\t\v\0", strict=True)) | dict.fromkeys("\r\n\u2028\u2029", "")
_TAKES_CODE = re.compile(
    r"require|import|RegExp|sql|css|gql|graphql|html|cn|clsx|(?:styled|console|logger)\b.*|.*\.querySelector(?:All)?"
)
_CODE = {"import_statement", "literal_type", "template_literal_type", "enum_body", "computed_property_name"}
_COMPARISONS = {"==", "===", "!=", "!==", "in"}
_CHOICES = {"&&", "||", "??"}
_STRINGS = {"string", "template_string"}
_NAMED_BY = {
    "variable_declarator": "name",
    "assignment_expression": "left",
    "augmented_assignment_expression": "left",
    "field_definition": "property",
    "public_field_definition": "name",
    "class_declaration": "name",
    "pair": "key",
}
_CODE_FIELDS = {"subscript_expression": "index", "switch_case": "value", "export_statement": "source"}


def _read(found: re.Match[str]) -> str:
    source = found[0]
    if source == "\r\n":
        return "\n"
    if source[1] == "u" and len(source) > 2:
        return code_point(source[3:-1]) if source[2] == "{" else utf16_escapes(source)
    return code_point(source[2:]) if source[1] == "x" and len(source) > 2 else _ESCAPES.get(source[1], source[1])


_QUOTINGS = {
    **{mark: Quoting(mark, _SEQUENCES, _read, re.compile(rf"[{mark}\\\n\t{CONTROLS}]")) for mark in "'\""},
    "`": Quoting("`", _SEQUENCES, _read, re.compile(rf"[`\\{CONTROLS}]|\$(?=\{{)|(?<=\A\$)\{{"), margin=""),
}
_RAW = Quoting("String.raw`", re.compile(r"\r\n"), _read, margin="")


def strings(source: str, grammar: str) -> list[Passage]:
    tree = Tree(Language(_GRAMMARS[grammar]()), source)
    tree.require_no_error()
    return passages_in(tree, partial(_literals, tree), partial(_children, tree), "${%s}")


def _children(tree: Tree, place: Place) -> Iterator[Place]:
    node, path, is_code = place
    kind, children = node.type, node.named_children
    field = _NAMED_BY.get(kind) or _CODE_FIELDS.get(kind)
    code = node.child_by_field_name(field) if field else None
    if kind in _NAMED_BY:
        path = (*path, name := tree.text(code).strip("\"'"))
        is_code = is_code and not names_prose(name)
    elif kind in ("function_declaration", "method_definition"):
        path = (*path, f"{tree.field(node, 'name')}()")
    elif kind == "jsx_attribute":  # Its own string has HTML's escapes, and is markup.
        path, children = (*path, tree.text(children[0])), [child for child in children if child.type != "string"]
    elif kind in ("call_expression", "new_expression"):
        callee = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        name = tree.text(callee) if callee and callee.end_byte - callee.start_byte < 100 else ""
        is_code = is_code or bool(_TAKES_CODE.fullmatch(name))
        path = (*path, "enum") if name.endswith((".enum", ".literal")) else (*path, *_first_argument(tree, node))
    elif kind == "expression_statement":  # Such as "use client".
        is_code = is_code or children[0].type == "string"
    elif kind == "binary_expression":
        is_code = is_code or tree.field(node, "operator") in _COMPARISONS
    for index, child in enumerate(children):
        yield child, (*path, index) if kind == "array" else path, is_code or kind in _CODE or child == code


def _first_argument(tree: Tree, call: Node) -> list[str]:
    """The name in `server.tool("find_order", "Finds an order.")`."""
    arguments = call.child_by_field_name("arguments")
    first = arguments.named_child(0) if arguments and arguments.named_child_count > 1 else None
    name = tree.text(first)[1:-1] if first and first.type == "string" else ""
    return [f"{name}()"] if name.replace("-", "_").isidentifier() else []


def _literals(tree: Tree, node: Node, depth: int = 0) -> list[Literal]:
    """A template is cut into several where it chooses between strings, so that their words are prose too."""
    if node.type not in _STRINGS or not node.is_named:
        return []
    span = tree.span(node)
    if depth > DEEPEST:
        raise too_deep(tree.line(span.start))
    quoting = _RAW if tree.source.endswith("String.raw", 0, span.start) else _QUOTINGS[tree.source[span.start]]
    literals, expressions = list[Literal](), list[Span]()
    rest = Literal(span, Span(span.start + 1, span.end - 1), quoting)
    for child in (each for each in node.children if each.type == "template_substitution"):
        code, branches = tree.span(child), _branches(tree, child)
        if not branches:
            expressions.append(code)
            continue
        own, content = Span(rest.span.start, code.start), Span(rest.content.start, code.start)
        literals.append(rest._replace(span=own, content=content, expressions=(*expressions,)))
        for index, branch in enumerate(branches):
            first, *others = _literals(tree, branch, depth + 1)
            literals += [_after(tree, literals[-1], first, "divides" if index else "opens"), *others]
        following = Literal(Span(code.end, span.end), Span(code.end, span.end - 1), quoting)
        rest, expressions = _after(tree, literals[-1], following, "closes"), []
    return [*literals, rest._replace(expressions=(*expressions,))]


def _after(tree: Tree, previous: Literal, literal: Literal, kind: MarkerKind) -> Literal:
    code = tree.source[previous.content.end : literal.content.start]
    return literal._replace(joined_by=code, joint_kind=kind)


def _branches(tree: Tree, substitution: Node) -> list[Node]:
    """The strings that it may give as they are, in order."""
    found, waiting = [], [*substitution.named_children]
    while waiting:
        node = waiting.pop()
        if node.type in _STRINGS:
            found.append(node)
        elif node.type == "parenthesized_expression":
            waiting += node.named_children
        elif node.type == "ternary_expression":
            waiting += filter(None, map(node.child_by_field_name, ("consequence", "alternative")))
        elif node.type == "binary_expression" and tree.field(node, "operator") in _CHOICES:
            waiting += filter(None, map(node.child_by_field_name, ("left", "right")))
    return found[::-1]
