"""A project's comments as rows that any tool can read, and that `comment import` takes back."""

from collections.abc import Iterator

from stet.core.schema import ApiModel
from stet.profiles.comments.models import Comment, CommentDetails
from stet_cli.api.answers import to_json
from stet_cli.output import Json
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
    for comment in project.items("comments", key="comments", limit=200, returns=Comment):
        fields = to_json(comment)
        subject: ApiModel | None = comment.exchange
        if comment.conversation_bytes:
            subject = project.get("comments", comment.comment_id, returns=CommentDetails).conversation
        row = {"id": comment.comment_id, "comment": comment.text, **{name: fields[name] for name in _KEPT}}
        if comment.is_reply_chosen is False and not comment.diagnosis:
            del row["messageIndex"]  # It is only the default, which an import would take for a person's choice.
        row = {name: value for name, value in row.items() if value is not None}
        yield row | {name: value for name, value in (to_json(subject) if subject else {}).items() if name not in row}
