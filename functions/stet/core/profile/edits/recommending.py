"""Making a set from proposed edits: each is checked, placed, previewed and perhaps held."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from stet.core.profile.edits.blocks import is_block
from stet.core.profile.edits.conflicts import conflict_of
from stet.core.profile.edits.holds import HoldContext, HoldRules
from stet.core.profile.edits.models import AnalysisSummary, Outcome, Proposal, Recommendation, Rejected, Replacement
from stet.core.profile.edits.outcomes import outcomes
from stet.core.profile.edits.planning import Aim, Planned, as_one_edit, plan
from stet.core.profile.edits.quoting import heading_at
from stet.core.profile.edits.rejections import EXCERPT_CHARACTERS, Accepted, Checker
from stet.core.profile.edits.sets import Character, EditSet, Placement
from stet.core.profile.edits.wording import around_the_change
from stet.core.profile.history.history import History
from stet.core.profile.history.tracked_text import View
from stet.core.profile.preset import HEADINGS, Preset
from stet.core.structured_output import clipped
from stet.core.text.lines import line_end, line_start, trimmed
from stet.core.text.offsets import Offsets
from stet.core.text.spans import Edit, Span

_CONTEXT_BYTES = 240_000
"""What a set's previews may hold of the lines around its edits. Only very long lines are cut."""
_PASSED_CHARACTERS = 600
_LEFT_OUT = "\n[…]\n"


def _by_hand() -> AnalysisSummary:
    return AnalysisSummary(overview="Edits proposed by an editor, with no model call.", config_alignment="partial")


@dataclass(frozen=True)
class Proposed:
    """Edits that have yet to be checked."""

    proposals: Sequence[Proposal | Rejected]
    summary: AnalysisSummary = field(default_factory=_by_hand)
    outcomes: Sequence[Outcome] = ()
    """One for each comment that was read: the reason why it needs no edit, or else `unanswered`."""
    engine: Literal["model", "proposals"] = "proposals"
    checker: Checker | None = None
    """One that has checked the first of them already."""


def recommend(
    proposed: Proposed,
    history: History,
    preset: Preset,
    guard: HoldContext,
    set_id: str,
    version: int,
) -> EditSet:
    checker = proposed.checker
    if not checker or (checker.history.texts, checker.preset) != (history.texts, preset):
        checker = Checker(history, preset)
    checker.take_new(proposed.proposals)
    rules = HoldRules(history, preset, guard)
    is_whole = preset.edits_whole_texts
    finds_conflicts = not (preset.has_five_sections or guard.is_tidying)  # Tidying makes sentences agree on purpose.
    reach = _CONTEXT_BYTES // (4 * max(1, len(checker.accepted)))
    offsets = {key: Offsets(history.texts[key]) for key in {each.section for each in checker.accepted}}
    recommendations, placements = [], {}
    for number, (accepted, planned) in enumerate(_in_order(checker), 1):
        key = accepted.section
        span, replacement = in_file = planned.in_file or Edit(Span(planned.span.start, planned.span.start), "")
        before, after = (
            (history.texts[key], in_file.apply(history.texts[key])) if is_whole else _preview(planned, reach)
        )
        recommendation = Recommendation(
            id=f"{set_id}-{key if is_whole else number}",
            set_id=set_id,
            **_described(accepted),
            start=offsets[key].to_utf16(span.start),
            end=offsets[key].to_utf16(span.end),
            replacement=replacement,
            other_changes=[_replacement(each.in_file, offsets[key]) for each in planned.also if each.in_file],
            preview_before=before,
            preview_after=after,
            conflict=conflict_of(accepted, checker.accepted, checker.said) if finds_conflicts else None,
        )
        if reason := rules.reason(recommendation, planned):
            recommendation.status, recommendation.held_reason = "held", reason
        recommendations.append(recommendation)
        aim, view = accepted.aim, history.tracked[key].current
        anchors = [] if is_whole else _named(view, aim, _anchors(aim))
        source = _named(view, aim, [aim.source.start, aim.source.end - 1] if aim.source else [])
        placements[recommendation.id] = Placement(start=span.start, end=span.end, anchors=anchors, source=source)
    reason_for_none = _no_change_reason(proposed.summary, recommendations, checker.rejected)
    return EditSet(
        set_id=set_id,
        generated_at=guard.now,
        engine=proposed.engine,
        base_version=version,
        edits_per_section=preset.edits_per_section,
        total_comments=len(proposed.outcomes),
        analysis_summary=proposed.summary.model_copy(update={"no_change_reason": reason_for_none}),
        recommendations=recommendations,
        held=[],
        rejected=checker.rejected,
        outcomes=outcomes(proposed.outcomes, recommendations, checker.rejected),
        placements=placements,
    )


def _in_order(checker: Checker) -> list[tuple[Accepted, Planned]]:
    """As they were given, except that a list's next item comes before a block that is added at the end of that list."""
    ordered: list[tuple[Accepted, Planned]] = []
    for accepted, planned in zip(checker.accepted, _planned(checker), strict=True):
        passed = (index for index, each in enumerate(ordered) if _belongs_above((accepted, planned), each))
        ordered.insert(next(passed, len(ordered)), (accepted, planned))
    return ordered


