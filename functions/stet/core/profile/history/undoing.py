"""Taking back one applied edit, and keeping everything since."""

from dataclasses import replace
from datetime import timedelta

from stet.core.errors import StetError
from stet.core.formats.parsed_text import parsed
from stet.core.profile.edits.applying import applied
from stet.core.profile.edits.models import Recommendation
from stet.core.profile.edits.removals import with_spacing
from stet.core.profile.edits.sets import EditSet
from stet.core.profile.history.areas import followed, released
from stet.core.profile.history.hand_edits import saved
from stet.core.profile.history.history import AppliedEdit, History, Stamp
from stet.core.profile.history.traces import edges, extent, move_edges, traces
from stet.core.profile.history.tracked_text import TrackedText, View
from stet.core.text.diff import Diff
from stet.core.text.spans import Edit, Span


def undone(history: History, edit_set: EditSet, edit: Recommendation, stamp: Stamp) -> History:
    """The history without this edit, which is marked as dismissed."""
    if edit.applied_at is None:
        raise StetError("nothingToApply", "This recommendation was never applied, so there is nothing to undo.")
    if not edit.in_effect:
        raise StetError("stale", "This recommendation is no longer in effect: it was undone, rolled back or rewritten.")
    key, record = edit.target_section, history.in_effect.get(edit.id)
    if record is None:
        raise StetError("stale", "This edit is too old to be undone alone. Edit the text by hand.", sections=[key])
    old = history.tracked[key]
    new = _without(history, record, edit, stamp) if record.runs else _without_untracked(old, edit_set, edit, stamp)
    if new is None or not _is_sound(key, old, new, edit):
        message = "The text of this edit has changed since. Undo the later edits first, or edit the text by hand."
        raise StetError("stale", message, sections=[key])
    edit.status, edit.in_effect, edit.undone_at = "dismissed", False, stamp.created_at
    areas = followed(released(history.areas.get(key, []), {edit.id}), Diff(old.text, new.text), stamp.created_at)
    return history.with_section(key, new, areas, [each for each in history.edits if each.id != edit.id], stamp)


def _without(history: History, record: AppliedEdit, edit: Recommendation, stamp: Stamp) -> TrackedText | None:
    tracked = history.tracked[record.section]
    trace = traces(tracked)[edit.id]
    is_whole = (trace.written, trace.removed) == (record.written, record.removed) and 0 < trace.runs <= record.runs
    if trace.overwritten or not is_whole:
        return None
    siblings = history.siblings(record.set_id)
    if edit.type == "move":
        is_changed = record.edges & ~move_edges(record.section, tracked, edit.id, record.version, siblings)
        return None if is_changed else tracked.taken_back({edit.id})
    view = View(tracked, siblings - {edit.id} if edit.type == "add" else siblings)
    span = extent(view, trace)
    passage = parsed(record.section, view.text).string_at(span.end if edit.type == "add" else span.start)
    if passage is None or record.edges & ~edges(passage.value, passage.value_of(span)):
        return None
    restored = tracked.taken_back({edit.id})
    added = "".join(tracked.pieces[index].text for index in trace.indexes)
    if edit.type == "add" and passage.is_body and added == added.strip() and added != passage.value:
        # It was the first text of its section, so the line breaks beside it are not its own.
        body = parsed(record.section, tracked.text).strings[-1]
        spaced = with_spacing(body.value, body.value_of(extent(tracked.current, trace)))
        return restored.rewritten(Edit(body.source_of(spaced), "").apply(tracked.text), stamp.version)
    return restored


def _is_sound(key: str, old: TrackedText, new: TrackedText, edit: Recommendation) -> bool:
    """Whether the file still parses as it did. Later words may need the quotes that this edit brought."""
    before, after = parsed(key, old.text), parsed(key, new.text)
    if not before.differs_only_in_strings(after):
        return False
    requoted = [
        now
        for now, then in zip(before.strings, after.strings, strict=True)
        if {each.quoting.name for each in now.literals} != {each.quoting.name for each in then.literals}
    ]
    if not any(_has_other_changes(old, passage.span, edit) for passage in requoted):
        return True
    return before.differs_only_by(after, edit.preview_after, edit.preview_before)


def _has_other_changes(tracked: TrackedText, span: Span, edit: Recommendation) -> bool:
    pieces = tracked.between(tracked.current.gap(span.start).end, tracked.current.gap(span.end).start)
    others = (each for each in pieces if edit.id not in (each.written_by, each.removed_by))
    return any(each.removed_by or each.version >= (edit.applied_version or 0) for each in others)


def _without_untracked(
    tracked: TrackedText, edit_set: EditSet, edit: Recommendation, stamp: Stamp
) -> TrackedText | None:
    """For an edit that format version 1 applied: apply it again to its preview, and follow that to today's text."""
    key, copy = edit.target_section, edit.model_copy()
    history = History.of({key: edit.preview_before}, stamp._replace(version=-2))
    history = applied(history, edit_set, [copy], stamp._replace(version=-1), timedelta(0))
    history = saved(replace(history, areas={}), {key: tracked.text}, stamp._replace(version=0))
    record = history.in_effect.get(edit.id)
    restored = record and _without(history, record, edit, stamp)
    return tracked.rewritten(restored.text, stamp.version) if restored else None
