"""A file on disk as a Stet document: analysing it, and saving each suggestion that is accepted."""

import re
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Literal, Self

from stet.core.errors import StetError
from stet.core.prose.models import Analysis, Suggestion
from stet_cli.errors import ApiError
from stet_cli.files.dictionary import DictionaryFile
from stet_cli.files.text import TextFile
from stet_cli.output import Json, note
from stet_cli.questions import ask_which
from stet_cli.writing.documents import STANDARD_INPUT, FileDocument

Decision = Literal["accept", "dismiss", "word", "skip", "quit"] | int
""""word" dismisses and adds to the dictionary. A number accepts that alternative, counting from 1."""
Decide = Callable[[str, Suggestion], Decision]
"""Given the text and a suggestion on it."""

_ANSWERS: dict[str, Decision] = {"a": "accept", "d": "dismiss", "w": "word", "s": "skip", "q": "quit"}


class PipedText(TextFile):
    """Standard input, which can be read only once. What is saved stays in this process."""

    def require_writable(self) -> None:
        pass

    def saved_with(self, text: str) -> Self:
        return replace(self, text=text)


class Proofreading:
    def __init__(self, document: FileDocument, path: Path, options: Json | None = None) -> None:
        self.document = document
        self.is_piped = path == STANDARD_INPUT
        self.file = PipedText.read_from(sys.stdin.buffer, path) if self.is_piped else TextFile.read(path)
        self.text = self.file.text
        """The text to which the offsets of `pending` refer."""
        self.pending: list[Suggestion] = []
        given = {"format": _format_of(self.file), "dictionary": DictionaryFile(path).read(), **(options or {})}
        document.open(self.text, {name: value for name, value in given.items() if value is not None})

    def analyze(self, candidates: list[Json] | None = None) -> Analysis:
        analysis = self.document.analyze(self.file.text, candidates)
        self.text, self.pending = self.file.text, analysis.suggestions
        return analysis

    def step_through(self, decide: Decide) -> Counter[str]:
        """Offers each pending suggestion once, from the top. Returns how many were accepted and dismissed."""
        offered: set[str] = set()
        done: Counter[str] = Counter()
        while waiting := [suggestion for suggestion in self.pending if suggestion.id not in offered]:
            suggestion = min(waiting, key=lambda suggestion: suggestion.start)
            offered.add(suggestion.id)
            decision = decide(self.text, suggestion)
            if decision == "quit":
                break
            if decision == "skip":
                continue
            try:
                done[self._carry_out(decision, suggestion)] += 1
            except (ApiError, StetError) as error:
                if error.details.get("field") == "addToDictionary":
                    offered.remove(suggestion.id)
                elif error.reason not in ("stale", "withheld", "notFound"):
                    raise
                note(str(error))
        return done

    def _carry_out(self, decision: Decision, suggestion: Suggestion) -> Literal["accept", "dismiss"]:
        if decision in ("dismiss", "word"):
            self.pending = self.document.dismiss(suggestion, add_to_dictionary=decision == "word")
            self.document.remember()
            return "dismiss"
        chosen = suggestion.alternatives[decision - 1] if isinstance(decision, int) else None
        if not self.is_piped:
            self.file = TextFile.read(self.file.path)  # Again, since it may be open in an editor.
        self.file.require_writable()
        accepted = self.document.accept(self.file.text, suggestion, chosen)
        self.file = self.file.saved_with(accepted.text)
        self.text, self.pending = accepted.text, accepted.suggestions
        self.document.remember()  # After the file. If this fails, the change only counts as the writer's own.
        return "accept"


def _format_of(file: TextFile) -> str:
    """Plain text has links and code too. Only indented lines, which Markdown may take for code, rule that out."""
    is_indented = re.search(r"^(\t| {4}) *\S", file.text, re.MULTILINE)
    return "text" if file.path.suffix.lower() == ".txt" and is_indented else "markdown"


def ask_user(suggestion: Suggestion) -> Decision:
    answers = {key: each for key, each in _ANSWERS.items() if each != "word" or suggestion.type == "spelling"}
    answers |= {str(each): each for each in answers.values()}
    answers |= {str(number): number for number in range(1, len(suggestion.alternatives) + 1)}
    choices = [
        "[a]ccept",
        *["another's number"] * ("1" in answers),
        "[d]ismiss",
        *["keep this [w]ord"] * ("w" in answers),
    ]
    return ask_which(f"{', '.join(choices)}, [s]kip or [q]uit?", answers) or "quit"
