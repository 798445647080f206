"""One analysis of a draft: which paragraphs an engine must see, and which of its findings the writer is offered."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from stet.core.errors import invalid
from stet.core.guard.policy import Candidate
from stet.core.prose.draft import Draft
from stet.core.prose.findings import OFFLINE_RULES, OFFLINE_SOURCE, Findings, Question
from stet.core.prose.layout import Layout, Paragraph, Skipped, reached
from stet.core.prose.models import MAX_SKIPPED_RANGES, Analysis, CandidateInput, Engine, Range, SkippedRange
from stet.core.prose.obscenities import adds_obscenity
from stet.core.prose.offline.certainty import weighed_by_use
from stet.core.prose.options import Format, Options
from stet.core.prose.quoted import Quoted
from stet.core.text.diff import Diff
from stet.core.text.fingerprints import digest
from stet.core.text.marks import follow_spans
from stet.core.text.offsets import Offsets
from stet.core.text.spans import Edit, Span
from stet.core.text.words import word_edges


class Tally(NamedTuple):
    filtered: Counter[str]
    """Candidates that were withheld, by reason."""
    skipped: Counter[str]
    """Paragraphs that were not checked, by reason."""
    places: Sequence[Skipped] = ()
    """Where those paragraphs are, in order."""

    def analysis(self, draft: Draft, revision: int, engine: Engine) -> Analysis:
        return Analysis(
            revision=revision,
            suggestions=draft.suggestions(revision),
            filtered_count=self.filtered.total(),
            filtered=self.filtered,
            skipped=self.skipped,
            skipped_ranges=list(self._ranges_in(draft.text)),
            engine=engine,
        )

    def _ranges_in(self, text: str) -> Iterator[SkippedRange]:
        offsets, listed = Offsets(text if self.places else ""), Counter[str]()
        for (start, end), reason in self.places:
            listed[reason] += 1
            if listed[reason] <= MAX_SKIPPED_RANGES:
                yield SkippedRange(start=offsets.to_utf16(start), end=offsets.to_utf16(end), reason=reason)


class Review:
    def __init__(self, draft: Draft, layout: Layout, options: Options) -> None:
        self.draft = draft
        self.layout = layout
        self.options = options
        self._wanted_types = options.wanted_types

    @classmethod
    def of(
        cls, draft: Draft, text_format: Format, options: Options, ranges: Sequence[Range] = (), text: str | None = None
    ) -> "Review":
        """`ranges` are to be ignored. They were counted in `text`, if that is not the draft's own."""
        ranges_in = draft.text if text is None else text
        diff, offsets = Diff(ranges_in, draft.text), Offsets(ranges_in if ranges else "")
        ignored: list[Span] = []
        for nth, given in enumerate(ranges):
            start, end = offsets.from_utf16(given.start), offsets.from_utf16(given.end)
            if start is None or end is None or not start <= end <= len(ranges_in):
                raise invalid(f"ignoreRanges.{nth}", "must run forwards, within the text, between whole characters")
            ignored += diff.survivors(Span(start, end))
        return cls(draft, Layout(draft.text, text_format, options.dictionary, ignored), options)

    def findings(self, stored: Findings | None, model: str | None) -> Findings:
        """The stored findings, unless they came from another engine, format or options. No model means offline."""
        engine = model or f"{OFFLINE_SOURCE} {OFFLINE_RULES} with {digest(' '.join(self.options.dictionary))}"
        source = f"{self.layout.format} by {engine} {self.options.digest}".strip()
        return stored if stored and stored.source == source else Findings(source=source)

    def questions(self, findings: Findings) -> list[Question]:
        """The paragraphs that are new, no longer settled, or may hold more rewrites than were asked for."""
        if not self._wanted_types:
            return []
        settled = self.draft.settled()
        # A paragraph that the text repeats is asked about once, as its least settled copy.
        distinct: dict[str, Question] = {}
        for paragraph in self.layout.paragraphs:
            passages = _passages(paragraph, settled)
            if paragraph.digest not in distinct or len(passages) < len(distinct[paragraph.digest].settled):
                distinct[paragraph.digest] = Question(paragraph, passages, [])

        due, unfinished = [], []
        for key, question in distinct.items():
            caveat = findings.caveat(question.paragraph)
            if key not in findings.by_paragraph or not set(caveat.settled) <= set(map(digest, question.settled)):
                due.append(question)
            elif caveat.capped:
                unfinished.append(question._replace(earlier=findings.by_paragraph[key]))
        return sorted([*due, *self._next_round(unfinished, findings)], key=lambda question: question.paragraph.span)

    def offer_given(self, given: Iterable[CandidateInput]) -> Tally:
        """The caller's own candidates replace the pending list."""
        text, offsets = self.draft.text, Offsets(self.draft.text)
        placed = [
            Quoted(
                each.type,
                each.original_text,
                each.suggested_text,
                each.confidence,
                each.explanation,
                (*each.alternatives,),
            ).place(text, start=None if each.start is None else offsets.from_utf16(each.start))
            for each in given
        ]
        filtered = self._offer([each for each in placed if isinstance(each, Candidate)])
        return Tally(filtered + Counter(each for each in placed if isinstance(each, str)), Counter())

    def offer_found(self, findings: Findings, asked: Layout, dropped: Counter[str]) -> Tally:
        """`asked` is the text that the engine saw, and `dropped` counts what it said that could not be placed."""
        candidates = [*findings.candidates(self.layout), *self._late_candidates(findings, asked)]
        candidates = self._afresh(candidates, findings) if findings.is_offline else self._with_pending(candidates)
        filtered = self._offer(candidates) + dropped
        skipped = self._skipped(findings, asked)
        return Tally(filtered, Counter(each.reason for each in skipped), skipped)

    def _screen(self, candidate: Candidate) -> str | None:
        edit = candidate.edit
        if objection := self.layout.objection(edit):
            return objection
        if adds_obscenity(edit.span.of(self.draft.text), edit.replacement):
            return "obscene"
        return None if candidate.type in self._wanted_types else "typeOff"

    def _offer(self, candidates: list[Candidate]) -> Counter[str]:
        offered, filtered = self.draft.guard().select(candidates, self._screen)
        located = [(each, self.layout.digest_at(each.edit.span.start)) for each in offered]
        self.draft.tracking.offer(self.draft.text, located, self.options.digest)
        return filtered

    def _next_round(self, unfinished: list[Question], findings: Findings) -> list[Question]:
        """Asks for more of a type once the cap has room, and first where no rewrite has been found yet."""
        if not unfinished:
            return []
        offered, _ = self.draft.guard().select(self._with_pending(findings.candidates(self.layout)), self._screen)
        counts = Counter(candidate.type for candidate in offered)
        full = {kind for kind, limit in self.draft.policy.limits.items() if counts[kind] == limit.max_per_analysis}
        wanted = [each for each in unfinished if set(findings.caveat(each.paragraph).capped) - full]
        return [each for each in wanted if all(finding.is_fix for finding in each.earlier)] or wanted

    def _late_candidates(self, findings: Findings, asked: Layout) -> list[Candidate]:
        """What was found in paragraphs that the writer has edited since, wherever its own words are still intact."""
        current = self.layout
        if asked is current:
            return []
        digests = {paragraph.digest for paragraph in current.paragraphs}
        late = [each for each in findings.candidates(asked) if asked.digest_at(each.edit.span.start) not in digests]
        spans = follow_spans([each.edit.span for each in late], Diff(asked.text, current.text))
        return [
            replace(each, edit=Edit(span, each.edit.replacement))
            for each, span in zip(late, spans, strict=True)
            if span
            and current.digest_at(span.start) not in findings.by_paragraph
            and word_edges(current.text, span) == word_edges(asked.text, each.edit.span)
        ]

    def _with_pending(self, found: Iterable[Candidate]) -> list[Candidate]:
        """Adds the pending suggestions whose paragraphs and options are unchanged. One found again stays as it is."""
        tracking = self.draft.tracking
        pending = {offer.candidate().edit: offer for offer in tracking.pending}
        kept = {
            edit: offer.candidate()
            for edit, offer in pending.items()
            if offer.paragraph == self.layout.digest_at(offer.start) and tracking.options == self.options.digest
        }
        fresh = []
        for candidate in found:
            if candidate.edit in pending:
                kept[candidate.edit] = pending[candidate.edit].candidate()
            else:
                fresh.append(candidate)
        return [*kept.values(), *fresh]

    def _afresh(self, found: list[Candidate], findings: Findings) -> list[Candidate]:
        """Unlike a model, the offline checker repeats itself. So in a paragraph that it has read, its word is final."""
        ids = {offer.candidate().edit: offer.id for offer in self.draft.tracking.pending}
        weighed = [replace(each, id=ids.get(each.edit)) for each in weighed_by_use(found, self.layout.text)]
        edits = {each.edit for each in found}
        unread = (
            each
            for each in self._with_pending([])
            if each.edit not in edits and self.layout.digest_at(each.edit.span.start) not in findings.by_paragraph
        )
        return [*weighed, *unread]

    def _skipped(self, findings: Findings, asked: Layout) -> list[Skipped]:
        known_then = {paragraph.digest for paragraph in asked.paragraphs}

        def reason(paragraph: Paragraph) -> str | None:
            if not self._wanted_types:
                return "typeOff"
            if paragraph.digest not in findings.by_paragraph:
                return "budget" if paragraph.digest in known_then else "changed"
            caveat = findings.caveat(paragraph)
            return "otherLanguage" if caveat.is_other_language else "laterRound" if caveat.capped else None

        unchecked = (Skipped(each.span, why) for each in self.layout.paragraphs if (why := reason(each)))
        return sorted([*self.layout.skipped, *unchecked])


def _passages(paragraph: Paragraph, settled: list[Span]) -> list[str]:
    start = paragraph.span.start
    return [paragraph.text[max(0, span.start - start) : span.end - start] for span in reached(settled, paragraph.span)]
