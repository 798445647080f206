"""Whether an edit only says what the profile already says."""

from stet.core.profile.edits.outline import Outline
from stet.core.profile.edits.planning import Aim
from stet.core.profile.edits.wording import phrase_key, statements
from stet.core.text.spans import Span


class Said:
    """The sentences of a profile, and of the edits that have joined a set so far.

    With `by_heading`, an edit that has a quote is compared only with the text under its own heading, since a long
    prompt may need one rule in two places.
    """

    def __init__(self, outlines: list[Outline], *, by_heading: bool = True) -> None:
        self._outlines = outlines
        self._by_heading = by_heading
        self._found: dict[tuple[Outline, Span] | None, set[str]] = {}

    def repeats(self, outline: Outline, aim: Aim) -> bool:
        """Only whole sentences count: "Never offer refunds" does not already say "Offer refunds"."""
        old, new = statements(_old_text(outline, aim)), statements(aim.new_text)
        if new - old and not old - new and (new - old).keys() <= self._around(outline, aim):
            return True
        return aim.type == "modify" and aim.quoted is not None and _is_there(outline.text, aim.quoted, aim.new_text)

    def add(self, outline: Outline, aim: Aim) -> None:
        self._around(outline, aim).update(statements(aim.new_text))

    def _around(self, outline: Outline, aim: Aim) -> set[str]:
        scope = (outline, outline.part_at(aim.quoted.start).span) if aim.quoted and self._by_heading else None
        if scope not in self._found:
            texts = [scope[1].of(outline.text)] if scope else [each.text for each in self._outlines]
            self._found[scope] = {statement for text in texts for statement in statements(text)}
        return self._found[scope]


def _old_text(outline: Outline, aim: Aim) -> str:
    return aim.quoted.of(outline.text) if aim.quoted and aim.type != "add" else ""


def _is_there(text: str, quoted: Span, new_text: str) -> bool:
    """Whether it only puts words around its quote that stand there now, as "paid" to "paid in full" does twice."""
    old = phrase_key(quoted.of(text))
    if not old:
        return False
    head, found, tail = phrase_key(new_text).partition(old)
    reach = 2 * len(new_text)
    before, after = text[max(0, quoted.start - reach) : quoted.start], text[quoted.end : quoted.end + reach]
    return bool(found and (head or tail)) and phrase_key(before).endswith(head) and phrase_key(after).startswith(tail)
