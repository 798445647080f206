"""Projects, comments and recommendations through the `stet` command."""

import json
import subprocess
import sys

from stet.core.profile.preset import HEADINGS
from tests.support.command import ROOT
from tests.support.model_server import prompt_of

PRICE = {"type": "modify", "targetSection": "contentPriorities", "modifiedFrom": "$12", "modifiedTo": "$14"}
HELMETS = {"type": "add", "targetSection": "keyFramings", "addedContent": "Lend helmets."}
RENAME = {"type": "modify", "targetSection": "identityRole", "modifiedFrom": "{{riderName}}", "modifiedTo": "{{x}}"}


def propose(user, *edits):
    (user.cwd / "edits.json").write_text(json.dumps(edits))
    return user("recommend", "--proposals", "edits.json").stdout


def section(project, key):
    return project.get("profile")["profile"]["sections"][key]["content"]


def test_comments_become_a_version_that_rolls_back_byte_for_byte(user, model):
    prompt = "You rent bikes.\r\n\r\nA day pass is $12.\u00a0Say “cheers”.\r\n".encode()
    (user.cwd / "prompt.txt").write_bytes(b"\xef\xbb\xbf" + prompt)
    model.script({"placements": {"identityRole": [1]}})
    user("project", "create", "prompt.txt", "--sections")
    user("comment", "add", "It is $14.", "--user", "Price?", "--assistant", "$12")
    model.script({"recommendations": [PRICE | {"targetSection": "identityRole", "relatedCommentIds": ["c1"]}]})

    assert "$[-12-]{+14+}" in user("recommend").stdout
    assert "It is $14." in prompt_of(model.requests[-1])
    assert "Applied 1 edit as version 2" in user("apply").stdout
    assert user.json("comment", "list")["comments"] == []
    assert "$[-12-]{+14+}" in user("diff", 1).stdout
    assert "Restored version 1 as version 3" in user("rollback", 1).stdout
    assert "rollback to version 1" in user("versions").stdout
    printed = subprocess.check_output([*user.argv, "profile", "identityRole"], env=user.env)
    assert printed == prompt


def test_edits_keep_their_numbers_while_they_are_decided_one_by_one(user, project):
    shown = propose(user, HELMETS, PRICE, RENAME, PRICE | {"modifiedFrom": "$1"})
    assert "(placeholderChanged)" in shown
    assert "(quoteNotFound)" in shown
    assert 'no edit "4"' in user("dismiss", 3, 4, status=1).stderr

    user("include", 1)
    user("dismiss", "identity and role")
    assert user.json("apply", 2)["appliedCount"] == 1
    assert user.json("apply")["appliedCount"] == 1
    user("undo", 2)

    assert "$12" in section(project, "contentPriorities")
    assert section(project, "keyFramings").endswith("Lend helmets.")
    assert "{{riderName}}" in section(project, "identityRole")
    assert "2 dismissed, 1 applied, 1 rejected" in user("sets").stdout


def test_apply_takes_the_set_that_was_shown_and_refresh_mends_a_stale_one(user, project):
    propose(user, PRICE)
    project.post("recommendations", proposals=[HELMETS])
    project.client.patch(project.path("profile"), {"sections": {"contentPriorities": "A pass is $12."}})

    assert "refresh" in user("apply", status=1).stderr
    user("refresh")
    user("apply")
    assert section(project, "contentPriorities") == "A pass is $14."
    assert "Lend" not in section(project, "keyFramings")


def test_an_import_adds_nothing_if_a_row_is_bad_and_nothing_twice(user, project):
    (user.cwd / "a.csv").write_text("comment\nRude\nRude\nSlow\n" + "x" * 5001)
    assert "line 5" in user("comment", "import", "a.csv", status=1).stderr
    assert project.get("comments")["comments"] == []

    (user.cwd / "a.csv").write_text("comment\nRude\nRude\nSlow\n")
    project.post("comments", text="Rude")  # As an import that was interrupted would leave it.
    assert "Added 2 comments. The project already had 1." in user("comment", "import", "a.csv").stdout
    assert user.json("comment", "import", "a.csv")["addedCount"] == 0
    assert sorted(comment["text"] for comment in project.get("comments")["comments"]) == ["Rude", "Rude", "Slow"]


def test_a_comment_is_shown_as_text_and_can_be_closed_and_reopened(user, project):
    comment_id = project.post("comments", text="[bold]Hi\x1b[2J :smile:")["commentId"]
    user("comment", "close", comment_id)
    assert "[bold]Hi\\x1b[2J :smile:" in user("comment", "list", "--status", "closed").stdout
    assert user.json("comment", "reopen", comment_id)["status"] == "open"


