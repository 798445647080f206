"""The two places where a file's suggestions and memory can be: on a backend, or in this process and `.stet/`."""

import os
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Protocol, TypeVar

from pydantic.alias_generators import to_snake

from stet.core.ids import derived_id
from stet.core.prose.models import Analysis, Suggestion, Suggestions
from stet.core.schema import Done
from stet.writing.models import Accepted, DocumentView
from stet_cli.api.answers import to_json
from stet_cli.api.client import Client, route
from stet_cli.files.dictionary import DictionaryFile
from stet_cli.files.memory import FileMemory
from stet_cli.output import Json
from stet_cli.settings import read_settings

T = TypeVar("T")

STANDARD_INPUT = Path("-")
_BEFORE_ANY_EXPIRY = datetime(2000, 1, 1, tzinfo=UTC)


class FileDocument(Protocol):
    """`text` is what the file holds now."""

    document_id: str | None

    def open(self, text: str, options: Json) -> None: ...

    def analyze(self, text: str, candidates: list[Json] | None) -> Analysis: ...

    def accept(self, text: str, suggestion: Suggestion, chosen: str | None) -> Accepted:
        """Returns the new `text`, and the `suggestions` on it."""

    def dismiss(self, suggestion: Suggestion, *, add_to_dictionary: bool) -> list[Suggestion]:
        """Returns the suggestions that are left."""

    def remember(self) -> None:
        """Makes what has been done last."""

    def forget(self) -> Done:
        """The file need not exist any more."""


class BackendDocument:
    """The backend knows the document by its file's path, so dismissals and settled text last from run to run."""

    def __init__(self, client: Client, path: Path) -> None:
        self.document_id: str | None = None
        self._client = client
        self._title = os.fsencode(path.name).decode(errors="replace")
        self._external_id = f"file-{derived_id(str(path.resolve()))}"

    def open(self, text: str, options: Json) -> None:
        request = {"text": text, "title": self._title, "externalId": self._external_id, **options}
        document = self._client.post("/documents", request, returns=DocumentView)
        self.document_id = document.document_id
        if changed := {name: value for name, value in options.items() if to_json(document).get(name) != value}:
            self._client.put(self._route(), changed)

    def analyze(self, text: str, candidates: list[Json] | None) -> Analysis:
        """The offline checker takes a long text in parts, so this asks again for as long as that gets further."""
        analysis = self._client.post(self._route("analyze"), {"text": text, "candidates": candidates}, returns=Analysis)
        while analysis.engine == "offline" and (unchecked := _unchecked(analysis)):
            analysis = self._client.post(self._route("analyze"), {}, returns=Analysis)
            if _unchecked(analysis) >= unchecked:
                break
        return analysis

    def accept(self, text: str, suggestion: Suggestion, chosen: str | None) -> Accepted:
        choice = {} if chosen is None else {"suggestedText": chosen}
        return self._client.post(
            self._route("suggestions", suggestion.id, "accept"), {"text": text, **choice}, returns=Accepted
        )

    def dismiss(self, suggestion: Suggestion, *, add_to_dictionary: bool) -> list[Suggestion]:
        request = {"addToDictionary": True} if add_to_dictionary else {}
        return self._client.post(
            self._route("suggestions", suggestion.id, "dismiss"), request, returns=Suggestions
        ).suggestions

    def remember(self) -> None:
        """Each request was saved as it was made."""

    def forget(self) -> Done:
        self.open("", {})  # Creating a document again is how it is found by its external id.
        return self._client.delete(self._route(), returns=Done)

    def _route(self, *segments: str) -> str:
        return route("documents", str(self.document_id), *segments)


class _NoMemory:
    """For piped text, which has no name to be remembered by."""

    def load(self, parse: Callable[[str | None], T]) -> T:
        return parse(None)

    def save(self, state: str) -> None:
        pass

    def forget(self) -> None:
        pass


class LocalDocument:
    document_id: str | None = None

    def __init__(self, path: Path, *, use_model: bool = False, checking: bool = False) -> None:
        """`checking` leaves `.stet/` as it is, since a hook that changes files fails the commit.

        It also lets nothing expire, so that a check that passed today passes on the same files next year.
        """
        self._uses_model, self._is_checking = use_model, checking
        self._memory = _NoMemory() if path == STANDARD_INPUT else FileMemory(path, "documents")
        self._dictionary = DictionaryFile(path)

    def open(self, text: str, options: Json) -> None:
        from stet.library.document import Document

        named: dict[str, Any] = {to_snake(name): value for name, value in options.items()}
        if self._is_checking:
            named["clock"] = lambda: _BEFORE_ANY_EXPIRY
        policy = read_settings().writing_policy
        self._document = self._memory.load(lambda state: Document(text, state, policy=policy, **named))

    def analyze(self, text: str, candidates: list[Json] | None) -> Analysis:
        self._document.edit(text)
        try:
            return self._document.analyze(candidates, offline=not self._uses_model)
        finally:
            if self._document.usage:  # So that no answer is paid for twice.
                self.remember()

    def accept(self, text: str, suggestion: Suggestion, chosen: str | None) -> Accepted:
        self._document.edit(text)
        text = self._document.accept(suggestion.id, chosen)
        return Accepted(text=text, suggestions=self._document.suggestions, revision=self._document.revision)

    def dismiss(self, suggestion: Suggestion, *, add_to_dictionary: bool) -> list[Suggestion]:
        """The word goes in the repository's dictionary and not in this file's state, so that one edit takes it back."""
        from stet.core.prose.dictionary import flagged_word

        if add_to_dictionary:
            self._dictionary.add(flagged_word(suggestion.original_text, suggestion.suggested_text))
            self._document.configure(dictionary=self._dictionary.read())
        else:
            self._document.dismiss(suggestion.id)
        return self._document.suggestions

    def remember(self) -> None:
        if not self._is_checking:
            self._memory.save(self._document.state)

    def forget(self) -> Done:
        self._memory.forget()
        return Done()


def _unchecked(analysis: Analysis) -> int:
    return analysis.skipped.get("budget", 0)
