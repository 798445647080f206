"""What an edit really changes. Models quote a whole sentence to alter one word of it."""

from itertools import accumulate

from stet.core.text.blocks import differing_runs
from stet.core.text.fingerprints import digest
from stet.core.text.folding import fold
from stet.core.text.spans import Edit, Span
from stet.core.text.words import tokens, with_neighbours, words

# An edit that changes more places than this is taken as one rewrite.
_MOST_HUNKS = 3


def hunks(text: str, edit: Edit) -> list[Edit]:
    """The smallest whole-word edits, in order, that together do what `edit` does.

    Stored dismissals hold digests of these, so the same edit must always give the same hunks.
    """
    before, after = tokens(edit.span.of(text)), tokens(edit.replacement)
    positions = list(accumulate(map(len, before), initial=edit.span.start))
    changed: list[tuple[Span, Span]] = []
    for old, new in differing_runs(before, after):
        if changed and not "".join(before[changed[-1][0].end : old.start]).strip():
            last_old, last_new = changed.pop()
            old, new = last_old.joined(old), last_new.joined(new)
        changed.append((old, new))
    if len(changed) > _MOST_HUNKS:
        changed = [(changed[0][0].joined(changed[-1][0]), changed[0][1].joined(changed[-1][1]))]
    return [Edit(Span(positions[old.start], positions[old.end]), "".join(after[slice(*new)])) for old, new in changed]


def flagged_words(text: str, edit: Edit) -> list[Span]:
    """Each place that changes, and the quote itself if it is short. For an insertion, that is the word on each side."""
    changed = (part.span if part.span.length else with_neighbours(text, part.span) for part in hunks(text, edit))
    quote = [edit.span] if len(words(edit.span.of(text))) <= 3 else []
    return list(dict.fromkeys([*quote, *changed]))


def change_digest(text: str, edit: Edit) -> str:
    """The same for two edits that change the same words to the same words, however much each quotes."""
    return digest(repr([(part.span.of(text), part.replacement) for part in hunks(text, edit)]))


def is_respelling(original: str, replacement: str) -> bool:
    """Whether at least half of the letters stay, as they do when a word is corrected and not swapped for another."""
    from rapidfuzz.distance import OSA  # Kept off the cold start.

    return OSA.normalized_similarity("".join(words(fold(original))), "".join(words(fold(replacement)))) >= 0.5


def is_rewrite(original: str, replacement: str) -> bool:
    """Whether more than three words change, and more than half of those quoted."""
    before, after = words(fold(original)), words(fold(replacement))
    if max(len(before), len(after)) <= 3:
        return False
    from rapidfuzz.distance import LCSseq  # Kept off the cold start.

    changed = LCSseq.distance(before, after)
    return changed > 3 and changed * 2 > len(before)
