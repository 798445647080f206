"""Saving a text by hand. An applied edit that the new text no longer holds is no longer in effect."""

from functools import cache

from stet.core.profile.edits.wording import DISTINCTIVE_WORDS, phrase_key
from stet.core.profile.history.areas import followed, released
from stet.core.profile.history.history import AppliedEdit, History, Stamp
from stet.core.profile.history.traces import Trace, traces
from stet.core.profile.history.tracked_text import Piece, TrackedText
from stet.core.profile.texts import Texts
from stet.core.text.diff import Diff

_MOST_COMPARISONS = 8


def saved(history: History, texts: Texts, stamp: Stamp) -> History:
    for key, text in texts.items():
        if key not in history.texts:
            history = history.with_section(key, TrackedText([Piece(text, stamp.version)]), [], history.edits, stamp)
        elif text != history.texts[key]:
            history = _saved_section(history, key, text, stamp)
    return history


def _saved_section(history: History, key: str, text: str, stamp: Stamp) -> History:
    """An edit of which nothing is left is taken back, and the texts are compared again. So saving an older text
    gives its words back to those who wrote them, and leaves in effect the edits that it has.
    """
    old = history.tracked[key]
    edits = [edit for edit in history.in_effect.values() if edit.section == key]
    ended: set[str] = set()
    base = old.with_line_ends_of(text, stamp.version)
    for _ in range(_MOST_COMPARISONS):
        new = base.rewritten(text, stamp.version)
        gone = _gone([edit for edit in edits if edit.id not in ended], base, new, stamp.version)
        if not gone:
            break
        ended |= gone
        base = base.taken_back(gone)
    if new.text != text:  # What is saved never depends on the comparing having gone well.
        new = TrackedText([Piece(text, stamp.version)])
    left = traces(new)
    ended |= {edit.id for edit in edits if 2 * left[edit.id].written < edit.written}
    ended |= {edit.id for edit in edits if not edit.runs and _is_wording_gone(edit, old.text, text)}
    areas = followed(released(history.areas.get(key, []), ended), Diff(old.text, text), stamp.created_at)
    records = [edit.model_copy(update={"has_ended": True}) if edit.id in ended else edit for edit in history.edits]
    return history.with_section(key, new.settled(ended), areas, records, stamp)


def _gone(edits: list[AppliedEdit], old: TrackedText, new: TrackedText, version: int) -> set[str]:
    """The edits that replaced text and of whose own nothing is left, and those whose removed text is back."""
    before, after, key_of = traces(old), traces(new), cache(phrase_key)

    def is_back(edit: AppliedEdit) -> bool:
        pieces = (old.pieces[index] for index in before[edit.id].indexes)
        removed = phrase_key(" ".join(piece.text for piece in pieces if piece.removed_by == edit.id))
        if len(removed.split()) >= DISTINCTIVE_WORDS and edit.runs == 1:
            return key_of(new.text).count(removed) > key_of(old.text).count(removed)
        return bool(removed) and removed in phrase_key(_typed_beside(new, after[edit.id], version))

    overwritten = {edit.id for edit in edits if before[edit.id].overwritten}  # The later edit goes first.
    return {
        edit.id
        for edit in edits
        if edit.removed
        and edit.id not in overwritten
        and (not after[edit.id].written if edit.written else is_back(edit))
    }


def _typed_beside(tracked: TrackedText, trace: Trace, version: int) -> str:
    near = (piece for index in trace.indexes for piece in tracked.pieces[max(0, index - 1) : index + 2])
    return " ".join(piece.text for piece in near if piece.version == version)


def _is_wording_gone(edit: AppliedEdit, old: str, new: str) -> bool:
    if edit.new_text:
        return edit.new_text in old and edit.new_text not in new
    return edit.old_text not in old and edit.old_text in new
