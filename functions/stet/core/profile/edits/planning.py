"""From what a set's edits name in one text to the spans that they replace.

A set is planned when it is made and again when it is applied, so a removal or an addition fits the text as it is then.
Edits are planned on the prose of one string, and then written in the file's own quoting. A plain text is one string.
"""

from collections.abc import Sequence
from itertools import combinations, starmap
from typing import NamedTuple

from stet.core.formats.parsed_text import ParsedText
from stet.core.formats.passages import Passage
from stet.core.profile.edits.additions import addition, last_paragraph, last_sentence, opening, stands_apart
from stet.core.profile.edits.blocks import is_block
from stet.core.profile.edits.models import EditType
from stet.core.profile.edits.moves import renumbered, within_paragraph
from stet.core.profile.edits.outline import Outline, outline_of
from stet.core.profile.edits.removals import clear_of, with_remnants, with_spacing
from stet.core.profile.preset import Preset
from stet.core.text.changes import apply_all, word_changes
from stet.core.text.lines import LINE_BREAK
from stet.core.text.spans import Edit, Span

_MOST_RUNS = 50


class Aim(NamedTuple):
    """An edit whose quote has been found. Only an addition or a move may have none.

    A move is an addition of the words at `source`, which it also removes.
    """

    type: EditType
    passage: Passage
    quoted: Span | None
    new_text: str
    at_start: bool = False
    source: Span | None = None

    @property
    def inserts(self) -> bool:
        return self.type in ("add", "move")

    @property
    def outline(self) -> Outline:
        return outline_of(self.passage)


class Planned(NamedTuple):
    passage: Passage
    in_prose: Edit
    in_file: Edit | None
    """None if the file has no way to hold it."""
    also: tuple["Planned", ...] = ()
    """What else a move changes: first its removal, and then the numbers of its list."""

    @property
    def parts(self) -> list["Planned"]:
        return [self._replace(also=()), *self.also]

    @property
    def span(self) -> Span:
        return self.in_file.span if self.in_file else self.passage.source_of(self.in_prose.span)

    def overlaps(self, other: "Planned") -> bool:
        """An edit that puts its string in other quotes changes all of it. Nothing is added above a new number."""
        if self.passage is not other.passage:
            return False
        if self.also or other.also:
            numbered = (
                (number, each)
                for one, two in ((self, other), (other, self))
                for number in one.also[1:]
                for each in two.parts
            )
            is_above_number = any(number.in_prose.span.start == each.in_prose.span.start for number, each in numbered)
            return is_above_number or any(own.overlaps(each) for own in self.parts for each in other.parts)
        is_requoted = any(each.in_file and self.passage.is_requoted_by(each.in_file) for each in (self, other))
        return is_requoted or self.in_prose.span.overlaps(other.in_prose.span) or self.span.overlaps(other.span)


def own_edit(aim: Aim, preset: Preset) -> Edit:
    """The edit of the prose, without the whitespace that a removal takes along. No two of these may overlap."""
    text = aim.passage.value
    if aim.at_start:
        return opening(aim.outline, aim.new_text)
    if aim.quoted is None and preset.edits_whole_texts:
        return last_paragraph(text, aim.new_text)
    if aim.source and aim.quoted and (near := within_paragraph(aim.outline, aim.source, aim.quoted)):
        return near
    if aim.quoted is None or aim.inserts:
        in_line = None if aim.passage.is_body else last_sentence(aim.outline, aim.new_text)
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
        own = [step for aim in aims if aim.passage is passage for step in _steps(aim)]
        inside = [passage.value_of(span) for span in spared if span.overlaps(passage.span)]
        edits[passage] = iter(_in_prose(passage.value, own, preset, inside))
    planned = []
    for aim in aims:
        edit = next(edits[aim.passage])
        removal = next(edits[aim.passage]) if aim.source else None
        planned.append(
            _moving(text, aim, edit, _written(text, aim.passage, removal))
            if removal
            else _written(text, aim.passage, edit)
        )
    return planned


def planned_alone(text: ParsedText, aim: Aim, edit: Edit) -> Planned:
    """For telling whether it overlaps another. A removal's whitespace counts only if it calls for other quotes."""
    if aim.source:
        removal = _steps(aim)[1]
        return _moving(text, aim, edit, planned_alone(text, removal, Edit(aim.source, "")))
    if aim.type != "remove":
        return _written(text, aim.passage, edit)
    in_file = text.written(aim.passage, Edit(with_spacing(aim.passage.value, edit.span), ""))
    is_requoted = in_file and aim.passage.is_requoted_by(in_file)
    return Planned(aim.passage, edit, in_file if is_requoted else Edit(aim.passage.source_of(edit.span), ""))


def _steps(aim: Aim) -> list[Aim]:
    return [aim, Aim("remove", aim.passage, aim.source, "")] if aim.source else [aim]


def _moving(text: ParsedText, aim: Aim, arrival: Edit, removal: Planned) -> Planned:
    """It cannot be written unless each part can be, apart from the others."""
    arrival, numbers = renumbered(aim.outline, aim.source or removal.in_prose.span, arrival)
    own, *also = parts = [
        _written(text, aim.passage, arrival),
        removal,
        *(_written(text, aim.passage, each) for each in numbers),
    ]
    can_be_written = all(each.in_file for each in parts) and not any(map(own.overlaps, also))
    return Planned(aim.passage, arrival, own.in_file if can_be_written else None, tuple(also))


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
        if not aim.inserts or aim.at_start:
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


def as_one_edit(planned: Planned) -> Edit:
    """Of the prose, from its first part to its last."""
    edits = sorted(each.in_prose for each in planned.parts)
    whole = Span(edits[0].span.start, max(each.span.end for each in edits))
    inside = (Edit(each.span.shifted(-whole.start), each.replacement) for each in edits)
    return Edit(whole, apply_all(whole.of(planned.passage.value), inside))


def as_one_aim(aims: Sequence[Aim], preset: Preset) -> Aim | None:
    """One that replaces the whole of their string with what they make of it. None if any two change the same words."""
    passage = aims[0].passage
    own = [own_edit(aim, preset).span for aim in aims]
    if any(aim.source for aim in aims) or any(starmap(Span.overlaps, combinations(own, 2))):
        return None
    edits = sorted(_in_prose(passage.value, [*aims], preset, []), key=lambda edit: edit.span)
    return Aim("modify", passage, Span(0, len(passage.value)), apply_all(passage.value, edits))


def moves_nothing(aim: Aim, planned: Planned) -> bool:
    """Whether a move would leave its words among the same neighbours."""
    if aim.source is None:
        return False
    position = planned.in_prose.span.start
    return not (aim.passage.value[position : aim.source.start] + aim.passage.value[aim.source.end : position]).strip()


def changed_runs(text: str, edit: Edit) -> list[Edit]:
    """The words that an edit really changes. It may quote a paragraph to change one number."""
    old = edit.span.of(text)
    runs = word_changes(old, edit.replacement) if old.strip() and edit.replacement.strip() else []
    if not 0 < len(runs) <= _MOST_RUNS:
        return [edit]
    return [Edit(run.span.shifted(edit.span.start), run.replacement) for run in runs]
