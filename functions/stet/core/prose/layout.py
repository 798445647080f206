"""A text's paragraphs, which are the unit of analysis, and the parts that no suggestion may change."""

import re
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from stet.core.prose.dictionary import Dictionary
from stet.core.prose.literals import literals
from stet.core.prose.markdown import links_by_label, verbatim_blocks, verbatim_inlines
from stet.core.prose.options import Format
from stet.core.text.fingerprints import digest
from stet.core.text.hunks import hunks
from stet.core.text.sentences import CLOSERS, STOPS, sentence_ends
from stet.core.text.spans import Edit, Span

LONGEST_PARAGRAPH = 2_000

# A blank line, or a line end that is not in the middle of a wrapped sentence.
_BREAK = re.compile(rf"\n[ \t]*\r?\n|\r\r|[\u2029\f]|[{STOPS}:][{CLOSERS}]{{0,3}}[ \t]?[\r\n](?!\n?[ \t]*+[a-z])")
_LETTER = re.compile(r"[^\W\d_]")
# In an overlong paragraph, about one sentence in this many ends a part.
_SENTENCES_PER_PART = 6


class Paragraph(NamedTuple):
    span: Span
    text: str
    digest: str
    """Of its text and its `own_words`: all that an engine is told of it."""
    own_words: tuple[str, ...]
    """The words of the writer's dictionary that it holds."""


class Skipped(NamedTuple):
    span: Span
    reason: str


class Layout:
    def __init__(
        self, text: str, text_format: Format, dictionary: Iterable[str] = (), ignored: Iterable[Span] = ()
    ) -> None:
        self.text = text
        self.format = text_format
        self.dictionary = Dictionary(dictionary)
        is_markdown = text_format == "markdown"
        blocks = list(verbatim_blocks(text)) if is_markdown else []
        edges = [0, *(edge for block in blocks for edge in block.span), len(text)]
        prose = [Span(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]
        inlines = [span for part in prose for span in verbatim_spans(text, part, text_format)]
        self.ignored = merged(ignored)
        self._protected = merged(
            [*(block.span for block in blocks), *inlines, *links_by_label(text, blocks), *self.ignored]
        )
        self._own_words = list(self.dictionary.find(text))

        self.paragraphs: list[Paragraph] = []
        self.skipped = [Skipped(block.span, "code") for block in blocks if block.is_code]
        """The paragraphs and blocks that have no prose to check."""
        for span in (span for part in prose for span in _paragraphs(text, part)):
            if _LETTER.search(self.prose_in(span)):
                own_words = tuple(sorted({word.of(text) for word in reached(self._own_words, span)}))
                content = span.of(text)
                self.paragraphs.append(Paragraph(span, content, digest("\0".join([content, *own_words])), own_words))
            else:
                self.skipped.append(Skipped(span, "protected" if reached(self.ignored, span) else "code"))

    def digest_at(self, position: int) -> str:
        index = bisect_right(self.paragraphs, position, key=lambda paragraph: paragraph.span.start) - 1
        return self.paragraphs[index].digest if index >= 0 else ""

    def prose_in(self, span: Span) -> str:
        """The text of `span`, with a space for each protected part."""
        edges = [span.start, *(edge for part in reached(self._protected, span) for edge in part), span.end]
        return " ".join(self.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))

    def objection(self, edit: Edit) -> Literal["protected", "dictionary"] | None:
        """Why `edit` may not be made. Rewording around protected parts and the writer's words is fine if they stay."""
        if self._changes_protected(edit):
            return "protected"
        own_words = reached(self._own_words, edit.span)
        if not own_words:
            return None
        region = edit.span.joined(own_words[0]).joined(own_words[-1])
        edited = Edit(edit.span.shifted(-region.start), edit.replacement).apply(region.of(self.text))
        found = {word.of(self.text) for word in own_words}
        return None if all(self.dictionary.is_kept(word, edited) for word in found) else "dictionary"

    def _changes_protected(self, edit: Edit) -> bool:
        protected = reached(self._protected, edit.span)
        if not protected or not any(reached(protected, part.span) for part in hunks(self.text, edit)):
            return False
        rest = edit.replacement
        for span in protected:
            _, kept, rest = rest.partition(span.of(self.text))
            if not kept or not edit.span.contains(span) or (kept[-1].isalnum() and rest[:1].isalnum()):
                return True
        return False


def verbatim_spans(text: str, prose: Span, text_format: Format) -> list[Span]:
    """What stands among the words of `prose` and is not prose itself, in order and apart."""
    markup = verbatim_inlines(text, prose) if text_format == "markdown" else []
    return merged([*markup, *literals(text, prose)])


def reached(spans: list[Span], span: Span) -> list[Span]:
    """Those of `spans`, which are in order and apart, that overlap `span`."""
    if not spans:
        return []
    return spans[bisect_right(spans, span.start, key=lambda each: each.end) : bisect_left(spans, (span.end, 0))]


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order and apart."""
    apart: list[Span] = []
    for span in sorted(span for span in spans if span.length):
        apart.append(apart.pop().joined(span) if apart and apart[-1].overlaps(span) else span)
    return apart


def _paragraphs(text: str, prose: Span) -> Iterator[Span]:
    start = prose.start
    for end in [*(found.end() for found in _BREAK.finditer(text, *prose)), prose.end]:
        whole = Span(start, end)
        for part in _parts(text, whole) if whole.length > LONGEST_PARAGRAPH else [whole]:
            content = part.of(text).strip()
            if _LETTER.search(content):
                at = text.index(content[0], part.start)
                yield Span(at, at + len(content))
        start = end


def _parts(text: str, paragraph: Span) -> Iterator[Span]:
    """Each sentence's own words decide whether a part ends with it, so that an edit does not shift the later parts."""
    start = sentence = paragraph.start
    for end in [*sentence_ends(text, paragraph), paragraph.end]:
        while end - start > LONGEST_PARAGRAPH:
            limit = start + LONGEST_PARAGRAPH
            cut = sentence if sentence > start else text.rfind(" ", start, limit) + 1 or limit
            yield Span(start, cut)
            start = cut
        if end == paragraph.end or zlib.crc32(text[sentence:end].encode()) % _SENTENCES_PER_PART == 0:
            yield Span(start, end)
            start = end
        sentence = end
