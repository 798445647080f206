"""What Stet sends to Firestore and to the model for one request, written down for the floor to send again."""

import base64
import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from google.cloud.firestore_v1 import types

from bench.functions import Call, Function
from stet.core.ids import random_id
from stet.platform.connection import Connection
from stet.platform.wire import Write, decode_fields
from tests.support.firestore_proxy import FirestoreProxy
from tests.support.model_server import ModelServer


@dataclass
class Recording:
    connection: Connection
    name: str = field(default_factory=random_id)
    steps: list[tuple[str, object]] = field(default_factory=list)
    _undoing: dict[str, Write] = field(default_factory=dict)

    def note_firestore_call(self, method: str, request: bytes) -> None:
        self.steps.append((method, base64.b64encode(request).decode()))
        if method == "Commit":
            writes = types.CommitRequest.deserialize(request).writes
            names = [write.delete or write.update.name for write in writes]
            for answer in self.connection.get([self._path(name) for name in names]):
                path = self._path(answer.missing or answer.found.name)
                write = Write("delete" if answer.missing else "set", path, decode_fields(answer.found.fields))
                self._undoing.setdefault(path, write)

    def note_model_call(self, request: dict, answer: Callable[[dict], object]) -> object:
        self.steps.append(("Model", request))
        return answer(request)

    def undo(self) -> None:
        """Puts back each document that the request wrote, so that it can be made again."""
        if self._undoing:
            self.connection.commit([*self._undoing.values()])

    def _path(self, name: str) -> str:
        return name.removeprefix(f"{self.connection.documents}/")


@dataclass(frozen=True)
class Recorder:
    """One more instance of Stet, which is never timed, behind a proxy that sees its calls."""

    stet: Function
    proxy: FirestoreProxy
    model: ModelServer
    connection: Connection
    folder: Path

    def record(self, call: Call) -> Recording:
        recording = Recording(self.connection)
        self.proxy.observer, self.model.stand_in = recording.note_firestore_call, recording.note_model_call
        _, answer = replace(call, port=self.stet.port).send()
        self.model.stand_in = None
        (self.folder / recording.name).write_text(json.dumps({"steps": recording.steps, "answer": answer.decode()}))
        recording.undo()
        return recording
