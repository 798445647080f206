"""A set as it is kept between being made and being applied, and the choices that an editor makes on it."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from stet.core.errors import StetError, not_found
from stet.core.profile.edits.models import Recommendation, RecommendationSet
from stet.core.profile.history.history import History
from stet.core.profile.history.tracked_text import Name
from stet.core.schema import ApiModel
from stet.core.text.spans import Span


class Character(ApiModel):
    """A character's name. Firestore stores no list inside a list, so the pair is spelled out."""

    version: int
    offset: int

    @property
    def name(self) -> Name:
        return self.version, self.offset


class Placement(ApiModel):
    start: int
    end: int
    """What the edit replaces at `baseVersion`, or where a move arrives, in code points."""
    anchors: list[Character] = []
    """The first and last characters of its quote. An addition has a few from the line that it follows, best first."""
    source: list[Character] = []
    """The first and last characters that a move takes. Its `anchors` are as an addition's."""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class EditSet(RecommendationSet):
    placements: dict[str, Placement] = {}

    @property
    def edits(self) -> list[Recommendation]:
        return [*self.recommendations, *self.held]

    def edit(self, recommendation_id: str) -> Recommendation:
        for recommendation in self.edits:
            if recommendation.id == recommendation_id:
                return recommendation
        raise not_found("recommendation in this set")

    def read_effects(self, history: History) -> None:
        """What is in effect comes from the history, since a rollback rewrites no set."""
        for edit in self.edits:
            is_too_old_to_tell = edit.status == "applied" and history.has_forgotten(edit.applied_version)
            edit.in_effect = edit.id in history.in_effect or is_too_old_to_tell
            if edit.in_effect:
                edit.status, edit.undone_at = "applied", None

    def pending(self, chosen_ids: list[str] | None = None) -> list[Recommendation]:
        chosen = self.edits if chosen_ids is None else [self.edit(each) for each in dict.fromkeys(chosen_ids)]
        if pending := [edit for edit in chosen if edit.status == "pending"]:
            return pending
        if any(edit.status == "superseded" for edit in chosen):
            self.require_newest()
        if any(edit.status == "applied" for edit in chosen):
            raise StetError("alreadyApplied", "These recommendations have already been applied. Nothing changed.")
        if held := sorted({edit.held_reason for edit in chosen if edit.status == "held" and edit.held_reason}):
            message = f"No edit here is pending. Some are held ({', '.join(held)}): include one to apply it anyway."
            raise StetError("nothingToApply", message)
        raise StetError("nothingToApply", "No edit here is pending. Include one, or generate a new set.")

    def mark(self, edit: Recommendation, status: Literal["pending", "dismissed"]) -> None:
        if edit.status == "applied":
            raise StetError("alreadyApplied", "This recommendation has been applied. Undo it, or roll back.")
        self.require_newest()
        edit.status, edit.held_reason = status, None

    def name_problems(self, problem_of: Mapping[str, str | None]) -> None:
        """`problem_of` is by comment id. A problem goes to the edits that name the most of its comments.

        Another edit may happen to help one of its conversations, and applying that alone does not address it.
        """
        named = [Counter(filter(None, map(problem_of.get, edit.related_comment_ids))) for edit in self.edits]
        for edit, counts in zip(self.edits, named, strict=True):
            edit.problem_ids = [key for key, count in counts.items() if count == max(each[key] for each in named)]

    def supersede(self, newer: "EditSet") -> None:
        """Its undecided edits end here. Those that were dismissed stay so if `newer` has them again."""
        self.require_newest()
        self.superseded_by, newer.supersedes = newer.set_id, self.set_id
        dismissed = {_wording(edit) for edit in self.edits if edit.status == "dismissed"}
        for edit in newer.edits:
            if _wording(edit) in dismissed:
                edit.status, edit.held_reason = "dismissed", None
        for edit in self.edits:
            if edit.status in ("pending", "held"):
                edit.status, edit.held_reason = "superseded", None

    def require_newest(self) -> None:
        if self.superseded_by:
            message = f"This set has been replaced by set {self.superseded_by}. Decide on its edits there."
            raise StetError("stale", message, supersededBy=self.superseded_by)

    def has_tested_texts(self, history: History) -> bool:
        """Tidying takes a sentence out because of the others that stay. So any other change makes its edits stale."""
        return self.tidy is None or self.tidy.is_about(history.without(self.set_id))

    def require_tested_texts(self, history: History) -> None:
        if not self.has_tested_texts(history):
            message = "The text changed after it was tidied, so what these edits take out may be needed. Tidy again."
            raise StetError("stale", message, recommendationIds=[edit.id for edit in self.edits])

    def view(self) -> RecommendationSet:
        """Each edit is in the list that its status calls for."""
        lists = {
            "recommendations": [each for each in self.edits if each.status != "held"],
            "held": [each for each in self.edits if each.status == "held"],
        }
        view = RecommendationSet.model_validate(dict(self) | lists)
        if view.recommendations:  # An edit that was held may have been included since.
            view.analysis_summary.no_change_reason = None
        return view


def _wording(edit: Recommendation) -> tuple[object, ...]:
    return edit.target_section, edit.old_text, edit.new_text, edit.sentence, edit.after, edit.at_start
