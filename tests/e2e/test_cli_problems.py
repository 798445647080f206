"""From a log to an addressed problem, on the whole stack."""

import json

from tests.support.model_server import shape_of
from tests.support.triage import log, triager
from tests.support.waiting import eventually

EDIT = {"type": "add", "targetSection": "keyFramings", "addedContent": "Check dates.", "relatedCommentIds": ["c1"]}


def import_log(user, faults):
    rows = [log(fault, number) | {"solved": 0, "userId": fault} for number, fault in enumerate(faults)]
    (user.cwd / "log.jsonl").write_text("\n".join(map(json.dumps, rows)))
    user("comment", "import", "log.jsonl", "--rating-field", "solved")


def problems(user):
    return [(each["title"], each["count"], each["status"]) for each in user.json("problems")["problems"]]


def test_recommend_triages_a_log_first_and_applying_its_edit_addresses_the_problem(user, project, model):
    model.default = lambda sent: {"recommendations": [EDIT]} if shape_of(sent) == "FeedbackAnalysis" else triager(sent)
    import_log(user, ["dates", "dates", "dates", "rude"])
    assert "4 comments into problems, in about 2 model calls" in user("triage", "--dry-run").stdout
    assert not model.requests
    assert "FAULT-dates" in user("recommend").stdout
    user("apply")
    assert problems(user) == [("dates", 3, "addressed"), ("rude", 1, "open")]
    user("undo", "1")
    assert "Deleted 1 comment" in user("comment", "delete", "--user-id", "rude").stdout
    assert problems(user) == [("dates", 3, "open")]


def test_a_trigger_triages_comments_as_they_arrive(user, project, model):
    model.default = triager
    user("project", "update", "--auto-triage")
    import_log(user, ["dates"] * 3)
    eventually(lambda: [each["count"] for each in project.get("problems")["problems"]] == [3])
