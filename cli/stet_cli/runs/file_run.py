"""A run on files, in the shape of the API's runs as far as that goes."""

from stet.core.runs.scoreboard import Scoreboard
from stet.core.schema import ApiModel
from stet.platform.jobs.models import JobCost, JobStatus
from stet.runs.models import RunDetails


class NamedSide(ApiModel):
    name: str


class FileRun(Scoreboard):
    run_id: None = None
    status: JobStatus
    stop_message: str | None
    baseline: NamedSide
    candidate: NamedSide
    total: int
    cases_left_out: int
    skipped_comments: int
    agent_calls: int
    cost: JobCost


AnyRun = RunDetails | FileRun
