"""The model's answer. It is asked for strictly, so that an edit cannot lack a field that its type needs, and read
leniently, so that on a server which ignores schemas one bad edit spoils no other.
"""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, Union

from pydantic import BeforeValidator, PrivateAttr, ValidationError, create_model

from stet.core.analysis.copies import UserMessages
from stet.core.profile.edits.models import (
    FIELDS_OF,
    MAX_BULLETS,
    MAX_RELATED_COMMENTS,
    Alignment,
    AnalysisSummary,
    Confidence,
    ConflictKind,
    EditType,
    NoEditReason,
    Proposal,
    Rejected,
)
from stet.core.profile.edits.rejections import EXCERPT_CHARACTERS
from stet.core.profile.edits.wording import phrase_key
from stet.core.profile.preset import MAX_EDITS, SECTION_KEYS, Preset
from stet.core.structured_output import Lenient, Reply, at_most, clipped

_THEMES = 10
_PLACED = ("add", "move")


class NamedConflict(Reply):
    """They are listed apart from the edits, so that an edit with none spends no tokens on saying so."""

    edit_quote: str
    kind: ConflictKind = "contradicts"
    passage: str


class ProposedEdit(Reply):
    type: Lenient[EditType] = None
    related_comment_ids: Lenient[list[Lenient[str]]] = None
    target_section: Lenient[str] = None
    label: Lenient[str] = None
    at_start: Lenient[bool] = None
    after: Lenient[str] = None
    added_content: str | None = None
    removed_content: str | None = None
    modified_from: str | None = None
    modified_to: str | None = None
    moved_content: str | None = None
    sentence: Lenient[str] = None
    rationale: Lenient[str] = None
    summary_bullets: Lenient[list[str]] = None
    confidence: Lenient[Confidence] = None
    _conflict: NamedConflict | None = PrivateAttr(None)

    def proposal(self, preset: Preset, comment_ids: Mapping[str, str], said: UserMessages) -> Proposal | Rejected:
        named = (comment_ids.get((each or "").strip().lower()) for each in self.related_comment_ids or [])
        related = list(dict.fromkeys(filter(None, named)))
        section = self.target_section or None
        named_section = section if section in SECTION_KEYS else None
        invalid = Rejected(
            target_section=named_section, type=self.type, reason="invalidEdit", related_comment_ids=related
        )
        if self.type is None or (preset.has_five_sections and not named_section):
            return invalid
        fields = {
            "type": self.type,
            "target_section": section,
            "heading": self.label,
            "after": self.after if self.type in _PLACED else None,
            "at_start": self.type in _PLACED and bool(self.at_start) and preset.takes_blocks,
            "sentence": self.sentence if len(self.sentence or "") <= 1_200 else None,
            "summary_bullets": [clipped(bullet, 240) for bullet in (self.summary_bullets or [])[:MAX_BULLETS]],
            "rationale": clipped(self.rationale or "", 1_200),
            "confidence": self.confidence or ("low" if preset.has_five_sections else "medium"),
            "related_comment_ids": related,
            "conflict": self._conflict
            and {"kind": self._conflict.kind, "quote": clipped(self._conflict.passage, 1_200)},
        }
        try:
            proposal = Proposal.model_validate(fields | {name: getattr(self, name) for name in FIELDS_OF[self.type]})
        except ValidationError:
            return invalid
        if not preset.has_five_sections and (copied := said.copied_in(proposal.new_text)):
            start = min(map(proposal.new_text.index, copied))
            excerpt = clipped(proposal.new_text[:start] + "…", EXCERPT_CHARACTERS)
            where = {"target_section": proposal.target_section, "excerpt": excerpt}
            return invalid.model_copy(update={"reason": "copiesMessage", "copied": copied, **where})
        return proposal


class NoEdit(Reply):
    comment_id: str
    why: Lenient[str] = None
    outcome: NoEditReason


