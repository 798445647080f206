"""Working on one case. Its failure is its own."""

from collections.abc import Callable
from functools import partial

from stet.core.errors import StetError
from stet.core.runs.case import Case
from stet.core.runs.judging import Grading
from stet.core.runs.models import CaseResult
from stet.core.runs.sampling import Sampler
from stet.llm import calls
from stet.platform.jobs.meter import JobMeter, PausedError
from stet.platform.logs import describe, log


def add_replies(meter: JobMeter, case: Case | None, result: CaseResult, fill: Callable[[Sampler], None]) -> None:
    """`result` keeps what `fill` got, also if the task's time or calls ran out first."""
    try:
        if case is None:
            raise StetError("notFound", "The comment or its conversation has been deleted.")
        fill(Sampler(case, result, partial(calls.ask, meter, shape=Grading)))
    except PausedError:
        pass
    except StetError as error:
        result.fail(error.reason, error.message)
    except Exception as error:
        log("A case failed unexpectedly", "ERROR", runId=result.run_id, **describe(error))
        result.fail("internal", "Stet failed unexpectedly. The function's log has the details.")
