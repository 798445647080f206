"""Improving a prompt file, with no backend."""

import sys
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from stet.core.errors import StetError
from stet.core.profile.edits.models import RecommendationSet
from stet_cli.errors import CommandError
from stet_cli.files.text import read_json_list
from stet_cli.folders import invocation
from stet_cli.output import Json, JsonFlag, note, print_json, printable, step
from stet_cli.questions import ask_decision
from stet_cli.recommendations.edits import edits_of, pending_edits, undecided_edits
from stet_cli.recommendations.improving import PromptFile, commit_message
from stet_cli.render.edits import show_edit, show_summary, show_what_got_no_edit
from stet_cli.render.layout import counted, say, say_exactly

if TYPE_CHECKING:
    from stet.library.comments import Comment

_NO_MODEL = (
    "No model is configured. Set OPENAI_API_KEY, or OPENAI_BASE_URL and STET_MODEL for an OpenAI-compatible server. "
    "--proposals FILE checks edits of your own, and needs none."
)


def improve(
    file: Annotated[Path, typer.Argument(help="The prompt, as a text file.", dir_okay=False)],
    comment: Annotated[
        list[str] | None, typer.Option("--comment", "-c", metavar="TEXT", help="What is wrong. Repeat it for more.")
    ] = None,
    comments: Annotated[
        Path | None, typer.Option(metavar="FILE", help="As `comment import` reads them. Settled ones are skipped.")
    ] = None,
    proposals: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check your own edits, a JSON list, with no model call.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Apply the pending edits without asking.")] = False,
    patch: Annotated[
        bool, typer.Option("--patch", help="Print the pending edits as a patch, and save nothing.")
    ] = False,
    message: Annotated[
        bool, typer.Option("--commit-message", help="Print a commit message that quotes the comments.")
    ] = False,
    undo: Annotated[int | None, typer.Option(metavar="N", help="Take back this edit of the last round.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Turn comments into small edits to a prompt file, and save those you accept. With --json, only list them."""
    if patch + message + as_json > 1:
        raise typer.BadParameter("Give only one of --patch, --commit-message and --json.")
    if undo is not None and (comment or comments or proposals or patch or message or as_json):
        raise typer.BadParameter("--undo goes with no other option.")
    prompt = PromptFile(file)
    if undo is not None:
        _undo(prompt, undo)
        return
    saves = not patch and (yes or not as_json)
    if saves:
        prompt.file.require_writable()
    with redirect_stdout(sys.stderr) if patch or message or as_json else nullcontext():
        found = _round(prompt, comment or [], comments, proposals)
        if found is None:
            if as_json:
                raise StetError("noComments", f"Every comment in {comments} is settled already.")
            say(f"Every comment in {comments} is settled already.", "green")
            return
        if saves:
            prompt.remember()  # So that Ctrl-C during the review loses no paid answer.
        accepted = _review(prompt, found, asks=saves and not yes) if not as_json else pending_edits(_json(found))
        applied = _apply(prompt, found, accepted) if saves else []
    if as_json:
        print_json(_json(prompt.profile.get_set(found.set_id)))
    elif patch and accepted:
        say_exactly(prompt.patch(prompt.profile.preview(found)))
    elif message and applied:
        say_exactly(printable(commit_message(file, applied, prompt.profile.comments)))


def _round(prompt: PromptFile, texts: list[str], file: Path | None, proposals: Path | None) -> RecommendationSet | None:
    """With nothing new to go on, the last round goes on."""
    profile = prompt.profile
    given: list[Comment | Json | str] = [*texts]
    if file:
        from stet_cli.files.comments import read_comments

        read = read_comments(file)
        for notice in read.notices:
            note(notice)
        given += read.open_comments if proposals else profile.unsettled(read.open_comments)
    if proposals:
        return profile.propose(read_json_list(proposals, "proposals", "recommendations", "held"), given)
    if given:
        from stet_cli.settings import read_settings

        if not read_settings().model_configured:
            raise CommandError(_NO_MODEL)
        with step("Waiting for the model"):
            return profile.recommend(given)
    if file:
        return None
    for found in profile.sets[:1]:
        if undecided_edits(_json(found)):
            return found
    raise CommandError("Say what is wrong with --comment TEXT or --comments FILE, or give edits with --proposals FILE.")


def _review(prompt: PromptFile, found: RecommendationSet, *, asks: bool) -> list[Json]:
    """Returns the edits that were accepted, or with no asking the pending ones."""
    shown, profile, accepted = _json(found), prompt.profile, list[Json]()
    show_summary(shown)
    for number, edit in enumerate(edits_of(shown), 1):
        if edit["status"] not in ("pending", "held"):
            continue
        show_edit(shown, number, edit, profile.comments)
        decision = ask_decision() if asks else "accept" if edit["status"] == "pending" else "skip"
        if decision == "quit":
            break
        if decision == "accept":
            accepted.append(edit)
        elif decision == "dismiss":
            profile.dismiss(edit["id"])
            prompt.remember()
    show_what_got_no_edit(shown, profile.comments)
    return accepted


def _apply(prompt: PromptFile, found: RecommendationSet, accepted: list[Json]) -> list[Json]:
    for edit in accepted:
        if edit["status"] == "held":
            prompt.profile.include(edit["id"])
    path = prompt.file.path
    ids = prompt.apply(found, [edit["id"] for edit in accepted]) if accepted else []
    shown = _json(prompt.profile.get_set(found.set_id))
    for number, edit in enumerate(edits_of(shown), 1):
        if edit["id"] not in ids and any(edit["id"] == each["id"] for each in accepted):
            note(f"Edit {number} was left out, since its words have changed in {path} meanwhile (stale).")
    say(f"Saved {counted(len(ids), 'edit')} in {path}." if ids else f"{path} is unchanged.", "green")
    if left := len(undecided_edits(shown)) - (len(accepted) - len(ids)):
        say(f"`{invocation()} improve {path}` goes on with the {counted(left, 'undecided edit')}.", "dim")
    return [edit for edit in accepted if edit["id"] in ids]


def _undo(prompt: PromptFile, number: int) -> None:
    applied = (found for found in map(_json, prompt.profile.sets) if any(e["appliedAt"] for e in edits_of(found)))
    found = next(applied, None)
    if found is None or not 0 < number <= len(edits_of(found)):
        raise CommandError(f"The last round that changed {prompt.file.path} has no edit {number}.")
    edit = edits_of(found)[number - 1]
    prompt.undo(edit["id"])
    show_edit(found, number, edit | {"status": "undone"}, prompt.profile.comments)
    say(f"Took edit {number} out of {prompt.file.path}.", "green")


def _json(found: RecommendationSet) -> Json:
    return found.model_dump(mode="json")
