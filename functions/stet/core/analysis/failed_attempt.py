"""A second look at a set of edits, after the agent has been tried with them and some cases went wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

from stet.core.analysis.feedback import Feedback
from stet.core.conversations.conversation import Json
from stet.core.conversations.excerpts import excerpt
from stet.core.profile.edits.models import Recommendation
from stet.core.runs.expectations import Expect
from stet.core.runs.models import CaseResult, Side
from stet.core.structured_output import clipped

_CONVERSATION_BYTES = 3_000
_REPLY_CHARACTERS = 1_000


@dataclass(frozen=True)
class FailedCase:
    feedback: Feedback
    expect: Expect | None
    result: CaseResult


@dataclass(frozen=True)
class Revision:
    edits: Sequence[Recommendation]
    failed: Sequence[FailedCase]

    def shown(self, short_ids: dict[str, str]) -> Json:
        """`short_ids` has the name in the prompt of each comment that is shown there."""
        return {
            "triedEdits": [_shown_edit(edit, short_ids) for edit in self.edits],
            "failedCases": [_shown_case(case, short_ids) for case in self.failed],
        }


def _shown_edit(edit: Recommendation, short_ids: dict[str, str]) -> Json:
    related = [short_ids[each] for each in edit.related_comment_ids if each in short_ids]
    return {"relatedCommentIds": related, "type": edit.type, "from": edit.old_text, "to": edit.new_text}


def _shown_case(case: FailedCase, short_ids: dict[str, str]) -> Json:
    comment, result = case.feedback, case.result
    shown: Json = {"verdict": result.verdict, "commentId": short_ids.get(comment.id)}
    if comment.id not in short_ids:
        shown |= {"comment": comment.text, "rating": comment.rating}
        if conversation := comment.conversation:
            reply_index = conversation.reply_index(comment.message_index)
            shown["conversation"] = excerpt(conversation, reply_index, _CONVERSATION_BYTES).messages
    shown |= {
        "expect": case.expect and case.expect.model_dump(exclude_defaults=True),
        "replyWithoutEdits": _typical_reply(result.baseline),
        "replyWithEdits": _typical_reply(result.candidate),
        "why": result.why,
    }
    return {name: value for name, value in shown.items() if value}


def _typical_reply(side: Side) -> str:
    return clipped(side.typical.text if side.typical else "", _REPLY_CHARACTERS)
