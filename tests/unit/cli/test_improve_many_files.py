"""`stet improve` on all of an agent's files at once."""

import json
import subprocess

import pytest

from tests.support.command import Command
from tests.support.model_server import prompt_of

FILES = {
    "AGENTS.md": "# Desk\n\nReturns take 14 days.\nSee @docs/tone.md, and not `@docs/code.md`.\n",
    "docs/tone.md": "Be kind. Use puns.\n",
    "docs/code.md": "Not an instruction.\n",
    "skills/refund/SKILL.md": "---\ndescription: Handles refunds.\n---\nRefund within 14 days.\n",
    "ignored/AGENTS.md": "Private.\n",
    ".gitignore": "ignored\nedits.json\n",
}
EDITS = [
    {"type": "modify", "modifiedFrom": "take 14 days", "modifiedTo": "take 30 days", "relatedCommentIds": ["c1"]},
    {"type": "remove", "removedContent": "Use puns."},
    {"type": "modify", "targetSection": "skills/refund/SKILL.md", "modifiedFrom": "14", "modifiedTo": "30"},
]
EDITED = {name: text.replace("14", "30").replace(" Use puns.", "") for name, text in FILES.items()}


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "repository"
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "CLAUDE.md").symlink_to("AGENTS.md")
    (folder / "edits.json").write_text(json.dumps(EDITS))
    git(folder, "init", "--quiet")
    return folder


@pytest.fixture
def stet(folder, tmp_path):
    return Command(tmp_path / "home", folder)


def git(folder, *arguments, **options):
    subprocess.run(["git", *arguments], cwd=folder, check=True, text=True, **options)


def texts(folder):
    return {name: (folder / name).read_text() for name in FILES}


def test_with_no_path_one_round_sees_the_agents_files_and_their_imports(stet, folder, model):
    model.script({"recommendations": EDITS})
    stet("improve", "-c", "It is 30 days.", "--yes", env={"OPENAI_BASE_URL": model.url})
    sent = prompt_of(*model.requests)
    assert [text in sent for text in ("Use puns", "Handles refunds", "Not an instr", "Private")] == [1, 1, 0, 0]
    assert (sent.count("Returns take"), texts(folder)) == (1, EDITED)


def test_a_file_remembers_a_round_whether_it_is_opened_alone_or_with_others(stet, folder):
    stet("improve", "--proposals", "edits.json", "--yes")
    assert "took out “Use puns.”" in stet("blame", "puns", "--file", "docs/tone.md").stdout
    stet("improve", "docs/tone.md", "--undo", 1)
    stet("improve", "skills", "AGENTS.md", "--undo", 2)
    assert texts(folder) == FILES | {"AGENTS.md": EDITED["AGENTS.md"]}
    held = stet.json("improve", "--proposals", "edits.json")["held"]
    assert [edit["heldReason"] for edit in held] == ["previouslyDismissed"] * 2


def test_one_patch_and_one_message_cover_the_round_before_and_after_it_is_saved(stet, folder):
    stet("improve", "--proposals", "edits.json", input="s\ns\ns\n")
    before = [stet("improve", flag).stdout for flag in ("--patch", "--commit-message")]
    assert (texts(folder), before[1].splitlines()[0]) == (FILES, "Make 3 edits in 3 files")
    stet("improve", "--yes")
    below = Command(stet.home, folder / "docs")
    assert [below("improve", flag).stdout for flag in ("--patch", "--commit-message")] == before
    git(folder, "apply", "--reverse", input=stet("improve", "--patch", "--commit-message").stdout)
    assert texts(folder) == FILES


@pytest.mark.parametrize("paths", [[], ["tone.md"]])
@pytest.mark.parametrize("name", ["docs/tone.md", "tone.md", "./tone.md"])
def test_an_edit_names_its_file_from_the_root_or_from_the_current_folder(stet, folder, paths, name):
    (folder / "edits.json").write_text(json.dumps([EDITS[1] | {"targetSection": name}]))
    Command(stet.home, folder / "docs")("improve", *paths, "--proposals", "../edits.json", "--yes")
    assert texts(folder) == FILES | {"docs/tone.md": "Be kind.\n"}


def test_links_and_imports_that_lead_to_no_file_are_passed_over(stet, folder):
    (folder / "docs/CLAUDE.md").symlink_to("CLAUDE.md")
    (folder / "docs/AGENTS.md").write_text(f"Ask @{'a' * 300} first.\n")
    stet("improve", "--proposals", "edits.json", "--yes")
    assert texts(folder) == EDITED


def test_a_quote_that_is_in_two_files_needs_its_files_name(stet, folder):
    (folder / "edits.json").write_text(
        json.dumps([{"type": "modify", "modifiedFrom": "14 days", "modifiedTo": "a week"}])
    )
    assert [each["reason"] for each in stet.json("improve", "--proposals", "edits.json")["rejected"]] == [
        "quoteAmbiguous"
    ]


def test_a_file_that_is_missing_is_named_in_plain_words(stet, folder):
    assert stet("improve", "gone.md", "--yes", status=1).stderr == "Error: gone.md: No such file or directory.\n"


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"docs/crew.yaml": "role: [\n"}, "docs/crew.yaml is not valid YAML"),
        ({"docs/model.json": '{"temperature": 3}'}, "docs/model.json"),
        ({"../outside.md": "Hello."}, "not in one repository"),
        ({f"docs/{number}.md": "Hello." for number in range(50)}, "a prompt holds 50"),
        ({"docs/long.md": "word " * 60_000}, "docs/long.md is the largest"),
    ],
)
def test_files_that_cannot_be_one_profile_are_refused_by_name(stet, folder, more, cause):
    for name, text in more.items():
        (folder / name).write_text(text)
    assert cause in stet("improve", "AGENTS.md", *more, "--proposals", "edits.json", "--yes", status=1).stderr
    assert (texts(folder), (folder / ".stet").exists()) == (FILES, False)
