"""The world of `build_world`, built once and then copied, which takes a small part of the time."""

import json
import uuid
from copy import deepcopy

from tests.support import stored
from tests.support.users import User
from tests.support.world import build_world

_saved = {}


def copy_world(app, user):
    """As `build_world` does for this user, in `app`'s database, with a project and a document of their own."""
    is_on_the_tests_clock = user.http is app.http
    if is_on_the_tests_clock not in _saved:
        _saved[is_on_the_tests_clock] = _built(app, User(user.http))
    builder, requests, text = _saved[is_on_the_tests_clock]
    new_ids = {old: uuid.uuid4().hex[: len(old)] for old in _ids_of(builder)} | {builder.uid: user.uid}
    for old, new in new_ids.items():
        text = text.replace(old, new)
    stored.load(app, text)
    app.clock.advance(milliseconds=1)
    return user.using(**{name: new_ids.get(value, value) for name, value in builder.bound.items()}), deepcopy(requests)


def _built(app, user):
    user, requests = build_world(user)
    documents = json.loads(stored.dump(app))
    own = {path: data for path, data in documents.items() if any(each in f"{path} {data}" for each in _ids_of(user))}
    return user, requests, json.dumps(own)


def _ids_of(user):
    return user.uid, user.bound["projectId"], user.bound["documentId"]
