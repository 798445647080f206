"""What the formats that tree-sitter parses have in common: the tree, its positions, and literals joined by `+`."""

from collections.abc import Callable, Iterator
from itertools import accumulate

from tree_sitter import Language, Node, Parser

from stet.core.formats.passages import DEEPEST, DoesNotParse, Literal, Passage, Path, too_deep
from stet.core.text.spans import Span

_EXCERPT_CHARACTERS = 40


class Tree:
    def __init__(self, language: Language, source: str) -> None:
        self.source = source
        self.root = Parser(language).parse(source.encode()).root_node
        self._positions: list[int] | None = None
        if not source.isascii():
            self._positions = list(accumulate((byte & 0xC0 != 0x80 for byte in source.encode()), initial=0))

    def require_no_error(self) -> None:
        node = self.root
        if not node.has_error:
            return
        while inner := next((child for child in node.children if child.has_error), None):
            node = inner
        span = self.span(node)
        excerpt = span.of(self.source).strip().partition("\n")[0].strip()[:_EXCERPT_CHARACTERS]
        cause = f"{node.type} is missing" if node.is_missing else f"the syntax is wrong at or after {excerpt!r}"
        raise DoesNotParse(self.line(span.start), cause)

    def span(self, node: Node) -> Span:
        start, end = node.start_byte, node.end_byte
        return Span(self._positions[start], self._positions[end]) if self._positions else Span(start, end)

    def text(self, node: Node | None) -> str:
        return self.span(node).of(self.source) if node else ""

    def field(self, node: Node, name: str) -> str:
        return self.text(node.child_by_field_name(name))

    def line(self, position: int) -> int:
        return self.source.count("\n", 0, position) + 1


Place = tuple[Node, Path, bool]
"""A node, the path to it, and whether a string there is code rather than prose."""


def passages_in(
    tree: Tree, literals_of: Callable[[Node], list[Literal]], children_of: Callable[[Place], Iterator[Place]], hole: str
) -> list[Passage]:
    """Every string, in order. `hole` is how the language shows an expression in a string, with `%s` for its code."""
    passages, waiting = [], list[Place]([(tree.root, (), False)])
    while waiting:
        place = node, path, is_code = waiting.pop()
        if len(path) > DEEPEST:
            raise too_deep(tree.line(tree.span(node).start))
        operands = _operands(node)
        own = [literals_of(operand) for operand in operands]
        if any(own):
            passages.append(Passage(tree.source, _joined(tree, operands, own, hole), path, is_code=is_code))
            inside = [index for index, literals in enumerate(own) if literals]
            waiting += [(operand, path, is_code) for operand in (*operands[: inside[0]], *operands[inside[-1] + 1 :])]
        elif len(operands) > 1:
            waiting += [(operand, path, is_code) for operand in operands]
        else:
            waiting += [child for child in children_of(place) if child[0].child_count]
    return sorted(passages, key=lambda passage: passage.span)


def _operands(node: Node) -> list[Node]:
    """Those of `a + b + c`, or else the node alone."""
    operands = []
    while node.type in ("binary_operator", "binary_expression"):
        left, operator, right = map(node.child_by_field_name, ("left", "operator", "right"))
        if not (left and operator and right) or operator.type != "+":
            break
        operands.append(right)
        node = left
    return [node, *reversed(operands)]


def _joined(tree: Tree, operands: list[Node], own: list[list[Literal]], hole: str) -> list[Literal]:
    joined, between = list[Literal](), list[str]()
    for operand, literals in zip(operands, own, strict=True):
        if literals:
            shown = hole % "+".join(between) if between and joined else ""
            joined += [literals[0]._replace(joined_by=shown), *literals[1:]]
            between = []
        else:
            between.append(tree.text(operand))
    return joined
