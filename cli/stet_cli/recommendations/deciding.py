"""Going through a set's edits to files with a person, and saving those that they accept."""

from collections import Counter
from pathlib import Path

from stet.core.profile.edits.models import Recommendation, RecommendationSet
from stet_cli.folders import invocation
from stet_cli.output import note
from stet_cli.questions import ask_decision
from stet_cli.recommendations.edits import edits_of, undecided_edits
from stet_cli.recommendations.improving import PromptFiles
from stet_cli.render.edits import Verdicts, show_edit, show_summary, show_what_got_no_edit
from stet_cli.render.layout import counted, say


def review(
    prompts: PromptFiles, found: RecommendationSet, *, asks: bool, verdicts: Verdicts | None = None
) -> list[Recommendation]:
    """Returns the edits that were accepted, or with no asking the pending ones."""
    profile, accepted = prompts.profile, list[Recommendation]()
    show_summary(found)
    for number, edit in enumerate(edits_of(found), 1):
        if edit.status not in ("pending", "held"):
            continue
        show_edit(found, number, edit, profile.comments, verdicts)
        decision = ask_decision() if asks else "accept" if edit.status == "pending" else "skip"
        if decision == "quit":
            break
        if decision == "accept":
            accepted.append(edit)
        elif decision == "dismiss":
            profile.dismiss(edit.id)
            prompts.remember()
    show_what_got_no_edit(found, profile.comments)
    return accepted


def save_accepted(prompts: PromptFiles, found: RecommendationSet, accepted: list[Recommendation], again: str) -> None:
    """`again` is the command that goes on with the undecided edits."""
    for edit in accepted:
        if edit.status == "held":
            prompts.profile.include(edit.id)
    ids = prompts.apply(found, [edit.id for edit in accepted]) if accepted else []
    found = prompts.profile.get_set(found.set_id)
    for number, edit in enumerate(edits_of(found), 1):
        if edit.id not in ids and any(edit.id == each.id for each in accepted):
            path = path_of(prompts, edit)
            note(f"Edit {number} was left out, since its words have changed in {path} meanwhile (stale).")
    for path, count in Counter(path_of(prompts, edit) for edit in accepted if edit.id in ids).items():
        say(f"Saved {counted(count, 'edit')} in {path}.", "green")
    if not ids:
        say(f"{prompts} is unchanged." if len(prompts.files) == 1 else "No file has changed.", "green")
    if left := len(undecided_edits(found)) - (len(accepted) - len(ids)):
        say(f"`{invocation()} {again}` goes on with the {counted(left, 'undecided edit')}.", "dim")


def path_of(prompts: PromptFiles, edit: Recommendation) -> Path:
    return prompts.files[edit.target_section].path
