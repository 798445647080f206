"""Triage of 100 comments and of 10,000, and a round on the problems of each."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bench.functions import BenchError
from bench.rig import Rig, start_firebase
from bench.rows import Row
from stet.core.ids import random_id
from stet.platform import logs
from stet.platform.wire import Write
from stet.profiles.comments.store import comment_path, conversation_path
from stet.profiles.problems.models import MAX_LIMIT
from tests.support.app import App
from tests.support.edits import analysis
from tests.support.model_server import ModelServer, shape_of
from tests.support.runs import verbatim_project
from tests.support.task_inbox import TaskInbox, task_inbox
from tests.support.triage import data_in, thumbs_down, triager

FEW, MANY = 100, 10_000
PROBLEMS = 10
MOST = 1.2
_COPIED_AT_ONCE = 200


@dataclass(frozen=True)
class Costs:
    triage_bytes: int
    triage_reads: int
    most_readings: int
    """Of any one comment, in either step."""
    round_bytes: int
    round_reads: int


def costs(app: App, model: ModelServer, tasks: TaskInbox, count: int) -> Costs:
    app.configure(user_calls_per_day=count)
    model.reset()
    model.default = lambda request: triager(request) if shape_of(request) in ("Diagnoses", "Filing") else analysis()
    owner = verbatim_project(app.user())
    _fill(app, owner.bound["projectId"], [thumbs_down(owner, f"{number:02}")[0] for number in range(PROBLEMS)], count)

    app.logs.clear()
    while owner.startTriage(limit=MAX_LIMIT)["total"]:
        tasks.deliver(app.backend)
        if owner.getTriage()["status"] != "done":
            raise BenchError(f"Triage stopped: {owner.getTriage()['stopMessage']}")
    triage_reads, triage_bytes = sum(line.get("reads", 0) for line in app.logs), len(json.dumps(model.requests))
    readings = Counter(
        (shape_of(sent), each["comment"]) for sent in model.requests for each in data_in(sent)["comments"]
    )
    if sum(each["count"] for each in owner.listProblems()["problems"]) != count:
        raise BenchError("The problems do not hold every comment.")

    before = len(model.requests)
    owner.generateRecommendations()
    round_bytes = len(json.dumps(model.requests[before:]))
    return Costs(triage_bytes, triage_reads, max(readings.values()), round_bytes, app.logs[-1]["reads"])


def _fill(app: App, project_id: str, samples: list[str], count: int) -> None:
    """With copies of these comments, each with words of its own. Adding them one by one would take minutes."""
    db, paths = app.context().db, [comment_path(project_id, each) for each in samples]
    comments, logs = db.get(*paths), db.get(*map(conversation_path, paths))
    writes = []
    for number in range(count):
        comment_id = samples[number] if number < PROBLEMS else random_id()
        path, own = comment_path(project_id, comment_id), {"commentId": comment_id, "text": f"Chat {number:05}"}
        writes.append(Write("set", path, comments[number % PROBLEMS].data | own))
        writes.append(Write("set", conversation_path(path), logs[number % PROBLEMS].data))
    for first in range(0, len(writes), _COPIED_AT_ONCE):
        db.commit_batch(writes[first : first + _COPIED_AT_ONCE])


def triage(rig: Rig) -> Iterator[Row]:
    """A scripted model triages short conversations with ten faults, and a round follows.

    Tokens are the bytes that are sent, over four.
    """
    start_firebase()
    measured = []
    with task_inbox() as tasks:
        for count in (FEW, MANY):
            app = App(f"triage-{random_id()}", rig.model.url)
            logs.outputs[:] = [app.keep_log]
            measured.append(costs(app, rig.model, tasks, count))
    few, many = measured

    def row(measure: str, stet: float, against: float, unit: str) -> Row:
        ratio, base = stet / against, f"{against:,.0f} with {FEW}"
        return Row(measure, f"{stet:,.0f} {unit}", base, f"{ratio:.2f}×", f"≤ {MOST}×", ratio <= MOST)

    yield row(
        f"A round on the problems of {MANY:,} comments: tokens", many.round_bytes / 4, few.round_bytes / 4, "tokens"
    )
    yield row("The same: reads", many.round_reads, few.round_reads, "reads")
    share = FEW / MANY
    yield row(
        f"Triage of {MANY:,}: tokens for each {FEW}", share * many.triage_bytes / 4, few.triage_bytes / 4, "tokens"
    )
    yield row(f"The same: reads for each {FEW}", share * many.triage_reads, few.triage_reads, "reads")
    most = many.most_readings
    yield Row("The most times that a step read one comment", str(most), "", f"{most}×", "once", most == 1)
