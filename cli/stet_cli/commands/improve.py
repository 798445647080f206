"""Improving a prompt file, with no backend."""

import shlex
import sys
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from stet.core.errors import StetError
from stet.core.profile.edits.models import RecommendationSet
from stet_cli.api.answers import to_json
from stet_cli.comments.kept import KeptComments
from stet_cli.errors import CommandError
from stet_cli.files.comments import RatingFieldOption, comments_in
from stet_cli.output import JsonFlag, print_json, printable
from stet_cli.recommendations import rounds
from stet_cli.recommendations.commits import commit_message, patch
from stet_cli.recommendations.deciding import path_of, review, save_accepted
from stet_cli.recommendations.edits import edits_of, pending_edits
from stet_cli.recommendations.improving import PromptFiles
from stet_cli.render.edits import show_edit
from stet_cli.render.layout import say, say_exactly
from stet_cli.runs import options

if TYPE_CHECKING:
    from stet_cli.runs.on_files import FileRunner


def improve(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="The agent's files, or a folder of them.",
            show_default="those in stet.lock, or else AGENTS.md and its like",
        ),
    ] = None,
    comment: Annotated[
        list[str] | None, typer.Option("--comment", "-c", metavar="TEXT", help="What is wrong. Repeat it for more.")
    ] = None,
    comments: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Comments or logs, as `comment import` reads them. Settled ones are skipped."
        ),
    ] = None,
    rating_field: RatingFieldOption = None,
    proposals: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check your own edits, a JSON list, with no model call.")
    ] = None,
    prove: Annotated[
        bool, typer.Option("--prove", help="Try the edits on the cases, revise them, and check the best.")
    ] = False,
    budget: options.BudgetOption = None,
    samples: options.SamplesOption = 1,
    command: options.CommandOption = None,
    jobs: options.JobsOption = options.JOBS,
    timeout: options.TimeoutOption = options.TIMEOUT_SECONDS,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Apply the pending edits without asking.")] = False,
    as_patch: Annotated[
        bool, typer.Option("--patch", help="Print the set's edits as one patch, and save nothing.")
    ] = False,
    message: Annotated[
        bool, typer.Option("--commit-message", help="Print a commit message that quotes the comments.")
    ] = False,
    undo: Annotated[int | None, typer.Option(metavar="N", help="Take back this edit of the last set.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Turn comments into small edits to files, with no backend.

    It asks about each edit, and saves those that you accept. With `--json`, it only lists them.

    With `--prove`, edits that are not shown to be better are held, and the exit status is 3. Your own edits, and those
    left from an earlier set, are only checked.
    """
    is_new_round = bool(comment or comments or proposals)
    if as_json and (as_patch or message):
        raise typer.BadParameter("--json goes with neither --patch nor --commit-message.")
    if undo is not None and (is_new_round or as_patch or message or as_json or prove):
        raise typer.BadParameter("--undo goes with no other option.")
    if (command is not None or budget is not None) and not prove:
        raise typer.BadParameter("--command and --budget go with --prove.")
    if budget is not None and proposals:
        raise typer.BadParameter("--budget does not go with --proposals, since your own edits are only checked.")
    prompts, again = PromptFiles(paths or []), shlex.join(["improve", *map(str, paths or [])])
    if undo is not None:
        _undo(prompts, undo)
        return None
    only_prints = as_patch or (not yes and (as_json or (message and not is_new_round)))
    kept, evidence, improved = KeptComments.about(prompts.chosen), None, None
    said = rounds.as_comments(comment or [])
    if said and not (proposals or as_patch or rounds.has_model()):
        return rounds.keep_for_later(kept, said, as_json=as_json)
    with redirect_stdout(sys.stderr) if as_patch or message or as_json else nullcontext():
        rows, cases = comments_in(comments, rating_field)
        if not only_prints:
            kept.keep(said)
        waiting = rounds.waiting_comments(prompts, kept) if is_new_round or not (as_patch or message) else []
        waiting += rounds.unproven_comments(prompts, kept) if prove and not proposals else []
        runner = _runner(kept, samples, command, jobs, timeout) if prove else None
        found, read = None, []
        if not (is_new_round or rounds.calls_for_a_round(prompts, waiting)):
            found = rounds.last_round(prompts, may_be_decided=as_patch or message)
            if budget is not None:
                raise CommandError("The last set's edits are only checked, which takes no --budget. Leave it out.")
        elif proposals:
            found = rounds.own_edits(prompts, proposals, [*said, *kept.comments(), *rows], saves=not only_prints)
        elif read := rounds.comments_to_answer(prompts, [*said, *waiting], rows, saves=not only_prints):
            earlier = [each.set_id for each in prompts.profile.sets]
            try:
                improved = runner.improve(prompts, read, cases, budget) if runner else None
                found = improved.found if improved else rounds.recommended(prompts, read, cases)
            finally:
                if prompts.profile.usage and not only_prints:
                    prompts.remember()  # So that a loop which is cut short loses no paid answer.
                    if found is None and (sets := prompts.profile.sets) and sets[0].set_id not in earlier:
                        rounds.keep_cut_short(kept, [*cases, *read], sets[0], again)
        if found is None:
            if as_json:
                raise StetError("noComments", f"Every comment in {comments} is settled already.")
            say(f"Every comment in {comments} is settled already.", "green")
            return None
        cases = list({each.id: each for each in [*cases, *read]}.values())
        if not only_prints:
            prompts.remember()  # So that Ctrl-C during the review loses no paid answer.
            rounds.keep_as_cases(kept, cases, found)
        if improved:
            evidence = improved.evidence
            if not as_json:
                improved.show()
        elif runner and pending_edits(found):
            evidence = runner.prove(prompts, found, cases, shows=not as_json)
        is_refused = evidence is not None and evidence.exit_status != 0 and (yes or evidence.interrupted)
        asks = not only_prints and not yes and not is_refused
        verdicts = evidence.verdicts if evidence else None
        accepted = pending_edits(found) if as_json else review(prompts, found, asks=asks, verdicts=verdicts)
        if not only_prints:
            save_accepted(prompts, found, [] if is_refused else accepted, again=again)
    found = prompts.profile.get_set(found.set_id)
    if as_json:
        proof = improved.to_json() if improved else {"run": evidence.to_json()} if evidence else {}
        print_json(to_json(found) | proof)
    elif as_patch or message:
        _print_for_git(prompts, found, as_patch=as_patch, message=message, or_pending=only_prints)
    if improved:
        improved.exit()
    if evidence:
        from stet_cli.commands.runs import exit_with

        exit_with(evidence)
    return None


def _print_for_git(
    prompts: PromptFiles, found: RecommendationSet, *, as_patch: bool, message: bool, or_pending: bool
) -> None:
    """The edits of the round that are saved, or while none is, those that are pending."""
    profile, saved = prompts.profile, [edit for edit in edits_of(found) if edit.in_effect]
    edits = saved or (pending_edits(found) if or_pending else [])
    if edits and message:
        say_exactly(printable(commit_message(prompts.files, edits, profile.comments)) + "---\n" * as_patch)
    if edits and as_patch:
        before, after = (profile.before(found), profile.texts) if saved else (profile.texts, profile.preview(found))
        say_exactly(patch(prompts.chosen.root, prompts.files, before, after))


def _runner(kept: KeptComments, samples: int, command: str | None, jobs: int, timeout: float) -> "FileRunner":
    from stet_cli.runs.on_files import FileRunner

    return FileRunner(kept, samples, command, jobs, timeout)


def _undo(prompts: PromptFiles, number: int) -> None:
    applied = (found for found in prompts.profile.sets if any(e.applied_at for e in edits_of(found)))
    found = next(applied, None)
    if found is None or not 0 < number <= len(edits_of(found)):
        raise CommandError(f"The last set that changed {prompts} has no edit {number}.")
    edit = edits_of(found)[number - 1]
    prompts.undo(edit.id)
    show_edit(found, number, edit.model_copy(update={"status": "undone"}), prompts.profile.comments)
    say(f"Took edit {number} out of {path_of(prompts, edit)}.", "green")
