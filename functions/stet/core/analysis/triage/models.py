"""What triage finds: a diagnosis for each comment, and the problems that comments are filed under."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from stet.core.schema import ApiModel

MAX_TITLE_CHARACTERS = 120
MAX_FAULT_CHARACTERS = 500
UNKNOWN_VERSION = "unknown"
NO_FAULT = "no-fault"
"""The id of the problem that holds the comments in which nothing was found. It starts closed."""

Cause = Literal["instructions", "tool", "user", "unknown"]
ProblemStatus = Literal["open", "addressed", "recurred", "closed"]
UNSOLVED: tuple[ProblemStatus, ...] = ("open", "recurred")


class Diagnosis(ApiModel):
    message_index: int | None = Field(default=None, description="The reply at fault. Null with no conversation.")
    fault: str = Field(description="What went wrong.")
    expected: str = Field(default="", description="What that reply should have done. A run grades by it.")
    cause: Cause = "unknown"


class Problem(ApiModel):
    """One recurring fault that one change would mend."""

    problem_id: str
    title: str
    status: ProblemStatus = "open"
    count: int = 0
    counts_by_version: dict[str, int] = Field(default={}, description="By `profileVersion`, or under `unknown`.")
    first_seen: datetime
    last_seen: datetime
    addressed_in_version: int | None = None

    def add(self, version: int | None, seen_at: datetime) -> None:
        """Counts a comment. One of an unknown version may be from before the fix, so it is no recurrence."""
        self._change_count(version, 1)
        self.first_seen, self.last_seen = min(self.first_seen, seen_at), max(self.last_seen, seen_at)
        if self.status == "addressed" and version and version >= (self.addressed_in_version or 0):
            self.status = "recurred"

    def remove(self, version: int | None) -> None:
        self._change_count(version, -1)

    def address(self, version: int) -> None:
        if self.status != "closed":
            self.status, self.addressed_in_version = "addressed", version

    def reopen(self) -> None:
        """The edit that addressed it has gone."""
        if self.status != "closed":
            self.status, self.addressed_in_version = "open", None

    def _change_count(self, version: int | None, by: int) -> None:
        key = str(version or UNKNOWN_VERSION)
        counts = self.counts_by_version | {key: self.counts_by_version.get(key, 0) + by}
        self.counts_by_version = {each: count for each, count in counts.items() if count > 0}
        self.count = sum(self.counts_by_version.values())


class Untriaged(ApiModel):
    """A comment that the model could not read. The next triage tries it again."""

    comment_id: str
    reason: str
    message: str
