"""Comments for a `Profile`. One is known by what it says, so giving it again is giving the same one."""

from datetime import datetime

from stet.core.analysis.feedback import Feedback
from stet.core.analysis.triage.models import Diagnosis, Problem
from stet.core.conversations.comments import NewComment
from stet.core.conversations.conversation import Conversation
from stet.core.ids import derived_id


class Comment(NewComment):
    """`text` or a `rating`, and the `exchange` or the `conversation` that it is about, if any."""

    by_member: bool = True
    """False for a stranger's comment, whose claims about facts the model is told to doubt."""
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
