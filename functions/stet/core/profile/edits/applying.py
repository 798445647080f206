"""Applying some of a set's edits. Any choice of them, in any order, gives the same bytes.

Each is planned on its section as it would be without the rest of its set, so it cannot matter which went first.
"""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import pairwise
from typing import NamedTuple

from stet.core.errors import StetError
from stet.core.formats.parsed_text import ParsedText, parsed
from stet.core.formats.passages import Passage
from stet.core.profile.edits.models import Recommendation, RecommendationSet
from stet.core.profile.edits.moves import can_move, moved_text
from stet.core.profile.edits.planning import Aim, Planned, changed_runs, moves_nothing, own_edit, plan
from stet.core.profile.edits.quoting import passage_to_add_to
from stet.core.profile.edits.repeats import Said
from stet.core.profile.edits.sets import Character, EditSet, Placement
from stet.core.profile.edits.tidy_report import TEXT_HAS_CHANGED
from stet.core.profile.history.areas import ChangedWords, by_line, with_settled
from stet.core.profile.history.history import AppliedEdit, History, Stamp
from stet.core.profile.history.traces import edges, move_edges, traces
from stet.core.profile.history.tracked_text import Splice, TrackedText, View, in_text_order
from stet.core.profile.preset import Preset
from stet.core.profile.texts import Texts
from stet.core.structured_output import clipped
from stet.core.text.lines import LINE_BREAK, only_line_break, with_line_breaks
from stet.core.text.spans import Edit, Span

_RATIONALE_CHARACTERS = 300


class _Change(NamedTuple):
    recommendation: Recommendation
    splices: list[Splice]
    edges: int
    planned: Planned


def previewed(history: History, edit_set: EditSet, chosen: Sequence[Recommendation]) -> Texts:
    """Every section, as these edits would leave it."""
    changes = _changes(history, edit_set, chosen)
    return history.texts | {key: _spliced(key, history.tracked[key], each, 0).text for key, each in changes.items()}


def viewed(history: History, edit_set: EditSet, version: int) -> RecommendationSet:
    """A set as it is shown while the profile is at `version`."""
    is_fresh = edit_set.base_version == version
    view = edit_set.view().model_copy(update={"stale_ids": [] if is_fresh else _stale_ids(history, edit_set)})
    if view.tidy and not view.tidy.is_about(history.texts):
        view.tidy = view.tidy.model_copy(update={"out_of_date": TEXT_HAS_CHANGED})
        if not edit_set.has_tested_texts(history):
            view.stale_ids = [edit.id for edit in edit_set.edits if edit.status in ("pending", "held")]
    return view


def _stale_ids(history: History, edit_set: EditSet) -> list[str]:
    """The undecided edits that no longer fit the text."""
    undecided = [edit for edit in edit_set.edits if edit.status in ("pending", "held")]
    in_order, fitting = _in_order(edit_set), dict[str, Planned]()
    for key in history.texts.keys() & {edit.target_section for edit in undecided}:
        view = View(history.tracked[key], history.siblings(edit_set.set_id))
        fitting.update(_planned(view, edit_set, [edit for edit in in_order if edit.target_section == key]))
    return [edit.id for edit in undecided if edit.id not in fitting]


def applied(
    history: History, edit_set: EditSet, chosen: Sequence[Recommendation], stamp: Stamp, lifetime: timedelta
) -> History:
    """The history with these edits as one version. They are marked as applied. If any is stale, nothing changes."""
    for key, changes in _changes(history, edit_set, chosen).items():
        old = history.tracked[key]
        new = _spliced(key, old, changes, stamp.version)
        found, siblings = traces(new), history.siblings(edit_set.set_id) | {edit.id for edit in chosen}
        records = [
            AppliedEdit(
                id=edit.id,
                section=key,
                version=stamp.version,
                applied_at=stamp.created_at,
                comment_ids=edit.related_comment_ids,
                problem_ids=edit.problem_ids,
                old_text=edit.old_text,
                new_text=edit.new_text,
                rationale=clipped(edit.rationale, _RATIONALE_CHARACTERS),
                is_move=edit.type == "move",
                runs=max(found[edit.id].runs, len(splices) * (edit.type == "move")),
                written=found[edit.id].written,
                removed=found[edit.id].removed,
                edges=move_edges(key, new, edit.id, stamp.version, siblings) if edit.type == "move" else edit_edges,
            )
            for edit, splices, edit_edges, _ in changes
        ]
        runs = _runs(old, changes)
        runs = [line for run in runs for line in by_line(run)] if Preset.of_texts(history.texts).takes_blocks else runs
        areas = with_settled(history.areas.get(key, []), old.text, runs, stamp.created_at, lifetime)
        history = history.with_section(key, new, areas, [*history.edits, *records], stamp)
    for edit in chosen:
        edit.status, edit.in_effect, edit.undone_at = "applied", True, None
        edit.applied_at, edit.applied_version = stamp.created_at, stamp.version
    return history


