"""Which files or comments a command works on when there is no backend."""

import pytest


@pytest.fixture
def two_files(tmp_path):
    for name in ("AGENTS.md", "other.md"):
        (tmp_path / name).write_text(f"This is {name}.\n")


def add(stet, text, *options):
    return stet.json("comment", "add", text, "--user", "Hi", "--assistant", "No.", *options)["commentId"]


def test_with_no_option_and_no_backend_a_command_takes_the_files_that_are_here_and_says_so(stet, two_files):
    result = stet("blame")
    assert ("This is AGENTS.md." in result.stdout, "other.md" in result.stdout) == (True, False)
    assert "works on AGENTS.md" in result.stderr
    assert "This is other.md." in stet("blame", "-f", "AGENTS.md", "-f", "other.md").stdout


def test_with_no_backend_and_no_files_both_ways_on_are_named(stet):
    assert ("--file" in (refusal := stet("replay", status=1).stderr), "up`" in refusal) == (True, True)


@pytest.mark.parametrize("command", ["blame", "replay", "comment list", "comment pin ID"])
def test_files_and_a_project_do_not_go_together(stet, two_files, command):
    assert "not both" in stet(*command.split(), "--file", "AGENTS.md", "--project", "Shop", status=1).stderr


def test_comments_are_listed_by_the_file_that_they_are_about(stet, two_files):
    add(stet, "One.", "--file", "AGENTS.md")
    add(stet, "Two.", "--file", "other.md")
    assert [each["text"] for each in stet.json("comment", "list", "--file", "other.md")["comments"]] == ["Two."]


def test_a_bad_id_among_several_is_named_and_the_others_are_done(stet):
    first, second = add(stet, "One."), add(stet, "Two.")
    assert "nope: " in stet("comment", "pin", first, "nope", second, status=1).stderr
    assert [each["pinned"] for each in stet.json("comment", "list")["comments"]] == [True, True]
    stet("comment", "delete", first, second, first)
    assert stet.json("comment", "list")["comments"] == []
