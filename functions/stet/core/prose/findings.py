"""What the model or the offline checker said of each paragraph, kept so that no paragraph is paid for twice."""

import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from stet.core.errors import StetError
from stet.core.guard.policy import FIXES, Candidate, SuggestionType
from stet.core.prose.layout import Layout, Paragraph
from stet.core.text.spans import Edit, Span

MAX_CACHE_BYTES = 900_000
# Paragraphs that have left the text are kept for a while, as an undo may bring them back.
_FORMER_PARAGRAPHS = 50
OFFLINE_SOURCE = "the offline checker"
OFFLINE_RULES = 2
"""Raise it when the offline checker's rules change, so that what the old rules found is not offered again."""


class Finding(NamedTuple):
    """A candidate, with its span counted from the start of its paragraph."""

    type: SuggestionType
    start: int
    end: int
    replacement: str
    confidence: float
    explanation: str
    alternatives: tuple[str, ...] = ()
    is_sure: bool = False

    @classmethod
    def of(cls, candidate: Candidate, paragraph_start: int) -> "Finding":
        start, end = candidate.edit.span.shifted(-paragraph_start)
        said = candidate.confidence, candidate.explanation, candidate.alternatives, candidate.is_sure
        return cls(candidate.type, start, end, candidate.edit.replacement, *said)

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def is_fix(self) -> bool:
        return self.type in FIXES

    def candidate(self, paragraph_start: int) -> Candidate:
        edit = Edit(Span(self.start + paragraph_start, self.end + paragraph_start), self.replacement)
        return Candidate(self.type, edit, self.confidence, self.explanation, None, self.alternatives, self.is_sure)


class Caveat(NamedTuple):
    """Why an engine may have said less of a paragraph than there is to say."""

    settled: tuple[str, ...] = ()
    """The digests of the passages that it was told not to reword."""
    capped: tuple[SuggestionType, ...] = ()
    """The types of which it had given as many as it was allowed."""
    is_other_language: bool = False


class Question(NamedTuple):
    """A paragraph for an engine to check."""

    paragraph: Paragraph
    settled: list[str]
    earlier: list[Finding]
    """What was found before, if it is being asked for more."""


@dataclass
class Report:
    """What an engine found. After a failure it still holds the chunks that were answered, which have been paid for."""

    findings: dict[str, list[Finding]] = field(default_factory=dict)
    caveats: dict[str, Caveat] = field(default_factory=dict)
    dropped: Counter[str] = field(default_factory=Counter)
    failure: StetError | None = None


class Findings(BaseModel):
    """Both tables go by the paragraph's digest."""

    model_config = ConfigDict(defer_build=True)

    source: str
    """Who found them, and under what options. Another source starts afresh."""
    by_paragraph: dict[str, list[Finding]] = {}
    caveats: dict[str, Caveat] = {}

    @property
    def is_offline(self) -> bool:
        return OFFLINE_SOURCE in self.source

    @classmethod
    def decode(cls, stored: bytes) -> "Findings":
        return cls.model_validate_json(zlib.decompress(stored))

    def encode(self, layout: Layout) -> bytes:
        """If they do not all fit, the end of the text is left out, and will be analysed again."""
        kept = self.worth_keeping(layout)
        while len(encoded := zlib.compress(kept.model_dump_json().encode(), level=1)) > MAX_CACHE_BYTES:
            kept = kept._only([*kept.by_paragraph][: len(kept.by_paragraph) * 3 // 4])
        return encoded

    def worth_keeping(self, layout: Layout) -> "Findings":
        """Those of the text's paragraphs in their order, and then of the last few to have left it."""
        current = {each.digest: each for each in layout.paragraphs if each.digest in self.by_paragraph}
        former = [digest for digest in self.by_paragraph if digest not in current][:_FORMER_PARAGRAPHS]
        return self._only([*current, *former])

    def _only(self, digests: list[str]) -> "Findings":
        subset = {
            "by_paragraph": {digest: self.by_paragraph[digest] for digest in digests},
            "caveats": {digest: self.caveats[digest] for digest in digests if digest in self.caveats},
        }
        return self.model_copy(update=subset)

    def add(self, report: Report) -> None:
        self.by_paragraph |= report.findings
        self.caveats = {digest: each for digest, each in self.caveats.items() if digest not in report.findings}
        self.caveats |= {digest: each for digest, each in report.caveats.items() if each != Caveat()}

    def updated_by(self, newer: "Findings | None") -> "Findings":
        if newer and newer.source != self.source:
            return newer
        updated = self._only([*self.by_paragraph])
        if newer:
            updated.add(Report(newer.by_paragraph, newer.caveats))
        return updated

    def caveat(self, paragraph: Paragraph) -> Caveat:
        return self.caveats.get(paragraph.digest) or Caveat()

    def candidates(self, layout: Layout) -> Iterator[Candidate]:
        for paragraph in layout.paragraphs:
            for finding in self.by_paragraph.get(paragraph.digest, []):
                yield finding.candidate(paragraph.span.start)
