"""Projects, profiles, versions and comments."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.text import Text

from stet.core.profile.texts import ProfileTexts
from stet.core.structured_output import clipped
from stet.projects.membership import Member
from stet.projects.models import ProjectView
from stet_cli.files.profiles import as_file
from stet_cli.output import plain
from stet_cli.recommendations.edits import heading
from stet_cli.render.diff import word_diff
from stet_cli.render.layout import card, local_time, say, say_exactly, table

if TYPE_CHECKING:
    from stet.profiles.comments.models import Comment
    from stet.profiles.versions.models import VersionRow

_EXCHANGE_CHARACTERS = 200
_THUMBS = {"up": "[up]", "down": "[down]"}


def show_projects(projects: Iterable[ProjectView], chosen: str | None) -> None:
    rows: list[list[object]] = [
        ["*" if row.project_id == chosen else "", row.project_id, row.name, row.role, row.chat_access]
        for row in projects
    ]
    table(["", "Id", "Name", "Your role", "Who may chat"], rows, empty="You have no projects.")


def show_members(members: Iterable[Member]) -> None:
    rows = ([row.member_id, row.email or row.uid, row.role, row.status] for row in members)
    table(["Id", "Member", "Role", "Status"], rows, empty="There are no members.")


def show_profile(profile: ProfileTexts) -> None:
    """As the file that `edit --file` and `project create` read. Several texts each have their name above."""
    texts = profile.texts
    if profile.layout == "sections":
        say_exactly(as_file(texts))
        return
    for name, text in texts.items():
        say_exactly(text if len(texts) == 1 else f"==> {name} <==\n{text}\n")


def show_changes(before: ProfileTexts, after: ProfileTexts) -> None:
    old, new = before.texts, after.texts
    for name in old | new:
        if old.get(name) != new.get(name):
            card(plain(heading(name), "bold"), word_diff(old.get(name, ""), new.get(name, "")))
    if old == new:
        say("The text is the same.")


def show_versions(versions: "Iterable[VersionRow]") -> None:
    rows = (
        [
            row.version,
            local_time(row.created_at),
            row.created_by_email or row.created_by,
            _origin(row),
            row.note,
        ]
        for row in versions
    )
    table(["Version", "Made", "By", "From", "Note"], rows, empty="There are no versions.")


def show_comments(comments: "Iterable[Comment]") -> None:
    rows = (
        [comment.comment_id, comment.status + ", pinned" * comment.pinned, _comment(comment)] for comment in comments
    )
    table(["Id", "Status", "Comment"], rows, empty="There are no such comments.")


def _origin(version: "VersionRow") -> str:
    if version.restored_from:
        return f"rollback to version {version.restored_from}"
    if set_id := version.recommendation_set_id:
        return f"undo in set {set_id}" if version.undone_recommendation_id else f"set {set_id}"
    return version.source


def _comment(comment: "Comment") -> Text:
    text = plain(f"{_THUMBS.get(comment.rating or '', '')} {comment.text}".strip())
    for speaker, words in comment.exchange or ():
        text.append(plain(f"\n{speaker}: {clipped(words, _EXCHANGE_CHARACTERS)}", "dim"))
    return text
