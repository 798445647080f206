"""The API in this process, on the Firestore emulator, with a clock that the test moves."""

import json
from datetime import UTC, datetime, timedelta
from functools import cached_property

import flask
import httpx
from google.cloud import firestore

from stet.entry import callables, rest
from stet.platform.context import Backend
from stet.platform.database import Query
from stet.platform.settings import Settings
from tests.support.users import PROJECT, User


class Clock:
    """Starts at a fixed time, and ticks a microsecond when read so that what is created has an order."""

    def __init__(self):
        self.time = datetime(2030, 3, 4, 10, 15, tzinfo=UTC)

    def __call__(self):
        self.time += timedelta(microseconds=1)
        return self.time

    def advance(self, **duration):
        self.time += timedelta(**duration)


class App:
    def __init__(self, database, model_url):
        self.clock = Clock()
        self.logs = []
        self._values = {
            "GCLOUD_PROJECT": PROJECT,
            "OPENAI_BASE_URL": model_url,
            "OPENAI_API_KEY": "test-key",
            "database": database,
            "project_creators": "anyone",
            "document_creators": "anyone",
        }
        self.backend = Backend(Settings(**self._values), self.clock)
        self.wsgi = flask.Flask(__name__)
        self.wsgi.before_request(self._respond)
        self.http = httpx.Client(transport=httpx.WSGITransport(self.wsgi), base_url="http://127.0.0.1")

    def _respond(self):
        serve = callables.serve_stream if flask.request.path == "/stet_stream" else rest.serve
        return serve(self.backend, flask.request)

    def configure(self, **settings):
        """Change settings by their names in `Settings`."""
        self._values |= settings
        self.backend.settings = Settings(**self._values)

    def remove_model(self):
        self.configure(OPENAI_BASE_URL="", OPENAI_API_KEY="unset")

    def user(self, uid=None, **claims):
        return User(self.http, uid, **claims)

    @cached_property
    def firestore(self):
        """The stock client, for reading and writing behind Stet's back."""
        return firestore.Client(PROJECT, database=self._values["database"])

    def context(self):
        return self.backend.context()

    def read(self, path):
        """A stored document's data, or None."""
        (stored,) = self.context().db.get(path)
        return stored.data if stored.exists else None

    def documents(self, collection):
        return {stored.id: stored.data for stored in self.context().db.query(Query(collection))}

    def everything(self, *, except_in=()):
        """Every stored document by path, for checking that nothing changed or that nothing is left."""
        db = self.context().db
        names = {"projects", "profiles", "documents", *(each.id for each in self.firestore.collections())}
        found = [db.query(Query(name, scope="descendants")) for name in sorted(names - set(except_in))]
        return {stored.path: stored.data for documents in found for stored in documents}

    @property
    def cost(self):
        """The last request's line in the log, which has its reads, writes, roundTrips and tokens."""
        return self.logs[-1]

    def keep_log(self, line):
        self.logs.append(json.loads(line))
