"""An edit at each stage: a proposal, then a recommendation or a rejection, in a set."""

from collections.abc import Container
from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator
from pydantic.alias_generators import to_camel
from pydantic.json_schema import SkipJsonSchema

from stet.core.profile.edits.tidy_report import Purpose, TidyReport
from stet.core.profile.preset import EditsPerSection
from stet.core.profile.texts import ProfileText, TextName
from stet.core.schema import MAX_REQUEST_BYTES, ApiModel, Input, Whole, limited

MAX_BULLETS = 3
MAX_RELATED_COMMENTS = 100

EditType = Literal["add", "remove", "modify", "move"]
Confidence = Literal["high", "medium", "low"]
Alignment = Literal["good", "needs_update", "partial"]
Status = Literal["pending", "applied", "dismissed", "held", "superseded"]
RejectedReason = Literal[
    "invalidEdit",
    "quoteNotFound",
    "quoteAmbiguous",
    "noChange",
    "duplicate",
    "secondForSection",
    "overlap",
    "tooDestructive",  # Only in sets that were stored before it became a reason to hold an edit.
    "tooLarge",
    "copiesMessage",
]
HeldReason = Literal[
    "tooDestructive",
    "placeholderChanged",
    "structureChanged",
    "reversal",
    "previouslyDismissed",
    "conflicts",
    "iterationLimit",
    "cooldown",
    "notBetter",
]
ConflictKind = Literal["contradicts", "repeats"]
NoEditReason = Literal["alreadyCovered", "noEditNeeded", "notPromptProblem", "needsDecision"]

FIELDS_OF: dict[EditType, list[str]] = {
    "add": ["added_content"],
    "remove": ["removed_content"],
    "modify": ["modified_from", "modified_to"],
    "move": ["moved_content"],
}
_Ignored = Annotated[Annotated[str, limited(MAX_REQUEST_BYTES)] | None, Field(description="Ignored.")]
_IgnoredNumber = Annotated[Whole | None, Field(description="Ignored.")]


class ConflictingPassage(Input):
    """Another passage, in any text, that an edit contradicts or repeats."""

    kind: ConflictKind = "contradicts"
    section: TextName | None = Field(None, description="The name of the passage's text.")
    quote: Annotated[str, limited(5_000)]


class Proposal(Input):
    """An edit to be checked. A recommendation may be sent back as it came; what the server filled in is ignored."""

    type: EditType
    target_section: TextName | None = Field(
        None, description="The text's name. A verbatim profile finds it by the quote."
    )
    added_content: ProfileText | None = None
    after: ProfileText | None = Field(None, description="For `add` and `move`: a quote from the line that it follows.")
    at_start: bool = Field(
        False, description="For `add` and `move`: it goes first, below any front matter. `after` is ignored."
    )
    removed_content: ProfileText | None = None
    modified_from: ProfileText | None = None
    modified_to: ProfileText | None = None
    moved_content: ProfileText | None = Field(None, description="Whole sentences or lines, which stay in their text.")
    sentence: Annotated[str, limited(5_000)] | None = Field(None, description="The sentence around a repeated phrase.")
    heading: Annotated[str, limited(1_000)] | None = Field(None, description="Its string's label, or its heading.")
    summary_bullets: list[Annotated[str, limited(1_000)]] = Field([], max_length=MAX_BULLETS)
    rationale: Annotated[str, limited(5_000)] = ""
    confidence: Confidence = "high"
    related_comment_ids: list[Annotated[str, limited(200)]] = Field([], max_length=MAX_RELATED_COMMENTS)
    conflict: ConflictingPassage | None = Field(
        None, description="It holds the edit, unless another edit changes that passage."
    )

    problem_ids: list[_Ignored] | None = Field(None, description="Ignored: they are those of its comments.")
    id: _Ignored = None
    set_id: _Ignored = None
    start: _IgnoredNumber = None
    end: _IgnoredNumber = None
    replacement: _Ignored = None
    other_changes: list[object] | None = Field(None, description="Ignored.")
    preview_before: _Ignored = None
    preview_after: _Ignored = None
    status: _Ignored = None
    held_reason: _Ignored = None
    applied_at: _Ignored = None
    applied_version: _IgnoredNumber = None
    undone_at: _Ignored = None
    in_effect: bool | None = Field(None, description="Ignored.")

    @model_validator(mode="after")
    def _has_its_fields(self) -> Self:
        for name in FIELDS_OF[self.type]:
            if getattr(self, name) is None:
                raise ValueError(f"an edit of type {self.type} needs {to_camel(name)}")
        return self

    @property
    def old_text(self) -> str:
        quotes = {"remove": self.removed_content, "modify": self.modified_from, "move": self.moved_content}
        return quotes.get(self.type) or ""

    @property
    def new_text(self) -> str:
        return {"add": self.added_content, "modify": self.modified_to}.get(self.type) or ""

    @property
    def quote(self) -> str:
        """The words by which its place is found. An addition at the start or the end has none."""
        return self.old_text if self.type != "add" else "" if self.at_start else self.after or ""

    def naming_only(self, comment_ids: Container[str]) -> Self:
        related = [each for each in dict.fromkeys(self.related_comment_ids) if each in comment_ids]
        return self.model_copy(update={"related_comment_ids": related})


