"""Making a set from proposed edits: each is checked, placed, previewed and perhaps held."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from stet.core.profile.edits.holds import HoldContext, HoldRules
from stet.core.profile.edits.models import AnalysisSummary, Outcome, Proposal, Recommendation, Rejected
from stet.core.profile.edits.outcomes import outcomes
from stet.core.profile.edits.outline import Outline
from stet.core.profile.edits.planning import plan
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
    rules = HoldRules(history, guard)
    is_whole = preset.edits_whole_texts
    reach = _CONTEXT_BYTES // (4 * max(1, len(checker.accepted)))
    offsets = {key: Offsets(history.texts[key]) for key in {each.section for each in checker.accepted}}
    recommendations, placements = [], {}
    for number, (accepted, edit) in enumerate(zip(checker.accepted, _planned(checker), strict=True), 1):
        key, outline = accepted.section, checker.outlines[accepted.section]
        shown = Span(0, len(outline.text)) if is_whole else _touched_lines(outline.text, edit.span, reach)
        before = shown.of(outline.text)
        recommendation = Recommendation(
            id=f"{set_id}-{key if is_whole else number}",
            set_id=set_id,
            **_described(accepted, outline),
            start=offsets[key].to_utf16(edit.span.start),
            end=offsets[key].to_utf16(edit.span.end),
            replacement=edit.replacement,
            preview_before=before,
            preview_after=Edit(edit.span.shifted(-shown.start), edit.replacement).apply(before),
        )
        if reason := rules.reason(recommendation, outline, edit):
            recommendation.status, recommendation.held_reason = "held", reason
        recommendations.append(recommendation)
        anchors = [] if is_whole else _anchors(history.tracked[key].current, accepted)
        placements[recommendation.id] = Placement(start=edit.span.start, end=edit.span.end, anchors=anchors)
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


def _planned(checker: Checker) -> list[Edit]:
    planned = {
        key: iter(plan(outline, [each.aim for each in checker.accepted if each.section == key], checker.preset))
        for key, outline in checker.outlines.items()
        if any(each.section == key for each in checker.accepted)
    }
    return [next(planned[each.section]) for each in checker.accepted]


def _described(accepted: Accepted, outline: Outline) -> dict[str, Any]:
    """The edit in the profile's own words, such that sending it back as a proposal names the same text."""
    proposal, key, (kind, quoted, new_text), edit = accepted
    old_text = "" if kind == "add" else edit.span.of(outline.text)
    quote = old_text or (quoted.of(outline.text) if quoted else "")
    heading = outline.part_at(quoted.start if quoted else len(outline.text)).title
    old, new = (clipped(each, EXCERPT_CHARACTERS) for each in around_the_change(old_text, new_text))
    what = {"add": f"Adds “{new}”", "remove": f"Removes “{old}”", "modify": f"Changes “{old}” to “{new}”"}[kind]
    bullets = [bullet for bullet in proposal.summary_bullets if bullet.strip()]
    filler = [what, f"Leaves the rest of {HEADINGS.get(key, 'the prompt')} as it is"]
    return {
        "type": kind,
        "target_section": key,
        "added_content": new_text if kind == "add" else None,
        "after": quote or None if kind == "add" else None,
        "removed_content": old_text if kind == "remove" else None,
        "modified_from": old_text if kind == "modify" else None,
        "modified_to": new_text if kind == "modify" else None,
        "sentence": proposal.sentence if quote and outline.text.count(quote) > 1 else None,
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
    text, quoted = view.text, accepted.aim.quoted
    if quoted is None:
        return []
    positions = [quoted.start, quoted.end - 1]
    if accepted.aim.type == "add":
        line = trimmed(text, Span(line_start(text, quoted.end - 1), line_end(text, quoted.end - 1)))
        positions = [quoted.end - 1, max(quoted.start, line.start), line.end - 1, line.start]
    return [Character(version=version, offset=offset) for version, offset in map(view.name_at, positions)]


def _no_change_reason(summary: AnalysisSummary, edits: list[Recommendation], rejected: list[Rejected]) -> str | None:
    if any(edit.status == "pending" for edit in edits):
        return None
    if edits or rejected:
        return f"No edit passed the checks: {len(edits)} held and {len(rejected)} rejected, each with its reason."
    return summary.no_change_reason or "No edit was proposed."
