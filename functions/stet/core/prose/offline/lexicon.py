"""Which strings are words: those of Harper's dictionary, of SymSpell's list, and of a list of software terms."""

from functools import cache, cached_property
from importlib.resources import files

import harper

from stet.core.prose.offline.dialects import Dialect, americanized, with_yse
from stet.core.prose.offline.spellings import counts, is_common

_PREFIXES = ["un", "re", "de", "co", "pre", "post", "non", "sub", "super", "over", "under", "mis", "anti", "semi"]
_PREFIXES += ["multi", "inter", "auto", "meta", "mono", "micro"]
# Each ending, and what the stem may have lost before it.
_SUFFIXES = {"s": [""], "ability": ["", "e"], "able": ["", "e"], "er": ["", "e"], "ers": ["", "e"]}
_SUFFIXES |= {ending: [""] for ending in ("less", "ness", "like", "wise", "ish")}
_SUFFIXES |= {ending: ["", "e", "y"] for ending in ("ize", "izes", "ized", "izing", "ization", "ify", "ified")}


class Lexicon:
    """Harper keeps what it has read, so one is made for each request."""

    def __init__(self, dialect: Dialect | None) -> None:
        self.dialect = dialect
        self._speller = _speller(dialect or "AMERICAN")
        self._as_written: dict[str, str] = {}

    def has(self, word: str) -> bool:
        """In any letter case and any dialect."""
        word = word.lower()
        return word in counts() or word in _software_terms() or self.is_standard(word)

    def is_standard(self, word: str) -> bool:
        """Whether Harper lists it. The other lists are good for recognising a word, but too rough to suggest from."""
        return self._speller.is_likely_english(word)

    def is_coined(self, word: str) -> bool:
        """Whether it is made of words in a regular way, as "unhashable" and "subpath" are."""
        stems = [word, *(word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix))]
        stems += [
            stem.removesuffix(ending) + lost
            for stem in stems
            for ending, losses in _SUFFIXES.items()
            if stem.endswith(ending)
            for lost in losses
        ]
        if any(len(stem) > 3 and self.has(stem) for stem in stems[1:]):
            return True
        return any(is_common(word[:at]) and is_common(word[at:]) for at in range(3, len(word) - 2))

    def as_written(self, word: str) -> str:
        """A standard word, given in lower case, as this dialect spells it and with any capital that it must have."""
        if word not in self._as_written:
            self._as_written[word] = with_yse(self._respelt(word), self.dialect)
        return self._as_written[word]

    def _respelt(self, word: str) -> str:
        lints = self._speller.lint(word, language="plaintext")
        spellings = [each.replacement_text for lint in lints for each in lint.suggestions]
        if recased := [each for each in spellings if each.lower() == word]:
            return recased[0]
        if spellings and self.dialect is not None and not self._foreign_speller.lint(word, language="plaintext"):
            return next((each for each in spellings if americanized(each) == americanized(word)), spellings[0])
        return word

    @cached_property
    def _foreign_speller(self) -> harper.Linter:
        return _speller("BRITISH" if self.dialect == "AMERICAN" else "AMERICAN")


def _speller(dialect: Dialect) -> harper.Linter:
    linter = harper.Linter(harper.Dialect[dialect])
    linter.set_lint_config({rule: rule == "SpellCheck" for rule in linter.get_default_lint_config()})
    return linter


@cache
def _software_terms() -> frozenset[str]:
    lines = files(__package__).joinpath("software_terms.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(line for line in lines if not line.startswith("#"))
