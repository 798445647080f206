"""A suggestion as a model or a caller gives it: by quoting the text, with no place yet."""

import re
from typing import NamedTuple

from stet.core.guard.policy import FIXES, Candidate, SuggestionType, true_type
from stet.core.prose.models import MAX_ALTERNATIVES
from stet.core.text.folding import fold
from stet.core.text.quotes import find_quote
from stet.core.text.sentences import sentence_around
from stet.core.text.spans import Edit, Span
from stet.core.text.words import word_edges

_MOST_REPEATS = 50
# The least confidence of a suggestion that is sure. A rewording is a matter of taste, so any doubt rules it out.
_SURE_FIX, _SURE_REWORDING = 0.9, 1.0


class Quoted(NamedTuple):
    type: SuggestionType
    original: str
    suggested: str
    confidence: float
    explanation: str
    alternatives: tuple[str, ...] = ()

    def place(self, text: str, *, context: str | None = None, start: int | None = None) -> Candidate | str:
        """The candidate, or the reason why there is none."""
        match = find_quote(text, self.original, context=context, start=start)
        if isinstance(match, str):
            return match
        original, replacement = match.span.of(text), match.adapt(self.suggested)
        if replacement == original or self.suggested == self.original:
            return "noChange"
        kind = true_type(self.type, original, replacement)
        alternatives = [
            each
            for each in dict.fromkeys(map(match.adapt, self.alternatives))
            if each not in (original, replacement) and true_type(kind, original, each) == kind
        ]
        edit = Edit(match.span, replacement)
        is_sure = self.confidence >= (_SURE_FIX if kind in FIXES else _SURE_REWORDING)
        others = tuple(alternatives[:MAX_ALTERNATIVES])
        return Candidate(kind, edit, self.confidence, self.explanation, None, others, is_sure)

    def place_in_repeats(self, text: str, context: str | None) -> list[Candidate]:
        """An ambiguous quote is meant everywhere, if its repeats are all in copies of one sentence."""
        spans = [Span(*found.span()) for found in re.finditer(re.escape(self.original), text)][:_MOST_REPEATS]
        sentences = {span: fold(sentence_around(text, span)) for span in spans if not any(word_edges(text, span))}
        named = fold(context or "")
        meant = {span: sentence for span, sentence in sentences.items() if named in sentence or sentence in named}
        if len(set(meant.values())) != 1 or next(iter(meant.values())).count(fold(self.original)) > 1:
            return []
        return [each for span in meant if isinstance(each := self.place(text, start=span.start), Candidate)]