class Replacement(ApiModel):
    start: int
    end: int
    replacement: str


class Recommendation(ApiModel):
    id: str
    set_id: str
    type: EditType
    target_section: str
    added_content: str | None = None
    after: str | None = None
    at_start: bool = False
    removed_content: str | None = None
    modified_from: str | None = None
    modified_to: str | None = None
    moved_content: str | None = None
    sentence: str | None = None
    heading: str | None = Field(None, description="Its string's label, then the heading or XML element above it.")
    start: int = Field(0, description="With `end`, what the edit replaces in its section at `baseVersion`, in UTF-16.")
    end: int = 0
    replacement: str = Field("", description="Exactly what goes there, with its list marker, escapes and line ends.")
    other_changes: list[Replacement] = Field(
        [], description="For `move`, which arrives at `start`: taking the words out, and renumbering their list."
    )
    summary_bullets: list[str]
    rationale: str
    confidence: Confidence
    related_comment_ids: list[str]
    problem_ids: list[str] = Field([], description="The problems that applying it addresses.")
    preview_before: str = Field(description="The lines of prose that it touches. With one edit a section, the section.")
    preview_after: str
    status: Status = "pending"
    held_reason: HeldReason | None = None
    conflict: ConflictingPassage | None = None
    applied_at: datetime | None = None
    applied_version: int | None = None
    undone_at: datetime | None = None
    in_effect: bool = Field(False, description="Applied, and not taken out since. Not in the stored set.")

    @property
    def old_text(self) -> str:
        return self.removed_content or self.modified_from or self.moved_content or ""

    @property
    def new_text(self) -> str:
        return self.added_content or self.modified_to or self.moved_content or ""


class Rejected(ApiModel):
    target_section: str | None = None
    type: str | None = None
    reason: RejectedReason
    excerpt: str = Field("", description="The start of the phrase that the edit named, or of the text that it added.")
    related_comment_ids: list[str] = []
    copied: SkipJsonSchema[list[str]] = Field([], exclude=True)
    """The users' words that it copied. They are for the model, and are not stored."""


class Outcome(ApiModel):
    """What became of one comment that the model read."""

    comment_id: str
    outcome: Literal["edited", "editRejected", NoEditReason, "unanswered"]
    recommendation_ids: list[str] = []
    why: str = ""
    shortened: bool = Field(False, description="The model read only a part of its conversation, which has the end.")


class AnalysisSummary(ApiModel):
    overview: str
    feedback_themes: list[str] = []
    config_alignment: Alignment
    no_change_reason: str | None = None


class RecommendationSet(ApiModel):
    set_id: str
    generated_at: datetime
    engine: Literal["model", "proposals"]
    purpose: Purpose = "feedback"
    tidy: TidyReport | None = None
    base_version: int
    edits_per_section: EditsPerSection = "one"
    total_comments: int = 0
    remaining_comments: int = 0
    sessions_analyzed: int = 0
    analysis_summary: AnalysisSummary
    recommendations: list[Recommendation]
    held: list[Recommendation]
    rejected: list[Rejected]
    outcomes: list[Outcome] = []
    supersedes: str | None = None
    superseded_by: str | None = None
    stale_ids: list[str] = Field([], description="Undecided edits whose text has changed. Not in the stored set.")
