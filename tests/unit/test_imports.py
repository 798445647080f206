"""What is loaded, since loading is most of a cold start and of a short command."""

import subprocess
import sys

import pytest

from tests.support.command import Command

ENGINE = ("stet.core.profile.history.history", "stet.core.profile.edits.models", "regex", "rapidfuzz")
BACKEND = ("google.auth", "google.protobuf", "grpc", "firebase_admin", "firebase_functions", "flask")


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import stet.entry.rest, stet.entry.callables, stet.chat.send, stet.profiles.labels.prompts", ENGINE),
        ("from stet import Comment, Document, Profile", (*BACKEND, "openai")),
        ("import stet_cli.app, stet_cli.commands.improve", (*BACKEND, "openai", "httpx", "pydantic_settings")),
    ],
)
def test_code_loads_only_what_it_needs(tmp_path, code, unwanted):
    argv = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    loaded = subprocess.check_output(argv, env=Command(tmp_path, tmp_path).env, text=True).split()
    assert set(loaded) & set(unwanted) == set()
