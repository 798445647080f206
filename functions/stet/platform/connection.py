"""The connection to Firestore, through the client that Google generates from its protocol.

The SDK's own client wraps that one. It gives a transaction no deadline, and its retries would hide a commit whose
answer was lost. Only this module needs Google's packages for Firestore, so the rest, and the API's models with it, can
be imported without them.
"""

import os
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import google.auth
import grpc
from google.api_core import exceptions
from google.api_core.gapic_v1 import routing_header
from google.api_core.retry import Retry, if_exception_type
from google.cloud.firestore_v1 import types
from google.cloud.firestore_v1.services.firestore import FirestoreClient
from google.cloud.firestore_v1.services.firestore.transports import FirestoreGrpcTransport

from stet.platform import failures
from stet.platform.queries import Query, encode_query, encode_totals
from stet.platform.wire import Write, encode_write

TIMEOUT_SECONDS = 8

T = TypeVar("T")

_OUTAGES = (exceptions.ServerError, exceptions.ResourceExhausted, exceptions.Cancelled)
_FAILURES: dict[type[failures.FirestoreError], tuple[type[Exception], ...]] = {
    failures.MissingError: (exceptions.NotFound,),
    failures.ConflictError: (exceptions.FailedPrecondition, exceptions.AlreadyExists, exceptions.Aborted),
    failures.OutageError: _OUTAGES,
    failures.DeniedError: (exceptions.PermissionDenied, exceptions.Unauthenticated),
    failures.UnfitRequestError: (exceptions.InvalidArgument,),
}
_CHANNEL_OPTIONS = [  # All but the last are as the SDK sets them.
    ("grpc.keepalive_time_ms", 30_000),
    ("grpc.max_send_message_length", -1),
    ("grpc.max_receive_message_length", -1),
    ("SingleThreadedUnaryStream", 1),  # Or gRPC starts a thread for each read.
]


class Connection:
    """Each attempt has a deadline. A read is tried again after an outage, and a write never is."""

    def __init__(self, project_id: str, database: str) -> None:
        if emulator := os.environ.get("FIRESTORE_EMULATOR_HOST"):
            channel = grpc.insecure_channel(emulator, _CHANNEL_OPTIONS)
            metadata = [("authorization", "Bearer owner")]
        else:
            credentials, own_project = google.auth.default(FirestoreGrpcTransport.AUTH_SCOPES)
            project_id = project_id or own_project or ""
            channel = FirestoreGrpcTransport.create_channel(credentials=credentials, options=_CHANNEL_OPTIONS)
            metadata = []
        self.database = f"projects/{project_id}/databases/{database}"
        self.documents = f"{self.database}/documents"
        metadata.append(("google-cloud-resource-prefix", self.database))
        self._client = FirestoreClient(transport=FirestoreGrpcTransport(channel=channel))
        self._routing = routing_header.to_grpc_metadata({"database": self.database})  # type: ignore[no-untyped-call]
        self._options: dict[str, Any] = {"retry": None, "timeout": TIMEOUT_SECONDS, "metadata": metadata}

    def get(self, paths: Sequence[str], fields: Sequence[str] | None = None) -> list[Any]:
        request = types.BatchGetDocumentsRequest()
        message = types.BatchGetDocumentsRequest.pb(request)
        message.database = self.database
        message.documents.extend(f"{self.documents}/{path}" for path in paths)
        if fields is not None:
            message.mask.SetInParent()
            message.mask.field_paths.extend(fields)
        return self._read(self._client.batch_get_documents, request)

    def query(self, query: Query) -> list[Any]:
        request = types.RunQueryRequest()
        encode_query(types.RunQueryRequest.pb(request), self.documents, query)
        return self._read(self._client.run_query, request)

    def totals(self, query: Query, summed: Sequence[str]) -> list[Any]:
        request = types.RunAggregationQueryRequest()
        encode_totals(types.RunAggregationQueryRequest.pb(request), self.documents, query, summed)
        return self._read(self._client.run_aggregation_query, request)

    def begin(self) -> Callable[[], bytes]:
        """Asks for a transaction, and returns what waits for its id. The client would wait, so its transport asks."""
        request = types.BeginTransactionRequest()
        types.BeginTransactionRequest.pb(request).database = self.database
        metadata = [*self._options["metadata"], self._routing]  # As the client would send.
        send: Any = self._client.transport.begin_transaction
        asked = send.future(request, timeout=TIMEOUT_SECONDS, metadata=metadata)

        def wait() -> bytes:
            try:
                transaction: bytes = asked.result().transaction
            except grpc.RpcError as error:
                raise exceptions.from_grpc_error(error) from error  # type: ignore[no-untyped-call]
            return transaction

        return lambda: _translated(wait)

    def commit(self, writes: Sequence[Write], begun: Callable[[], bytes] | None = None) -> None:
        request = types.CommitRequest()
        message = types.CommitRequest.pb(request)
        message.database = self.database
        for write in writes:
            encode_write(message.writes.add(), f"{self.documents}/{write.path}", write)
        if begun:
            message.transaction = begun()
        _translated(lambda: self._client.commit(request, **self._options))

    def _read(self, method: Callable[..., Any], request: object) -> list[Any]:
        return _translated(lambda: _whole_answer(method, request, self._options))


@Retry(if_exception_type(*_OUTAGES), initial=0.1, maximum=1, timeout=TIMEOUT_SECONDS)
def _whole_answer(method: Callable[..., Any], request: object, options: dict[str, Any]) -> list[Any]:
    """Every message of the answer. One that fails midway starts again from the top."""
    return [type(answer).pb(answer) for answer in method(request, **options)]


def _translated(call: Callable[[], T]) -> T:
    try:
        return call()
    except exceptions.GoogleAPIError as error:
        kind = next((ours for ours, theirs in _FAILURES.items() if isinstance(error, theirs)), failures.FirestoreError)
        raise kind(type(error).__name__) from error
