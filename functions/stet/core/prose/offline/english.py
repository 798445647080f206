"""The mistakes in a paragraph of English, in its spelling and in its grammar."""

from collections.abc import Iterable

from stet.core.prose.dictionary import Dictionary
from stet.core.prose.findings import Finding
from stet.core.prose.layout import reached, verbatim_spans
from stet.core.prose.offline.dialects import dialect_of
from stet.core.prose.offline.grammar import Grammar
from stet.core.prose.offline.lexicon import Lexicon
from stet.core.prose.offline.misspellings import Speller
from stet.core.prose.options import Format
from stet.core.text.spans import Span


class EnglishChecker:
    """With no region in `language`, what is right in any dialect is left alone.

    Harper keeps what it has read, so a checker is made for one request.
    """

    def __init__(self, language: str, text_format: Format, own_words: Iterable[str]) -> None:
        lexicon = Lexicon(dialect_of(language))
        self._format = text_format
        self._dictionary = Dictionary(own_words)
        self._speller = Speller(lexicon, self._dictionary.entries)
        self._grammar = Grammar(lexicon, is_markdown=text_format == "markdown")

    @property
    def unknown_words(self) -> int:
        """How many it has met, which is where the time goes."""
        return len(self._speller.guesses)

    def check(self, text: str) -> list[Finding]:
        verbatim = verbatim_spans(text, Span(0, len(text)), self._format)
        unchecked = [*verbatim, *self._dictionary.find(text)]
        misspelt = {each.span: each for each in self._speller.check(_blanked(text, unchecked))}
        found = dict(misspelt)
        for each in self._grammar.check(text):
            # A rule that knows the very misspelling, such as "alot", is believed over a guess.
            guess = misspelt.get(each.span)
            is_new = guess.replacement != each.replacement if guess else each.span not in found
            if is_new and not reached(verbatim, each.span):
                found[each.span] = each

        findings: list[Finding] = []
        for span in sorted(found, key=lambda span: (span.start, -span.end)):
            if not findings or findings[-1].end <= span.start:
                findings.append(found[span])
        return findings


def _blanked(text: str, spans: list[Span]) -> str:
    """With a mark that is neither a letter nor a space in place of each character of `spans`."""
    for span in spans:
        text = text[: span.start] + "\ufffc" * span.length + text[span.end :]
    return text
