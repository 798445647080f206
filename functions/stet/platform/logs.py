"""One JSON line for each piece of work, in the form that Cloud Logging reads. Never users' text or secrets."""

import json
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from stet.llm.meter import Tokens

Measure = Literal[
    "reads", "writes", "roundTrips", "modelCalls", "inputTokens", "outputTokens", "cachedTokens", "reasoningTokens"
]

_printing = threading.Lock()


def _print(line: str) -> None:
    """The `logging` package would add only its own time, which is a tenth of Stet's in a short request."""
    with _printing, suppress(OSError):
        sys.stdout.write(f"{line}\n")
        sys.stdout.flush()


outputs: list[Callable[[str], None]] = [_print]


class Cost:
    """What one request has been billed for. Its concurrent model calls share it."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._lock = threading.Lock()

    def add(self, measure: Measure, amount: int = 1) -> None:
        with self._lock:
            self.counts[measure] += amount

    def add_call(self, tokens: "Tokens") -> None:
        self.add("modelCalls")
        self.add("inputTokens", tokens.input)
        self.add("outputTokens", tokens.output)
        self.add("cachedTokens", tokens.cached)
        self.add("reasoningTokens", tokens.reasoning)


def log(message: str, severity: Literal["INFO", "WARNING", "ERROR"] = "INFO", **fields: Any) -> None:
    line = json.dumps({"severity": severity, "message": message, **fields})
    for output in outputs:
        output(line)


def describe(error: BaseException) -> dict[str, Any]:
    """An exception's type and place. Its message is left out, as it may quote what a user wrote."""
    frames = traceback.extract_tb(error.__traceback__)
    return {
        "exception": type(error).__qualname__,
        "stack": [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames],
    }
