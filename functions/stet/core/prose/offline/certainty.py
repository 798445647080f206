"""How certain the offline checker is of a mistake, and how the rest of the text bears on that.

A finding is kept by its paragraph alone. So what other paragraphs show is weighed afresh for each analysis.
"""

import re
from collections import Counter
from dataclasses import replace

from stet.core.guard.policy import Candidate

# These are the confidences of its suggestions. They are ranks, and not measured chances.
POSSIBLE, LIKELY, PLAIN = 0.7, 0.9, 0.99

_LETTERS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def weighed_by_use(candidates: list[Candidate], text: str) -> list[Candidate]:
    """A word that the text uses again, in prose, in code or in a link, is probably meant.

    That clears a possible misspelling, and leaves a likely one unsure. A plain one, such as "teh", is just a habit.
    """
    if all(each.type != "spelling" or each.confidence == PLAIN for each in candidates):
        return candidates
    uses = Counter(_singular(word) for word in _LETTERS.findall(text))

    def is_meant(candidate: Candidate) -> bool:
        word = _LETTERS.match(candidate.edit.span.of(text))
        return candidate.type == "spelling" and word is not None and uses[_singular(word[0])] > 1

    weighed = []
    for each in candidates:
        if each.confidence == PLAIN or not is_meant(each):
            weighed.append(each)
        elif each.confidence == LIKELY:
            weighed.append(replace(each, confidence=POSSIBLE, is_sure=False))
    return weighed


def _singular(word: str) -> str:
    return word.lower().removesuffix("s")
