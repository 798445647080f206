"""The edits of a set in the API's shape, whether a backend or the library made it."""

from stet.core.profile.edits.models import Recommendation, RecommendationSet, Rejected
from stet.core.profile.preset import HEADINGS, SECTION_KEYS
from stet.core.profile.texts import PROMPT

_HEADINGS: dict[str, str] = HEADINGS | {PROMPT: "Prompt"}


def edits_of(found: RecommendationSet) -> list[Recommendation]:
    """In the order of the text, so that an edit keeps its number when it is included or dismissed."""

    def place(edit: Recommendation) -> tuple[object, ...]:
        name = edit.target_section
        rank = SECTION_KEYS.index(name) if name in SECTION_KEYS else 0
        return rank, name, edit.start, edit.end, len(edit.id), edit.id

    return sorted(found.recommendations + found.held, key=place)


def pending_edits(found: RecommendationSet) -> list[Recommendation]:
    return [edit for edit in edits_of(found) if edit.status == "pending"]


def undecided_edits(found: RecommendationSet) -> list[Recommendation]:
    return [edit for edit in edits_of(found) if edit.status in ("pending", "held")]


def named_comments(found: RecommendationSet) -> set[str]:
    edits: list[Recommendation | Rejected] = [*edits_of(found), *found.rejected]
    related = {each for edit in edits for each in edit.related_comment_ids}
    return related | {each.comment_id for each in found.outcomes}


def heading(section: str) -> str:
    return _HEADINGS.get(section, section)


def place_of(edit: Recommendation) -> str:
    """Its section or its file, and the heading that it is under there."""
    name, under = edit.target_section, edit.heading
    if not under or name in SECTION_KEYS:
        return heading(name)
    return under if name == PROMPT else f"{name}, {under}"
