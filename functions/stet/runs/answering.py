"""Working on one case, within the calls that were set aside for it. Its failure is its own."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from stet.core.errors import StetError
from stet.core.runs.case import Case
from stet.core.runs.comparing import Comparison
from stet.core.runs.judging import Grading
from stet.core.runs.models import MAX_REPLY_BYTES, AgentReply, CaseResult, Side, Verdict
from stet.core.runs.recent_replies import RecentReplies
from stet.core.runs.verdicts import verdict_on
from stet.core.schema import utf8_size
from stet.llm import calls
from stet.llm.provider import bad_reply
from stet.platform.jobs.meter import JobMeter, PausedError
from stet.platform.logs import describe, log
from stet.runs.models import Run


@dataclass(frozen=True)
class CaseInRun:
    meter: JobMeter
    run: Run
    comment_id: str
    baseline: Side = field(default_factory=Side)
    candidate: Side = field(default_factory=Side)

    def compare(
        self, case: Case, recent: RecentReplies, keys: tuple[str, str], answer: Callable[[str], AgentReply]
    ) -> CaseResult | None:
        """`keys` name the baseline's prompt and the candidate's. Returns None if the work was interrupted."""
        judge = partial(calls.ask, self.meter, shape=Grading)
        comparison = Comparison(case, recent, self.run.samples, lambda key: _bounded(answer(key)), judge)
        try:
            comparison.fill(self.baseline, keys[0])
            comparison.fill(self.candidate, keys[1])
        except PausedError:
            return None
        except StetError as error:
            return self.failed(error.reason, error.message)
        except Exception as error:
            log("A case failed unexpectedly", "ERROR", runId=self.run.run_id, **describe(error))
            return self.failed("internal", "Stet failed unexpectedly. The function's log has the details.")
        return self._result(*verdict_on(self.baseline, self.candidate))

    def failed(self, reason: str, why: str) -> CaseResult:
        return self._result("error", why, reason)

    def deleted(self) -> CaseResult:
        return self.failed("notFound", "The comment or its conversation has been deleted.")

    def _result(self, verdict: Verdict, why: str, error: str | None = None) -> CaseResult:
        return CaseResult(
            comment_id=self.comment_id,
            run_id=self.run.run_id,
            verdict=verdict,
            why=why,
            error=error,
            baseline=self.baseline,
            candidate=self.candidate,
            baseline_prompt=self.run.baseline,
            candidate_prompt=self.run.candidate,
            created_at=self.meter.ctx.now(),
        )


def _bounded(reply: AgentReply) -> AgentReply:
    if utf8_size(reply.model_dump_json()) > MAX_REPLY_BYTES:
        raise bad_reply(
            f"is longer than the {MAX_REPLY_BYTES:,} bytes that a run keeps", "Set maxTokens in the config."
        )
    return reply
