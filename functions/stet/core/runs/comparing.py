"""Answering a case on two prompts and grading each reply, with no call that an earlier run has already made."""

from collections.abc import Callable
from dataclasses import dataclass

from stet.core.runs.case import Case
from stet.core.runs.judging import Grading, judge_messages
from stet.core.runs.models import AgentReply, Grade, Sample, Side
from stet.core.runs.recent_replies import RecentReplies
from stet.core.runs.verdicts import majority
from stet.core.structured_output import Message, clipped

_WHY_CHARACTERS = 500


@dataclass
class Comparison:
    """`recent` gains each reply and grade as it comes, so a comparison that is cut short loses nothing."""

    case: Case
    recent: RecentReplies
    samples: int
    answer: Callable[[str], AgentReply]
    """The agent's reply under the prompt that has this key."""
    judge: Callable[[list[Message]], Grading]

    def fill(self, side: Side, prompt_key: str) -> None:
        kept = self.recent.use(prompt_key)
        side.reused = len(kept) >= self.samples
        for number in range(self.samples):
            if number == len(kept):
                kept.append(Sample(**dict(self.answer(prompt_key))))
            sample = kept[number]
            side.samples.append(sample)
            if self.case.expect or not sample.grade:
                sample.grade, sample.why = self._grade(AgentReply(content=sample.content, tool_calls=sample.tool_calls))
        side.grade = majority(side.samples)

    def _grade(self, reply: AgentReply) -> tuple[Grade, str]:
        """The same reply gets the same grade, so a judge's whim never shows as a fix or a regression."""
        if self.case.expect:
            return self.case.expect.grade(reply)
        for samples in self.recent.by_prompt.values():
            for twin in samples:
                if twin.grade and (twin.content, twin.tool_calls) == (reply.content, reply.tool_calls):
                    return twin.grade, twin.why
        grading = self.judge(judge_messages(self.case, reply))
        return grading.grade, clipped(grading.why, _WHY_CHARACTERS)


def most_calls(recent: RecentReplies, prompt_keys: set[str], samples: int, *, judged: bool) -> int:
    """What comparing these prompts can cost. Replies that turn out the same are graded once, which makes it less."""
    calls = 0
    for key in prompt_keys:
        kept = recent.by_prompt.get(key, [])[:samples]
        calls += samples - len(kept)
        if judged:
            calls += samples - sum(sample.grade is not None for sample in kept)
    return calls
