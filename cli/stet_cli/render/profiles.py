"""Projects, profiles, versions and comments."""

from collections.abc import Iterable

from rich.text import Text

from stet_cli.api.client import Json
from stet_cli.files.profiles import as_file
from stet_cli.output import plain
from stet_cli.projects.choosing import texts_of
from stet_cli.recommendations.edits import heading
from stet_cli.render.diff import word_diff
from stet_cli.render.layout import card, local_time, say, say_exactly, table

_EXCHANGE_CHARACTERS = 200
_THUMBS = {"up": "[up]", "down": "[down]"}


def show_projects(projects: Iterable[Json], chosen: str | None) -> None:
    rows: list[list[object]] = [
        ["*" if row["projectId"] == chosen else "", row["projectId"], row["name"], row["role"], row["chatAccess"]]
        for row in projects
    ]
    table(["", "Id", "Name", "Your role", "Who may chat"], rows, empty="You have no projects.")


def show_members(members: Iterable[Json]) -> None:
    rows = ([row["memberId"], row.get("email") or row.get("uid"), row["role"], row["status"]] for row in members)
    table(["Id", "Member", "Role", "Status"], rows, empty="There are no members.")


def show_profile(profile: Json) -> None:
    """As the file that `edit --file` and `project create` read. Several texts each have their name above."""
    texts = texts_of(profile)
    if profile["layout"] == "sections":
        say_exactly(as_file(texts))
        return
    for name, text in texts.items():
        say_exactly(text if len(texts) == 1 else f"==> {name} <==\n{text}\n")


def show_changes(before: Json, after: Json) -> None:
    old, new = texts_of(before), texts_of(after)
    for name in old | new:
        if old.get(name) != new.get(name):
            card(plain(heading(name), "bold"), word_diff(old.get(name, ""), new.get(name, "")))
    if old == new:
        say("The text is the same.")


def show_versions(versions: Iterable[Json]) -> None:
    rows = (
        [
            row["version"],
            local_time(row["createdAt"]),
            row.get("createdByEmail") or row["createdBy"],
            _origin(row),
            row.get("note"),
        ]
        for row in versions
    )
    table(["Version", "Made", "By", "From", "Note"], rows, empty="There are no versions.")


def show_comments(comments: Iterable[Json]) -> None:
    rows = (
        [comment["commentId"], comment["status"] + ", pinned" * comment["pinned"], _comment(comment)]
        for comment in comments
    )
    table(["Id", "Status", "Comment"], rows, empty="There are no such comments.")


def _origin(version: Json) -> str:
    if version.get("restoredFrom"):
        return f"rollback to version {version['restoredFrom']}"
    if set_id := version.get("recommendationSetId"):
        return f"undo in set {set_id}" if version.get("undoneRecommendationId") else f"set {set_id}"
    return str(version["source"])


def _comment(comment: Json) -> Text:
    text = plain(f"{_THUMBS.get(comment.get('rating') or '', '')} {comment['text']}".strip())
    for speaker, words in (comment.get("exchange") or {}).items():
        cut = "…" if len(words) > _EXCHANGE_CHARACTERS else ""
        text.append(plain(f"\n{speaker}: {words[:_EXCHANGE_CHARACTERS]}{cut}", "dim"))
    return text
