"""Sets in a saved state. One that edits several texts is saved in parts, each with its own text's records."""

from collections.abc import Mapping
from typing import Self

from pydantic import AwareDatetime

from stet.core.profile.edits.models import ConflictingPassage, Recommendation
from stet.core.profile.edits.sets import Character, EditSet
from stet.core.profile.history.history import History
from stet.core.profile.texts import PROMPT
from stet.core.saved_state import damaged
from stet.core.schema import ApiModel

RECENT_SETS = 20
_SETS_BYTES = 2_000_000


class SavedSet(ApiModel):
    name: str = PROMPT
    changed_at: AwareDatetime
    edits: EditSet
    comments: dict[str, str] = {}
    """The words of each comment that it names, by id."""
    quotes: dict[str, ConflictingPassage] = {}
    """What its edits conflict with, by their id. Each is saved with the text that it quotes, which may be private."""

    def part(self, name: str, saved_as: str, *, is_first: bool) -> Self | None:
        """What concerns one text. What concerns none, such as a comment that got no edit, goes with the first."""
        whole = self.edits
        own = {edit.id for edit in whole.edits if edit.target_section == name}
        rejected = [
            each for each in whole.rejected if (each.target_section == name if each.target_section else is_first)
        ]
        outcomes = [
            each
            for each in whole.outcomes
            if (own.intersection(each.recommendation_ids) if each.recommendation_ids else is_first)
        ]
        sentences = [each for each in whole.tidy.sentences if each.section == name] if whole.tidy else []
        quotes = {edit.id: edit.conflict for edit in whole.edits if edit.conflict and edit.conflict.section == name}
        if not (own or rejected or outcomes or sentences or quotes or (is_first and not whole.edits)):
            return None
        lists = {
            "recommendations": [_without_conflict(edit) for edit in whole.recommendations if edit.id in own],
            "held": [_without_conflict(edit) for edit in whole.held if edit.id in own],
            "rejected": rejected,
            "outcomes": outcomes,
            "placements": {key: place for key, place in whole.placements.items() if key in own},
            "tidy": whole.tidy and whole.tidy.with_sentences(sentences),
        }
        part = _renamed(whole.model_copy(update=lists), PROMPT)
        named = {each.comment_id for each in outcomes}
        named |= {key for edit in part.edits for key in edit.related_comment_ids}
        comments = {key: words for key, words in self.comments.items() if key in named}
        return self.model_copy(update={"name": saved_as, "edits": part, "comments": comments, "quotes": quotes})

    def joined(self, other: "SavedSet") -> "SavedSet":
        """With the part that is about another text."""
        first, last = sorted((self, other), key=lambda each: each.changed_at)
        own, more = self.edits, other.edits
        lists = {
            "recommendations": [*own.recommendations, *more.recommendations],
            "held": [*own.held, *more.held],
            "rejected": [*own.rejected, *more.rejected],
            "outcomes": list({each.comment_id: each for each in (*own.outcomes, *more.outcomes)}.values()),
            "placements": own.placements | more.placements,
            "tidy": own.tidy and more.tidy and own.tidy.with_sentences([*own.tidy.sentences, *more.tidy.sentences]),
        }
        edits = last.edits.model_copy(update=lists)
        comments, quotes = first.comments | last.comments, self.quotes | other.quotes
        return SavedSet(changed_at=last.changed_at, edits=edits, comments=comments, quotes=quotes)


def whole_sets(parts: Mapping[str, list[SavedSet]], placed: Mapping[str, list[str]]) -> dict[str, SavedSet]:
    """By id, oldest first. `placed` has the ids of the sets that were made on each text's newest history.

    Another branch gave the same names to other characters, so what its sets have left undecided is stale.
    """
    sets: dict[str, SavedSet] = {}
    for name, found in parts.items():
        latest = {each.edits.set_id: each for each in sorted(found, key=lambda each: each.changed_at)}
        for set_id, each in latest.items():
            if any(edit.id not in each.edits.placements or edit.target_section != PROMPT for edit in each.edits.edits):
                raise damaged(f"set {set_id} has an edit with no place in the prompt")
            for placement in each.edits.placements.values() if set_id not in placed[name] else ():
                placement.anchors = placement.source = [Character(version=0, offset=0)]
            each.edits = _renamed(each.edits, name)
            each.quotes = {key: quote.model_copy(update={"section": name}) for key, quote in each.quotes.items()}
            sets[set_id] = sets[set_id].joined(each) if set_id in sets else each
    for each in sets.values():
        for edit in each.edits.edits:
            edit.conflict = each.quotes.get(edit.id)
    return dict(sorted(sets.items(), key=lambda item: item[1].edits.generated_at))


def sets_worth_keeping(sets: list[SavedSet], history: History) -> list[SavedSet]:
    """The recent ones, and while there is room the older ones that still have an edit to undo."""
    in_effect = {edit.set_id for edit in history.in_effect.values()}
    kept, room = list[SavedSet](), _SETS_BYTES
    for age, each in enumerate(reversed(sets)):
        if room > 0 and (age < RECENT_SETS or each.edits.set_id in in_effect):
            room -= len(each.model_dump_json(exclude_defaults=True))
            kept.append(each)
    return kept[::-1]


def _without_conflict(edit: Recommendation) -> Recommendation:
    return edit.model_copy(update={"conflict": None})


def _renamed(part: EditSet, name: str) -> EditSet:
    lists = {
        field: [
            each.model_copy(update={"target_section": each.target_section and name}) for each in getattr(part, field)
        ]
        for field in ("recommendations", "held", "rejected")
    }
    sentences = [each.model_copy(update={"section": name}) for each in part.tidy.sentences] if part.tidy else []
    return part.model_copy(update=lists | {"tidy": part.tidy and part.tidy.with_sentences(sentences)})
