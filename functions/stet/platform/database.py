"""Every call to Firestore: with a deadline, counted as it is billed, and with failures translated once."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

from stet.platform.failures import DeniedError, FirestoreError, OutageError, unavailable
from stet.platform.logs import Cost
from stet.platform.queries import Filter as Filter
from stet.platform.queries import Query as Query
from stet.platform.wire import Write, decode_fields, decode_time

if TYPE_CHECKING:
    from stet.platform.connection import Connection

SCHEMA_VERSION = 3

Data = dict[str, Any]


@dataclass(frozen=True)
class Stored:
    """A document as it was read. A missing one has no data."""

    path: str
    data: Data
    update_time: datetime | None
    read_time: datetime

    @property
    def id(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def exists(self) -> bool:
        return self.update_time is not None


class Database:
    def __init__(self, connect: Callable[[], "Connection"], cost: Cost) -> None:
        self._connect = connect
        self._cost = cost
        self._gate: tuple[str, Callable[[Stored], None]] | None = None

    def gate(self, path: str, check: Callable[[Stored], None]) -> None:
        """Return and write nothing until `check` has passed this document, which travels with the first `get`."""
        self._gate = path, check

    def pass_gate(self) -> None:
        """Make the gate's check now, unless it has been passed."""
        self.get()

    def get(self, *paths: str, fields: Sequence[str] | None = None) -> list[Stored]:
        """Read documents in one round trip, in the order asked for."""
        if self._gate is None:
            return self._get(paths, fields)
        if fields is not None:  # The mask would hide the gate's own fields.
            self.pass_gate()
            return self._get(paths, fields)
        path, check = self._gate
        checked, *found = self._get([path, *paths], None)
        check(checked)
        self._gate = None
        return found

    def _get(self, paths: Sequence[str], fields: Sequence[str] | None) -> list[Stored]:
        if not paths:
            return []
        distinct = [*dict.fromkeys(paths)]
        with self._round_trip(FirestoreError) as connection:
            answers = connection.get(distinct, fields)
        found = [_stored(answer.found, answer) if answer.found.name else _missing(answer) for answer in answers]
        self._cost.add("reads", len(distinct))
        by_path = {document.path: document for document in found}
        return [by_path[path] for path in paths]

    def query(self, query: Query) -> list[Stored]:
        self.pass_gate()
        with self._round_trip(FirestoreError) as connection:
            answers = connection.query(query)
        found = [_stored(answer.document, answer) for answer in answers if answer.document.name]
        self._cost.add("reads", max(1, len(found)))
        return found

    def totals(self, query: Query, *fields: str) -> dict[str, int]:
        """The `count` of matching documents and the sum of each field, for one read in a thousand documents."""
        self.pass_gate()
        with self._round_trip(FirestoreError) as connection:
            answers = connection.totals(query, fields)
        totals = {
            name: int(sum_) for each in answers for name, sum_ in decode_fields(each.result.aggregate_fields).items()
        }
        self._cost.add("reads", max(1, math.ceil(totals["count"] / 1000)))
        return totals

    def commit_batch(self, writes: list[Write]) -> None:
        """Commit writes that need no transaction. A failed precondition raises `ConflictError`."""
        try:
            self.commit(writes)
        except OutageError as error:
            raise unavailable(error) from error

    def begin(self) -> Callable[[], bytes]:
        """Ask for a Firestore transaction without waiting for it. Give the result to `commit`."""
        with self._round_trip(DeniedError) as connection:
            return connection.begin()

    def commit(self, writes: list[Write], begun: Callable[[], bytes] | None = None) -> None:
        """Commit atomically, once. Raises `ConflictError`, or `OutageError` when the outcome is unknown.

        The writes go in the transaction that was `begun`, or else as a batch.
        """
        self.pass_gate()
        with self._round_trip(DeniedError) as connection:
            connection.commit(writes, begun)
        self._cost.add("writes", len(writes))

    @contextmanager
    def _round_trip(self, final: type[FirestoreError]) -> Iterator["Connection"]:
        """A `final` failure ends the request. Any other is left to the caller."""
        self._cost.add("roundTrips")
        try:
            yield self._connect()
        except final as error:
            raise unavailable(error) from error


def _stored(document: Any, answer: Any) -> Stored:
    times = decode_time(document.update_time), decode_time(answer.read_time)
    return Stored(_path(document.name), decode_fields(document.fields), *times)


def _missing(answer: Any) -> Stored:
    return Stored(_path(answer.missing), {}, None, decode_time(answer.read_time))


def _path(name: str) -> str:
    """What follows `projects/PROJECT/databases/DATABASE/documents/`."""
    return name.split("/", 5)[5]
