"""The string values of a TOML file. The standard parser checks it, and tree-sitter says where each string is."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator

import tree_sitter_toml
from tree_sitter import Language, Node

from stet.core.formats.passages import DoesNotParse, Literal, Passage, Path, Quotes, too_deep
from stet.core.formats.quoting import CONTROLS, Quoting, code_point
from stet.core.formats.syntax_trees import Place, Tree, passages_in
from stet.core.text.spans import Span

_LANGUAGE = Language(tree_sitter_toml.language())
_ERROR = re.compile(r"(.*?)(?: \(at (?:line (\d+), column \d+|end of document)\))?", re.DOTALL)
_SEQUENCES = re.compile(r"\r\n|\\[ \t]*\r?\n[ \t\r\n]*|\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}|\\.")
_ESCAPES = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", '"': '"', "\\": "\\"}
_OPENING = re.compile(r"(\"\"\"|''')(?:\r?\n)?|([\"'])")


def _read(found: re.Match[str]) -> str:
    if found[0] == "\r\n":
        return "\n"
    return code_point(found[0][2:]) if found[0][1] in "uU" else _ESCAPES.get(found[0][1], "")


_QUOTINGS = {
    '"': Quoting('"', _SEQUENCES, _read, re.compile(rf'["\\\n\t{CONTROLS}]')),
    '"""': Quoting('"""', _SEQUENCES, _read, re.compile(rf'"(?="|\Z)|(?<=")"|[\\{CONTROLS}]'), margin=""),
    "'": Quoting("'"),
    "'''": Quoting("'''", re.compile(r"\r\n"), _read, margin=""),
}


def strings(source: str) -> list[Passage]:
    try:
        tomllib.loads(source.removeprefix("\ufeff"))
    except ValueError as error:
        found = _ERROR.fullmatch(str(error))
        line = int(found[2]) if found and found[2] else source.rstrip().count("\n") + 1
        raise DoesNotParse(line, found[1] if found else str(error)) from None
    except RecursionError:
        raise too_deep(1) from None
    tree, tables = Tree(_LANGUAGE, source), Counter[str]()

    def literals_of(node: Node) -> list[Literal]:
        span = tree.span(node)
        opening = node.type == "string" and _OPENING.match(source, *span)
        if not opening:
            return []
        quote = opening[1] or opening[2]
        basic = quote.replace("'", '"')
        fallback = Quotes(opening[0].replace("'", '"'), basic, _QUOTINGS[basic])
        return [Literal(span, Span(opening.end(), span.end - len(quote)), _QUOTINGS[quote], fallback=fallback)]

    def children_of(place: Place) -> Iterator[Place]:
        node, path, _ = place
        children = [child for child in node.named_children if child.type != "comment"]
        if node.type in ("pair", "table"):
            path = (*path, *(key.strip(" \t\"'") for key in tree.text(children.pop(0)).split(".")))
        for index, child in enumerate(children):
            if child.type == "table_array_element":
                header, *pairs = child.named_children
                keys: Path = (*tree.text(header).split("."), tables[tree.text(header)])
                tables[tree.text(header)] += 1
                yield from ((pair, keys, False) for pair in pairs)
            else:
                yield child, (*path, index) if node.type == "array" else path, False

    return passages_in(tree, literals_of, children_of, "%s")
