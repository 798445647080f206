"""The parts of a Markdown text that are not prose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stet.core.text.sentences import CLOSERS, STOPS
from stet.core.text.spans import Span

_LINE_END = re.compile(r"\r\n?|\n")
# Before a blank line, "---" is a rule across the page, unless a key comes next.
_FRONT_MATTER = re.compile(
    r"\ufeff?(---|\+\+\+)[ \t]*(?:\r\n?|\n)(?=\S|\s*+[a-z][\w-]*+ ?[:=])(?s:.*?)[\r\n](?:\1|\.\.\.)[ \t]*(?=[\r\n]|\Z)"
)
_NOT_BLANK_LINE = r"(?:(?!\n[ \t]*\r?\n)(?s:.))"
# No part reads past another of its own openings, so a text full of openings is still read once.
_INLINE = re.compile(
    "|".join(
        [
            rf"(?<![`\\])(`{{1,20}})(?!`){_NOT_BLANK_LINE}{{1,1000}}?(?<!`)\1(?!`)",  # `code`
            rf"\$\$(?:(?!\$\$){_NOT_BLANK_LINE}){{1,5000}}+\$\$",  # $$math$$
            r"(?<![\\\w])\$(?!\s|\d[\d.,]*[kmKM]?\s+[^\W\d]{2})[^$\r\n]{1,500}+(?<![\s\\])\$(?!\d)",  # $x$, not prices
            rf"\\[(\[](?:(?!\\[()\[\]]){_NOT_BLANK_LINE}){{1,5000}}+\\[)\]]",  # \(math\) and \[math\]
            r"!?\[\[[^\[\]\r\n]{1,500}\]\]",  # [[wiki link]]
            r"\{\{[^{}]{0,1000}\}\}|\{([%#])[^{]{0,1000}?\2\}|\$\{[^{}\r\n]{0,500}\}|<%[^<]{0,1000}?%>",  # Templates.
            r"(?<![\w#@&])(?:#|@(?:\w+\.)*)\w+(?:[-/]\w+)*",  # #tag and @mention
            r"\[(?=[^\[\]]{0,500}\][(\[])",  # The bracket that opens a link's text.
            r"\]\((?:[^()]|\([^()]{0,200}\)){0,2000}+\)",  # ](target "title")
            r"\]\[[^\[\]]{0,200}\]|\[\^[^\[\]]{1,200}\]",  # ][reference] and [^footnote]
            rf"<(?P<tag>code|kbd|samp|tt|var)\b(?:(?!<(?P=tag)\b){_NOT_BLANK_LINE}){{1,1000}}?</(?P=tag)>",
            rf"<!--(?:(?!<!--){_NOT_BLANK_LINE}){{0,2000}}?-->",
            r"</?[A-Za-z][^<>]{0,2000}>",  # <tag> and <autolink>
        ]
    )
)
_LABEL_ALONE = re.compile(r"\[([^\[\]]{1,999}+)\](?!\(|\[[^\]])")  # [label] and [label][]

_LINES_OF_TEXT = re.compile(r"(?:^[ \t]*+\S[^\n]*\n?)+", re.MULTILINE)
_SIGN_OF_CODE = re.compile(r"[<>$]\s|[={}|\\]|\w\(|\w_\w|;[ \t\r]*+$|^[ \t]*+(?:#|//|--)|\s--?[a-z]", re.MULTILINE)
_SENTENCES = re.compile(rf"""(?s)[^a-z].*[{STOPS}][{CLOSERS}]*|["“]?[A-Z][a-z']*,?(?:\s+\S+){{5,}}""")


class VerbatimBlock(NamedTuple):
    span: Span
    is_code: bool
    label: str | None = None
    """What a link definition defines, in the form by which links are matched to it."""


def verbatim_blocks(text: str) -> Iterator[VerbatimBlock]:
    """Front matter, code blocks, HTML blocks and link definitions, in order."""
    from markdown_it import MarkdownIt  # Kept off the cold start.

    front = _FRONT_MATTER.match(text)
    body = front.end() if front else len(text) - len(text.removeprefix("\ufeff"))
    if body:
        yield VerbatimBlock(Span(0, body), is_code=False)
    starts = [body, *(found.end() for found in _LINE_END.finditer(text, body)), len(text)]
    for token in MarkdownIt("commonmark", {"inline_definitions": True}).disable("inline").parse(text[body:]):
        if token.map and token.type in ("fence", "code_block", "html_block", "definition"):
            span = Span(starts[token.map[0]], starts[token.map[1]])
            for part in _indented_code(text, span) if token.type == "code_block" else [span]:
                yield VerbatimBlock(part, is_code=token.type != "definition", label=token.meta.get("id"))


def verbatim_inlines(text: str, prose: Span) -> list[Span]:
    """Inline code, math, link targets, wiki links, tags, comments, mentions and template tags."""
    return [Span(*found.span()) for found in _INLINE.finditer(text, *prose)]


def links_by_label(text: str, blocks: list[VerbatimBlock]) -> list[Span]:
    """Links whose text is also the label of their definition, so that changing it would break them."""
    labels = {block.label for block in blocks if block.label}
    if not labels:
        return []
    from markdown_it.common.utils import normalizeReference  # Kept off the cold start.

    return [Span(*found.span()) for found in _LABEL_ALONE.finditer(text) if normalizeReference(found[1]) in labels]


def _indented_code(text: str, block: Span) -> list[Span]:
    """Markdown takes all indented text for code, but people indent paragraphs too. Those read as sentences."""
    code: list[Span] = []
    is_continued = False
    for found in _LINES_OF_TEXT.finditer(block.of(text)):
        is_code = bool(_SIGN_OF_CODE.search(found[0].strip())) or not _SENTENCES.fullmatch(found[0].strip())
        if is_code:
            span = Span(*found.span()).shifted(block.start)
            code.append(code.pop().joined(span) if is_continued else span)
        is_continued = is_code
    return code
