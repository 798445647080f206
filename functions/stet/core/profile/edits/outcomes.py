"""An answer for every comment that the model read."""

from collections.abc import Sequence

from stet.core.profile.edits.models import Outcome, Recommendation, Rejected, RejectedReason
from stet.core.profile.edits.sets import EditSet
from stet.core.structured_output import clipped

WHY_CHARACTERS = 300
NEEDS_NO_EDIT = ("alreadyCovered", "noEditNeeded", "notPromptProblem")

WHY_REJECTED: dict[RejectedReason, str] = {
    "invalidEdit": "The edit lacked a field, held invisible characters, or moved only a part of a sentence.",
    "quoteNotFound": "The text that the edit quoted is not in the profile.",
    "quoteAmbiguous": "The text that the edit quoted is in the profile more than once.",
    "noChange": "The edit changed nothing.",
    "duplicate": "The edit only said what the profile already says.",
    "secondForSection": "Its section already had an edit in this set.",
    "overlap": "The edit changed the same words as another edit in this set.",
    "tooDestructive": "The edit took out too much.",
    "tooLarge": "The edit would have made the profile or the set too large.",
    "copiesMessage": "The edit copied a user's message. Examples are written afresh, in other words.",
}


def unanswered(comment_id: str, *, shortened: bool) -> Outcome:
    why = "The model said nothing about this comment."
    return Outcome(comment_id=comment_id, outcome="unanswered", why=why, shortened=shortened)


def outcomes(
    answers: Sequence[Outcome], edits: Sequence[Recommendation], rejected: Sequence[Rejected]
) -> list[Outcome]:
    """An edit counts for more than a reason for making none, and that for more than a rejected edit."""
    failed = {comment_id: each for each in rejected for comment_id in each.related_comment_ids}

    def outcome(answer: Outcome) -> Outcome:
        if own := [edit for edit in edits if answer.comment_id in edit.related_comment_ids]:
            why = clipped(own[0].rationale or own[0].summary_bullets[0], WHY_CHARACTERS)
            ids = [edit.id for edit in own]
            return answer.model_copy(update={"outcome": "edited", "recommendation_ids": ids, "why": why})
        if answer.outcome == "unanswered" and answer.comment_id in failed:
            why = WHY_REJECTED[failed[answer.comment_id].reason]
            return answer.model_copy(update={"outcome": "editRejected", "why": why})
        return answer

    return [outcome(answer) for answer in answers]


def carried_over(edit_set: EditSet) -> list[Outcome]:
    """A set's outcomes, for the one that replaces it. Those that rest on edits still undecided are worked out again."""
    undecided = {edit.id for edit in edit_set.edits if edit.status in ("pending", "held")}
    return [
        unanswered(each.comment_id, shortened=each.shortened) if undecided & {*each.recommendation_ids} else each
        for each in edit_set.outcomes
    ]
