"""The writer's own words and phrases, which no suggestion may change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate

from stet.core.errors import invalid
from stet.core.prose.options import MAX_WORD_BYTES
from stet.core.schema import utf8_size
from stet.core.text.folding import fold
from stet.core.text.hunks import hunks
from stet.core.text.spans import Edit, Span
from stet.core.text.words import tokens, words


class Dictionary:
    """An entry matches whole words, in any letter case, and as a plural or a possessive."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self.entries = dict.fromkeys(entries)
        self._phrases: defaultdict[str, set[int]] = defaultdict(set)
        """How many tokens the entries that begin with each token have."""
        self._known: set[tuple[str, ...]] = set()
        for entry in self.entries:
            if keys := tuple(_key(token) for token in tokens(entry) if not token.isspace()):
                for form in (keys, *((*keys[:-1], plural) for plural in _plurals(keys[-1]))):
                    self._phrases[form[0]].add(len(form))
                    self._known.add(form)

    def find(self, text: str) -> Iterator[Span]:
        """Where entries stand in `text`, in order. Of two that overlap, the earlier and then the longer is found."""
        if not self._known:
            return
        pieces = tokens(text)
        starts = accumulate(map(len, pieces), initial=0)
        spans = [Span(at, at + len(each)) for at, each in zip(starts, pieces, strict=False) if not each.isspace()]
        keys = [_key(each) for each in pieces if not each.isspace()]
        reached = 0
        for nth, key in enumerate(keys):
            if nth >= reached and key in self._phrases:
                sizes = (size for size in self._phrases[key] if tuple(keys[nth : nth + size]) in self._known)
                if size := min(max(sizes, default=0), len(keys) - nth):
                    reached = nth + size
                    yield spans[nth].joined(spans[reached - 1])

    def is_kept(self, found: str, edited: str) -> bool:
        """Whether what was `found` is in `edited`, as it was or as the dictionary spells it. It may gain an ending."""
        for kept in (span.of(edited) for span in self.find(edited)):
            is_as_listed = any(kept[:end] in self.entries for end in (None, -1, -2))
            if kept.startswith(found) or (is_as_listed and fold(kept).startswith(fold(found))):
                return True
        return False


def flagged_word(original: str, suggested: str) -> str:
    """What a writer means to add to their dictionary when they turn this change down."""
    quoted, parts = original.strip(), hunks(original, Edit(Span(0, len(original)), suggested))
    word = quoted if len(quoted.split()) == 1 and quoted[-1].isalnum() else parts[0].span.of(original).strip()
    if (word != quoted and len(parts) > 1) or not 1 <= len(word.split()) <= 3 or not words(word):
        raise invalid("addToDictionary", "this suggestion is not about one word. Dismiss it without adding.")
    if utf8_size(word) > MAX_WORD_BYTES:
        raise invalid("addToDictionary", f"a dictionary's word has at most {MAX_WORD_BYTES} UTF-8 bytes.")
    return _stem(word)


def _plurals(word: str) -> list[str]:
    if len(word) < 2 or not word[-1].isalnum():
        return []
    if word.endswith("y"):
        return [f"{word}s", f"{word[:-1]}ies"]
    return [f"{word}s", f"{word}es"] if word.endswith(("s", "x", "z", "ch", "sh", "o")) else [f"{word}s"]


def _stem(word: str) -> str:
    return word.removesuffix("'s").removesuffix("’s")


def _key(token: str) -> str:
    return _stem(token.lower() if token.isascii() else fold(token))
