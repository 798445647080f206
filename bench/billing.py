"""What each operation is billed for, after a short history and after a long one.

The table in tests/emulator/costs.md is the pin: the benchmark and the tests both compare with it. After a change that
is meant to move it, `python -m bench.billing` writes the new counts there.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterator
from unittest import mock

from bench.bills import Bill, documented, write_bills
from bench.rig import Rig, running_rig, start_firebase
from bench.rows import Row
from stet.chat.window import DUE, FOLDED_TURNS
from stet.core.ids import random_id
from stet.entry import schedule, triggers
from stet.entry.dispatch import logged
from stet.platform import logs
from stet.writing.live import keep_analyzed
from tests.support.app import App
from tests.support.edits import add, analysis, apply, first_of, modify, propose
from tests.support.model_server import ModelServer, shape_of
from tests.support.task_inbox import TaskInbox, task_inbox
from tests.support.transfer import exported, imported
from tests.support.triage import log, thumbs_down, triager
from tests.support.users import User
from tests.support.writing import Writer, candidate

SHORT, LONG = 4, 40
_PAGE = 3
_SECTIONS = {"contentPriorities": "Returns take 14 days."}
_EXCHANGE = {"user": "Returns?", "assistant": "14 days."}


def bill_of(line: dict) -> Bill:
    return Bill(line.get("reads", 0), line.get("writes", 0), line.get("roundTrips", 0))


def bills(app: App, model: ModelServer, tasks: TaskInbox, history: int) -> dict[str, Bill]:
    """Carries out every operation where there is already `history` of everything. Each one's last use counts."""
    app.configure(max_versions=_PAGE, recommendation_requests_per_hour=1000)
    model.default = _reply
    user = app.user(admin=True)
    owner = user.using(projectId=user.createProject(name="Shop", sections=_SECTIONS)["projectId"])
    owner = owner.using(sessionId=owner.createSession()["sessionId"])
    writer = Writer(user, "\n\n".join(f"Point {number} is made." for number in range(LONG)))
    for number in range(history):
        _add_history(app, owner, writer, number)
    _use_triage(app, owner, model, tasks)
    _use_runs(app, owner, tasks)
    _use_profile(owner, model)
    _use_chat(app, owner)
    _use_writing(app, writer)
    _use_the_rest(app, owner)
    return {line["operation"]: bill_of(line) for line in app.logs}


def _measured(rig: Rig, *histories: int) -> list[dict[str, Bill]]:
    start_firebase()
    measured = []
    with task_inbox() as tasks:
        for history in histories:
            app = App(f"billed-{random_id()}", rig.model.url)
            logs.outputs[:] = [app.keep_log]
            measured.append(bills(app, rig.model, tasks, history))
    return measured


def billed(rig: Rig) -> Iterator[Row]:
    """Every operation is carried out after 4 and after 40 rounds of history.

    Both must cost what [the table of billed reads and writes](../tests/emulator/costs.md) says.
    """
    short, long = _measured(rig, SHORT, LONG)
    pinned = documented()
    differing = [name for name in short if not short[name] == long[name] == pinned.get(name)]
    result = f"differ: {', '.join(differing)}" if differing else "the same"
    yield Row(
        "Billed reads and writes",
        f"{len(short)} operations",
        "ten times the history",
        result,
        "as pinned",
        not differing,
    )


def _reply(request: dict) -> object:
    if shape_of(request) is None:
        return "Hello."
    return {"suggestions": [], "verdict": "fixed", "grade": "pass"}


def _add_history(app: App, owner: User, writer: Writer, number: int) -> None:
    comment_ids = [owner.addComment(text="A fault.", exchange=_EXCHANGE)["commentId"] for _ in range(4)]
    apply(owner, add(f"Rule {number}.", "keyFramings", relatedCommentIds=comment_ids))
    owner.addMember(uid=f"tester-{number}", role="tester")
    owner.createSession()
    owner.createProject(name="Another", sections=_SECTIONS)
    owner.createDocument(text="Another.")
    writer.take("clarity", f"Point {number} is made", f"We make point {number}")
    _say(app, owner)


def _say(app: App, user: User) -> int:
    """One turn, and the trigger that it sets off if a summary is due."""
    turn = user.sendMessage(text="Hi")["turn"]
    if turn >= DUE.turns and turn % FOLDED_TURNS == 0:
        triggers.memory_requested(app.backend, user.bound["projectId"], user.bound["sessionId"], str(turn))
    return turn


def _use_profile(owner: User, model: ModelServer) -> None:
    owner.dismissRecommendation(**first_of(propose(owner, add("Be brief.", "identityRole"))))
    owner.includeRecommendation(**first_of(propose(owner, add("Greet {{name}}.", "identityRole"))))
    comment_id = owner.addComment(text="It is 30.", exchange=_EXCHANGE)["commentId"]
    model.script(analysis(modify("14 days", "30 days", relatedCommentIds=["c1"], confidence="high")))
    edits = owner.generateRecommendations()
    owner.getRecommendationSet(setId=edits["setId"])
    owner.closeComments(setId=edits["setId"])
    version = owner.applyAll(setId=edits["setId"])["version"]["number"]
    owner.undoRecommendation(**first_of(edits))
    owner.rollback(toVersion=version)
    owner.editProfile(sections={"communicationStyle": "Be warm."})
    logged_chat = {"messages": [{"role": role, "content": text} for role, text in _EXCHANGE.items()]}
    rated = owner.addComment(rating="up", conversation=logged_chat, profileVersion=version)
    owner.getComment(commentId=rated["commentId"])
    owner.getStats()
    owner.updateComment(commentId=comment_id, status="closed")
    owner.deleteComment(commentId=comment_id)
    owner.getProfile()
    owner.getBlame()
    for label in ("production", "staging", "canary"):
        owner.setLabel(label=label, version=1)
    owner.deleteLabel(label="canary")
    owner.listLabels()
    owner.getPrompt(label="production")
    owner.getVersion(version=1)
    for listing in (owner.listVersions, owner.listComments, owner.listRecommendationSets, owner.listLabelMoves):
        listing(limit=_PAGE)


