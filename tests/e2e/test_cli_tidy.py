"""`stet tidy` on a project."""

import json

from tests.support.model_server import shape_of


def test_a_rule_that_was_added_on_a_file_is_tested_in_the_project_on_the_case_that_was_pushed(user, model):
    (user.cwd / "prompt.md").write_text("Be kind.\n")
    row = {"comment": "Smile.", "user": "Hi", "assistant": "Go.", "expect": {"contains": ["Hello"]}, "externalId": "a"}
    (user.cwd / "rows.json").write_text(json.dumps([row]))
    (user.cwd / "edits.json").write_text('[{"type": "add", "addedContent": "Smile.", "relatedCommentIds": ["a"]}]')
    user("improve", "prompt.md", "--comments", "rows.json", "--proposals", "edits.json", "--yes")
    user("push", "prompt.md")

    model.default = lambda request: {"findings": []} if shape_of(request) else "Hello."
    assert "at most 28 to the agent" in user("tidy", "--dry-run").stdout
    assert not model.requests
    assert "notNeeded" in user("tidy").stdout
    user("apply")
    assert "Out of date" in user("tidy", "--last").stdout
    user("pull", "prompt.md")
    assert (user.cwd / "prompt.md").read_text() == "Be kind.\n"
