"""Passages that two editors changed at once. The text holds one wording, and the other waits until a person chooses."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from stet.core.errors import invalid, too_large
from stet.core.prose.models import MAX_DOCUMENT_BYTES, Range
from stet.core.schema import ApiModel, Id, limited, utf8_size
from stet.core.text.changes import word_changes
from stet.core.text.offsets import Offsets
from stet.core.text.spans import Edit, Span

MAX_CONFLICTS = 500


class DocumentConflict(ApiModel):
    """`setAside` is another wording of the text from `start` to `end`, at `revision`. Either may be empty."""

    id: str
    start: int
    end: int
    set_aside: str
    revision: int


class ConflictInput(Range):
    id: Id
    set_aside: Annotated[str, limited(MAX_DOCUMENT_BYTES)] = Field(description="The wording that is not in the text.")


def checked(given: Sequence[ConflictInput], text: str, revision: int) -> list[DocumentConflict]:
    if sum(utf8_size(each.set_aside) for each in given) > MAX_DOCUMENT_BYTES:
        raise too_large("conflicts", MAX_DOCUMENT_BYTES)
    offsets = Offsets(text if given else "")
    for nth, each in enumerate(given):
        start, end = offsets.from_utf16(each.start), offsets.from_utf16(each.end)
        if start is None or end is None or not start <= end <= len(text):
            raise invalid(f"conflicts.{nth}", "must run forwards, within the text, between whole characters")
    return [DocumentConflict(**dict(each), revision=revision) for each in given]


def followed(conflicts: Sequence[DocumentConflict], old: str, new: str, revision: int) -> list[DocumentConflict]:
    """The conflicts of `old`, at their places in `new`. No edit ends one."""
    if not conflicts:
        return []
    edits, before, after = word_changes(old, new), Offsets(old), Offsets(new)

    def moved(conflict: DocumentConflict) -> DocumentConflict:
        start, end = _covering(Span(*(before.from_utf16(at) or 0 for at in (conflict.start, conflict.end))), edits)
        place = {"start": after.to_utf16(start), "end": after.to_utf16(end), "revision": revision}
        return conflict.model_copy(update=place)

    return [moved(conflict) for conflict in conflicts]


def _covering(span: Span, edits: list[Edit]) -> Span:
    """Where `span` is after the edits, with all that replaced a part of it, and without what was typed at its edges."""
    shift = growth = 0
    for edit in edits:
        change = len(edit.replacement) - edit.span.length
        if edit.span.end <= span.start:
            shift += change
        elif edit.span.start < span.end:
            span, growth = span.joined(edit.span), growth + change
    return Span(span.start + shift, span.end + shift + growth)
