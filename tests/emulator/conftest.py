"""Each test gets an empty database on one Firestore emulator, and fails if a query it ran has no index."""

import os
import uuid

import firebase_admin
import pytest
from google.cloud import firestore

from stet.platform import logs
from stet.platform.database import Database
from stet_cli.local.firestore import firestore_emulator
from tests.support.app import App
from tests.support.indexes import is_indexed
from tests.support.task_inbox import task_inbox
from tests.support.users import PROJECT

SECTIONS = {
    "identityRole": "You are the help desk of a bicycle shop.",
    "communicationStyle": "Be warm. Use exclamation marks often. Keep replies short.",
    "contentPriorities": "Returns are accepted within 14 days. Delivery takes a week. Repairs need a booking.",
}


@pytest.fixture(scope="package")
def inbox():
    with task_inbox() as inbox:
        yield inbox


@pytest.fixture
def tasks(inbox):
    inbox.reset()
    yield inbox
    inbox.reset()


@pytest.fixture(scope="package", autouse=True)
def emulator(inbox):
    with firestore_emulator() as host, pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("STET_", "OPENAI_"))]:
            patch.delenv(name)
        patch.setenv("FIRESTORE_EMULATOR_HOST", host)
        patch.setenv("FIREBASE_AUTH_EMULATOR_HOST", "127.0.0.1:9099")  # Tokens are only decoded; it is never called.
        patch.setenv("GCLOUD_PROJECT", PROJECT)
        patch.setenv("NO_GCE_CHECK", "true")
        patch.setenv("METADATA_SERVER_DETECTION", "none")
        firebase_app = firebase_admin.initialize_app(options={"projectId": PROJECT})
        firestore.Client(PROJECT).document("warm/up").set({}, timeout=120)  # A cold JVM can miss Stet's deadlines.
        yield host
        firebase_admin.delete_app(firebase_app)


@pytest.fixture(autouse=True)
def every_query_has_its_index(monkeypatch):
    unindexed = []
    query, totals = Database.query, Database.totals

    def checked(method):
        def run(db, asked, *summed):
            if not is_indexed(asked, summed):
                unindexed.append(asked)
            return method(db, asked, *summed)

        return run

    monkeypatch.setattr(Database, "query", checked(query))
    monkeypatch.setattr(Database, "totals", checked(totals))
    yield
    assert not unindexed, "firestore.indexes.json lacks an index for these"


@pytest.fixture
def app(model):
    app = App(f"test-{uuid.uuid4().hex}", model.url)
    logs.outputs.append(app.keep_log)
    yield app
    logs.outputs.remove(app.keep_log)


@pytest.fixture
def owner(app):
    """The owner of a new project, whose id is filled in for them."""
    user = app.user()
    return user.using(projectId=user.createProject(name="Help desk", sections=SECTIONS)["projectId"])


@pytest.fixture
def join(app, owner):
    """Makes another user, who is a member if a role is given."""

    def join(role=None, **claims):
        user = app.user(**claims).using(**owner.bound)
        if role:
            owner.addMember(uid=user.uid, role=role)
        return user

    return join
