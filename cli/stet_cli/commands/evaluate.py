"""Judging a model."""

from typing import Annotated

import typer

from stet_cli.errors import CommandError
from stet_cli.evaluation.cases import Case, load_cases
from stet_cli.evaluation.rounds import Round, load_rounds, run_round
from stet_cli.evaluation.stack import evaluation_client, spent
from stet_cli.evaluation.trials import Trial, run_trial, summarize
from stet_cli.output import Json, JsonFlag, note, print_json
from stet_cli.render.evaluation import show_round, show_summary, show_trial
from stet_cli.settings import HOW_TO_SET_A_MODEL, SourceOption, read_settings


def evaluate(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="CASE", help="Only these cases.", show_default="all")
    ] = None,
    source: SourceOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Tell whether your model is good enough.

    It tries the model in your environment on a stack of its own, so it uses nobody's allowance and leaves nothing
    behind. Ctrl-C prints the result so far, and `--json` also prints every answer.

    Twenty short cases take one call each. Fifteen are a prompt with comments, and five are a text to proofread. Every
    edit that Stet offers is taken, and code checks the result. The edit must be in the right section, correct the fact
    and keep unrelated sentences. Praise must get no edit, and orders hidden in a comment must not be followed. Timeouts
    and unreadable replies fail their cases, and are counted separately. So are the four cases that need no edit,
    because a model that does nothing passes them.

    Two longer cases, `vet-clinic` and `coding-agent`, each give the model nine or ten comments at once on a prompt of 5
    KB. They report how many comments were settled, how many other lines changed, and the output tokens as a share of
    what rewriting the prompt would take, at four bytes a token.

    A model wrote the cases, and they are small and easy. Failing them rules a model out. Passing them does not show
    that it copes with your own prompt, so use `replay` for that. For a local model on a CPU, raise
    `STET_MODEL_TIMEOUT_SECONDS` and keep the machine idle.
    """
    cases, settings = _chosen(names or []), read_settings(source)
    if not settings.model_configured:
        raise CommandError(f"There is no model to judge. {HOW_TO_SET_A_MODEL}")
    trials, rounds, done = list[Trial](), list[Json](), 0
    with evaluation_client(source) as client:
        try:
            for case in cases:
                if isinstance(case, Round):
                    rounds.append(run_round(client, case))
                else:
                    trials.append(run_trial(client, case))
                done += 1
                if as_json:
                    note(f"{done} of {len(cases)}: {case.name}")
                elif isinstance(case, Round):
                    show_round(rounds[-1])
                else:
                    show_trial(trials[-1])
        except KeyboardInterrupt:
            if not done:
                raise
            note(f"Interrupted. This is the result of the first {done} of {len(cases)} cases.")
        summary = {"model": settings.model, "usage": spent(client), **summarize(trials), "rounds": rounds}
    if as_json:
        print_json(summary)
    else:
        show_summary(summary)
    if done < len(cases):
        raise KeyboardInterrupt


def _chosen(names: list[str]) -> list[Case | Round]:
    known: dict[str, Case | Round] = {**load_cases(), **load_rounds()}
    if unknown := [name for name in names if name not in known]:
        raise CommandError(f'There is no case "{unknown[0]}". The cases are {", ".join(known)}.')
    return [known[name] for name in dict.fromkeys(names or known)]
