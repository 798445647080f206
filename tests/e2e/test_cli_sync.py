"""`stet push` and `stet pull`, with edits made on both sides."""

import hashlib
import json
import shutil

import pytest

from stet_cli.projects.choosing import find_project
from tests.support.command import Command
from tests.support.edits import modify

PROMPT = "# Desk\n\nReturns take 14 days.\n\nDelivery costs $6.\n\nBe kind.\n"


@pytest.fixture
def file(user):
    (user.cwd / ".git").mkdir()
    (user.cwd / "prompts").mkdir()
    path = user.cwd / "prompts/desk.md"
    path.write_bytes(PROMPT.encode())
    return path


@pytest.fixture
def pushed(stack, user, file):
    return find_project(stack.client(user.email), user.json("push", file)["projectId"])


def text_of(project):
    return project.get("profile", "prompt")["text"]


def change_project(project, old, new):
    project.client.patch(project.path("profile"), {"sections": {"prompt": text_of(project).replace(old, new)}})


def change_file(file, old, new):
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))


def locked(user):
    return json.loads((user.cwd / "stet.lock").read_text())["files"]["prompts/desk.md"]["version"]


def test_a_file_that_was_improved_here_takes_its_memory_along(stack, user, file):
    def improve(answer, old, new):
        (user.cwd / "edits.json").write_text(json.dumps([modify(old, new, None)]))
        user("improve", file, "--proposals", "edits.json", input=answer)

    improve("a\n", "14 days", "30 days")
    project = find_project(stack.client(user.email), user.json("push", file)["projectId"])
    improve("d\n", "kind", "curt")
    assert not user.json("push", file)["changedProject"]
    found = project.post(
        "recommendations", proposals=[modify("30 days", "14 days", None), modify("kind", "curt", None)]
    )
    assert [edit["heldReason"] for edit in found["held"]] == ["reversal", "previouslyDismissed"]


def test_a_push_keeps_the_edits_that_were_applied_meanwhile(user, file, pushed):
    assert (pushed.name, text_of(pushed), locked(user)) == ("desk", PROMPT, 1)
    change_project(pushed, "14", "30")
    change_file(file, "$6", "$8")
    assert "[-30-]{+14+}" in user("push", file, "--check", status=1).stdout
    user("push", file, "--label", "staging")
    assert text_of(pushed) == file.read_text() == PROMPT.replace("14", "30").replace("$6", "$8")
    assert locked(user) == pushed.get("labels")["labels"][0]["version"] == 3
    assert user.json("push", file)["changedProject"] is False


def test_a_pull_keeps_the_files_own_changes_line_ends_and_byte_order_mark(user, file, pushed):
    file.write_bytes(PROMPT.replace("\n", "\r\n").encode("utf-8-sig"))
    user("pull", file, "--check")
    change_project(pushed, "Be kind.", "Be kind.\nBe brief.")
    change_project(pushed, "# Desk", "\ufeff# Desk")
    change_file(file, "$6", "$8")
    assert user.json("pull", file)["inStep"] is False
    both = PROMPT.replace("$6", "$8") + "Be brief.\n"
    assert file.read_bytes() == both.replace("\n", "\r\n").encode("utf-8-sig")
    user("push", file)
    assert text_of(pushed) == both


def test_a_pull_fills_an_empty_file(user, pushed):
    (user.cwd / "new.md").touch()
    user("pull", "new.md", "--project", "desk")
    assert (user.cwd / "new.md").read_text() == PROMPT


def test_a_conflict_leaves_both_sides_and_says_where(user, file, pushed):
    change_project(pushed, "14", "30")
    change_project(pushed, "kind", "warm")
    change_file(file, "# Desk\n\nReturns take 14", "# Desk\n\nGreet people.\n\nReturns take 21")
    before = file.read_text(), text_of(pushed), locked(user)
    assert "desk.md, line 5" in user("push", file, status=1).stderr
    conflicts = user.json("pull", file, status=1)["error"]["details"]["conflicts"]
    sides = {side: f"Returns take {days} days." for side, days in (("base", 14), ("file", 21), ("project", 30))}
    assert conflicts == [{"line": 5, **sides}]
    assert (file.read_text(), text_of(pushed), locked(user)) == before
    user("push", file, "--prefer", "project")
    assert text_of(pushed) == file.read_text() == before[0].replace("21", "30").replace("kind", "warm")


def test_with_no_version_in_common_a_changed_file_overwrites_nothing(user, file, pushed):
    pushed.client.patch(pushed.path(), {"keepVersions": 1})
    change_project(pushed, "14", "30")
    user("pull", file)
    change_project(pushed, "30", "31")
    assert "--prefer" in user("pull", file, status=1).stderr
    user("pull", file, "--prefer", "project")
    change_project(pushed, "31", "32")
    change_file(file, "$6", "$8")
    assert "version 3, which they last had in common, is gone" in user("push", file, status=1).stderr
    (user.cwd / "stet.lock").unlink()
    assert "no version that they had in common" in user("push", file, "-p", "desk", status=1).stderr
    assert text_of(pushed) == PROMPT.replace("14", "32")


