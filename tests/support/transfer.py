"""Exporting and importing through the API, with no file between."""

import gzip
import json
from base64 import b64encode

from stet.platform.database import SCHEMA_VERSION


def exported(owner, token=None):
    documents = []
    while True:
        page = owner.exportProject(**({"pageToken": token} if token else {}))
        documents += page["documents"]
        if not (token := page["nextPageToken"]):
            return documents


def page_of(documents, start, end):
    """The fields of `importProject`."""
    lines = "\n".join(map(json.dumps, documents[start:end]))
    whole = {"requestId": "import", "schemaVersion": SCHEMA_VERSION, "total": len(documents)}
    return whole | {"start": start, "gzip": b64encode(gzip.compress(lines.encode())).decode()}


def imported(user, documents, page=200):
    """The user, with the new project's id filled in."""
    for start in range(0, len(documents), page):
        progress = user.importProject(**page_of(documents, start, start + page))
    return user.using(projectId=progress["projectId"])
