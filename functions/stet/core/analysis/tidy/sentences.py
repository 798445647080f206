"""A profile's sentences, each with the comments that asked for it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from stet.core.formats.parsed_text import parsed
from stet.core.formats.passages import Passage
from stet.core.profile.edits.models import Proposal
from stet.core.profile.edits.outline import outline_of
from stet.core.profile.edits.quoting import find_phrase, heading_at
from stet.core.profile.edits.rules import rule_spans
from stet.core.profile.edits.tidy_report import Need
from stet.core.profile.history.blame import as_first_written
from stet.core.profile.history.history import AppliedEdit, History
from stet.core.profile.history.tracked_text import TrackedText, View
from stet.core.text.lines import LINE_BREAK
from stet.core.text.spans import Span
from stet.core.text.words import word_spans

_LONGEST_CHANGED = 2_500
_CONTEXT_CHARACTERS = 1_000
_CONTEXT_WORDS = *range(1, 8), 8, 12, 16, 24, 32, 48, 64, 96, 128, 192


@dataclass(eq=False)
class Sentence:
    number: int
    section: str
    passage: Passage
    span: Span
    """In the passage's value."""
    version: int
    """The newest that wrote any of it."""
    comment_ids: list[str] = field(default_factory=list)
    is_asked_for_whole: bool = False
    """False if its comments only had a few of its words changed. Their cases then say little about the rest."""
    need: Need = "untested"
    why: str = ""

    @property
    def text(self) -> str:
        return self.span.of(self.passage.value)

    @property
    def line(self) -> int:
        """In its file, from 1."""
        return 1 + len(LINE_BREAK.findall(self.passage.source, 0, self.passage.source_of(self.span).start))

    def changed_to(self, new_text: str, **explanation: object) -> Proposal | None:
        """The edit that replaces or removes this very copy. None if no quote can tell it from another."""
        passages, heading = parsed(self.section, self.passage.source).prose, heading_at(self.passage, self.span.start)
        for context in self._contexts() if len(self.text) <= _LONGEST_CHANGED else ():
            found = find_phrase(passages, self.text, context, heading)
            if not isinstance(found, str) and (found[0].span, found[1].span) == (self.passage.span, self.span):
                change = {"type": "modify", "modified_from": self.text, "modified_to": new_text}
                change = change if new_text else {"type": "remove", "removed_content": self.text}
                around = None if context == self.text else context
                place = {"target_section": self.section, "heading": heading, "sentence": around}
                return Proposal.model_validate({**change, **place, **explanation})
        return None

    def _contexts(self) -> Iterator[str]:
        """The sentence alone, and then with more and more of the words beside it."""
        yield self.text
        value, (start, end) = self.passage.value, self.span
        first = max(0, start - _CONTEXT_CHARACTERS)
        starts = [start, *reversed([first + word.start for word in word_spans(value[first:start])])]
        ends = [end, *(end + word.end for word in word_spans(value[end : end + _CONTEXT_CHARACTERS]))]
        for count in _CONTEXT_WORDS:
            left, right = starts[: count + 1][-1], ends[: count + 1][-1]
            yield from (value[left:end], value[start:right], value[left:right])


def sentences_of(history: History) -> list[Sentence]:
    """In order. Headings, code, tables and the lines that lead into a list are structure, and are left out."""
    edits, found = {edit.id: edit for edit in history.edits}, list[Sentence]()
    for name, tracked in history.tracked.items():
        view = TrackedText(as_first_written(tracked, edits)).current
        for passage in parsed(name, tracked.text).prose:
            for span in rule_spans(outline_of(passage)) if passage.is_mapped else ():
                found.append(_blamed(len(found) + 1, name, passage, span, view, edits))
    return found


def _blamed(
    number: int, name: str, passage: Passage, span: Span, view: View, edits: dict[str, AppliedEdit]
) -> Sentence:
    start, end = passage.source_of(span)
    written, version = Counter[str](), 0
    for index in range(bisect_right(view.starts, start) - 1, bisect_right(view.starts, end - 1)):
        piece, first = view.pieces[index], view.starts[index]
        if letters := sum(map(str.isalnum, piece.text[max(0, start - first) : end - first])):
            written[piece.written_by or ""] += letters
            version = max(version, piece.version)
    asked = [edits[key] for key in written if key in edits and edits[key].asked_for_by]
    comment_ids = list(dict.fromkeys(each for edit in asked for each in edit.asked_for_by))
    is_whole = sum(written[edit.id] for edit in asked) >= 0.75 * written.total()
    return Sentence(number, name, passage, span, version, comment_ids, is_whole)