def test_a_project_at_its_first_version_is_not_overwritten_when_the_lock_is_missing(user, file, pushed):
    (user.cwd / "stet.lock").unlink()
    file.write_text("Another prompt.\n")
    for command in ("push", "pull"):
        assert "no version that they had in common" in user(command, file, "-p", "desk", status=1).stderr
    user("push", file, "-p", "desk", "--prefer", "project")
    assert file.read_text() == text_of(pushed) == PROMPT


def test_a_rule_that_was_pushed_and_then_changed_under_an_older_lock_is_a_conflict(user, file, pushed):
    old_lock = (user.cwd / "stet.lock").read_bytes()
    change_file(file, "Be kind.\n", "Be kind.\nRefund in 14 days.\n")
    user("push", file)
    (user.cwd / "stet.lock").write_bytes(old_lock)
    change_file(file, "Refund in 14", "Refund in 30")
    (conflict,) = user.json("push", file, status=1)["error"]["details"]["conflicts"]
    assert (conflict["file"], conflict["project"]) == ("Refund in 30 days.\n", "Refund in 14 days.\n")
    assert (file.read_text().count("Refund"), text_of(pushed).count("Refund")) == (1, 1)


@pytest.mark.parametrize("number_is_reused", [False, True])
def test_a_file_keeps_its_changes_when_the_project_has_lost_the_locks_version(user, file, pushed, number_is_reused):
    change_file(file, "$6", "$8")
    link = {"projectId": pushed.id, "version": 2, "sha256": hashlib.sha256(file.read_bytes()).hexdigest()}
    (user.cwd / "stet.lock").write_text(json.dumps({"files": {"prompts/desk.md": link}}))
    if number_is_reused:
        change_project(pushed, "14", "30")
    for command in ("push", "pull"):
        assert "--prefer" in user(command, file, status=1).stderr
    user("push", file, "--prefer", "file")
    assert file.read_text() == text_of(pushed) == PROMPT.replace("$6", "$8")


@pytest.mark.parametrize("on_another_machine", [False, True])
def test_a_push_after_a_revert_of_the_file_and_the_lock_stops_and_explains(user, file, pushed, on_another_machine):
    old_lock = (user.cwd / "stet.lock").read_bytes()
    change_file(file, "$6", "$8")
    user("push", file)
    change_project(pushed, "14", "30")
    file.write_text(PROMPT)
    (user.cwd / "stet.lock").write_bytes(old_lock)
    if on_another_machine:
        shutil.rmtree(user.home / "synced")
    else:
        change_file(file, "kind", "warm")
    before = file.read_text()
    assert "as after a revert" in user("push", file, status=1).stderr
    assert file.read_text() == before
    user("push", file, "--prefer", "file")
    assert file.read_text() == text_of(pushed) == before.replace("14", "30")


def test_a_first_push_that_was_cut_off_before_the_lock_makes_no_second_project(stack, user, file):
    (user.cwd / "stet.lock").symlink_to("missing/stet.lock")
    user("push", file, status=1)
    (user.cwd / "stet.lock").unlink()
    change_file(file, "$6", "$8")
    user("push", file)
    (project,) = stack.client(user.email).items("/projects", "projects")
    assert text_of(find_project(stack.client(user.email), project["projectId"])) == file.read_text()


def test_a_folder_is_one_project_whose_texts_come_and_go_with_its_files(stack, user, file):
    tools, crew = file.with_name("tools.json"), file.with_name("crew.yaml")
    tools.write_text('[{"name": "find_order", "description": "Finds an order."}]')
    project = find_project(stack.client(user.email), user.json("push", "prompts")["projectId"])
    assert project.get("profile")["profile"]["names"] == ["prompts/desk.md", "prompts/tools.json"]

    project.client.patch(project.path("profile"), {"sections": {"prompts/crew.yaml": "role: Packs the boxes.\n"}})
    user("pull")
    assert crew.read_text() == "role: Packs the boxes.\n"
    crew.write_text("role: [\n")
    assert "prompts/crew.yaml is not valid YAML" in user("push", status=1).stderr
    crew.unlink()
    change_file(tools, "an order", "one order")
    assert user.json("push")["version"] == 3
    assert project.get("profile", "prompt")["texts"] == {
        "prompts/desk.md": PROMPT,
        "prompts/tools.json": tools.read_text(),
    }

    project.client.patch(project.path("profile"), {"sections": {"prompts/tools.json": None}})
    assert "has been removed" in user("pull", status=1).stderr
    user("pull", "--prefer", "project")
    assert (tools.exists(), locked(user)) == (False, 4)


@pytest.fixture
def with_two_files(stack, user, file):
    file.with_name("style.md").write_text("Be brief.\n")
    return find_project(stack.client(user.email), user.json("push", "prompts")["projectId"])


