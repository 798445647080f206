"""A round on files: which comments it answers, and which are kept for later."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from stet.core.profile.edits.models import RecommendationSet
from stet.core.profile.texts import PROMPT
from stet.core.runs.selection import MAX_THUMBS_UP
from stet_cli.comments.kept import KeptComments
from stet_cli.errors import CommandError
from stet_cli.files.text import read_json_list
from stet_cli.folders import invocation
from stet_cli.output import note, print_json, step
from stet_cli.recommendations.edits import edits_of, pending_edits, undecided_edits
from stet_cli.recommendations.improving import PromptFiles
from stet_cli.render.layout import counted, say
from stet_cli.settings import HOW_TO_SET_A_MODEL

if TYPE_CHECKING:
    from stet.library.comments import Comment

_NO_MODEL = f"No model is configured. {HOW_TO_SET_A_MODEL} --proposals FILE checks edits of your own, and needs none."


def as_comments(texts: list[str]) -> "list[Comment]":
    if not texts:
        return []
    from stet.library.comments import comments_from

    return comments_from(texts)


def has_model() -> bool:
    from stet_cli.settings import read_settings

    return read_settings().model_configured


def keep_for_later(kept: KeptComments, comments: "list[Comment]", *, as_json: bool) -> None:
    kept.keep(comments)
    if as_json:
        print_json({"keptCommentIds": [each.id for each in comments]})
    else:
        say(f"Kept {counted(len(comments), 'comment')} in .stet/ for the next set.", "green")
    note(_NO_MODEL)


def waiting_comments(prompts: PromptFiles, kept: KeptComments) -> "list[Comment]":
    """The kept comments that no round has read."""
    unread = kept.records.keys() - prompts.profile.comments.keys()
    return prompts.profile.unsettled(each for each in kept.comments() if each.id in unread) if unread else []


def unproven_comments(prompts: PromptFiles, kept: KeptComments) -> "list[Comment]":
    """Those of the last set, if its loop showed no edit to help. Another agent or budget may."""
    for last in prompts.profile.sets[:1]:
        if not pending_edits(last) and any(edit.held_reason == "notBetter" for edit in last.held):
            read = {each.comment_id for each in last.outcomes}
            return prompts.profile.unsettled(each for each in kept.comments() if each.id in read)
    return []


def keep_as_cases(kept: KeptComments, comments: "list[Comment]", found: RecommendationSet) -> None:
    """Of a file that may have thousands, only those that later runs will want."""
    named = {key for edit in edits_of(found) for key in edit.related_comment_ids}
    praise = {each.id for each in [each for each in comments if each.rating == "up"][-MAX_THUMBS_UP:]}
    kept.keep([each for each in comments if each.is_case and (each.pinned or each.id in named or each.id in praise)])


def keep_cut_short(kept: KeptComments, comments: "list[Comment]", best: RecommendationSet, again: str) -> None:
    if pending_edits(best):
        keep_as_cases(kept, list({each.id: each for each in comments}.values()), best)
        note(f"The best edits so far are kept. `{invocation()} {again} --prove` checks them.")


def calls_for_a_round(prompts: PromptFiles, waiting: "list[Comment]") -> bool:
    """Comments that the last round itself left unread wait until its pending edits have been decided."""
    for last in prompts.profile.sets[:1]:
        if pending_edits(last) and len(waiting) <= last.remaining_comments:
            return False
        if undecided_edits(last):
            return bool(waiting) and has_model()
    return bool(waiting)


def last_round(prompts: PromptFiles, *, may_be_decided: bool) -> RecommendationSet:
    for found in prompts.profile.sets[:1]:
        if may_be_decided or undecided_edits(found):
            return found
    raise CommandError("Say what is wrong with --comment TEXT or --comments FILE, or give edits with --proposals FILE.")


def own_edits(prompts: PromptFiles, path: Path, comments: "list[Comment]", *, saves: bool) -> RecommendationSet:
    if saves:
        prompts.require_writable()
    edits = read_json_list(path, "proposals", "recommendations", "held")
    return prompts.profile.propose([_with_text_name(edit, prompts) for edit in edits], comments)


def comments_to_answer(
    prompts: PromptFiles, said: "list[Comment]", rows: "list[Comment]", *, saves: bool
) -> "list[Comment]":
    """What was said, and those of a file's comments that are not settled."""
    if saves:
        prompts.require_writable()
    if not said and not prompts.profile.unsettled(rows):
        return []
    from stet_cli.recommendations.triaging import unsettled_after_triage

    if not has_model():
        raise CommandError(_NO_MODEL)
    return [*said, *(unsettled_after_triage(prompts, rows, has_others=bool(said)) if rows else [])]


def recommended(prompts: PromptFiles, comments: "list[Comment]", cases: "list[Comment]") -> RecommendationSet:
    with step("Waiting for the model"):
        return prompts.profile.recommend([*comments, *(each for each in cases if each.is_bare_praise)])


def _with_text_name(edit: Any, prompts: PromptFiles) -> Any:
    """An edit may call a file by its path from the root or else from here, and one that was given alone "prompt"."""
    if not isinstance(edit, dict) or not isinstance(given := edit.get("targetSection"), str):
        return edit
    paths = prompts.chosen.paths
    from_here = (entry for entry, path in paths.items() if Path.cwd() / path == Path.cwd() / given)
    entry = given if given in paths else next(from_here, None)
    if len(paths) == 1 and (entry or given == PROMPT):
        return edit | {"targetSection": None}
    return edit | {"targetSection": entry or given}
