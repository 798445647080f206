"""Every call to Firestore: with a deadline, counted as it is billed, and with failures translated once."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from google.api_core import exceptions
from google.api_core.retry import Retry, if_exception_type
from google.cloud.firestore_v1 import types

from stet.core.errors import StetError
from stet.platform.connection import TIMEOUT_SECONDS, Connection, Method
from stet.platform.logs import Cost, describe, log
from stet.platform.queries import Filter as Filter
from stet.platform.queries import Query as Query
from stet.platform.queries import query_request, totals_request
from stet.platform.wire import Write, commit_request, decode_fields, decode_time

SCHEMA_VERSION = 3

Data = dict[str, Any]

CONFLICTS = (exceptions.FailedPrecondition, exceptions.AlreadyExists, exceptions.NotFound, exceptions.Aborted)
OUTAGES = (exceptions.ServerError, exceptions.ResourceExhausted, exceptions.Cancelled)
_DENIALS = (exceptions.PermissionDenied, exceptions.Unauthenticated)
_READ_RETRY = Retry(if_exception_type(*OUTAGES), initial=0.1, maximum=1, timeout=TIMEOUT_SECONDS)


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
    def __init__(self, connect: Callable[[], Connection], cost: Cost) -> None:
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
        connection = self._connect()
        names = [f"{connection.documents}/{path}" for path in dict.fromkeys(paths)]
        mask = {} if fields is None else {"mask": {"field_paths": fields}}
        request = types.BatchGetDocumentsRequest(database=connection.database, documents=names, **mask)
        found = [
            _stored(answer.found, answer) if answer.found.name else _missing(answer)
            for answer in self._read("batch_get_documents", request)
        ]
        self._cost.add("reads", len(names))
        by_path = {document.path: document for document in found}
        return [by_path[path] for path in paths]

    def query(self, query: Query) -> list[Stored]:
        self.pass_gate()
        answers = self._read("run_query", query_request(self._connect().documents, query))
        found = [_stored(answer.document, answer) for answer in answers if answer.document.name]
        self._cost.add("reads", max(1, len(found)))
        return found

    def totals(self, query: Query, *fields: str) -> dict[str, int]:
        """The `count` of matching documents and the sum of each field, for one read in a thousand documents."""
        self.pass_gate()
        answers = self._read("run_aggregation_query", totals_request(self._connect().documents, query, fields))
        totals = {
            name: int(sum_) for each in answers for name, sum_ in decode_fields(each.result.aggregate_fields).items()
        }
        self._cost.add("reads", max(1, math.ceil(totals["count"] / 1000)))
        return totals

    def commit_batch(self, writes: list[Write]) -> None:
        """Commit writes that need no transaction. A failed precondition raises one of `CONFLICTS`."""
        with _translated(OUTAGES):
            self.commit(writes, begin=False)

    def commit(self, writes: list[Write], *, begin: bool) -> None:
        """Commit atomically, once. Raises one of `CONFLICTS`, or of `OUTAGES` when the outcome is unknown.

        With `begin` the writes go in a Firestore transaction, and without it as a batch.
        """
        self.pass_gate()
        request = commit_request(self._connect().database, writes)
        if begin:
            request.transaction = self._write("begin_transaction", {"database": request.database}).transaction
        self._write("commit", request)
        self._cost.add("writes", len(writes))

    def _write(self, method: Method, request: object) -> Any:
        self._cost.add("roundTrips")
        with _translated(_DENIALS):
            return self._connect().call(method, request)

    def _read(self, method: Method, request: object) -> list[Any]:
        """Every message of the answer. One that fails midway starts again from the top."""

        def read() -> list[Any]:
            return [type(answer).pb(answer) for answer in self._connect().call(method, request)]

        self._cost.add("roundTrips")
        with _translated((exceptions.GoogleAPIError,)):
            return _READ_RETRY(read)()


def unavailable(error: Exception) -> StetError:
    log("Firestore call failed", "ERROR", **describe(error))
    if isinstance(error, _DENIALS):
        return StetError(
            "databaseDenied",
            "Firestore refused the functions' service account, and trying again will not help. Give that account the "
            "role Cloud Datastore User, and check that billing and the Firestore API are on.",
        )
    if isinstance(error, exceptions.NotFound):
        advice = "The database may not exist: check STET_DATABASE."
    elif isinstance(error, exceptions.FailedPrecondition):
        advice = "An index may be missing or still building: deploy firestore.indexes.json."
    else:
        advice = "Try again, with the same requestId if the request had one."
    return StetError("databaseUnavailable", f"Firestore did not answer ({type(error).__name__}). {advice}")


@contextmanager
def _translated(failures: tuple[type[Exception], ...]) -> Iterator[None]:
    try:
        yield
    except failures as error:
        raise unavailable(error) from error


def _stored(document: Any, answer: Any) -> Stored:
    times = decode_time(document.update_time), decode_time(answer.read_time)
    return Stored(_path(document.name), decode_fields(document.fields), *times)


def _missing(answer: Any) -> Stored:
    return Stored(_path(answer.missing), {}, None, decode_time(answer.read_time))


def _path(name: str) -> str:
    """What follows `projects/PROJECT/databases/DATABASE/documents/`."""
    return name.split("/", 5)[5]
