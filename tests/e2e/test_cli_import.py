"""`comment import`, run again after it was cut short, or on what the project has already."""

import json

import pytest

from stet_cli.api.client import Client
from stet_cli.comments.importing import import_comments
from stet_cli.files.comments import read_comments
from tests.support.conversations import CONVERSATION

ABOUT = {"user": "Returns?", "assistant": "14 days."}
ROWS = [
    {"comment": "It is 30.", **ABOUT, "pinned": True},
    {"comment": "It is 30.", **ABOUT, "expect": {"contains": ["30"]}},
    {"comment": "Too curt.", **CONVERSATION, "pinned": True, "status": "closed"},
]


def saved(user, rows):
    (user.cwd / "cases.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return user.cwd / "cases.jsonl"


def stored(project):
    found = reversed(list(project.items("comments", key="comments")))
    return [(each["pinned"], each["expect"] and each["expect"]["contains"], each["status"]) for each in found]


@pytest.mark.parametrize("finished_rows", range(len(ROWS)))
def test_an_import_that_ends_between_a_row_and_its_pin_is_completed_by_the_next(user, project, finished_rows):
    patch, answered = Client.patch, []

    def interrupted(client, *request, **options):
        if len(answered) == finished_rows:
            raise KeyboardInterrupt
        answered.append(patch(client, *request, **options))
        return answered[-1]

    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(Client, "patch", interrupted)
        with pytest.raises(KeyboardInterrupt):
            list(import_comments(project, read_comments(saved(user, ROWS)).comments))

    assert user.json("comment", "import", "cases.jsonl")["existingCount"] == finished_rows + 1
    assert stored(project) == [(True, None, "open"), (False, ["30"], "open"), (True, None, "closed")]


def test_an_export_imported_into_its_own_project_changes_nothing(user, project):
    project.post("comments", rating="down", conversation=CONVERSATION)
    path = project.path("comments", project.post("comments", text="It is 30.", exchange=ABOUT)["commentId"])
    project.client.patch(path, {"pinned": True, "status": "closed"})
    (user.cwd / "cases.jsonl").write_text(user("comment", "export").stdout)
    project.client.patch(path, {"pinned": False, "status": "open", "text": "It is 60 now."})

    assert user.json("comment", "import", "cases.jsonl")["addedCount"] == 0
    assert stored(project) == [(False, None, "open")] * 2


def test_what_the_backend_would_refuse_half_way_is_refused_first(user, project):
    saved(user, [ROWS[0], {"comment": "Later.", "profileVersion": 2}])
    assert "newest is 1" in user("comment", "import", "cases.jsonl", status=1).stderr
    assert stored(project) == []
