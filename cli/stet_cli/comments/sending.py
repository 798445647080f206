"""Sending the comments that are kept in `.stet/` along with their files."""

import json

from stet.core.ids import derived_id
from stet_cli.comments.importing import import_comments
from stet_cli.comments.kept import KeptComments
from stet_cli.output import Json
from stet_cli.projects.choosing import Project
from stet_cli.recommendations.improving import PromptFiles

_FOR_ADDING = "text", "rating", "exchange", "conversation", "messageIndex", "userId", "promptName"


def send_kept_comments(project: Project, prompts: PromptFiles, kept: KeptComments) -> int:
    """Returns how many were new. Each is sent once, so what people then do with it in the project stays."""
    records = [each for each in kept.records.values() if kept.is_whole(each)]
    unsettled = {each.id for each in prompts.profile.unsettled([kept.comment(each) for each in records])}
    rows, marks = [], {}
    for record in records:
        row = _row(record)
        sent = record.get("sent", {}) | {project.id: derived_id(json.dumps(row, sort_keys=True))}
        if record["status"] == "open" and record["id"] not in unsettled and record["text"]:
            is_addressed = record["id"] in prompts.profile.addressed
            row["afterwards"]["status"] = "addressed" if is_addressed else "closed"
        if sent != record.get("sent"):
            rows.append({name: value for name, value in row.items() if value != {}})
            marks[record["id"]] = sent
    added = sum(is_new for _, is_new in import_comments(project, rows)) if rows else 0
    kept.mark_sent(marks)
    return added


def _row(record: Json) -> Json:
    afterwards = {name: record[name] for name in ("pinned", "expect") if record.get(name)}
    afterwards |= {"status": "closed"} if record["status"] == "closed" else {}
    row = {name: record[name] for name in _FOR_ADDING if name in record}
    return row | {"externalId": record["id"], "afterwards": afterwards}
