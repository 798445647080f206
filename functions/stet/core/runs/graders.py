"""The two ways to grade a reply: a case's expectations, or else the judge."""

from typing import Protocol

from stet.core.runs.case import Case
from stet.core.runs.judging import AskJudge as AskJudge
from stet.core.runs.judging import Judge
from stet.core.runs.models import AgentReply, Grade


class Grader(Protocol):
    def grade(self, reply: AgentReply) -> tuple[Grade, str]:
        """With the reason, in a sentence."""


def grader_for(case: Case, ask_judge: AskJudge) -> Grader:
    return case.expect or Judge(case, ask_judge)
