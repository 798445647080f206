"""A case's latest replies, by the prompt that gave them, so that an unchanged prompt is not paid for twice."""

from collections.abc import Collection

from stet.core.runs.models import Sample
from stet.core.schema import ApiModel, utf8_size

_OLDER_PROMPTS = 4
_OLDER_BYTES = 200_000


class RecentReplies(ApiModel):
    judging_key: str = ""
    """What the grades rest on."""
    place: str = ""
    """Where in its conversation the agent was asked."""
    by_prompt: dict[str, list[Sample]] = {}
    """By each prompt's key, with the one that was used last at the end."""

    def asked_at(self, place: str) -> None:
        """A diagnosis may move a case to another reply, and the replies at the old place say nothing of that one."""
        if place != self.place:
            self.place, self.by_prompt = place, {}

    def graded_by(self, judging_key: str) -> None:
        """After a change to the comment the replies still hold, and their grades do not."""
        if judging_key != self.judging_key:
            self.judging_key = judging_key
            for samples in self.by_prompt.values():
                for sample in samples:
                    sample.grade, sample.why = None, ""

    def use(self, prompt_key: str) -> list[Sample]:
        """The prompt's samples, to read and to add to."""
        self.by_prompt[prompt_key] = self.by_prompt.pop(prompt_key, [])
        return self.by_prompt[prompt_key]

    def trim(self, in_use: Collection[str]) -> None:
        room = _OLDER_BYTES
        for age, key in enumerate([key for key in reversed(self.by_prompt) if key not in in_use]):
            room -= sum(utf8_size(sample.model_dump_json()) for sample in self.by_prompt[key])
            if room < 0 or age >= _OLDER_PROMPTS:
                del self.by_prompt[key]
