"""A project's comments as rows that any tool can read, and that `comment import` takes back."""

from collections.abc import Iterator

from stet_cli.api.client import Json
from stet_cli.projects.choosing import Project

_KEPT = (
    "rating",
    "messageIndex",
    "profileVersion",
    "promptName",
    "externalId",
    "userId",
    "status",
    "pinned",
    "expect",
    "createdAt",
)


def exported_comments(project: Project) -> Iterator[Json]:
    """A conversation's `messages`, `tools` and `variables` are at the top of its row, as in OpenAI's data sets."""
    for comment in project.items("comments", key="comments", limit=200):
        subject = comment["exchange"]
        if comment["conversationBytes"]:
            subject = project.get("comments", comment["commentId"])["conversation"]
        row = {"id": comment["commentId"], "comment": comment["text"], **{name: comment[name] for name in _KEPT}}
        if comment["isReplyChosen"] is False and not comment["diagnosis"]:
            del row["messageIndex"]  # It is only the default, which an import would take for a person's choice.
        row = {name: value for name, value in row.items() if value is not None}
        yield row | {name: value for name, value in (subject or {}).items() if name not in row}
