"""Writing a first profile from the answers to five questions."""

from stet.core.profile.preset import MAX_SECTIONS_BYTES, SECTION_GUIDE, SECTION_KEYS
from stet.core.profile.texts import Texts, size_of
from stet.core.structured_output import Message, Reply
from stet.core.text.hidden import adds_hidden_characters
from stet.llm.provider import bad_reply
from stet.profiles.models import Interview

_INSTRUCTIONS = f"""\
Write the instructions of a chat agent from its owner's answers, which are the JSON in the next message: its \
audience, its purpose, its tone, what to emphasise, and the questions that it should ask or expect.

Answer in JSON with these five fields:
{SECTION_GUIDE}

Each is two to five plain sentences addressed to the agent ("You are…"), in the language of the answers. Use what the \
owner said, and invent no names, prices or policies.
"""


class FirstProfile(Reply):
    identity_role: str
    communication_style: str
    content_priorities: str
    engagement_approach: str
    key_framings: str

    def texts(self) -> Texts:
        written = self.model_dump()
        texts: Texts = {key: written[key].strip() for key in SECTION_KEYS}
        if (
            not any(texts.values())
            or size_of(texts) > MAX_SECTIONS_BYTES
            or adds_hidden_characters("", "".join(texts.values()))
        ):
            raise bad_reply("is not a usable profile")
        return texts


def interview_messages(interview: Interview) -> list[Message]:
    return [{"role": "system", "content": _INSTRUCTIONS}, {"role": "user", "content": interview.model_dump_json()}]