def _spliced(key: str, tracked: TrackedText, changes: list[_Change], version: int) -> TrackedText:
    """Each edit was checked alone. This checks them together, and with whatever has been applied since."""
    result = tracked.spliced((splice for change in changes for splice in change.splices), version)
    parts = [part for change in changes for part in change.planned.parts]
    removed = "".join(each.in_prose.span.of(each.passage.value) for each in parts)
    added = "".join(each.in_prose.replacement for each in parts)
    if not parsed(key, tracked.text).differs_only_by(parsed(key, result.text), removed, added):
        raise _would_break(key, [change.recommendation for change in changes])
    return result


def _runs(tracked: TrackedText, changes: list[_Change]) -> list[ChangedWords]:
    kinds = {change.recommendation.id: change.recommendation.type for change in changes}
    position = tracked.current.position_at
    return [
        ChangedWords(Edit(Span(position(each.start), position(each.end)), each.text), each.edit_id, kinds[each.edit_id])
        for each in in_text_order(splice for change in changes for splice in change.splices)
    ]


def _in_order(edit_set: EditSet) -> list[Recommendation]:
    return sorted(edit_set.edits, key=lambda edit: (edit_set.placements[edit.id].span, len(edit.id), edit.id))


def _changes(history: History, edit_set: EditSet, chosen: Sequence[Recommendation]) -> dict[str, list[_Change]]:
    edit_set.require_tested_texts(history)
    in_order = _in_order(edit_set)
    ranks = {edit.id: rank for rank, edit in enumerate(in_order)}
    changes: dict[str, list[_Change]] = {}
    stale = [edit for edit in chosen if edit.target_section not in history.texts]
    for key in dict.fromkeys(edit.target_section for edit in chosen if edit.target_section in history.texts):
        view = View(history.tracked[key], history.siblings(edit_set.set_id))
        planned = dict(_planned(view, edit_set, [edit for edit in in_order if edit.target_section == key]))
        own = [edit for edit in chosen if edit.target_section == key]
        fitting = sorted((edit.id for edit in own if edit.id in planned), key=lambda each: planned[each].span)
        pairs = [
            *pairwise(fitting),
            *((one, two) for two in fitting if planned[two].also for one in fitting if one != two),
        ]
        for edit_id in {second for first, second in pairs if planned[first].overlaps(planned[second])}:
            del planned[edit_id]
        stale += [edit for edit in own if edit.id not in planned]
        changes[key] = [_change(view, edit, planned[edit.id], ranks) for edit in own if edit.id in planned]
    if stale:
        raise _stale(edit_set, stale)
    return changes


def _change(view: View, recommendation: Recommendation, planned: Planned, ranks: dict[str, int]) -> _Change:
    if planned.in_file is None:
        raise _would_break(recommendation.target_section, [recommendation])
    splices = [view.splice(run, recommendation.id, ranks) for run in changed_runs(view.text, planned.in_file)]
    if planned.also:
        removal, *_ = others = [
            view.splice(each.in_file, recommendation.id, ranks) for each in planned.also if each.in_file
        ]
        splices = [
            view.splice(planned.in_file, recommendation.id, ranks)._replace(source=Span(removal.start, removal.end)),
            *others,
        ]
    if recommendation.type in ("modify", "move"):
        return _Change(recommendation, splices, 0, planned)
    prose, edit = planned.passage.value, planned.in_prose
    text, span = (edit.apply(prose), edit.result) if recommendation.type == "add" else (prose, edit.span)
    return _Change(recommendation, splices, edges(text, span), planned)


