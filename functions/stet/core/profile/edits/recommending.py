"""Making a set from proposed edits: each is checked, placed, previewed and perhaps held."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from stet.core.profile.edits.blocks import is_block
from stet.core.profile.edits.holds import HoldContext, HoldRules
from stet.core.profile.edits.models import AnalysisSummary, Outcome, Proposal, Recommendation, Rejected
from stet.core.profile.edits.outcomes import outcomes
from stet.core.profile.edits.planning import Planned, plan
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
    reach = _CONTEXT_BYTES // (4 * max(1, len(checker.accepted)))
    offsets = {key: Offsets(history.texts[key]) for key in {each.section for each in checker.accepted}}
    recommendations, placements = [], {}
    for number, (accepted, planned) in enumerate(_in_order(checker), 1):
        key = accepted.section
        span, replacement = in_file = planned.in_file or Edit(Span(planned.span.start, planned.span.start), "")
        text, edit = (history.texts[key], in_file) if is_whole else (planned.passage.value, planned.in_prose)
        shown = Span(0, len(text)) if is_whole else _touched_lines(text, edit.span, reach)
        before = shown.of(text)
        recommendation = Recommendation(
            id=f"{set_id}-{key if is_whole else number}",
            set_id=set_id,
            **_described(accepted),
            start=offsets[key].to_utf16(span.start),
            end=offsets[key].to_utf16(span.end),
            replacement=replacement,
            preview_before=before,
            preview_after=Edit(edit.span.shifted(-shown.start), edit.replacement).apply(before),
        )
        if reason := rules.reason(recommendation, planned):
            recommendation.status, recommendation.held_reason = "held", reason
        recommendations.append(recommendation)
        anchors = [] if is_whole else _anchors(history.tracked[key].current, accepted)
        placements[recommendation.id] = Placement(start=span.start, end=span.end, anchors=anchors)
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
    proposal, key, (kind, passage, quoted, new_text, at_start), planned = accepted
    old_text = "" if kind == "add" else planned.in_prose.span.of(passage.value)
    quote = old_text or (quoted.of(passage.value) if quoted else "")
    heading = heading_at(passage, quoted.start if quoted else 0 if at_start else len(passage.value))
    old, new = (clipped(each, EXCERPT_CHARACTERS) for each in around_the_change(old_text, new_text))
    what = {"add": f"Adds “{new}”", "remove": f"Removes “{old}”", "modify": f"Changes “{old}” to “{new}”"}[kind]
    bullets = [bullet for bullet in proposal.summary_bullets if bullet.strip()]
    filler = [what, f"Leaves the rest of {HEADINGS.get(key, 'the prompt')} as it is"]
    return {
        "type": kind,
        "target_section": key,
        "added_content": new_text if kind == "add" else None,
        "after": quote or None if kind == "add" else None,
        "at_start": at_start,
        "removed_content": old_text if kind == "remove" else None,
        "modified_from": old_text if kind == "modify" else None,
        "modified_to": new_text if kind == "modify" else None,
        "sentence": proposal.sentence if quote and passage.source.count(quote) != 1 else None,
        "heading": heading,
        "summary_bullets": bullets if len(bullets) >= 2 else [*bullets, *filler][:2],
        **proposal.model_dump(include={"rationale", "confidence", "related_comment_ids"}, by_alias=False),
    }


def _touched_lines(text: str, span: Span, reach: int) -> Span:
    """For an insertion, that includes the line that it follows. Up to `reach` bytes are kept on each side."""
    first = span.start if span.length else len(text[: span.start].rstrip())
    ends_with_break = span.end > 0 and text[span.end - 1] in "\r\n"
    before = text[line_start(text, first) : span.start]
    after = "" if ends_with_break else text[span.end : line_end(text, span.end)]
    before, after = before.encode()[-reach:].decode(errors="ignore"), after.encode()[:reach].decode(errors="ignore")
    return Span(span.start - len(before), span.end + len(after))


def _anchors(view: View, accepted: Accepted) -> list[Character]:
    passage, quoted = accepted.aim.passage, accepted.aim.quoted
    text = passage.value
    if quoted is None:
        return []
    positions = [quoted.start, quoted.end - 1]
    if accepted.aim.type == "add":
        line = trimmed(text, Span(line_start(text, quoted.end - 1), line_end(text, quoted.end - 1)))
        positions = [quoted.end - 1, max(quoted.start, line.start), line.end - 1, line.start]
    names = (view.name_at(passage.offset_of(position)) for position in positions)
    return [Character(version=version, offset=offset) for version, offset in names]


def _no_change_reason(summary: AnalysisSummary, edits: list[Recommendation], rejected: list[Rejected]) -> str | None:
    if any(edit.status == "pending" for edit in edits):
        return None
    if edits or rejected:
        return f"No edit passed the checks: {len(edits)} held and {len(rejected)} rejected, each with its reason."
    return summary.no_change_reason or "No edit was proposed."
