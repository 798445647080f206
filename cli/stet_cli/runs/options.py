"""The options of every command that starts a run."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from stet_cli.projects.choosing import Project
    from stet_cli.runs.running import Runner

SamplesOption = Annotated[
    int, typer.Option(min=1, max=5, metavar="N", help="Replies that a case starts with, from each side.")
]
BudgetOption = Annotated[
    int | None,
    typer.Option(
        metavar="N", help="With --prove: the most calls to the agent.", show_default="100, and 12 for each case"
    ),
]
CommandOption = Annotated[
    str | None,
    typer.Option(metavar="CMD", help="Your own agent. It reads a case as JSON on stdin, and prints its reply."),
]
JobsOption = Annotated[int, typer.Option(min=1, max=32, metavar="N", help="Copies of --command to run at a time.")]
TimeoutOption = Annotated[float, typer.Option(min=1, metavar="SECONDS", help="The longest that --command may take.")]

JOBS = 4
TIMEOUT_SECONDS = 120


def runner_for(project: "Project", samples: int, command: str | None, jobs: int, timeout: float) -> "Runner":
    from stet_cli.runs.program import Program
    from stet_cli.runs.running import Runner

    return Runner(project, samples, None if command is None else Program(command, jobs, timeout))
