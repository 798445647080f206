"""Whether an edit only says what the profile already says."""

from collections.abc import Sequence

from stet.core.profile.edits.outline import Outline
from stet.core.profile.edits.planning import Aim
from stet.core.profile.edits.wording import phrase_key, statements
from stet.core.text.spans import Span


class Said:
    """The sentences of a profile, and of the edits that have joined a set so far.

    An edit is compared with the text under its own heading, or else with its own string, since two parts of a prompt,
    or two agents, may need the same rule. With `everywhere`, it is compared with all of those texts instead.
    """

    def __init__(self, everywhere: Sequence[str] = ()) -> None:
        self._everywhere = everywhere
        self._found: dict[tuple[Outline, Span] | None, set[str]] = {}

    def repeats(self, aim: Aim) -> bool:
        """Only whole sentences count: "Never offer refunds" does not already say "Offer refunds"."""
        if aim.type == "move":
            return False
        text = aim.passage.value
        old = statements(aim.quoted.of(text) if aim.quoted and aim.type != "add" else "")
        new = statements(aim.new_text)
        if new - old and not old - new and (new - old).keys() <= self._around(aim):
            return True
        return aim.type == "modify" and aim.quoted is not None and _is_there(text, aim.quoted, aim.new_text)

    def add(self, aim: Aim) -> None:
        self._around(aim).update(statements(aim.new_text))

    def _around(self, aim: Aim) -> set[str]:
        outline = aim.outline
        part = outline.part_at(aim.quoted.start).span if aim.quoted else Span(0, len(outline.text))
        scope = None if self._everywhere else (outline, part)
        if scope not in self._found:
            texts = self._everywhere or [part.of(outline.text)]
            self._found[scope] = {statement for text in texts for statement in statements(text)}
        return self._found[scope]


def _is_there(text: str, quoted: Span, new_text: str) -> bool:
    """Whether it only puts words around its quote that stand there now, as "paid" to "paid in full" does twice."""
    old = phrase_key(quoted.of(text))
    if not old:
        return False
    head, found, tail = phrase_key(new_text).partition(old)
    reach = 2 * len(new_text)
    before, after = text[max(0, quoted.start - reach) : quoted.start], text[quoted.end : quoted.end + reach]
    return bool(found and (head or tail)) and phrase_key(before).endswith(head) and phrase_key(after).startswith(tail)
