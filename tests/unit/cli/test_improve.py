"""`stet improve`, with no stack."""

import json
import signal
import subprocess

import pytest

from stet import Profile
from stet_cli.files.memory import FileMemory
from tests.support.command import ROOT, Command
from tests.support.hand_edits import PROMPTS
from tests.support.model_server import Scripted, prompt_of, shape_of
from tests.support.triage import log, triager

PROMPT = "# Shop\n\n## Returns\n\n- Returns take 14 days. \n- Ask for the receipt.\n\n## Tone\n\nBe kind.\nUse puns."
DAYS = {"type": "modify", "modifiedFrom": "14 days", "modifiedTo": "30 days", "relatedCommentIds": ["c1"]}
BACK = {"type": "modify", "modifiedFrom": "30 days", "modifiedTo": "14 days"}
PUNS = {"type": "remove", "removedContent": "Use puns."}
BOX = {"type": "add", "after": "receipt", "addedContent": "Ask for the box."}


class Repository:
    def __init__(self, folder, model):
        self.stet, self.model = Command(folder / "home", folder), model
        self.folder, self.file = folder, folder / "docs/agent.md"
        self.memory = folder / ".stet/prompts/docs/agent.md"
        self.file.parent.mkdir()
        self.file.write_text(PROMPT)
        self.git("init", "-b", "main")
        (folder / ".gitignore").write_text("*.json\n")
        self.commit()

    def git(self, *arguments, **options):
        settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
        return subprocess.run(
            ["git", *settings, *arguments], cwd=self.folder, check=True, capture_output=True, **options
        )

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-m", "Change")

    def improve(self, *arguments, **options):
        return self.stet("improve", "docs/agent.md", *arguments, env={"OPENAI_BASE_URL": self.model.url}, **options)

    def proposing(self, *edits):
        (self.folder / "edits.json").write_text(json.dumps(edits))
        return "--proposals", "edits.json"

    def held(self, *edits):
        return [
            each["heldReason"] for each in json.loads(self.improve(*self.proposing(*edits), "--json").stdout)["held"]
        ]

    def waiting(self, *edits):
        """A run that has shown its first edit, and waits for an answer."""
        argv = [*self.stet.argv, "improve", self.file, *self.proposing(*edits)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(argv, cwd=self.folder, env=self.stet.env, text=True, **pipes)
        assert process.stderr.read(8) == "[a]ccept"
        return process


@pytest.fixture
def repo(tmp_path, model):
    return Repository(tmp_path, model)


def test_comments_become_edits_in_place_and_a_commit_message(repo, model):
    saved = b"\xef\xbb\xbf" + PROMPT.replace("\n", "\r\n").encode()
    repo.file.write_bytes(saved)
    repo.file.chmod(0o750)
    (repo.folder / "sheet.csv").write_bytes("\ufeffComment;Who\r\nIt is 30 days.;A\r\nLovely!;B\r\n".encode())
    model.script({"recommendations": [DAYS], "outcomes": [{"commentId": "c2", "outcome": "noEditNeeded"}]})
    done = repo.improve("--comments", "sheet.csv", "--yes", "--commit-message")

    assert (repo.file.read_bytes(), repo.file.stat().st_mode & 0o777) == (saved.replace(b"14", b"30"), 0o750)
    assert done.stdout == (
        "Answer 1 comment in agent.md\n\n- Returns: Changes “14 days” to “30 days”\n  > “It is 30 days.”\n"
    )
    assert "(noEditNeeded): “Lovely!”" in done.stderr
    assert "settled already" in repo.improve("--comments", "sheet.csv", "--yes").stdout
    assert "It is 30 days." in prompt_of(*model.requests)
    assert "asked for by “It is 30 days.”" in repo.stet("blame", "--file", repo.file).stdout


def test_decisions_last_from_run_to_run_and_an_undecided_edit_waits(repo):
    repo.improve(*repo.proposing(DAYS, BOX, PUNS), input="a\ns\nd\n")
    assert repo.file.read_text() == PROMPT.replace("14", "30")
    assert repo.held(BACK, PUNS) == ["reversal", "previouslyDismissed"]

    repo.improve(input="a\n")
    repo.improve("--undo", 1)
    assert repo.file.read_text() == PROMPT.replace("receipt.", "receipt.\n- Ask for the box.")
    assert "Say what is wrong" in repo.improve(status=1).stderr


def test_json_and_a_patch_write_nothing_and_the_patch_applies(repo):
    repo.file.write_bytes(b"\xef\xbb\xbf" + PROMPT.replace("\n", "\r\n").encode())
    repo.commit()
    assert repo.held(DAYS) == []
    argv = [*repo.stet.argv, "improve", "docs/agent.md", *repo.proposing(DAYS, PUNS), "--patch"]
    patch = subprocess.check_output(argv, cwd=repo.folder, env=repo.stet.env)
    assert repo.git("status", "--short").stdout == b""

    repo.git("apply", input=patch)
    expected = PROMPT.replace("14", "30").removesuffix("\nUse puns.").replace("\n", "\r\n")
    assert repo.file.read_bytes() == b"\xef\xbb\xbf" + expected.encode()


def test_proposals_may_come_in_a_code_fence(repo):
    (repo.folder / "edits.md").write_text(f"Here you are:\n\n```json\n{json.dumps([DAYS])}\n```\n")
    repo.improve("--proposals", "edits.md", "--yes")
    assert repo.file.read_text() == PROMPT.replace("14", "30")


def test_two_branches_merge_with_no_merge_driver_and_with_the_memory_of_both(repo):
    repo.improve(*repo.proposing({"type": "modify", "modifiedFrom": "Shop", "modifiedTo": "Store"}), "--yes")
    repo.commit()
    (repo.folder / ".git/info/attributes").write_text("* merge=text")
    repo.git("checkout", "-b", "other")
    repo.improve(*repo.proposing(DAYS, BOX), input="a\nd\n")
    repo.commit()
    repo.git("checkout", "main")
    repo.improve(*repo.proposing(PUNS), "--yes")
    repo.commit()
    repo.git("merge", "other")

    assert repo.held(BACK, BOX, {"type": "add", "addedContent": "Use puns."}) == [
        *("reversal", "previouslyDismissed", "reversal")
    ]


def test_after_ten_rounds_the_memory_is_a_few_times_the_prompt(repo):
    profile = Profile(PROMPTS[0])
    lines = [line for line in PROMPTS[0].splitlines() if line.endswith(".") and PROMPTS[0].count(line) == 1]
    for first in range(10):
        edits = [{"type": "add", "after": line, "addedContent": f"Mind {line[::-1]}"} for line in lines[first::10][:5]]
        profile.apply(profile.propose(edits))
    FileMemory(repo.file, "prompts").save(profile.state)
    assert sum(path.stat().st_size for path in repo.memory.iterdir()) < 3 * len(profile.text)


def test_two_commands_at_once_are_both_saved_and_both_remembered(repo):
    first, second = repo.waiting(DAYS), repo.waiting(BOX)
    for process in (first, second):
        process.stdin.write("a\n")
    for process in (first, second):
        process.stdin.flush()
    for process in (first, second):
        process.communicate()
    text = PROMPT.replace("14", "30").replace("receipt.", "receipt.\n- Ask for the box.")
    spans = repo.stet.json("blame", "--file", repo.file)["spans"]
    assert repo.file.read_text() == text
    assert [text[span["start"] : span["end"]].strip() for span in spans if span["setId"]] == [
        "30",
        "- Ask for the box.",
    ]


def test_the_memory_that_format_1_kept_in_one_file_opens_and_moves_on(repo):
    repo.file.write_text("Hello.\n# Shop 🚲\n\n- Returns take 30 days.\n- Ask for the receipt.\n\nBe kind. Use puns.\n")
    old = repo.memory.with_name("agent.md.jsonl")
    old.parent.mkdir(parents=True)
    old.write_bytes((ROOT / "tests/fixtures/profile-state-v1.jsonl").read_bytes())
    repo.commit()
    repo.improve("--yes")
    assert "asked for by “It is 30 days.”" in repo.stet("blame", "--file", repo.file).stdout
    repo.improve("--undo", 1)
    assert ("14 days" in repo.file.read_text(), "the box" in repo.file.read_text(), old.read_text()) == (True, True, "")


def test_what_an_editor_saves_during_the_review_is_kept(repo):
    process = repo.waiting(DAYS, PUNS)
    repo.file.write_text("New first line.\n" + PROMPT.replace("Use puns.", "Use dry wit."))
    _, errors = process.communicate("a\na\n")
    assert repo.file.read_text() == "New first line.\n" + PROMPT.replace("Use puns.", "Use dry wit.").replace(
        "14", "30"
    )
    assert "Edit 2 was left out" in errors


def test_ctrl_c_leaves_the_file_whole_and_the_round_to_go_on_with(repo):
    process = repo.waiting(DAYS)
    process.send_signal(signal.SIGINT)
    process.wait()
    assert (process.communicate()[1].count("Traceback"), process.returncode, repo.file.read_text()) == (0, 130, PROMPT)
    repo.improve("--yes")
    assert "30 days" in repo.file.read_text()


def test_a_failure_names_its_cause_and_leaves_the_file_whole(repo, model):
    assert "Set OPENAI_API_KEY" in repo.stet("improve", repo.file, "-c", "Wrong.").stderr
    model.script(Scripted("{", finish_reason="length"))
    assert "(modelBadReply)" in repo.improve("-c", "Wrong.", "--yes", status=1).stderr
    assert "proposals.0.type" in repo.improve(*repo.proposing({"type": "swap"}), status=1).stderr
    assert not repo.memory.exists()

    repo.improve(*repo.proposing(DAYS), input="s\n")
    (memory,) = repo.memory.iterdir()
    memory.write_bytes(memory.read_bytes()[:-40])
    assert f"{memory.name}: The saved state is damaged: it is cut short" in repo.improve("--yes", status=1).stderr
    assert repo.file.read_text() == PROMPT


def test_a_log_is_triaged_once_at_a_stated_cost_and_what_users_said_stays_out_of_git(repo, model):
    rows = [log(fault, number) | {"solved": False} for number, fault in enumerate(["dates"] * 5 + ["rude"])]
    (repo.folder / "log.json").write_text(json.dumps(rows))
    answers = [{"commentId": each, "outcome": "notPromptProblem", "why": "A tool."} for each in ("c2", "c3", "c4")]
    model.script(triager, triager, {"recommendations": [DAYS], "outcomes": answers})
    first, again = (repo.improve("--comments", "log.json", "--rating-field", "solved", "--yes") for _ in range(2))
    assert "6 comments into problems, in about 2 model calls" in first.stderr
    assert ("30 days" in repo.file.read_text(), "settled already" in again.stdout) == (True, True)
    assert len(model.requests) == 3
    repo.commit()
    assert b"FAULT" not in repo.git("log", "-p").stdout


def test_no_round_is_paid_for_when_triage_could_read_nothing(repo, model):
    (repo.folder / "log.json").write_text(
        json.dumps([log("dates", number) | {"rating": "down"} for number in range(3)])
    )
    model.script(Scripted(status=429, retry_after="30"))
    failed = repo.improve("--comments", "log.json", "--yes", status=1)
    assert ("nothing to answer" in failed.stderr, len(model.requests)) == (True, 1)


def test_a_conversation_that_the_server_refuses_stops_no_round_and_is_tried_again(repo, model):
    rows = [log(fault, number) | {"rating": "down"} for number, fault in enumerate(["dates"] * 3 + ["poison"])]
    (repo.folder / "log.json").write_text(json.dumps(rows))

    def answer(request):
        if "FAULT-poison" in prompt_of(request):
            return Scripted(status=400, error_code="content_filter")
        return {"recommendations": []} if shape_of(request) == "FeedbackAnalysis" else triager(request)

    model.default = answer
    for _ in range(2):
        assert "could not read 1 comment" in repo.improve("--comments", "log.json", "--yes").stderr


def test_a_move_says_where_it_goes_and_a_conflict_quotes_its_passage(repo):
    move = {"type": "move", "movedContent": "Be kind.", "after": "Use puns"}
    repeat = {"type": "add", "addedContent": "Ask for the receipt.", "after": "# Shop"}
    shown = repo.improve(*repo.proposing(move, repeat), "--yes").stdout
    assert "It moves to follow “Use puns”." in shown
    assert "It repeats the prompt, which says “Ask for the receipt.”" in shown
    assert repo.file.read_text() == PROMPT.replace("Be kind.\nUse puns.", "Use puns.\nBe kind.")