def test_renaming_the_system_prompts_file_gives_the_agent_no_other_system_prompt(user, file, with_two_files):
    renamed, lock = file.rename(file.with_name("main.md")), user.cwd / "stet.lock"
    for arguments in ([], ["prompts"], [renamed], [renamed, "-p", "prompts"]):
        assert "If you renamed the file" in user("push", *arguments, status=1).stderr
    change_file(lock, '"prompts/desk.md": {', '"prompts/main.md": {')
    change_file(renamed, "$6", "$8")
    assert user.json("push", "prompts")["version"] == 2
    assert list(with_two_files.get("profile", "prompt")["texts"].values()) == [renamed.read_text(), "Be brief.\n"]

    renamed.unlink()
    user("push", "--prefer", "file")
    assert text_of(with_two_files) == "Be brief.\n"


def test_a_refusal_names_all_that_prefer_would_settle(user, file, with_two_files):
    style = file.with_name("style.md")
    before = {path: path.read_bytes() for path in (file, style, user.cwd / "stet.lock")}
    change_file(file, "14", "30")
    change_file(style, "brief", "short")
    user("push")
    for path, content in before.items():
        path.write_bytes(content)
    change_file(file, "14", "21")
    for command in ("push", "pull"):
        message = user.json(command, status=1)["error"]["message"]
        assert "prompts/desk.md, line 3" in message
        assert "prompts/style.md lacks changes" in message


def test_a_conflict_does_not_hide_that_prefer_file_would_take_out_a_pushed_change(user, file, pushed):
    old_lock = (user.cwd / "stet.lock").read_bytes()
    file.write_text(PROMPT.replace("14", "30").replace("kind", "warm"))
    user("push")
    (user.cwd / "stet.lock").write_bytes(old_lock)
    file.write_text(PROMPT.replace("14", "21"))
    assert "out of the project too" in user.json("push", status=1)["error"]["message"]


def test_two_files_of_one_text_lose_neither_ones_changes(user, file, pushed):
    copy = user.cwd / "copy.md"
    user("pull", copy)
    change_file(file, "14", "30")
    change_file(copy, "kind", "warm")
    assert "Push one, and then the other" in user("push", status=1).stderr
    user("push", file)
    user("push", copy)
    user("pull")
    copy.unlink()
    user("push")
    assert file.read_text() == text_of(pushed) == PROMPT.replace("14", "30").replace("kind", "warm")
    assert "copy.md" not in (user.cwd / "stet.lock").read_text()


def test_a_push_says_when_the_project_has_a_text_with_no_file(user, file, pushed):
    pushed.client.patch(pushed.path("profile"), {"sections": {"prompts/style.md": "Be brief.\n"}})
    answer = user("push", "--json")
    assert "also has prompts/style.md" in answer.stderr
    assert not json.loads(answer.stdout)["inStep"]


def test_a_file_that_a_pull_kept_without_its_text_can_be_pushed_again(user, with_two_files):
    with_two_files.client.patch(with_two_files.path("profile"), {"sections": {"prompts/style.md": None}})
    user("pull", "--prefer", "file")
    user("push", "--prefer", "file")
    assert with_two_files.get("profile", "prompt")["texts"]["prompts/style.md"] == "Be brief.\n"


def test_a_lock_with_a_conflict_from_git_says_which_side_to_keep(user, file, pushed):
    change_file(user.cwd / "stet.lock", '      "version"', '<<<<<<< HEAD\n      "version"')
    assert "the side with the newer version" in user("push", status=1).stderr


def test_a_pull_writes_nothing_outside_the_repository(user, file, pushed, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (user.cwd / "linked").symlink_to(outside)
    pushed.client.patch(pushed.path("profile"), {"sections": {"linked/notes.md": "Hello."}})
    assert "cannot be a file in" in user("pull", status=1).stderr
    assert not list(outside.iterdir())


def test_a_lock_from_another_backend_is_named_as_the_cause(user, file):
    lock = {"files": {"prompts/desk.md": {"projectId": "elsewhere", "version": 1}}}
    (user.cwd / "stet.lock").write_text(json.dumps(lock))
    message = user.json("push", file, status=1)["error"]["message"]
    assert "stet.lock ties prompts/desk.md to the project elsewhere, which you do not have" in message


def test_ci_signs_in_with_a_key_and_reaches_only_its_project(stack, user, file, pushed, tmp_path):
    ci = Command(tmp_path / ".no-stacks", user.cwd)

    def signed_in(scope):
        return {"STET_URL": stack.backend.console_url, "STET_KEY": user("key", "create", "CI", "--scope", scope).stdout}

    reader, editor = signed_in("read"), signed_in("edit")
    change_file(file, "$6", "$8")
    ci("pull", file, "--check", env=reader, status=1)
    assert "edit scope" in ci("push", file, env=reader, status=1).stderr
    assert "protected" in ci("push", file, "--label", "production", env=editor, status=1).stderr
    ci("pull", "copy.md", env=reader)
    assert (user.cwd / "copy.md").read_text() == file.read_text() == text_of(pushed)
    assert "STET_KEY is empty" in ci("pull", file, env=reader | {"STET_KEY": ""}, status=1).stderr
    assert "not to" in ci("pull", "new.md", "-p", "another", env=editor, status=1).stderr
