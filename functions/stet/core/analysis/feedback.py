"""Comments as the analysis reads them, within one budget of bytes."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from typing import Literal, NamedTuple

from stet.core.analysis.triage.models import Diagnosis, Problem
from stet.core.conversations.comments import UNCOMMENTED
from stet.core.conversations.conversation import Conversation
from stet.core.conversations.excerpts import excerpt
from stet.core.conversations.message import Json
from stet.core.profile.edits.models import MAX_RELATED_COMMENTS
from stet.core.profile.edits.wording import phrase_key
from stet.core.profile.history.history import AppliedEdit, History
from stet.core.profile.history.traces import extent, traces
from stet.core.schema import utf8_size
from stet.core.structured_output import clipped

COMMENT_BUDGET_BYTES = 60_000
_EXAMPLE_BYTES = 3_000
_FIELDS_BYTES = 100
_LEAST_CONVERSATION_BYTES = 5_000
_EDITS_FOR_A_COMMENT = 2
_MOST_EARLIER_EDITS = 20
_SUBJECT_CHARACTERS = 120
_WORDING_CHARACTERS = 200


@dataclass(frozen=True)
class Feedback:
    id: str
    text: str
    created_at: datetime
    by_member: bool = True
    rating: Literal["up", "down"] | None = None
    profile_version: int | None = None
    conversation: Conversation | None = None
    message_index: int | None = None
    diagnosis: Diagnosis | None = None
    problem: Problem | None = None

    @property
    def problem_id(self) -> str | None:
        return self.problem.problem_id if self.problem else None

    @property
    def words(self) -> str:
        """What a person wrote, if anything."""
        return "" if self.text == UNCOMMENTED else self.text

    @property
    def size(self) -> "Size":
        size = Size.of(self.text, self.diagnosis, utf8_size(self.conversation.as_json()) if self.conversation else 0)
        return size.as_example() if self.problem else size


class Size(NamedTuple):
    text: int
    conversation: int

    @classmethod
    def of(cls, text: str, diagnosis: Diagnosis | None, conversation_bytes: int) -> "Size":
        return cls(utf8_size(text + (diagnosis.model_dump_json() if diagnosis else "")), conversation_bytes)

    def as_example(self) -> "Size":
        """A problem's example is cut around the fault, which its diagnosis tells."""
        return Size(self.text, min(self.conversation, _EXAMPLE_BYTES))

    def within(self, conversation_bytes: int) -> int:
        return _FIELDS_BYTES + self.text + min(self.conversation, conversation_bytes)


class ShownComment(NamedTuple):
    json: Json
    shortened: bool


def how_many_fit(sizes: Iterable[Size]) -> int:
    """Of the first comments, if each conversation is cut to a useful least. One always does."""
    totals = list(accumulate(size.within(_LEAST_CONVERSATION_BYTES) for size in sizes))
    return min(max(1, bisect_right(totals, COMMENT_BUDGET_BYTES)), MAX_RELATED_COMMENTS)


def short_id(index: int) -> str:
    """A model copies `c1` more reliably than a stored id, and for fewer tokens."""
    return f"c{index + 1}"


def shown_comments(comments: Sequence[Feedback]) -> list[ShownComment]:
    """Long conversations get equal shares of what the rest leave of the budget."""
    sizes = [comment.size for comment in comments]
    shares = range(_LEAST_CONVERSATION_BYTES, COMMENT_BUDGET_BYTES)
    fitting = bisect_right(shares, COMMENT_BUDGET_BYTES, key=lambda share: sum(size.within(share) for size in sizes))
    return [_shown(index, comment, shares[max(0, fitting - 1)]) for index, comment in enumerate(comments)]


def earlier_edits(history: History, comments: Sequence[Feedback]) -> list[Json]:
    """The edits in effect that share the most rare words with each comment, so that the model sees a to-and-fro."""
    edits = [edit for edit in history.in_effect.values() if edit.old_text or edit.new_text]
    subjects = _subjects(history, edits)
    uses = Counter(phrase_key(" ".join(history.texts.values())).split()) if edits else Counter[str]()
    related: dict[int, list[str]] = {}
    for number, comment in enumerate(comments):
        words = set(phrase_key(comment.words or (comment.diagnosis.fault if comment.diagnosis else "")).split())
        scores = [(sum(1 / (1 + uses[word]) for word in words & each), index) for index, each in enumerate(subjects)]
        for score, index in sorted(scores)[-_EDITS_FOR_A_COMMENT:]:
            if score >= 1:
                related.setdefault(index, []).append(short_id(number))
    return [
        {
            "date": str(edits[index].applied_at.date()),
            "version": edits[index].version,
            "from": clipped(edits[index].old_text, _WORDING_CHARACTERS),
            "to": clipped(edits[index].new_text, _WORDING_CHARACTERS),
            "mayConcern": related[index],
        }
        for index in sorted(related)[-_MOST_EARLIER_EDITS:]
    ]


def _subjects(history: History, edits: list[AppliedEdit]) -> list[set[str]]:
    """The words of each edit, and those around it on its line."""
    found = {key: traces(history.tracked[key]) for key in {edit.section for edit in edits}}
    subjects = []
    for edit in edits:
        view, trace, around = history.tracked[edit.section].current, found[edit.section][edit.id], ""
        if trace.indexes and edit.old_text and edit.new_text:
            start, end = extent(view, trace)
            before = view.text[max(0, start - _SUBJECT_CHARACTERS) : start].rpartition("\n")[2]
            around = before + " " + view.text[end : end + _SUBJECT_CHARACTERS].partition("\n")[0]
        subjects.append(set(phrase_key(f"{around} {edit.old_text} {edit.new_text}").split()))
    return subjects


def _shown(index: int, comment: Feedback, conversation_bytes: int) -> ShownComment:
    fields: Json = {
        "id": short_id(index),
        "comment": comment.words if comment.diagnosis else comment.text,
        "rating": comment.rating,
        "by": "member" if comment.by_member else "outsider",
        "date": str(comment.created_at.date()),
        "version": comment.profile_version,
        "diagnosis": comment.diagnosis
        and comment.conversation
        and comment.diagnosis.model_dump(exclude={"message_index"}),
    }
    shown = {name: value for name, value in fields.items() if value}
    if not comment.conversation:
        return ShownComment(shown, shortened=False)
    budget = _EXAMPLE_BYTES if comment.problem else conversation_bytes
    part = excerpt(comment.conversation, comment.conversation.reply_index(comment.message_index), budget)
    return ShownComment(shown | {"conversation": part.messages}, part.shortened and not comment.diagnosis)
