"""One round with the model: it reads a profile with its comments and proposes edits.

Where a section takes many edits, what failed a check or went unanswered gets one more call, and never a third.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from stet.core.analysis.copies import UserMessages
from stet.core.analysis.feedback import Feedback, earlier_edits, short_id, shown_comments
from stet.core.analysis.instructions import OVERALL, PROBLEMS, REPAIR, REVISE, REWORD_COPIES, instructions
from stet.core.analysis.overall import Overall
from stet.core.analysis.reply import FeedbackAnalysis, ProposedEdit, reply_shape
from stet.core.analysis.revision import Revision, shown_attempts
from stet.core.analysis.triage.rounds import shown_problems
from stet.core.conversations.message import Json
from stet.core.errors import StetError
from stet.core.formats.parsed_text import ParsedText
from stet.core.profile.edits.models import Outcome, Rejected
from stet.core.profile.edits.outcomes import WHY_CHARACTERS, WHY_REJECTED, unanswered
from stet.core.profile.edits.recommending import Proposed
from stet.core.profile.edits.rejections import Checker
from stet.core.profile.preset import MAX_EDITS, Preset
from stet.core.profile.profile import Profile
from stet.core.structured_output import Message, clipped

Ask = Callable[[list[Message], type[FeedbackAnalysis]], FeedbackAnalysis]


def analyse(
    ask: Ask,
    profile: Profile,
    comments: Sequence[Feedback],
    context: Json,
    overall: Overall | None = None,
    revision: Revision = (),
) -> Proposed:
    """`comments` are as many as `feedback.how_many_fit` allows. `context` is the agent's other instructions."""
    history, preset, checker = profile.history, profile.preset, Checker(profile.history, profile.preset)
    prose = {name: _shown_prose(text) for name, text in checker.texts.items() if text.prose}
    has_one_text, has_labels = len(history.texts) == 1, any(isinstance(each, dict) for each in prose.values())
    shape, shown = reply_shape(preset, has_one_text=has_one_text, has_labels=has_labels), shown_comments(comments)
    data = {
        "profile": next(iter(prose.values()), "") if has_one_text else prose,
        "context": context,
        "earlierEdits": earlier_edits(history, comments),
        "overall": overall and overall.shown(comments),
        "problems": shown_problems(comments),
        "comments": [each.json for each in shown],
    }
    system = instructions(preset, has_one_text=has_one_text, has_labels=has_labels)
    system += PROBLEMS * bool(data["problems"]) + OVERALL * bool(data["overall"])
    messages: list[Message] = [
        {"role": "system", "content": system},
        {"role": "user", "content": _as_json({name: value for name, value in data.items() if value})},
    ]
    ids = {short_id(index): comment.id for index, comment in enumerate(comments)}
    if revision:
        tried = shown_attempts(revision, {comment_id: short for short, comment_id in ids.items()})
        messages[-1]["content"] += f"\n\n{REVISE}\n{_as_json(tried)}"
    blank = [unanswered(comment.id, shortened=each.shortened) for comment, each in zip(comments, shown, strict=True)]
    failed = [case.feedback for attempt in revision for case in attempt.failed]
    liked = [each.user for each in overall.liked] if overall else []
    reply, said = ask(messages, shape), UserMessages([*comments, *failed], history.texts.values(), liked)
    proposed = _with_reply(Proposed([], reply.summary(), blank, "model", checker), reply, preset, ids, said)
    if preset.most_calls > 1 and (problems := _problems(checker, proposed, ids)):
        messages += [
            {"role": "assistant", "content": reply.model_dump_json(exclude_none=True)},
            {"role": "user", "content": f"{REPAIR}\n{_as_json(problems)}"},
        ]
        with suppress(StetError):  # The first answer has been paid for, and its outcomes say what is still open.
            proposed = _with_reply(proposed, ask(messages, shape), preset, ids, said)
    return proposed


def _shown_prose(text: ParsedText) -> str | dict[str, str]:
    """A plain text as it is, and any other as its strings by label."""
    labelled = {passage.label: passage.value for passage in text.prose}
    return labelled.get("", labelled)


def _with_reply(
    earlier: Proposed, reply: FeedbackAnalysis, preset: Preset, ids: dict[str, str], said: UserMessages
) -> Proposed:
    edits = [(edit or ProposedEdit()).proposal(preset, ids, said) for edit in reply.recommendations[:MAX_EDITS]]
    edits = [edit for edit in edits if edit not in earlier.proposals]
    edited = {comment_id for edit in edits for comment_id in edit.related_comment_ids}
    answers = {ids.get(each.comment_id.strip().lower()): each for each in reply.outcomes or [] if each}

    def answered(outcome: Outcome) -> Outcome:
        answer = answers.get(outcome.comment_id)
        if answer is None or outcome.comment_id in edited:
            return outcome
        return outcome.model_copy(update={"outcome": answer.outcome, "why": clipped(answer.why or "", WHY_CHARACTERS)})

    return replace(earlier, proposals=[*earlier.proposals, *edits], outcomes=[*map(answered, earlier.outcomes)])


def _problems(checker: Checker, proposed: Proposed, ids: dict[str, str]) -> Json | None:
    """What a second call is told, or None if there is nothing that one could mend."""
    checker.take_new(proposed.proposals)
    settled = {comment_id for each in checker.accepted for comment_id in each.proposal.related_comment_ids}
    settled |= {each.comment_id for each in proposed.outcomes if each.outcome != "unanswered"}
    failed = [_shown_rejection(rejected, ids) for rejected in checker.rejected]
    still_open = [short for short, comment_id in ids.items() if comment_id not in settled]
    can_be_mended = any(each.reason not in ("duplicate", "noChange") for each in checker.rejected)
    if len(checker.accepted) == MAX_EDITS or not (still_open or can_be_mended):
        return None
    return {"rejectedEdits": failed, "openComments": still_open}


def _shown_rejection(rejected: Rejected, ids: dict[str, str]) -> Json:
    return {
        "type": rejected.type,
        "relatedCommentIds": [short for short, each in ids.items() if each in rejected.related_comment_ids],
        "quote": rejected.excerpt,
        "reason": rejected.reason,
        "why": WHY_REJECTED[rejected.reason],
    } | ({"copiedWords": rejected.copied, "toDo": REWORD_COPIES} if rejected.copied else {})


def _as_json(data: Json) -> str:
    """Users' text goes in as JSON strings, so that none of it can pass for the end of the data."""
    return json.dumps(data, ensure_ascii=False)
