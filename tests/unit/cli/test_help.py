"""`--help`, and the reference that is made from it."""

import re

from stet_cli.app import program
from stet_cli.help import Group, row
from stet_cli.main import COMMANDS


def every_command(group):
    for name, command in group.commands.items():
        yield from every_command(command) if isinstance(command, Group) else [(name, command)]


def test_the_help_leads_with_the_main_loop_and_names_every_command_on_one_screen(stet):
    shown = stet("--help").stdout
    leading = shown.partition("The main loop:")[2].partition("Other commands:")[0]
    assert re.findall(r"^  (\S+)", leading, re.MULTILINE) == [*COMMANDS["The main loop"]]
    assert {name for names in COMMANDS.values() for name in names} <= set(re.findall(r"[\w-]+", shown))
    assert len(shown.splitlines()) <= 35


def test_help_shows_what_to_type_and_no_python_type(stet):
    shown = stet("project", "update", "--help").stdout
    assert "--mask email|phone" in shown
    assert "<" not in shown
    assert "Usage: stet comment pin ID... [OPTIONS]" in stet("comment", "pin", status=2).stderr


def test_every_argument_and_option_is_explained():
    commands = every_command(program(COMMANDS))
    assert [(name, row(each)[0]) for name, command in commands for each in command.params if not each.help] == []


def test_a_command_that_takes_files_or_a_project_takes_them_in_one_way():
    for name, command in every_command(program(COMMANDS)):
        options = {each.opts[0]: each for each in command.params}
        if {"--file", "--project"} <= options.keys() and name not in ("edit", "config"):  # Theirs is their input.
            assert row(options["--file"])[0] == "--file, -f PATH", name
            assert options["--file"].multiple, name
