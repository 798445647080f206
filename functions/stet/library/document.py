"""A piece of writing in memory. Each method does what the operation of the same name does on a backend."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING, Any

from stet.core.guard.policy import SuggestionType, WritingPolicy
from stet.core.prose.draft import Draft
from stet.core.prose.model_suggestions import ask_model, in_chunks
from stet.core.prose.models import Analysis, AnalysisInput, Dismissal, ModifiedArea, Suggestion, Text
from stet.core.prose.offline.checker import check_offline
from stet.core.prose.options import Format, Options, OptionsInput
from stet.core.prose.review import Review, Tally
from stet.core.prose.saved_document import SavedDocument
from stet.core.schema import Input, validated
from stet.core.text.offsets import Offsets

if TYPE_CHECKING:
    import openai

    from stet.llm.meter import Tokens, Unlimited


class _Text(Input):
    text: Text


class _Options(OptionsInput):
    format: Format | None = None


class Document:
    """A text, with the memory that makes its suggestions end.

        document = Document(text, state, format="markdown", language="en-GB")
        for suggestion in document.analyze().suggestions:
            document.accept(suggestion)
        text, state = document.text, document.state

    Every refusal is a `StetError` with the API's `reason`, and changes nothing. Use an object in one thread at a time.
    """

    def __init__(
        self,
        text: str,
        state: str | None = None,
        *,
        format: Format = "text",
        language: str = "",
        dictionary: Iterable[str] = (),
        style_guide: str = "",
        types: Iterable[SuggestionType] | None = None,
        client: "openai.OpenAI | None" = None,
        model: str | None = None,
        policy: WritingPolicy | None = None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        """`text` may have changed since `state` was saved. `client` and `model` default to the environment's.

        With no model in either place, suggestions come from the offline checker.
        """
        self._client, self._model, self._clock = client, model, clock
        self._policy = policy or WritingPolicy()
        self._snapshot, self._words = SavedDocument.read(state or "", validated(_Text, {"text": text}).text, clock())
        self._format, self._options = format, Options()
        self.usage: list[Tokens] = []
        """The tokens of each model call that this object has made."""
        self.configure(format=format, language=language, dictionary=dictionary, style_guide=style_guide, types=types)

    @property
    def text(self) -> str:
        return self._snapshot.text

    @property
    def revision(self) -> int:
        return self._snapshot.revision

    @property
    def state(self) -> str:
        """What to pass next time. It holds the text, and no option but the words that `dismiss` has added."""
        return SavedDocument(self._snapshot, self._words).written()

    @property
    def suggestions(self) -> list[Suggestion]:
        """Those pending, at their offsets in the current text."""
        return self._draft().suggestions(self.revision)

    @property
    def areas(self) -> list[ModifiedArea]:
        return self._draft().areas()

    @property
    def dismissals(self) -> list[Dismissal]:
        return self._draft().dismissals()

    def slice_of(self, item: Suggestion | ModifiedArea | Dismissal) -> slice:
        """Offsets count UTF-16 code units, as in the API. `text[document.slice_of(item)]` is what an item covers."""
        offsets = Offsets(self.text)
        return slice(offsets.from_utf16(item.start), offsets.from_utf16(item.end))

    def configure(
        self,
        *,
        format: Format | None = None,
        language: str | None = None,
        dictionary: Iterable[str] | None = None,
        style_guide: str | None = None,
        types: Iterable[SuggestionType] | None = None,
    ) -> None:
        """Changes the options that it names, and takes back the pending suggestions that they rule out."""
        named = {"language": language, "dictionary": dictionary, "style_guide": style_guide, "types": types}
        given = validated(_Options, {"format": format, **named})
        self._format, self._options = (
            given.format or self._format,
            self._options.model_copy(update=given.given_options()),
        )
        self._withdraw_unwanted()

    def edit(self, text: str) -> None:
        """Takes a text that the writer has changed. Areas, dismissals and pending suggestions follow their words."""
        draft = self._draft()
        draft.save(validated(_Text, {"text": text}).text)
        self._keep(draft)

    def analyze(
        self,
        candidates: Iterable[Mapping[str, Any]] | None = None,
        *,
        ignore_ranges: Iterable[Mapping[str, int]] = (),
        offline: bool = False,
    ) -> Analysis:
        """Refreshes the suggestions. Only changed paragraphs go to the model, and none if you give `candidates`.

        `offline` uses the offline checker even if there is a model.
        """
        from stet.library.models import meter_for

        request = validated(AnalysisInput, {"candidates": candidates, "ignore_ranges": ignore_ranges})
        review = Review.of(self._draft(), self._format, self._all_options, request.ignore_ranges)
        if request.candidates is not None:
            tally = review.offer_given(request.candidates)
            self._keep(review.draft)
            return tally.analysis(review.draft, self.revision, "candidates")
        meter = None if offline else meter_for(self._client, self._model, quick=True)
        if not meter or not (self._client or meter.settings.model_configured):
            tally = self._check_offline(review)
            self._keep(review.draft)
            return tally.analysis(review.draft, self.revision, "offline")
        tally = self._ask_model(review, meter)
        self._keep(review.draft)
        return tally.analysis(review.draft, self.revision, "model")

    def accept(self, suggestion: Suggestion | str, suggested_text: str | None = None) -> str:
        """Puts in the suggestion, or the one of its `alternatives` that is given. Returns the new text."""
        draft = self._draft()
        draft.accept(_id_of(suggestion), suggested_text)
        self._keep(draft)
        return self.text

    def dismiss(self, suggestion: Suggestion | str, *, add_to_dictionary: bool = False) -> None:
        """Removes the suggestion, and keeps it from coming back on that text."""
        draft = self._draft()
        if word := draft.dismiss(_id_of(suggestion), naming_its_word=add_to_dictionary):
            self._words = list(dict.fromkeys([*self._words, word]))
            self._withdraw_unwanted()
        self._keep(draft)

    def release_area(self, area: ModifiedArea | str) -> None:
        """Opens an area to suggestions again at once."""
        draft = self._draft()
        draft.release_area(_id_of(area))
        self._keep(draft)

    def release_dismissal(self, dismissal: Dismissal | str) -> None:
        """Lets the next analysis offer a dismissed suggestion again."""
        draft = self._draft()
        draft.release_dismissal(_id_of(dismissal))
        self._keep(draft)

    def _ask_model(self, review: Review, meter: "Unlimited") -> Tally:
        from stet.llm import calls

        findings = review.findings(self._snapshot.findings, meter.settings.model)
        report = ask_model(
            partial(calls.ask, meter), in_chunks(review.questions(findings)), review.options, self._policy
        )
        self.usage += meter.calls
        if report.findings:  # Even if another chunk failed, since these have been paid for.
            findings.add(report)
            self._snapshot.findings = findings.worth_keeping(review.layout)
        if report.failure:
            raise report.failure
        return review.offer_found(findings, review.layout, report.dropped)

    def _check_offline(self, review: Review) -> Tally:
        """All of the text, since nobody else is waiting for this process."""
        stored = self._snapshot.findings
        findings = review.findings(stored, None)
        while questions := review.questions(findings):
            findings.add(check_offline(questions, review.layout, review.options))
        if stored is None or stored.is_offline:  # A model's findings were paid for, and these are free.
            self._snapshot.findings = findings.worth_keeping(review.layout)
        return review.offer_found(findings, review.layout, Counter())

    @property
    def _all_options(self) -> Options:
        return self._options.over(Options(dictionary=self._words))

    def _withdraw_unwanted(self) -> None:
        self._draft().withdraw_unwanted(self._all_options)

    def _draft(self) -> Draft:
        return Draft(self.text, self._snapshot.tracking, self._policy, self._clock())

    def _keep(self, draft: Draft) -> None:
        snapshot = self._snapshot
        snapshot.revision += draft.text != snapshot.text
        snapshot.text, snapshot.tracking, snapshot.saved_at = draft.text, draft.tracking, draft.now


def _id_of(item: Suggestion | ModifiedArea | Dismissal | str) -> str:
    return item if isinstance(item, str) else item.id
