"""The shapes that the API and the library share, and their limits."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from stet.core.guard.policy import SuggestionType
from stet.core.schema import ApiModel, Input, Whole, limited

MAX_DOCUMENT_BYTES = 200_000
MAX_QUOTE_BYTES = 5_000
MAX_EXPLANATION_BYTES = 1_000
MAX_CANDIDATES = 1_000
MAX_ALTERNATIVES = 4
MAX_IGNORED_RANGES = 10_000
MAX_SKIPPED_RANGES = 100

Text = Annotated[str, limited(MAX_DOCUMENT_BYTES)]
Quote = Annotated[str, limited(MAX_QUOTE_BYTES)]
Engine = Literal["model", "offline", "candidates"]


class Range(Input):
    start: Whole
    end: Whole


class CandidateInput(Input):
    type: SuggestionType
    original_text: Quote
    suggested_text: Quote
    alternatives: list[Quote] = Field([], max_length=MAX_ALTERNATIVES)
    explanation: Annotated[str, limited(MAX_EXPLANATION_BYTES)] = ""
    confidence: float = Field(1, ge=0, le=1)
    start: Whole | None = Field(None, description="Tells repeats of `originalText` apart.")


class AnalysisInput(Input):
    candidates: list[CandidateInput] | None = Field(
        None, max_length=MAX_CANDIDATES, description="The caller's own suggestions, to be used in place of a model's."
    )
    ignore_ranges: list[Range] = Field(
        [], max_length=MAX_IGNORED_RANGES, description="Parts of the text that this analysis treats as protected."
    )


class Suggestion(ApiModel):
    """`originalText` is exactly the document's text from `start` to `end`, at `revision`."""

    id: str
    type: SuggestionType
    start: int
    end: int
    original_text: str
    suggested_text: str
    alternatives: list[str] = Field([], description="Other replacements that may be accepted, the likeliest first.")
    explanation: str
    confidence: float
    is_sure: bool = Field(description="Whether it is safe to accept without a person looking at it.")
    revision: int


class Suggestions(ApiModel):
    revision: int
    suggestions: list[Suggestion]


class SkippedRange(ApiModel):
    start: int
    end: int
    reason: str


class Analysis(Suggestions):
    filtered_count: int
    filtered: dict[str, int] = Field(description="How many were withheld, by reason.")
    skipped: dict[str, int] = Field(description="How many paragraphs were not checked, by reason.")
    skipped_ranges: list[SkippedRange] = Field(
        description=f"Where those are: the first {MAX_SKIPPED_RANGES} for each reason. Empty in the answer to a repeat."
    )
    engine: Engine


class ModifiedArea(ApiModel):
    id: str
    start: int
    end: int
    type: str
    iteration_count: int
    last_modified_at: datetime
    expire_at: datetime
    suggestion_ids: list[str]


class Dismissal(ApiModel):
    """A suggestion that stays away from the text between `start` and `end`. Long quotes are cut short."""

    id: str
    start: int
    end: int
    type: SuggestionType | None = Field(description="Null, as is `suggestedText`, if it was not recorded.")
    original_text: str
    suggested_text: str | None
    dismissed_at: datetime
    expire_at: datetime | None = Field(None, description="Null, since a dismissal lasts while its words stand.")
