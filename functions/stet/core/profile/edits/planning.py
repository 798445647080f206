"""From what a set's edits name in one text to the spans that they replace.

A set is planned when it is made and again when it is applied, so a removal or an addition fits the text as it is then.
Edits are planned on the prose of one string, and then written in the file's own quoting. A plain text is one string.
"""

from collections.abc import Sequence
from typing import NamedTuple

from stet.core.formats.parsed_text import ParsedText
from stet.core.formats.passages import Passage
from stet.core.profile.edits.additions import addition, last_paragraph, last_sentence, opening, stands_apart
from stet.core.profile.edits.blocks import is_block
from stet.core.profile.edits.models import EditType
from stet.core.profile.edits.outline import Outline, outline_of
from stet.core.profile.edits.removals import clear_of, with_remnants, with_spacing
from stet.core.profile.preset import Preset
from stet.core.text.changes import word_changes
from stet.core.text.lines import LINE_BREAK
from stet.core.text.spans import Edit, Span

_MOST_RUNS = 50


class Aim(NamedTuple):
    """An edit whose quote has been found. Only an addition may have none."""

    type: EditType
    passage: Passage
    quoted: Span | None
    new_text: str
    at_start: bool = False

    @property
    def outline(self) -> Outline:
        return outline_of(self.passage)


class Planned(NamedTuple):
    passage: Passage
    in_prose: Edit
    in_file: Edit | None
    """None if the file has no way to hold it."""

    @property
    def span(self) -> Span:
        return self.in_file.span if self.in_file else self.passage.source_of(self.in_prose.span)

    def overlaps(self, other: "Planned") -> bool:
        """An edit that puts its string in other quotes changes all of it."""
        if self.passage is not other.passage:
            return False
        is_requoted = any(each.in_file and self.passage.is_requoted_by(each.in_file) for each in (self, other))
        return is_requoted or self.in_prose.span.overlaps(other.in_prose.span) or self.span.overlaps(other.span)


def own_edit(aim: Aim, preset: Preset) -> Edit:
    """The edit of the prose, without the whitespace that a removal takes along. No two of these may overlap."""
    text = aim.passage.value
    if aim.at_start:
        return opening(aim.outline, aim.new_text)
    if aim.quoted is None and preset.edits_whole_texts:
        return last_paragraph(text, aim.new_text)
    if aim.quoted is None or aim.type == "add":
        in_line = None if aim.passage.is_body else last_sentence(text, aim.new_text)
        return in_line or addition(aim.outline, aim.new_text, aim.quoted)
    if aim.type == "remove":
        return Edit(with_remnants(text, aim.quoted), "")
    return Edit(aim.quoted, aim.new_text)


def plan(text: ParsedText, aims: Sequence[Aim], preset: Preset, spared: Sequence[Span] = ()) -> list[Planned]:
    """An edit for each aim, in the same order. Any choice of them leaves clean text.

    `spared` is what earlier edits wrote. If a removal took their line breaks, undoing them would leave a gap.
    """
    edits = {}
    for passage in {aim.passage for aim in aims}:
        own = [aim for aim in aims if aim.passage is passage]
        inside = [passage.value_of(span) for span in spared if span.overlaps(passage.span)]
        edits[passage] = iter(_in_prose(passage.value, own, preset, inside))
    return [_written(text, aim.passage, next(edits[aim.passage])) for aim in aims]


def planned_alone(text: ParsedText, aim: Aim, edit: Edit) -> Planned:
    """For telling whether it overlaps another. A removal's whitespace counts only if it calls for other quotes."""
    if aim.type != "remove":
        return _written(text, aim.passage, edit)
    in_file = text.written(aim.passage, Edit(with_spacing(aim.passage.value, edit.span), ""))
    is_requoted = in_file and aim.passage.is_requoted_by(in_file)
    return Planned(aim.passage, edit, in_file if is_requoted else Edit(aim.passage.source_of(edit.span), ""))


def _written(text: ParsedText, passage: Passage, edit: Edit) -> Planned:
    return Planned(passage, edit, text.written(passage, edit))


def _in_prose(text: str, aims: list[Aim], preset: Preset, spared: list[Span]) -> list[Edit]:
    edits = [own_edit(aim, preset) for aim in aims]
    if len(aims) > 1 and not text.strip() and all(aim.type == "add" for aim in aims):  # Any of them may be the first.
        gap = "\n\n" if any(is_block(aim.new_text) for aim in aims) else "\n"
        return [Edit(edit.span, edit.replacement + gap) for edit in edits]
    _keep_in_order(aims, edits)
    removals = [index for index, aim in enumerate(aims) if aim.type == "remove"]
    for index in sorted(removals, key=lambda index: edits[index].span, reverse=True):
        others = [edit.span for other, edit in enumerate(edits) if other != index]
        edits[index] = Edit(clear_of(text, with_spacing(text, edits[index].span), others, spared), "")
    return edits


def _keep_in_order(aims: list[Aim], edits: list[Edit]) -> None:
    """What is added after the same line as an earlier block comes below that block, with one blank line between."""
    blocks: dict[int | None, tuple[str, int]] = {}
    for index, aim in enumerate(aims):
        if aim.type != "add" or aim.at_start:
            continue
        line = aim.quoted and aim.outline.line_number(aim.quoted.end - 1)
        block, previous = blocks.get(line, ("", index))
        is_apart = stands_apart(aim.outline, aim.new_text, aim.quoted)
        is_below = block and (edits[index].span == edits[previous].span or is_apart)
        if is_below and edits[index].span <= edits[previous].span:
            edits[index] = addition(aim.outline, aim.new_text, aim.quoted, follows=block)
            span, earlier = edits[previous]
            gap = LINE_BREAK.match(earlier)
            if gap and earlier.endswith(2 * gap[0]):
                edits[previous] = Edit(span, earlier.removesuffix(gap[0]))
            blocks[line] = block, index
        elif is_apart:
            blocks[line] = aim.new_text, index


def changed_runs(text: str, edit: Edit) -> list[Edit]:
    """The words that an edit really changes. It may quote a paragraph to change one number."""
    old = edit.span.of(text)
    runs = word_changes(old, edit.replacement) if old.strip() and edit.replacement.strip() else []
    if not 0 < len(runs) <= _MOST_RUNS:
        return [edit]
    return [Edit(run.span.shifted(edit.span.start), run.replacement) for run in runs]
