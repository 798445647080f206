"""What is loaded, since loading is most of a cold start and of a short command."""

import subprocess
import sys

import pytest

from tests.support.command import Command

ENGINE = ("stet.core.profile.history.history", "stet.core.profile.edits.models", "regex", "rapidfuzz")
NOT_IN_A_READ = ("firebase_functions.firestore_fn", "dotenv", "stet.llm.known_servers", "stet.projects.config")
BACKEND = ("google.auth", "google.protobuf", "grpc", "firebase_admin", "firebase_functions", "flask")


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import stet.entry.rest, stet.entry.callables, stet.chat.send, stet.profiles.labels.prompts", ENGINE),
        ("import os; os.environ['FUNCTION_TARGET'] = 'stet_api'; import main, stet.profiles.reading", NOT_IN_A_READ),
        ("from stet import Comment, Document, Profile", (*BACKEND, "openai")),
        ("import stet_cli.app, stet_cli.commands.improve", (*BACKEND, "openai", "httpx")),
    ],
)
def test_code_loads_only_what_it_needs(tmp_path, code, unwanted):
    argv = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    loaded = subprocess.check_output(argv, env=Command(tmp_path, tmp_path).env, text=True).split()
    assert set(loaded) & set(unwanted) == set()


def test_the_command_and_the_apis_models_need_no_package_that_an_install_leaves_out(tmp_path):
    code = f"""
import pkgutil, sys, stet, stet_cli
for package in (stet, stet_cli):
    for _, name, _ in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        if not name.startswith(("stet.entry.", "stet.platform.connection", "stet_cli.__main__")):
            __import__(name)
sys.exit(" ".join(sys.modules.keys() & {BACKEND}) or 0)
"""
    subprocess.run([sys.executable, "-c", code], env=Command(tmp_path, tmp_path).env, check=True)