class FeedbackSummary(Reply):
    overview: Lenient[str] = None
    feedback_themes: Lenient[Annotated[list[str], at_most(_THEMES)]] = None
    config_alignment: Lenient[Alignment] = None
    no_change_reason: str | None = None


class FeedbackAnalysis(Reply):
    recommendations: list[Lenient[ProposedEdit]]
    outcomes: Lenient[Annotated[list[Lenient[NoEdit]], at_most(MAX_RELATED_COMMENTS)]] = None

    def summary(self) -> AnalysisSummary:
        raise NotImplementedError


class _SectionsAnalysis(FeedbackAnalysis):
    analysis_summary: Lenient[FeedbackSummary] = None

    def summary(self) -> AnalysisSummary:
        given = self.analysis_summary or FeedbackSummary()
        return AnalysisSummary(
            overview=clipped(given.overview or "", 2_000),
            feedback_themes=[clipped(theme, 200) for theme in (given.feedback_themes or [])[:_THEMES]],
            config_alignment=given.config_alignment or "partial",
            no_change_reason=clipped(given.no_change_reason or "", 1_000).strip() or None,
        )


class _VerbatimAnalysis(FeedbackAnalysis):
    """With many edits a round, the comments' own words explain each one, and no tokens go on saying it again."""

    conflicts: Lenient[Annotated[list[Lenient[NamedConflict]], at_most(MAX_EDITS)]] = None
    overview: Lenient[str] = None

    def model_post_init(self, context: object) -> None:
        """Gives each conflict to the edits whose new text has its words."""
        for conflict in filter(None, (self.conflicts or [])[:MAX_EDITS]):
            words = phrase_key(conflict.edit_quote)
            for edit in filter(None, self.recommendations[:MAX_EDITS]):
                new = phrase_key(edit.added_content or edit.modified_to or "")
                if words and new and (words in new or (edit.type == "modify" and new in words)):
                    edit._conflict = edit._conflict or conflict

    def summary(self) -> AnalysisSummary:
        alignment: Alignment = "needs_update" if self.recommendations else "good"
        return AnalysisSummary(overview=clipped(self.overview or "", 2_000), config_alignment=alignment)


_EXPLAINING = {
    "sentence": str | None,
    "rationale": str,
    "summary_bullets": Annotated[list[str], at_most(MAX_BULLETS)],
    "confidence": Confidence,
}


@cache
def reply_shape(preset: Preset, *, has_one_text: bool, has_labels: bool = False) -> type[FeedbackAnalysis]:
    kinds = [kind for kind in FIELDS_OF if kind != "move" or preset.takes_blocks]
    asked = Union[*(_asked_edit(kind, preset, has_one_text, has_labels) for kind in kinds)]  # type: ignore[valid-type]
    edit = Annotated[Lenient[ProposedEdit], BeforeValidator(lambda value: value, json_schema_input_type=asked)]
    edits = Annotated[list[edit], at_most(preset.most_edits)]
    base = _SectionsAnalysis if preset.has_five_sections else _VerbatimAnalysis
    return create_model("FeedbackAnalysis", __base__=base, recommendations=edits)


def _asked_edit(kind: EditType, preset: Preset, has_one_text: bool, has_labels: bool) -> type[Reply]:
    fields: dict[str, Any] = {"type": Literal[kind]}
    fields["related_comment_ids"] = Annotated[list[str], at_most(MAX_RELATED_COMMENTS)]
    if not has_one_text:
        fields["target_section"] = Literal[*SECTION_KEYS] if preset.has_five_sections else str
    if has_labels:
        fields["label"] = str | None
    if kind in _PLACED and preset.takes_blocks:
        fields["at_start"] = bool
    if kind in _PLACED and not preset.edits_whole_texts:
        fields["after"] = str | None
    fields |= dict.fromkeys(FIELDS_OF[kind], str) | (_EXPLAINING if preset.has_five_sections else {})
    return create_model(kind.title(), __base__=Reply, **fields)
