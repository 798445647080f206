"""An attempt: one set of edits, and how the agent did with it."""

from collections.abc import Callable
from typing import Literal

from pydantic import Field

from stet.core.runs.case import Case
from stet.core.runs.comparison import failing_alone
from stet.core.runs.graders import AskJudge
from stet.core.runs.models import AgentReply, CaseReplies, Grade
from stet.core.runs.sampling import Sampler
from stet.core.schema import ApiModel
from stet.core.structured_output import clipped

_REPLY_CHARACTERS = 400
_WHY_CHARACTERS = 200


class Trial(ApiModel):
    """One reply to one case. Only a failure keeps its words, for the editing model to read."""

    comment_id: str
    grade: Grade | Literal["error"]
    reply: str = ""
    why: str = ""


class AttemptView(ApiModel):
    number: int = Field(description="From 1.")
    overview: str = Field("", description="What the model said that its edits do.")
    edits: int = 0
    prompt_bytes: int = Field(0, description="Of all the texts, with these edits.")
    tried: int = Field(0, description="Cases so far. With many cases, each attempt gets a sample of its own.")
    passed: int = 0
    is_dropped: bool = Field(False, description="It was clearly behind after a few cases.")
    breaks_pinned: bool = False


class Attempt(AttemptView):
    text_key: str = ""
    trials: list[Trial] = []

    def note(self, trial: Trial) -> None:
        if trial.comment_id not in self.first_trials:
            self.tried, self.passed = self.tried + 1, self.passed + (trial.grade == "pass")
        self.trials.append(trial)

    @property
    def first_trials(self) -> dict[str, Trial]:
        """Only these count in the pass rate, since a case is asked again only when it has failed."""
        return {trial.comment_id: trial for trial in reversed(self.trials)}

    @property
    def failures(self) -> list[Trial]:
        """Of the cases that it never passed."""
        passed = {trial.comment_id for trial in self.trials if trial.grade == "pass"}
        return [each for key, each in self.first_trials.items() if each.grade == "fail" and key not in passed]

    @property
    def pass_rate(self) -> float:
        return self.passed / (self.tried or 1)

    def grades_of(self, comment_id: str) -> list[str]:
        return [trial.grade for trial in self.trials if trial.comment_id == comment_id]

    def view(self) -> AttemptView:
        return AttemptView.model_validate(dict(self))


def try_case(case: Case, answer: Callable[[], AgentReply], ask_judge: AskJudge) -> Trial:
    """One call to the agent, graded as a run grades it. A failure is this case's own, unless it would be everyone's."""
    replies = CaseReplies(comment_id=case.id)
    with failing_alone(replies):
        Sampler(case, replies, ask_judge).fill("candidate", 1, answer)
    if replies.error:
        return Trial(comment_id=case.id, grade="error", why=clipped(replies.why, _WHY_CHARACTERS))
    (sample,) = replies.candidate.samples
    if sample.grade != "fail":
        return Trial(comment_id=case.id, grade=sample.grade or "unclear")
    reply, why = clipped(sample.text, _REPLY_CHARACTERS), clipped(sample.why, _WHY_CHARACTERS)
    return Trial(comment_id=case.id, grade="fail", reply=reply, why=why)
