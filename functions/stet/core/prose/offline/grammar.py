"""Harper's rules of grammar and usage, less those that are wrong more often than right in edited prose."""

import re
from collections.abc import Iterator

import harper

from stet.core.guard.policy import SuggestionType, true_type
from stet.core.prose.findings import Finding
from stet.core.prose.models import MAX_ALTERNATIVES
from stet.core.prose.obscenities import could_offend
from stet.core.prose.offline.certainty import LIKELY, PLAIN
from stet.core.prose.offline.lexicon import Lexicon
from stet.core.prose.offline.spellings import LONGEST_WORD, is_common
from stet.core.text.spans import Span
from stet.core.text.words import word_spans

_RULES_OFF = re.compile(
    "|".join(
        [
            # Spelling, which `misspellings` decides.
            "SpellCheck|SplitWords|MergeWords|WrongNegative|OrthographicConsistency",
            # House style. "Expand" begins the name of each rule that spells out an abbreviation.
            "Expand.*|UseTitleCase|OxfordComma|OkToOkay|Dashes|NumericRangeEnDash|UseEllipsisCharacter|AvoidCurses",
            "Spaces|NoFrenchSpaces|DotInitialisms|DisjointPrefixes|CompoundNouns|DiscourseMarkers|LongSentences",
            # These guess at parts of speech, and technical prose makes a noun or a verb of anything.
            "MassNouns|PhrasalVerbAsCompoundNoun|Missing(?:To|Determiner|Preposition)|HowTo|ModalBeAdjective",
            "InflectedVerbAfterTo|ToTwoToo|PronounKnew|ThatThan|NounVerbConfusion|VerbToAdjective|NeedToNoun",
        ]
    )
)
_MATTERS_OF_TASTE = ("Enhancement", "Formatting", "Readability", "Redundancy", "Style")
# A rule that changes only capitals, spaces or punctuation is house style, unless it is one of these in such a place.
_PLACES = {
    "CapitalizePersonalPronouns": r"(?<![^\s(])i(?:['’](?:m|ve|ll|d)| (?:am|was|have|had|think|know|do|did|don|can))\b",
    "SentenceCapitalization": r"(?<=[a-z]{4}[.?!] )(?:the|this|it|we|i|he|she|they|you|there|but|if|when) [a-z]",
    "CommaFixes": r"(?<=[a-z]{2}) , [a-z]{2}|(?<= [a-z]{3}),[a-z]{3,} ",
}
# Harper knows how these are said, which it does not for an abbreviation such as "http" or "SQL".
_ARTICLE = re.compile(r"(?:a|[Aa]n) (?!(?:and|or|is|are|if|in|of|as|at|on|to|for)\b)(?P<next>[a-z]{3,})[\s.,;!?]")
# With other capitals one of them is a name, as in "plan A a year on". And "of" may end one phrase and begin the next.
_SURE_REPEAT = re.compile(r"(the|an?|and) \1|The the")
_MARKUP = re.compile(r"[*_`\[\]<>{}|=\\/\"“”]")
# Harper's search for a word of 1,500 letters takes 700 MB.
_OVERLONG = rf"[\w'’]{{{LONGEST_WORD + 1},}}"


class Grammar:
    def __init__(self, lexicon: Lexicon, *, is_markdown: bool) -> None:
        self._lexicon = lexicon
        self._markup = "markdown" if is_markdown else "plaintext"
        self._linter = harper.Linter(harper.Dialect[lexicon.dialect or "AMERICAN"])
        off = filter(_RULES_OFF.fullmatch, self._linter.get_default_lint_config())
        self._linter.set_lint_config(dict.fromkeys(off, False))

    def check(self, text: str) -> Iterator[Finding]:
        by_rule = self._linter.organized_lints(text, language=self._markup, regex_mask=_OVERLONG, dedup=False)
        lints = [(rule, lint) for rule, lints in by_rule.items() for lint in lints if self._is_wanted(lint)]
        words = list(word_spans(text)) if lints else []
        for rule, lint in lints:
            span = Span(lint.span.start, lint.span.end)
            whole = span
            for word in words:
                whole = whole.joined(word) if word.overlaps(span) else whole
            original, before, after = whole.of(text), text[whole.start : span.start], text[span.end : whole.end]
            choices = _distinct([before + _replacement(lint, each) + after for each in lint.suggestions], original)
            if choices and self._is_believed(rule, text, span, choices[0]) and _is_fix(original, choices[0]):
                is_misspelt = original.isalpha() and not self._lexicon.has(original)
                is_sure = rule == "RepeatedWords" and bool(_SURE_REPEAT.fullmatch(original))
                others = tuple(each for each in choices[1:] if _is_fix(original, each))[:MAX_ALTERNATIVES]
                kind: SuggestionType = "spelling" if is_misspelt or lint.lint_kind == "Spelling" else "grammar"
                yield Finding(kind, *whole, choices[0], PLAIN if is_sure else LIKELY, lint.message, others, is_sure)

    def _is_wanted(self, lint: harper.Lint) -> bool:
        is_foreign = lint.lint_kind == "Regionalism" and self._lexicon.dialect is None
        return bool(lint.span.len()) and lint.lint_kind not in _MATTERS_OF_TASTE and not is_foreign

    def _is_believed(self, rule: str, text: str, span: Span, replacement: str) -> bool:
        original = span.of(text)
        if rule in _PLACES:
            return bool(re.compile(_PLACES[rule]).match(text, span.start))
        if _letters(original) == _letters(replacement):
            return original.isalpha() and not self._lexicon.has(original)  # As "alot" is.
        if _MARKUP.search(text[max(0, span.start - 2) : span.end + 2]) or not original.replace("’", "'").isascii():
            return False
        if rule == "AnA":
            article = _ARTICLE.match(text, span.start)
            return bool(article and is_common(article["next"]) and re.search("[aeiouy]", article["next"][:4]))
        return True


def _is_fix(original: str, replacement: str) -> bool:
    return true_type("grammar", original, replacement) == "grammar" and not could_offend(replacement)


def _letters(text: str) -> str:
    return re.sub(r"[^\w'’]", "", text.lower())


def _distinct(choices: list[str], original: str) -> list[str]:
    """Harper may give one replacement both with and without a space."""
    kept = (each for each in dict.fromkeys(choices) if each == each.strip() or each.strip() not in choices)
    return [each for each in kept if each != original]


def _replacement(lint: harper.Lint, suggestion: harper.Suggestion) -> str:
    is_insertion = suggestion.kind == harper.SuggestionKind.INSERT_AFTER
    return lint.problem_text * is_insertion + suggestion.replacement_text
