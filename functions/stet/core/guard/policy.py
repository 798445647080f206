"""The types of writing suggestion, and the limits on each."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Literal

from stet.core.guard.limits import Limit
from stet.core.text.hunks import is_rewrite
from stet.core.text.spans import Edit

SuggestionType = Literal["spelling", "grammar", "clarity", "engagement"]

FIXES = ("spelling", "grammar")
"""The other two types are rewordings."""

_CLARITY = Limit(1, timedelta(seconds=180), min_confidence=0.8, max_per_analysis=3)
_ENGAGEMENT = replace(_CLARITY, max_per_analysis=2)


@dataclass(frozen=True)
class WritingPolicy:
    """When a rewording is withheld. Spelling and grammar have no limits to set."""

    clarity: Limit = _CLARITY
    engagement: Limit = _ENGAGEMENT
    lifetime: timedelta = timedelta(days=30)
    """How long areas and replaced wordings last."""

    @property
    def limits(self) -> Mapping[SuggestionType, Limit]:
        return {"clarity": self.clarity, "engagement": self.engagement}


@dataclass(frozen=True)
class Candidate:
    """A suggestion that has its place in the text and has yet to pass the guard."""

    type: SuggestionType
    edit: Edit
    confidence: float = 1.0
    explanation: str = ""
    id: str | None = None
    """Set if it is pending already."""
    alternatives: tuple[str, ...] = ()
    """Other replacements that the writer may choose."""
    is_sure: bool = False
    """Whether it may be accepted with nobody looking."""

    @property
    def is_fix(self) -> bool:
        return self.type in FIXES

    def choosing(self, replacement: str) -> "Candidate":
        return replace(self, edit=Edit(self.edit.span, replacement), alternatives=())


def true_type(claimed: SuggestionType, original: str, replacement: str) -> SuggestionType:
    """Small models call a rewrite "spelling" or "grammar", which would let it past every limit."""
    return "clarity" if claimed in FIXES and is_rewrite(original, replacement) else claimed
