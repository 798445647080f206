"""What the model is shown of its earlier attempts: each one's score, and the edits and failures of a few."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from stet.core.analysis.feedback import Feedback
from stet.core.conversations.conversation import Json
from stet.core.conversations.excerpts import excerpt
from stet.core.profile.edits.models import Recommendation
from stet.core.runs.expectations import Expect
from stet.core.schema import utf8_size

_CONVERSATION_BYTES = 3_000
_FAILURES_BYTES = 24_000
"""For each attempt."""
_COMMON = 5


@dataclass(frozen=True)
class FailedCase:
    feedback: Feedback
    expect: Expect | None
    reply: str
    why: str
    was_right: bool
    """Without the edits, as far as is known."""


@dataclass(frozen=True)
class TriedAttempt:
    passed: int
    tried: int
    overview: str = ""
    breaks_pinned: bool = False
    edits: Sequence[Recommendation] = ()
    failed: Sequence[FailedCase] = ()
    """These two are left out for an attempt that is not worth building on."""


Revision = Sequence[TriedAttempt]
"""Oldest first."""


def shown_attempts(revision: Revision, short_ids: Mapping[str, str]) -> Json:
    """`short_ids` has the name in the prompt of each comment that is shown there."""
    return {"attempts": [_shown_attempt(attempt, short_ids) for attempt in revision]}


def repeated(texts: Iterable[str]) -> dict[str, int]:
    """The commonest of those that come more than once, with their counts."""
    return {text: count for text, count in Counter(filter(None, texts)).most_common(_COMMON) if count > 1}


def _shown_attempt(attempt: TriedAttempt, short_ids: Mapping[str, str]) -> Json:
    failed, room = list[Json](), _FAILURES_BYTES
    for case in sorted(attempt.failed, key=lambda case: not case.was_right):
        shown = _shown_case(case, short_ids)
        if (room := room - utf8_size(str(shown))) < 0 and failed:
            break
        failed.append(shown)
    return _without_blanks(
        {
            "score": f"{attempt.passed} of {attempt.tried} cases passed",
            "overview": attempt.overview,
            "breaksPinnedCase": attempt.breaks_pinned,
            "triedEdits": [_shown_edit(edit, short_ids) for edit in attempt.edits],
            "commonWrongReplies": repeated(case.reply for case in attempt.failed),
            "failedCases": failed,
        }
    )


def _shown_edit(edit: Recommendation, short_ids: Mapping[str, str]) -> Json:
    related = [short_ids[each] for each in edit.related_comment_ids if each in short_ids]
    shown: Json = {"relatedCommentIds": related, "type": edit.type, "from": edit.old_text, "to": edit.new_text}
    return _without_blanks(shown | {"atStart": edit.at_start, "after": edit.after, "leftOutAs": edit.held_reason})


def _shown_case(case: FailedCase, short_ids: Mapping[str, str]) -> Json:
    """With its question, even if the comment is in the prompt, so that the model need not look each one up."""
    comment = case.feedback
    shown: Json = {"verdict": "regressed" if case.was_right else "stillFails", "commentId": short_ids.get(comment.id)}
    if conversation := comment.conversation:
        is_long = comment.id in short_ids and len(conversation.messages) > 3
        reply_index = conversation.reply_index(comment.message_index)
        shown["conversation"] = None if is_long else excerpt(conversation, reply_index, _CONVERSATION_BYTES).messages
    shown |= {"comment": comment.words, "rating": comment.rating, "replyWithEdits": case.reply, "why": case.why}
    if case.expect and not comment.words and comment.rating != "up":
        shown["expect"] = case.expect.model_dump(exclude_defaults=True)
    return _without_blanks(shown)


def _without_blanks(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value}
