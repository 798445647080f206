"""Getting one case's replies and grading them, with no call that has been made already."""

from collections.abc import Callable
from dataclasses import dataclass, field

from stet.core.errors import StetError
from stet.core.runs.case import Case
from stet.core.runs.corrections import apply_corrections
from stet.core.runs.graders import AskJudge, grader_for
from stet.core.runs.models import MAX_REPLY_BYTES, MAX_SAMPLES, AgentReply, CaseReplies, Sample, Side, SideName
from stet.core.runs.recent_replies import RecentReplies
from stet.core.runs.replies import without_reasoning
from stet.core.schema import utf8_size
from stet.core.structured_output import clipped

_LATE_REPLY_CHARACTERS = 2_500


@dataclass
class Sampler:
    """`replies` and `recent` gain each reply and grade as it comes, so work that is cut short loses nothing."""

    case: Case
    replies: CaseReplies
    ask_judge: AskJudge
    recent: RecentReplies = field(default_factory=RecentReplies)
    reusable: int = 0
    """How many of a side's first replies may come from an earlier run. Those that settle a doubt are always fresh."""

    def fill(self, name: SideName, count: int, answer: Callable[[], AgentReply], prompt_key: str = "") -> None:
        """Brings one side up to `count` graded replies. `prompt_key` names all that the agent is sent but the case."""
        side: Side = getattr(self.replies, name)
        kept = self.recent.use(prompt_key) if self.reusable else []
        for number in range(count):
            if number == len(side.samples):
                is_kept = number < min(len(kept), self.reusable)
                side.samples.append(kept[number].model_copy() if is_kept else _sample_of(answer()))
                side.reused |= is_kept
                if number == len(kept) < self.reusable:
                    kept.append(side.samples[number].model_copy())
            sample = side.samples[number]
            if sample.grade is None:
                self._grade(sample)
                side.count_grades()
                if number >= MAX_SAMPLES and len(sample.text) > _LATE_REPLY_CHARACTERS:  # Or a case would not fit.
                    sample.content, sample.tool_calls = clipped(sample.text, _LATE_REPLY_CHARACTERS), []
        side.count_grades()
        apply_corrections(self.replies, self.case.corrections)

    def _grade(self, sample: Sample) -> None:
        """The same reply gets the same grade, so a judge's whim never shows as a fix or a regression."""
        kept = [each for samples in self.recent.by_prompt.values() for each in samples]
        everything = [*self.replies.baseline.samples, *self.replies.candidate.samples, *kept]
        twins = [each for each in everything if each.reply_id == sample.reply_id]
        corrected = [each for each in self.case.corrections if each.reply_id == sample.reply_id]
        known = corrected[0] if corrected else next((each for each in twins if each.grade), None)
        reply = AgentReply(content=sample.content, tool_calls=sample.tool_calls)
        grade, why = (known.grade, known.why) if known else grader_for(self.case, self.ask_judge).grade(reply)
        for each in twins:
            each.grade, each.why = grade, why


def _sample_of(reply: AgentReply) -> Sample:
    sample = Sample(content=without_reasoning(reply.content), tool_calls=reply.tool_calls)
    if utf8_size(sample.model_dump_json(include={"content", "tool_calls"})) > MAX_REPLY_BYTES:
        advice = "Have the agent give shorter replies, as with maxTokens."
        raise StetError(
            "modelBadReply", f"A reply is longer than the {MAX_REPLY_BYTES:,} bytes that a run keeps. {advice}"
        )
    return sample


def calls_to_start(recent: RecentReplies, prompt_keys: set[str], samples: int, *, judged: bool) -> int:
    """What a case's first replies can cost. Replies that turn out the same are graded once, which makes it less."""
    calls = 0
    for key in prompt_keys:
        kept = recent.by_prompt.get(key, [])[:samples]
        calls += samples - len(kept)
        if judged:
            calls += samples - sum(sample.grade is not None for sample in kept)
    return calls
