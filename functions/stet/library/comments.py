"""Comments for a `Profile`. One is known by what it says, so giving it again is giving the same one."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from stet.core.analysis.feedback import Feedback
from stet.core.analysis.triage.models import Diagnosis, Problem
from stet.core.conversations.comments import UNCOMMENTED, NewComment
from stet.core.conversations.conversation import Conversation
from stet.core.ids import derived_id
from stet.core.runs.case import Case
from stet.core.runs.expectations import Expect
from stet.core.runs.models import CaseSource
from stet.core.schema import validated


class Comment(NewComment):
    """`text` or a `rating`, and the `exchange` or the `conversation` that it is about, if any."""

    by_member: bool = True
    """False for a stranger's comment, whose claims about facts the model is told to doubt."""
    pinned: bool = False
    expect: Expect | None = None
    """These two are for `Profile.check`."""
    diagnosis: Diagnosis | None = None
    problem: Problem | None = None
    """`Triage.run` gives these two."""

    @property
    def id(self) -> str:
        """`external_id` if there is one. A spreadsheet may change line ends and spaces, so those do not count."""
        if self.external_id:
            return self.external_id
        said = [self.text, *((self.exchange.user, self.exchange.assistant) if self.exchange else ())]
        logged = self.conversation
        about = f"{logged.reply_index(self.message_index)} {logged.as_json()}" if logged else ""
        return derived_id(*(" ".join(each.split()) for each in said), self.rating or "", about)[:12]

    @property
    def is_bare_praise(self) -> bool:
        return self.rating == "up" and not self.text

    @property
    def is_case(self) -> bool:
        return bool(self.exchange or self.conversation)

    def case(self, source: CaseSource) -> Case:
        """A person's own words say what is wanted, or else the diagnosis does."""
        feedback = self.feedback(datetime.now(UTC))
        if feedback.conversation is None:
            raise ValueError("A comment that is about no reply is no case.")
        is_wordless = self.text in ("", UNCOMMENTED)
        wanted = self.diagnosis.expected if is_wordless and self.diagnosis and self.diagnosis.expected else self.text
        expect = None if self.expect is None or self.expect.is_empty else self.expect
        index = feedback.conversation.reply_index(feedback.message_index)
        return Case(
            self.id, wanted, self.rating, expect, feedback.conversation, index, source, self.pinned, self.prompt_name
        )

    def feedback(self, now: datetime) -> Feedback:
        turn = Conversation.of_turns([(self.exchange.user, self.exchange.assistant)]) if self.exchange else None
        return Feedback(
            self.id,
            self.text,
            now,
            by_member=self.by_member,
            rating=self.rating,
            profile_version=self.profile_version,
            conversation=self.conversation or turn,
            message_index=self.diagnosis.message_index if self.diagnosis else self.message_index,
            diagnosis=self.diagnosis,
            problem=self.problem,
        )


def comments_from(comments: Iterable[Comment | Mapping[str, Any] | str] | str) -> list[Comment]:
    """Checked, and each once."""
    given = [comments] if isinstance(comments, str) else comments
    checked = (validated(Comment, {"text": each} if isinstance(each, str) else each) for each in given)
    return list({each.id: each for each in checked}.values())
