"""What Firestore events set off. They arrive at least once and in any order, and nothing depends on them."""

from contextlib import suppress

from stet.chat.memory import update_summary
from stet.core.errors import StetError
from stet.entry.dispatch import logged
from stet.platform.context import Backend
from stet.platform.database import Data
from stet.writing.live import keep_analyzed


def document_written(backend: Backend, document_id: str, document: Data | None) -> None:
    """`document` is as the event left it, or None after a deletion."""
    if not document or not document.get("autoAnalyze"):
        return
    with logged(backend, "autoAnalyze", document.get("ownerId")) as ctx:
        keep_analyzed(ctx, document_id)


def memory_requested(backend: Backend, project_id: str, session_id: str, turn: str) -> None:
    """A failure is logged and goes no further, since a later turn writes the summary if this does not."""
    with suppress(StetError), logged(backend, "updateMemory") as ctx:
        update_summary(ctx, project_id, session_id, int(turn))


def triage_requested(backend: Backend, project_id: str, request_id: str) -> None:
    """A failure is logged and goes no further, since the next comment asks again."""
    from stet.profiles.problems.triage import triage_arrivals

    with suppress(StetError), logged(backend, "autoTriage") as ctx:
        triage_arrivals(ctx, project_id, request_id)