def _use_runs(app: App, owner: User, tasks: TaskInbox) -> None:
    """In a project of its own, since a run takes every case that there is."""
    owner = owner.using(projectId=owner.createProject(name="Checked", sections=_SECTIONS)["projectId"])
    owner = owner.using(commentId=owner.addComment(text="It is 30.", exchange=_EXCHANGE)["commentId"])
    set_id = propose(owner, modify("14 days", "30 days", relatedCommentIds=[owner.bound["commentId"]]))["setId"]
    external = owner.startRun(setId=set_id, runner="external")["runId"]
    owner.answerRunCase(runId=external, baseline="14 days.", candidate="30 days.")
    owner.cancelRun(runId=owner.startRun(setId=set_id, runner="external")["runId"])
    owner = owner.using(runId=owner.startRun(setId=set_id)["runId"])
    with mock.patch("stet.platform.jobs.shift.SAVE_EVERY_SECONDS", 60):  # Or a slow machine would add reads.
        tasks.deliver(app.backend)
    owner.getRun()
    owner.listRuns(limit=_PAGE)
    owner.listRunCases()
    owner.listCaseResults()
    owner.correctGrade(side="candidate", grade="fail")
    owner.startImprovement(setId=set_id, runner="external")
    owner.listTrials()
    owner.answerTrial(attempt=1, commentId=owner.bound["commentId"], reply="30 days.")
    owner.getImprovement()
    owner.cancelImprovement()
    tasks.waiting.clear()


def _use_triage(app: App, owner: User, model: ModelServer, tasks: TaskInbox) -> None:
    """In a project of its own, with three comments that go under one problem."""
    owner = owner.using(projectId=owner.createProject(name="Logged", sections=_SECTIONS)["projectId"])
    row = json.dumps(log("rude") | {"rating": "down"})
    owner.previewImport(name="log.jsonl", gzip=b64encode(gzip.compress(row.encode())).decode())
    thumbs_down(owner, "rude", 2)
    thumbs_down(owner, "rude", userId="ann")
    owner.startTriage()
    owner.cancelTriage()
    owner.updateProject(autoTriage=True)
    triggers.triage_requested(app.backend, owner.bound["projectId"], "request")
    model.script(triager, triager)
    tasks.deliver(app.backend)
    owner.getTriage()
    owner.updateProblem(problemId=owner.listProblems()["problems"][0]["problemId"], title="Rude replies")
    owner.deleteComments(userId="ann")


def _use_chat(app: App, owner: User) -> None:
    owner.setSystemRules(rules=["Stay lawful."])
    owner.getSystemRules()
    owner.setConfig(age=30)
    owner.updateConfig(age=31)
    owner.getConfig()
    other = owner.using(sessionId=owner.createSession()["sessionId"])
    for _ in range(DUE.turns):
        _say(app, other)
    _say(app, owner)
    owner.stopMessage(requestId="unsent")
    owner.previewMessages(text="Hi")
    owner.updateSession(title="Renamed")
    owner.getSession()
    owner.listSessions(limit=_PAGE)
    owner.listMessages(limit=_PAGE)
    owner.deleteSession(sessionId=owner.createSession()["sessionId"])


def _use_writing(app: App, writer: Writer) -> None:
    writer.saveDocument(text=f"{writer.text}\n\nIt was very very good. We saw teh sea.", autoAnalyze=True)
    with logged(app.backend, "autoAnalyze") as ctx:
        keep_analyzed(ctx, writer.id, sleep=lambda _: None)
    candidates = [candidate("clarity", "very very good", "excellent"), candidate("spelling", "teh", "the")]
    rewrite, fix = writer.analyze(candidates=candidates)["suggestions"]
    writer.dismissSuggestion(suggestionId=fix["id"])
    writer.acceptSuggestion(suggestionId=rewrite["id"])
    writer.saveDocument(text=f"A new start.\n\n{writer.text}")
    writer.analyze()
    writer.releaseArea(areaId=writer.listModifiedAreas()["areas"][0]["id"])
    writer.releaseDismissal(dismissalId=writer.listDismissals()["dismissals"][0]["id"])
    writer.setWritingDefaults(language="en-GB")
    writer.getWritingDefaults()
    writer.setAppWritingDefaults(dictionary=["Stet"])
    writer.getAppWritingDefaults()
    writer.listDocuments(limit=_PAGE)
    writer.getPolicy()
    writer.deleteDocument(documentId=writer.createDocument(text="Brief.")["documentId"])


def _use_the_rest(app: App, owner: User) -> None:
    owner.updateProject(name="Renamed")
    owner.getProject()
    owner.listProjects(limit=_PAGE)
    owner.removeMember(memberId="tester-0")
    owner.listMembers()
    owner.revokeKey(keyId=owner.key("read").key_id)
    owner.key("read")
    owner.listKeys()
    owner.getUsage(days=1)
    brief = owner.using(projectId=owner.createProject(name="Brief", sections=_SECTIONS)["projectId"])
    imported(owner, exported(brief))
    brief.deleteProject()
    owner.deleteUserData(userId="nobody")
    schedule.daily_cleanup(app.backend)


if __name__ == "__main__":
    with running_rig() as running:
        write_bills(*_measured(running, SHORT))
