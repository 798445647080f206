"""A text with all that is known about it, and what the writer's saves and decisions do to both."""

from datetime import datetime

from stet.core.errors import StetError, invalid, not_found, too_large
from stet.core.guard.areas import Settlement
from stet.core.guard.policy import WritingPolicy
from stet.core.guard.verdicts import Guard
from stet.core.ids import derived_id
from stet.core.prose.dictionary import flagged_word
from stet.core.prose.layout import Layout, merged
from stet.core.prose.models import MAX_DOCUMENT_BYTES, Dismissal, ModifiedArea, Suggestion
from stet.core.prose.options import Options
from stet.core.prose.tracked_suggestions import TrackedSuggestion
from stet.core.prose.tracking import Tracking
from stet.core.schema import utf8_size
from stet.core.text.diff import Diff
from stet.core.text.offsets import Offsets
from stet.core.text.spans import Span

_WITHHELD = {
    "dismissed": "it was dismissed",
    "iterationLimit": "that text has been rewritten as often as the policy allows. Release its area to go on",
    "reversal": "it would bring back a wording that an accepted suggestion replaced",
    "cooldown": "that text was changed too recently",
}


class Draft:
    """At one moment. A refusal changes nothing."""

    def __init__(self, text: str, tracking: Tracking, policy: WritingPolicy, now: datetime) -> None:
        self.text = text
        self.tracking = tracking
        self.policy = policy
        self.now = now
        tracking.memory = tracking.memory.unexpired(now, policy.lifetime)

    def guard(self) -> Guard:
        return Guard(self.text, self.tracking.memory, self.policy, self.now)

    def save(self, text: str) -> None:
        self.tracking.follow(Diff(self.text, text), self.now)
        self.text = text

    def accept(self, suggestion_id: str, chosen: str | None = None) -> Settlement | None:
        """Puts the suggestion or its `chosen` alternative in, or only records it if the writer's editor already has."""
        offer = self._undecided(suggestion_id)
        if chosen is not None and chosen not in offer.choices:
            raise invalid("suggestedText", "must be the suggestion's suggestedText or one of its alternatives")
        text, tracking, candidate = self.text, self.tracking.model_copy(), offer.candidate()
        tracking.close(offer.id, "accepted")
        if undoing := offer.undoing:
            # The editor's own edit looked like the writer's. Step back over it, so that it counts as the suggestion's.
            text, candidate = undoing.apply(text), offer.candidate(undoing.result)
            tracking.follow(Diff(self.text, text), self.now)
        candidate = candidate.choosing(offer.choices[offer.applied_choice] if chosen is None else chosen)
        if verdict := Guard(text, tracking.memory, self.policy, self.now).verdict(candidate):
            raise _withheld(verdict)
        edited = candidate.edit.apply(text)
        if utf8_size(edited) > MAX_DOCUMENT_BYTES:
            raise too_large("text", MAX_DOCUMENT_BYTES)

        settlement = tracking.accept(text, candidate, derived_id("area", offer.id), self.now, self.policy.lifetime)
        self.text, self.tracking = edited, tracking
        return settlement

    def dismiss(self, suggestion_id: str, *, naming_its_word: bool = False) -> str | None:
        """Returns the word to add to the writer's dictionary, if that is asked for. A repeat does nothing."""
        if self.is_dismissed(suggestion_id):
            return None
        offer = self._undecided(suggestion_id)
        word = flagged_word(offer.original, offer.suggested) if naming_its_word else None
        if offer.is_pending:
            self.tracking.memory = self.tracking.memory.after_dismiss(self.text, offer.candidate(), self.now)
        self.tracking.close(offer.id, "dismissed")
        return word

    def withdraw_unwanted(self, options: Options) -> list[str]:
        """Takes back the pending suggestions that these options rule out, and returns their ids."""
        pending, wanted = self.tracking.pending, options.wanted_types
        layout = Layout(self.text if pending and options.dictionary else "", "text", options.dictionary)
        unwanted = [each.id for each in pending if each.type not in wanted or layout.objection(each.candidate().edit)]
        self.tracking.withdraw(unwanted)
        return unwanted

    def is_dismissed(self, suggestion_id: str) -> bool:
        return self.tracking.decisions.get(suggestion_id) == "dismissed"

    def refuse_if_decided(self, suggestion_id: str) -> None:
        if self.tracking.decisions.get(suggestion_id) == "accepted":
            raise StetError("alreadyApplied", "This suggestion has been accepted already. Read the document again.")
        if self.is_dismissed(suggestion_id):
            raise _withheld("dismissed")

    def release_area(self, area_id: str) -> None:
        area = next((area for area in self.tracking.memory.areas if area.id == area_id), None)
        if area is None:
            raise not_found("area")
        self.tracking.memory = self.tracking.memory.without_area(area)

    def release_dismissal(self, dismissal_id: str) -> None:
        if all(mark.id != dismissal_id for mark in self.tracking.memory.dismissals):
            raise not_found("dismissal")
        self.tracking.memory = self.tracking.memory.without_dismissal(dismissal_id)

    def settled(self) -> list[Span]:
        """The text that no type of suggestion may reword any more, in order."""
        most = max(limit.max_iterations for limit in self.policy.limits.values())
        areas = self.tracking.memory.areas
        return merged(area.span for area in areas if area.is_live(self.now) and area.iteration_count >= most)

    def suggestions(self, revision: int) -> list[Suggestion]:
        pending = self.tracking.pending
        offsets = Offsets(self.text if pending else "")
        return [
            Suggestion(
                id=offer.id,
                type=offer.type,
                start=offsets.to_utf16(offer.start),
                end=offsets.to_utf16(offer.end),
                original_text=offer.original,
                suggested_text=offer.suggested,
                alternatives=list(offer.alternatives),
                explanation=offer.explanation,
                confidence=offer.confidence,
                is_sure=offer.is_sure,
                revision=revision,
            )
            for offer in pending
        ]

    def areas(self) -> list[ModifiedArea]:
        """In the order of the text."""
        offsets = Offsets(self.text)
        return [
            ModifiedArea(**dict(area) | {"start": offsets.to_utf16(area.start), "end": offsets.to_utf16(area.end)})
            for area in sorted(self.tracking.memory.areas, key=lambda area: area.span)
            if area.is_live(self.now)
        ]

    def dismissals(self) -> list[Dismissal]:
        """Those that hold, in the order of the text. One with several marks reaches from the first to the last."""
        offsets = Offsets(self.text)
        listed: dict[str, Dismissal] = {}
        for mark in sorted(self.tracking.memory.dismissals, key=lambda mark: mark.span):
            if mark.holds(self.text):
                view = listed.get(mark.id) or Dismissal(
                    id=mark.id,
                    start=offsets.to_utf16(mark.start),
                    end=0,
                    type=mark.type,
                    original_text=mark.original or mark.span.of(self.text),
                    suggested_text=mark.suggested,
                    dismissed_at=mark.made_at,
                )
                view.end = max(view.end, offsets.to_utf16(mark.end))
                listed[mark.id] = view
        return list(listed.values())

    def _undecided(self, suggestion_id: str) -> TrackedSuggestion:
        self.refuse_if_decided(suggestion_id)
        for offer in self.tracking.offers:
            if offer.id == suggestion_id and (offer.is_pending or offer.undoing):
                return offer
        if not self.tracking.was_issued(suggestion_id):
            raise not_found("suggestion")
        raise StetError("stale", "This suggestion's text has changed, or a later analysis replaced it. Analyse again.")


def _withheld(verdict: str) -> StetError:
    return StetError("withheld", f"This suggestion cannot be accepted: {_WITHHELD[verdict]}.", verdict=verdict)
