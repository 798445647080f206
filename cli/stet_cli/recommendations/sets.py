"""Which recommendation set a command means, and which edits in it."""

from itertools import islice
from typing import Annotated

import typer

from stet.core.importing.syntax import simplified
from stet.core.profile.edits.models import RecommendationSet
from stet.profiles.comments.models import Comment
from stet_cli.api.answers import to_json
from stet_cli.errors import ApiError, CommandError
from stet_cli.folders import invocation
from stet_cli.output import Json
from stet_cli.projects import choices
from stet_cli.projects.choosing import Project
from stet_cli.recommendations.edits import edits_of, named_comments, place_of, undecided_edits

SetOption = Annotated[
    str | None,
    typer.Option("--set", metavar="ID", help="A set of edits.", show_default="the one last shown, or else the newest"),
]

_FETCHED_SINGLY = 20


def open_set(project: Project, set_id: str | None) -> RecommendationSet:
    """By default the set that was last shown here, so that nobody applies a colleague's newer one unread."""
    set_id = set_id or choices.recall(project.client, _choice(project))
    return project.get("recommendations", set_id, returns=RecommendationSet) if set_id else newest_set(project)


def newest_set(project: Project) -> RecommendationSet:
    for found in project.items("recommendations", key="sets", limit=1, returns=RecommendationSet):
        return found
    raise CommandError(f"{project.name} has no recommendations yet. Make some with `{invocation()} recommend`.")


def mark_shown(project: Project, found: RecommendationSet) -> None:
    choices.remember(project.client, _choice(project), found.set_id)


def comments_of(project: Project, found: RecommendationSet) -> dict[str, str]:
    return comment_words(project, named_comments(found))


def comment_words(project: Project, ids: set[str]) -> dict[str, str]:
    """By id, for those that still exist. Many are looked for in the newest page first, which saves round trips."""
    newest = project.items("comments", key="comments", limit=200, returns=Comment)
    page = islice(newest, 200 if len(ids) > _FETCHED_SINGLY else 0)
    words = {each.comment_id: _words(each) for each in page}
    for comment_id in ids - words.keys():
        try:
            words[comment_id] = _words(project.get("comments", comment_id, returns=Comment))
        except ApiError as error:
            if error.status != "NOT_FOUND":
                raise
    return words


def _words(comment: Comment) -> str:
    """A thumbs-down has none of its own, so its diagnosis speaks for it."""
    return comment.text or (comment.diagnosis.fault if comment.diagnosis else "")


def edit_ids(found: RecommendationSet, names: list[str]) -> list[str]:
    """Each name is an edit's number, its section or its id. All are looked up before any is acted on."""
    return list(dict.fromkeys(_edit_id(found, name) for name in names))


def decide(project: Project, found: RecommendationSet, action: str, names: list[str]) -> RecommendationSet:
    """Dismisses or includes each edit, and returns the set as that leaves it."""
    for edit_id in edit_ids(found, names):
        found = project.post(
            "recommendations", action, setId=found.set_id, recommendationId=edit_id, returns=RecommendationSet
        )
    return found


def open_edits(found: RecommendationSet) -> list[Json]:
    """What is still undecided in a set, which can be sent again as proposals."""
    edits = undecided_edits(found)
    if not edits:
        raise CommandError(f"Set {found.set_id} has no pending or held edit.")
    return [{name: value for name, value in to_json(edit).items() if not name.startswith("preview")} for edit in edits]


def _edit_id(found: RecommendationSet, name: str) -> str:
    edits = dict(enumerate(edits_of(found), 1))
    named = [number for number, edit in edits.items() if name in (str(number), edit.id)]
    if not named and simplified(name):
        named = [number for number, edit in edits.items() if simplified(name) == simplified(place_of(edit))]
    if len(named) == 1:
        return edits[named[0]].id
    if named:
        raise CommandError(f'"{name}" has several edits. Give their numbers: {", ".join(map(str, named))}.')
    known = ", ".join(f"{number} ({place_of(edit)})" for number, edit in edits.items()) or "none"
    raise CommandError(f'Set {found.set_id} has no edit "{name}". It has: {known}.')


def _choice(project: Project) -> str:
    return f"set of {project.id}"
