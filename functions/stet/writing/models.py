"""What the writing operations take and return. Offsets here are UTF-16 code units, end exclusive."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from stet.core.prose.models import AnalysisInput, Dismissal, ModifiedArea, Quote, Suggestion, Suggestions, Text
from stet.core.prose.options import Format, Options, OptionsInput
from stet.core.schema import ApiModel, Change, Id, Input, Whole, limited
from stet.platform.paging import Page
from stet.writing.conflicts import MAX_CONFLICTS, ConflictInput, DocumentConflict

Title = Annotated[str, limited(500)]


class DocumentSummary(ApiModel):
    document_id: str
    title: str = ""
    revision: int
    format: Format = "text"
    auto_analyze: bool = False
    external_id: str | None = None
    created_at: datetime


class Document(Options, DocumentSummary):
    """As stored in `documents`."""

    owner_id: str
    text: str
    conflicts: list[DocumentConflict] = []


class DocumentView(Options, DocumentSummary):
    text: str
    suggestions: list[Suggestion] = Field(description="Those pending, at their offsets in this text.")
    conflicts: list[DocumentConflict] = Field(description="Those that nobody has resolved yet.")


class Documents(Page):
    documents: list[DocumentSummary]


class InDocument(Input):
    document_id: Id


class DocumentChange(InDocument, Change):
    pass


class CreateDocument(OptionsInput, Change):
    text: Text
    title: Title = ""
    format: Format = Field("text", description="In `markdown`, code, math, tags and link targets get no suggestions.")
    auto_analyze: StrictBool = Field(False, description="Analyse after each pause in the editing.")
    external_id: Annotated[str, limited(1_000, blank=False)] | None = Field(
        None, description="The app's own id. Creating it again returns the same document, unchanged."
    )


class TextChange(DocumentChange):
    text: Text | None = Field(None, description="The whole text, which is saved first.")
    expected_revision: Whole | None = Field(None, description="Refuse as `stale` unless this is the stored revision.")


class SaveDocument(OptionsInput, TextChange):
    title: Title | None = None
    format: Format | None = None
    auto_analyze: StrictBool | None = None
    conflicts: list[ConflictInput] | None = Field(
        None,
        max_length=MAX_CONFLICTS,
        description="Replaces the unresolved conflicts. Offsets are into the saved text.",
    )


class Analyze(AnalysisInput, TextChange):
    pass


class AcceptSuggestion(TextChange):
    suggestion_id: Id
    suggested_text: Quote | None = Field(None, description="One of the suggestion's `alternatives`, to accept that.")


class Accepted(Suggestions):
    text: str


class DismissSuggestion(DocumentChange):
    suggestion_id: Id
    add_to_dictionary: StrictBool = Field(False, description="Also add the flagged word to the caller's dictionary.")


class ListAreas(InDocument):
    limit: int = Field(1_000, ge=1, le=1_000)
    page_token: Annotated[str, Field(pattern=r"^[0-9]{0,9}$")] | None = None


class ModifiedAreas(Page):
    revision: int
    areas: list[ModifiedArea]


class ReleaseArea(DocumentChange):
    area_id: Id


class Dismissals(Page):
    revision: int
    dismissals: list[Dismissal]


class ReleaseDismissal(DocumentChange):
    dismissal_id: Id


class WritingDefaults(Options):
    pass


class SetWritingDefaults(OptionsInput, Change):
    pass


class TypeLimits(ApiModel):
    """Null where there is no limit."""

    max_iterations: int | None = None
    cooldown_seconds: int = 0
    min_confidence: float = 0
    max_per_analysis: int | None = None


class PolicyView(ApiModel):
    engine: Literal["model", "offline"]
    spelling: TypeLimits
    grammar: TypeLimits
    clarity: TypeLimits
    engagement: TypeLimits
    profile_max_iterations: int
    cleanup_days: int
    max_pending: int
    max_document_bytes: int
    analyses_per_hour: int
