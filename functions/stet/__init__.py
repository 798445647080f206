"""Stet: a model proposes edits and a person decides.

These names are the library, which needs no backend. Each loads on first use, so the functions never pay for it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stet.core.analysis.triage.models import Diagnosis as Diagnosis
    from stet.core.analysis.triage.models import Problem as Problem
    from stet.core.errors import StetError as StetError
    from stet.core.guard.limits import Limit as Limit
    from stet.core.guard.limits import ProfilePolicy as ProfilePolicy
    from stet.core.guard.policy import WritingPolicy as WritingPolicy
    from stet.core.profile.edits.models import Proposal as Proposal
    from stet.core.profile.edits.models import Recommendation as Recommendation
    from stet.core.profile.edits.models import RecommendationSet as RecommendationSet
    from stet.core.prose.models import Analysis as Analysis
    from stet.core.prose.models import Suggestion as Suggestion
    from stet.library.comments import Comment as Comment
    from stet.library.document import Document as Document
    from stet.library.improving import Improvement as Improvement
    from stet.library.profile import Profile as Profile
    from stet.library.triage import Triage as Triage

_MODULES = {
    "Analysis": "core.prose.models",
    "Comment": "library.comments",
    "Diagnosis": "core.analysis.triage.models",
    "Document": "library.document",
    "Improvement": "library.improving",
    "Limit": "core.guard.limits",
    "Problem": "core.analysis.triage.models",
    "Profile": "library.profile",
    "ProfilePolicy": "core.guard.limits",
    "Proposal": "core.profile.edits.models",
    "Recommendation": "core.profile.edits.models",
    "RecommendationSet": "core.profile.edits.models",
    "StetError": "core.errors",
    "Suggestion": "core.prose.models",
    "Triage": "library.triage",
    "WritingPolicy": "core.guard.policy",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'stet' has no attribute {name!r}")
    return getattr(import_module(f"stet.{_MODULES[name]}"), name)
