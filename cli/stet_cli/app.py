"""What all commands share: the options before a command's name, and how failures and signals end one."""

import signal
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Annotated, Any, cast

import typer

from stet.core.errors import StetError
from stet_cli.errors import CommandError, as_failure
from stet_cli.help import Command, Group, row, summary
from stet_cli.output import print_error

Topics = Mapping[str, Mapping[str, str]]
"""For each topic of `--help`, its commands' names and where they are."""


class _LoadedOnUse(Mapping[str, Any]):
    """Loading every command would take several times as long as most of them run."""

    def __init__(self, topics: Topics) -> None:
        self._places = {name: place for rows in topics.values() for name, place in rows.items()}

    def __getitem__(self, name: str) -> Any:
        module_name, _, attribute = self._places[name].partition(".")
        module, holder = import_module(f"stet_cli.commands.{module_name}"), typer.Typer()
        if isinstance(target := getattr(module, attribute), typer.Typer):
            for each in target.registered_commands:
                each.cls = Command
            holder.add_typer(target, name=name, cls=Group)
        else:
            holder.command(name, cls=Command, **getattr(module, "COMMAND_OPTIONS", {}))(target)
        return typer.main.get_group(holder).commands[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


class Program(Group):
    topics: Topics

    def sections(self) -> Iterator[tuple[str, list[tuple[str, str]]]]:
        """The first topic's commands say what they do. The others are only named, so that it all fits on a screen."""
        (first, leading), *others = self.topics.items()
        yield first, [(name, summary(self.commands[name])) for name in leading]
        yield "Other commands", [(topic, ", ".join(names)) for topic, names in others]
        yield "Options", [row(each) for each in self.params]  # type: ignore[arg-type]  # Typer made them.

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (CommandError, StetError, OSError) as error:
            print_error(as_failure(error), as_json=ctx.meta.get("json", False))
            raise typer.Exit(1) from error
        except AttributeError as error:
            from stet_cli.api.answers import is_missing_field

            if not is_missing_field(error):
                raise
            advice = "It is older than this command, so deploy it again."
            failure = CommandError(f"The backend's answer lacks the field {error.name}. {advice}")
            print_error(failure, as_json=ctx.meta.get("json", False))
            raise typer.Exit(1) from error


def program(topics: Topics) -> Program:
    epilog = "`stet COMMAND --help` explains a command. `stet demo` shows the whole loop."
    app = typer.Typer(cls=Program, callback=_choose_backend, no_args_is_help=True, rich_markup_mode=None, epilog=epilog)
    group = cast(Program, typer.main.get_group(app))
    group.topics = topics
    group.commands = _LoadedOnUse(topics)  # type: ignore[assignment]  # Nothing adds to them.
    return group


def _choose_backend(
    local: Annotated[bool, typer.Option("--local", help="Use the local stack, even after `login`.")] = False,
    email: Annotated[
        str | None, typer.Option("--as", metavar="EMAIL", help="Use the local stack as this user, not as its owner.")
    ] = None,
) -> None:
    """Stet turns comments on an agent's replies into small edits to its prompt. A model proposes, and you decide."""
    if local or email:
        from stet_cli.api.connection import choice

        choice.local, choice.email = local, email


def interrupt_on_signals() -> None:
    """Makes being terminated, or losing the terminal, the same as Ctrl-C: data is saved and children are stopped."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell starts background jobs with it ignored.
    signal.signal(signal.SIGTERM, _interrupt_once)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Unless under nohup.
        signal.signal(signal.SIGHUP, _interrupt_once)


def _interrupt_once(number: int, _frame: object) -> None:
    """A closing terminal hangs up twice, and the second would cut the save short."""
    signal.signal(number, lambda *_: None)
    raise KeyboardInterrupt
