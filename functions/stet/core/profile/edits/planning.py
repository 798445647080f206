"""From what a set's edits name in one text to the spans that they replace.

A set is planned when it is made and again when it is applied, so a removal or an addition fits the text as it is then.
"""

from collections.abc import Sequence
from typing import NamedTuple

from stet.core.profile.edits.additions import addition, last_paragraph
from stet.core.profile.edits.models import EditType
from stet.core.profile.edits.outline import Outline
from stet.core.profile.edits.removals import clear_of, with_remnants, with_spacing
from stet.core.profile.preset import Preset
from stet.core.text.changes import word_changes
from stet.core.text.spans import Edit, Span

_MOST_RUNS = 50


class Aim(NamedTuple):
    """An edit whose quote has been found. Only an addition may have none."""

    type: EditType
    quoted: Span | None
    new_text: str


def own_edit(outline: Outline, aim: Aim, preset: Preset) -> Edit:
    """The edit without the whitespace that a removal takes along. No two of these may overlap."""
    if aim.quoted is None and preset.edits_whole_texts:
        return last_paragraph(outline.text, aim.new_text)
    if aim.quoted is None or aim.type == "add":
        return addition(outline, aim.new_text, aim.quoted)
    if aim.type == "remove":
        return Edit(with_remnants(outline.text, aim.quoted), "")
    return Edit(aim.quoted, aim.new_text)


def plan(outline: Outline, aims: Sequence[Aim], preset: Preset, spared: Sequence[Span] = ()) -> list[Edit]:
    """An edit for each aim, in the same order. Any choice of them leaves clean text.

    `spared` is what earlier edits wrote. If a removal took their line breaks, undoing them would leave a gap.
    """
    text = outline.text
    edits = [own_edit(outline, aim, preset) for aim in aims]
    if len(aims) > 1 and not text.strip() and all(aim.type == "add" for aim in aims):  # Any of them may be the first.
        return [Edit(edit.span, edit.replacement + "\n") for edit in edits]
    removals = [index for index, aim in enumerate(aims) if aim.type == "remove"]
    for index in sorted(removals, key=lambda index: edits[index].span, reverse=True):
        others = [edit.span for other, edit in enumerate(edits) if other != index]
        edits[index] = Edit(clear_of(text, with_spacing(text, edits[index].span), others, spared), "")
    return edits


def changed_runs(text: str, edit: Edit) -> list[Edit]:
    """The words that an edit really changes. It may quote a paragraph to change one number."""
    old = edit.span.of(text)
    runs = word_changes(old, edit.replacement) if old.strip() and edit.replacement.strip() else []
    if not 0 < len(runs) <= _MOST_RUNS:
        return [edit]
    return [Edit(run.span.shifted(edit.span.start), run.replacement) for run in runs]
