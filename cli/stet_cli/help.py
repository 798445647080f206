"""What a command says about itself, for `--help` and for docs/commands.md."""

import inspect
from collections.abc import Iterator
from enum import Enum
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

Parameter = TyperArgument | TyperOption


class _PlainHelp:
    """Typer's own help shows Python's types, such as `<bool>` and `<list[Path]>`."""

    def collect_usage_pieces(self: Any, _context: Any) -> list[str]:
        return usage(self)

    def format_help(self: Any, context: Any, formatter: Any) -> None:
        self.format_usage(context, formatter)
        self.format_help_text(context, formatter)
        for heading, rows in self.sections():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)
        if self.epilog:
            formatter.write_paragraph()
            formatter.write_text(self.epilog)

    def sections(self: Any) -> Iterator[tuple[str, list[tuple[str, str]]]]:
        yield "Arguments", [row(each) for each in self.params if isinstance(each, TyperArgument)]
        yield "Options", [row(each) for each in self.params if isinstance(each, TyperOption)]


class Command(_PlainHelp, TyperCommand):
    pass


class Group(_PlainHelp, TyperGroup):
    def sections(self) -> Iterator[tuple[str, list[tuple[str, str]]]]:
        yield "Commands", [(name, summary(command)) for name, command in self.commands.items()]


def paragraphs(command: Any) -> list[str]:
    return [" ".join(each.split()) for each in inspect.cleandoc(command.help or "").split("\n\n")]


def summary(command: Any) -> str:
    return paragraphs(command)[0]


def usage(command: Any) -> list[str]:
    """What follows the command's name, such as `["ID...", "[OPTIONS]"]`."""
    options = ["[OPTIONS]"] if any(isinstance(each, TyperOption) for each in command.params) else []
    if isinstance(command, TyperGroup):
        return [*options, "COMMAND"]
    return [*(_argument(each) for each in command.params if isinstance(each, TyperArgument)), *options]


def row(parameter: Parameter) -> tuple[str, str]:
    """How it is typed, and what it means."""
    typed = _argument(parameter) if isinstance(parameter, TyperArgument) else _option(parameter)
    return typed, " ".join(filter(None, [parameter.help, _range(parameter), _default(parameter)]))


def _argument(argument: TyperArgument) -> str:
    name = (argument.metavar or argument.name.upper()).strip("[].")
    return (name if argument.required else f"[{name}]") + "..." * (argument.nargs != 1)


def _option(option: TyperOption) -> str:
    names = ", ".join([*option.opts, *option.secondary_opts])
    return names if option.is_flag else f"{names} {option.metavar or _value(option)}"


def _value(option: TyperOption) -> str:
    kind = option.type_descriptor
    if kind.is_choice:
        return "|".join(map(_plain, kind.choices or ()))
    return "FILE" if kind.is_path else "N" if kind.annotation in (int, float) else "TEXT"


def _range(parameter: Parameter) -> str:
    return "" if parameter.max is None else f"From {parameter.min or 0} to {parameter.max}."


def _default(parameter: Parameter) -> str:
    if parameter.required:
        return "Required." if isinstance(parameter, TyperOption) else ""
    default = parameter.show_default if isinstance(parameter.show_default, str) else parameter.default
    return "" if default is None or isinstance(default, bool) else f"Default: {_plain(default)}."


def _plain(value: object) -> str:
    return str(value.value if isinstance(value, Enum) else value)
