"""How the agent does as a whole. Comments alone show only its faults, and one at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from stet.core.analysis.feedback import Feedback
from stet.core.analysis.revision import repeated
from stet.core.conversations.comments import Exchange
from stet.core.conversations.message import Json
from stet.core.profile.preset import Preset
from stet.core.schema import utf8_size
from stet.core.structured_output import clipped

MOST_LIKED = 50
_LEAST_FAULTS = 8
_LIKED_BYTES = 8_000
_REPLY_CHARACTERS = 200


@dataclass(frozen=True)
class Overall:
    thumbs_up: int
    thumbs_down: int
    liked: Sequence[Exchange] = ()
    """Some of the replies that got a thumbs-up, newest first."""

    def shown(self, comments: Sequence[Feedback]) -> Json:
        liked, room = list[Json](), _LIKED_BYTES
        for exchange in self.liked[:MOST_LIKED]:
            if (room := room - utf8_size(exchange.user + exchange.assistant)) >= 0:
                liked.append(exchange.model_dump())
        shown: Json = {"thumbsUp": self.thumbs_up, "thumbsDown": self.thumbs_down, "likedReplies": liked}
        shown["commonWrongReplies"] = repeated(clipped(each, _REPLY_CHARACTERS) for each in _wrong_replies(comments))
        shown["commonComments"] = repeated(clipped(each.words, _REPLY_CHARACTERS) for each in comments)
        return {name: value for name, value in shown.items() if value}


def needs_overall(comments: Sequence[Feedback], preset: Preset) -> bool:
    """A few corrections need no view of the whole, and should not pay for one."""
    return not preset.has_five_sections and len(_wrong_replies(comments)) >= _LEAST_FAULTS


def _wrong_replies(comments: Sequence[Feedback]) -> list[str]:
    return [
        Exchange.at(each.conversation, each.conversation.reply_index(each.message_index)).assistant.strip()
        for each in comments
        if each.conversation and each.rating != "up"
    ]
