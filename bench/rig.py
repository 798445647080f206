"""What every measurement runs on: the emulator, a scripted model, and Stet and the floor side by side."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import firebase_admin
import httpx
from google.cloud import firestore

from bench.functions import FLOOR, STET, Call, Function, listening, serving
from bench.recording import Recorder, Recording
from bench.rows import Timer
from stet.entry.operations import OPERATIONS
from stet.platform.connection import Connection
from stet_cli.local.firestore import firestore_emulator
from stet_cli.local.ports import HOST, free_port
from tests.support.firestore_proxy import firestore_proxy
from tests.support.model_server import ModelServer, model_server
from tests.support.users import PROJECT, User

DELAY_SECONDS = 0.01
_ENVIRONMENT = {
    "GCLOUD_PROJECT": PROJECT,
    "FIREBASE_AUTH_EMULATOR_HOST": f"{HOST}:9099",  # Tokens are only decoded; it is never called.
    "NO_GCE_CHECK": "true",
    "METADATA_SERVER_DETECTION": "none",
    "OPENAI_API_KEY": "bench",
    "STET_PROJECT_CREATORS": "anyone",
    "STET_DOCUMENT_CREATORS": "anyone",
    "STET_RECOMMENDATION_REQUESTS_PER_HOUR": "1000",
    "STET_REQUESTS_PER_MINUTE": "1000000",  # One user stands in for many.
    "STET_BUSY_SECONDS_PER_MINUTE": "1000",
}


@dataclass(frozen=True)
class Pair:
    """One request to Stet, and the request that has the floor make the same calls on the same documents."""

    stet: Call
    floor: Call
    recording: Recording

    def timers(self, until: bytes = b"") -> list[Timer]:
        return [partial(self._seconds, call, until) for call in (self.stet, self.floor)]

    def _seconds(self, call: Call, until: bytes) -> float:
        seconds = call.seconds(until)
        self.recording.undo()
        return seconds


@dataclass(frozen=True)
class Rig:
    stet: Function
    floor: Function
    model: ModelServer
    http: httpx.Client
    stet_db: firestore.Client
    recorder: Recorder
    network: str = ""
    """What follows the name of each measure."""

    def each_network(self) -> Iterator["Rig"]:
        """This rig, and then one whose Stet and floor wait for each call to Firestore, as they would in production."""
        yield self
        port = free_port()
        proxy = [sys.executable, str(Path(__file__).with_name("network.py")), str(port)]
        proxy += [os.environ["FIRESTORE_EMULATOR_HOST"], str(DELAY_SECONDS)]
        with (
            listening("The network", proxy, port, {}),
            serving(STET, "stet_api", FIRESTORE_EMULATOR_HOST=f"{HOST}:{port}") as stet,
            serving(FLOOR, "api", FIRESTORE_EMULATOR_HOST=f"{HOST}:{port}") as floor,
        ):
            yield replace(self, stet=stet, floor=floor, network=f", {1000 * DELAY_SECONDS:.0f} ms from Firestore")

    def user(self) -> User:
        """A new user, for the requests that prepare a measurement."""
        return User(self.http)

    def stet_call(self, user: User, operation: str, **body: object) -> Call:
        route = OPERATIONS[operation]
        return Call(self.stet.port, route.method, route.path.format_map(user.bound), user.headers, body or None)

    def pair(self, call: Call) -> Pair:
        recording = self.recorder.record(call)
        return Pair(call, replace(call, port=self.floor.port, path=f"/{recording.name}"), recording)

    def snapshot(self, *paths: str) -> dict[str, dict | None]:
        found = self.stet_db.get_all([self.stet_db.document(path) for path in paths])
        return {each.reference.path: each.to_dict() for each in found}


def put(db: firestore.Client, documents: dict[str, dict | None]) -> None:
    batch = db.batch()
    for path, data in documents.items():
        if data is None:
            batch.delete(db.document(path))
        else:
            batch.set(db.document(path), data)
    batch.commit()


@contextmanager
def running_rig() -> Iterator[Rig]:
    """The caller's own settings are dropped, so that every run measures the defaults and calls no real model."""
    for name in [name for name in os.environ if name.startswith(("STET_", "OPENAI_")) or name == "THREADS"]:
        del os.environ[name]
    with ExitStack() as stack:
        start = stack.enter_context
        host, model, folder = start(firestore_emulator()), start(model_server()), start(tempfile.TemporaryDirectory())
        os.environ.update(_ENVIRONMENT, FIRESTORE_EMULATOR_HOST=host, OPENAI_BASE_URL=model.url)
        os.environ.update(FLOOR_RECORDINGS=folder, no_proxy=HOST)
        db = firestore.Client(PROJECT)
        put(db, {"start/start": {}})  # The emulator's first calls can take longer than Stet would wait.
        db.document("start/start").get()
        stet, floor = start(serving(STET, "stet_api")), start(serving(FLOOR, "api"))
        proxy = start(firestore_proxy(host))
        observed = start(serving(STET, "stet_api", FIRESTORE_EMULATOR_HOST=proxy.host))
        recorder = Recorder(observed, proxy, model, Connection(PROJECT, "(default)"), Path(folder))
        limits = httpx.Limits(max_keepalive_connections=0)
        http = start(httpx.Client(base_url=f"http://{HOST}:{stet.port}", timeout=60, limits=limits))
        yield Rig(stet, floor, model, http, db, recorder)


def start_firebase() -> None:
    """For each part that runs the backend in this process. An earlier part's app would keep that part's task queue."""
    with suppress(ValueError):
        firebase_admin.delete_app(firebase_admin.get_app())
    firebase_admin.initialize_app()