def _planned(view: View, edit_set: EditSet, edits: list[Recommendation]) -> Iterator[tuple[str, Planned]]:
    """Those that still fit, by id."""
    if Preset.of_set(edit_set.edits_per_section).edits_whole_texts:
        for edit in edits:
            own = Edit(edit_set.placements[edit.id].span, edit.replacement)
            if edit.preview_before == view.text:
                is_written = own.span.length or own.replacement
                yield edit.id, Planned(Passage.body(view.text), own, own if is_written else None)
        return
    text, said = parsed(edits[0].target_section, view.text), Said({})
    found = {edit.id: _aim(view, text, edit, edit_set.placements[edit.id]) for edit in edits}
    aims = {edit_id: aim for edit_id, aim in found.items() if aim}
    written = [Span(*span) for span, piece in zip(pairwise(view.starts), view.pieces, strict=True) if piece.written_by]
    for (edit_id, aim), planned in zip(aims.items(), plan(text, [*aims.values()], Preset(), written), strict=True):
        is_current = all(view.is_current(each.span) for each in planned.parts)
        if is_current and not said.repeats(aim) and not moves_nothing(aim, planned):
            yield edit_id, planned


def _aim(view: View, text: ParsedText, edit: Recommendation, placement: Placement) -> Aim | None:
    if edit.type == "move":
        return _move(view, text, edit, placement)
    if edit.type == "add" and not placement.anchors:
        passage = passage_to_add_to(text.prose, edit.heading)
        return None if isinstance(passage, str) else Aim("add", passage, None, edit.new_text, edit.at_start)
    found = _located(view, text, placement.anchors)
    if not found:
        return None
    (passage, first), (last_passage, last) = found[0], found[-1]
    if edit.type == "add":
        return Aim("add", passage, Span(first, first + 1), edit.new_text)
    if len(found) < 2 or last_passage is not passage or first > last:
        return None
    new_text = with_line_breaks(edit.new_text, only_line_break(passage.value))
    aim = Aim(edit.type, passage, Span(first, last + 1), new_text)
    return aim if _has_old_text(edit, passage, own_edit(aim, Preset()).span) else None


def _move(view: View, text: ParsedText, edit: Recommendation, placement: Placement) -> Aim | None:
    ends, anchors = _located(view, text, placement.source), _located(view, text, placement.anchors)[:1]
    if len(ends) < 2 or len({passage for passage, _ in (*ends, *anchors)}) > 1 or (placement.anchors and not anchors):
        return None
    passage, source = ends[0][0], Span(ends[0][1], ends[1][1] + 1)
    if not _has_old_text(edit, passage, source) or not can_move(passage.value, source):
        return None
    after = next((Span(position, position + 1) for _, position in anchors), None)
    return Aim("move", passage, after, moved_text(passage.value, source), edit.at_start, source)


def _has_old_text(edit: Recommendation, passage: Passage, span: Span) -> bool:
    """The file may have been given other line ends since the set was made."""
    return LINE_BREAK.split(span.of(passage.value)) == LINE_BREAK.split(edit.old_text)


def _located(view: View, text: ParsedText, characters: list[Character]) -> list[tuple[Passage, int]]:
    """Those that are still there."""
    offsets = (view.position_of(each.name) for each in characters)
    return [place for offset in offsets if offset is not None and (place := text.locate(offset))]


def _would_break(key: str, edits: list[Recommendation]) -> StetError:
    what = "This edit" if len(edits) == 1 else "These edits together"
    advice = "Dismiss it" if len(edits) == 1 else "Apply fewer of them"
    message = f"{what} would break {key}, so nothing changed. {advice}, and make the change by hand."
    return StetError("withheld", message, sections=[key], recommendationIds=[edit.id for edit in edits])


def _stale(edit_set: EditSet, edits: list[Recommendation]) -> StetError:
    sections = list(dict.fromkeys(edit.target_section for edit in edits))
    count = "one of these edits" if len(edits) == 1 else f"{len(edits)} of these edits"
    what = (
        " and ".join(sections)
        if Preset.of_set(edit_set.edits_per_section).edits_whole_texts
        else f"The text of {count}"
    )
    message = f"{what} changed after this set was made. Send its edits again as proposals to refresh it."
    return StetError("stale", message, sections=sections, recommendationIds=[edit.id for edit in edits])
