import json

import pytest

from stet_cli.output import out, plain, print_json, printable

HOSTILE = "[bold]x[/bold] :smile: \x1b[2J\x9b\u202e\rover\ud800"


@pytest.mark.parametrize("text", ["tab\tand\nlines", "👩‍👩‍👧 家族 עברית", "C:\\x1b"])
def test_ordinary_text_is_printed_as_it_is(text):
    assert printable(text) == text


def test_markup_and_control_codes_are_shown_and_not_obeyed(capsys):
    out.print(plain(HOSTILE))
    assert capsys.readouterr().out == "[bold]x[/bold] :smile: \\x1b[2J\\x9b\\u202e\\rover\\ud800\n"


def test_json_keeps_every_character_and_prints_no_control_code(capsys):
    print_json({"text": HOSTILE + "家"})
    printed = capsys.readouterr().out

    assert json.loads(printed) == {"text": HOSTILE + "家"}
    assert printed.replace("\n", "").isprintable()


def test_an_error_goes_to_stderr_or_with_json_to_stdout(stet):
    result = stet("cleanup", status=1)
    assert (result.stdout, result.stderr[:35]) == ("", "Error: No local stack is running. S")
    assert "./run up" in stet.json("cleanup", status=1)["error"]["message"]


def test_a_bad_setting_is_refused_by_name_before_anything_starts(stet):
    result = stet("up", "--free-ports", status=1, env={"STET_MAX_VERSIONS": "ten"})
    assert result.stderr.startswith("Error: STET_MAX_VERSIONS must be a whole number")