def _belongs_above(later: tuple[Accepted, Planned], earlier: tuple[Accepted, Planned]) -> bool:
    (own, own_plan), (other, other_plan) = later, earlier
    if (own_plan.passage, own_plan.in_prose.span) != (other_plan.passage, other_plan.in_prose.span):
        return False
    joins_the_text_above = _breaks_before(own_plan.in_prose) < _breaks_before(other_plan.in_prose)
    return joins_the_text_above and own.aim.quoted is not None and is_block(other.aim.new_text)


def _breaks_before(edit: Edit) -> int:
    return edit.replacement.count("\n") - edit.replacement.lstrip().count("\n")


def _planned(checker: Checker) -> list[Planned]:
    planned = {
        key: iter(plan(text, [each.aim for each in checker.accepted if each.section == key], checker.preset))
        for key, text in checker.texts.items()
        if any(each.section == key for each in checker.accepted)
    }
    return [next(planned[each.section]) for each in checker.accepted]


def _described(accepted: Accepted) -> dict[str, Any]:
    """The edit in the profile's own words, such that sending it back as a proposal names the same text."""
    proposal, key, (kind, passage, quoted, new_text, at_start, source), planned = accepted
    old_text = "" if kind == "add" else (source or planned.in_prose.span).of(passage.value)
    after = quoted.of(passage.value) if quoted and accepted.aim.inserts else None
    quote, named = old_text or after, source or quoted
    heading = heading_at(passage, named.start if named else 0 if at_start else len(passage.value))
    old, new = (clipped(each, EXCERPT_CHARACTERS) for each in around_the_change(old_text, new_text))
    moved, below = (clipped(" ".join(each.split()), EXCERPT_CHARACTERS) for each in (new_text, after or ""))
    what = {
        "add": f"Adds “{new}”",
        "remove": f"Removes “{old}”",
        "modify": f"Changes “{old}” to “{new}”",
        "move": f"Moves “{moved}” to " + (f"follow “{below}”" if after else "the start" if at_start else "the end"),
    }[kind]
    bullets = [bullet for bullet in proposal.summary_bullets if bullet.strip()]
    filler = [what, f"Leaves the rest of {HEADINGS.get(key, 'the prompt')} as it is"]
    return {
        "type": kind,
        "target_section": key,
        "added_content": new_text if kind == "add" else None,
        "after": after,
        "at_start": at_start,
        "removed_content": old_text if kind == "remove" else None,
        "modified_from": old_text if kind == "modify" else None,
        "modified_to": new_text if kind == "modify" else None,
        "moved_content": old_text if kind == "move" else None,
        "sentence": proposal.sentence if quote and passage.source.count(quote) != 1 else None,
        "heading": heading,
        "summary_bullets": bullets if len(bullets) >= 2 else [*bullets, *filler][:2],
        **proposal.model_dump(include={"rationale", "confidence", "related_comment_ids"}, by_alias=False),
    }


def _replacement(edit: Edit, offsets: Offsets) -> Replacement:
    start, end = map(offsets.to_utf16, edit.span)
    return Replacement(start=start, end=end, replacement=edit.replacement)


def _preview(planned: Planned, reach: int) -> tuple[str, str]:
    """The lines that it touches, before and after. Those that a move only passes are left out."""
    text, whole = planned.passage.value, as_one_edit(planned)
    edits = sorted(each.in_prose for each in planned.parts)
    is_far = len(edits) > 1 and whole.span.length - sum(each.span.length for each in edits) > _PASSED_CHARACTERS
    ends = sorted(each.in_prose for each in planned.parts[:2]) if is_far else [whole]
    shown = [_touched_lines(text, edit.span, reach // len(ends)) for edit in ends]
    befores = [span.of(text) for span in shown]
    afters = [
        Edit(edit.span.shifted(-span.start), edit.replacement).apply(span.of(text))
        for edit, span in zip(ends, shown, strict=True)
    ]
    if is_far:
        befores, afters = ([each.strip("\r\n") for each in side] for side in (befores, afters))
    return _LEFT_OUT.join(befores), _LEFT_OUT.join(afters)


def _touched_lines(text: str, span: Span, reach: int) -> Span:
    """For an insertion, that includes the line that it follows. Up to `reach` bytes are kept on each side."""
    first = span.start if span.length else len(text[: span.start].rstrip())
    ends_with_break = span.end > 0 and text[span.end - 1] in "\r\n"
    before = text[line_start(text, first) : span.start]
    after = "" if ends_with_break else text[span.end : line_end(text, span.end)]
    before, after = before.encode()[-reach:].decode(errors="ignore"), after.encode()[:reach].decode(errors="ignore")
    return Span(span.start - len(before), span.end + len(after))


def _anchors(aim: Aim) -> list[int]:
    text, quoted = aim.passage.value, aim.quoted
    if quoted is None:
        return []
    if not aim.inserts:
        return [quoted.start, quoted.end - 1]
    line = trimmed(text, Span(line_start(text, quoted.end - 1), line_end(text, quoted.end - 1)))
    return [quoted.end - 1, max(quoted.start, line.start), line.end - 1, line.start]


def _named(view: View, aim: Aim, positions: list[int]) -> list[Character]:
    names = (view.name_at(aim.passage.offset_of(position)) for position in positions)
    return [Character(version=version, offset=offset) for version, offset in names]


def _no_change_reason(summary: AnalysisSummary, edits: list[Recommendation], rejected: list[Rejected]) -> str | None:
    if any(edit.status == "pending" for edit in edits):
        return None
    if edits or rejected:
        return f"No edit passed the checks: {len(edits)} held and {len(rejected)} rejected, each with its reason."
    return summary.no_change_reason or "No edit was proposed."
