"""The wheel, used where the checkout cannot be seen."""

import json
import subprocess
import sys
from email import message_from_string

import pytest

from stet_cli.local.processes import run
from tests.support.command import ROOT, Command


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run("pip", [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "-w", folder, ROOT])
    wheel = next(folder.glob("*.whl"))
    run("pip", [sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "-t", folder / "site", wheel])
    return folder / "site"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_wheel_writes_the_same_project_as_the_checkout(unpacked, tmp_path):
    stet = Command(tmp_path / ".home", tmp_path)
    stet("init", "from-checkout")
    stet("init", "from-wheel", env={"PYTHONPATH": str(unpacked)})

    assert (tmp_path / "from-wheel/public/index.html").exists()
    assert contents(tmp_path / "from-wheel") == contents(tmp_path / "from-checkout")


def test_only_a_clone_offers_the_tests_and_the_benchmark(unpacked, tmp_path):
    stet, installed = Command(tmp_path / ".home", tmp_path), {"PYTHONPATH": str(unpacked)}
    assert "test, bench" in stet("--help").stdout
    assert "bench" not in stet("--help", env=installed).stdout
    assert "No such command" in stet("bench", status=2, env=installed).stderr


def test_the_installed_command_improves_and_proofreads_a_file_with_no_java_or_node(unpacked, tmp_path):
    def stet(*arguments):
        env = {"PYTHONPATH": str(unpacked), "PATH": str(unpacked / "bin"), "HOME": str(tmp_path)}
        subprocess.run([unpacked / "bin/stet", *arguments, "--yes"], cwd=tmp_path, env=env, check=True)

    file = tmp_path / "agent.md"
    file.write_text("Customers recieve a refund within 14 days.\n")
    (tmp_path / "edits.json").write_text(json.dumps([{"type": "modify", "modifiedFrom": "14", "modifiedTo": "30"}]))
    stet("improve", file, "--proposals", "edits.json")
    stet("write", file)
    assert file.read_text() == "Customers receive a refund within 30 days.\n"


def test_the_wheel_carries_every_file_of_the_command(unpacked):
    files = {path for path in contents(ROOT / "cli/stet_cli") if path.suffix != ".pyc"}
    assert files <= contents(unpacked / "stet_cli").keys()


def test_the_wheel_asks_for_the_pinned_dependencies_but_not_for_firebase(unpacked):
    metadata = message_from_string(next(unpacked.glob("*.dist-info/METADATA")).read_text())
    pins = [(ROOT / folder / "requirements.txt").read_text().split() for folder in ("functions", "cli")]
    light = [pin.lower() for pin in pins[0] + pins[1] if not pin.startswith(("firebase-", "functions-", "google-"))]
    assert sorted(metadata.get_all("Requires-Dist")) == sorted(light)