def test_the_printed_profile_is_a_file_to_edit_in_which_only_changes_count(user, project):
    project.client.patch(project.path("profile"), {"sections": {"keyFramings": "\nOne.\r\n\tTwo.\n\n"}})
    (user.cwd / "p.md").write_text(user("profile").stdout.replace("$12", "$13"))
    assert user.json("edit", "--file", "p.md")["currentVersion"] == 3

    assert "$13" in user("profile", "--prompt").stdout
    assert section(project, "keyFramings") == "\nOne.\r\n\tTwo.\n\n"


def test_text_typed_in_the_editor_outlives_a_conflict(user, project):
    (user.cwd / "theirs.txt").write_text("Theirs.")
    (user.cwd / "editor.py").write_text(
        "import pathlib, subprocess, sys\n"
        "pathlib.Path(sys.argv[1]).write_text('Mine.')\n"
        f"subprocess.check_call({[*user.argv, 'edit', 'keyFramings', '--file', 'theirs.txt']})\n"
    )
    env = {"VISUAL": f"'{sys.executable}' editor.py", "TMPDIR": str(user.cwd)}
    message = user("edit", "keyFramings", env=env, status=1).stderr

    (draft,) = user.cwd.glob("keyFramings-*")
    assert str(draft) in message
    assert (draft.read_text(), section(project, "keyFramings")) == ("Mine.", "Theirs.")


def test_a_project_is_chosen_by_name_and_deleted_only_when_confirmed(user, project):
    user("project", "create", ROOT / "tests/fixtures/five-sections.md", "--name", "Second")
    assert user.json("project", "use", "bike HIRE support")["projectId"] == project.id
    user("project", "delete", "Second", input="\n", status=1)
    user("project", "delete", "Second", input="y\n")
    assert [row["projectId"] for row in user.json("project", "list")["projects"]] == [project.id]

    project.client.delete(project.path())
    assert "is gone" in user.json("versions", status=1)["error"]["message"]


def test_the_interview_sends_the_answers(user, model):
    model.script(dict.fromkeys(HEADINGS, "Help cyclists."))
    assert "Help cyclists." in user("project", "interview", "Bikes", input="Commuters\nRepairs\n").stdout
    assert "Commuters" in prompt_of(model.requests[0])


def test_a_member_is_added_and_removed_by_address(user, project):
    assert "editor@example.com" in user("member", "add", "editor@example.com", "--role", "editor").stdout
    user("member", "remove", "Editor@Example.com")
    assert [member["role"] for member in user.json("member", "list")["members"]] == ["owner"]


def test_erase_asks_first_and_then_leaves_no_project(user, project):
    user("erase", "me", status=1)
    assert "Removed 1 project" in user("erase", "me", "--yes").stdout
    assert project.client.get("/projects")["projects"] == []


def test_a_section_that_ends_in_an_open_fence_or_holds_a_heading_is_saved_back_unchanged(user, project):
    awkward = {"identityRole": "Hi.\n\n## Communication style\n\nBye.", "contentPriorities": "Reply so:\n```json"}
    project.client.patch(project.path("profile"), {"sections": awkward})
    (user.cwd / "p.md").write_text(user("profile").stdout)
    assert user.json("edit", "--file", "p.md")["currentVersion"] == 2


def test_a_verbatim_prompt_takes_a_round_in_which_every_comment_is_answered_and_blamed(user, model):
    prompt = "# Shop 🚲\r\n\r\n## Returns\r\n- Returns take 14 days. \r\n- Ask for the receipt.\r\n"
    (user.cwd / "shop.md").write_bytes(prompt.encode())
    user("project", "create", "shop.md")
    (user.cwd / "a.csv").write_text("comment\nIt is 30 days.\nWe need the box.\nLovely!\n")
    user("comment", "import", "a.csv")
    edits = [
        {"type": "modify", "modifiedFrom": "14", "modifiedTo": "30", "relatedCommentIds": ["c1"]},
        {"type": "add", "after": "receipt", "addedContent": "Ask for the box.", "relatedCommentIds": ["c2"]},
    ]
    model.script(
        {"recommendations": edits, "outcomes": [{"commentId": "c3", "outcome": "noEditNeeded", "why": "Praise."}]}
    )

    for shown in (user("recommend").stdout, user("review").stdout):
        assert all(
            each in shown for each in ("2. Returns · add", "Answers “It is 30 days.”", "(noEditNeeded): “Lovely!”")
        )
    assert "several edits" in user("dismiss", "returns", status=1).stderr
    user("apply", "--note", "Spring policy")
    assert "Closed 1 comment" in user("close-comments").stdout
    assert "Spring policy" in user("versions").stdout
    blamed = user("blame", "30 days").stdout
    assert "asked for by “It is 30 days.”" in blamed
    assert "box" not in blamed

    printed = subprocess.check_output([*user.argv, "profile"], env=user.env)
    assert printed.decode() == prompt.replace("14", "30") + "- Ask for the box.\r\n"
    (user.cwd / "shop.md").write_bytes(printed)
    assert user.json("edit", "--file", "shop.md")["currentVersion"] == 2
    assert "has no section keyFramings" in user("profile", "keyFramings", status=1).stderr
