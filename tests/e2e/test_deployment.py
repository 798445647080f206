"""What can be known about a deployment without making one. firebase-tools' own code checks and packs it."""

import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest
import yaml

from stet_cli.local import tools
from stet_cli.local.ports import HOST, free_port
from stet_cli.local.processes import run, running
from stet_cli.local.project import write_project
from stet_cli.local.runtime import runtime_venv, write_manifest
from tests.support.command import environment_without_settings
from tests.support.server import answers

HTTP_FUNCTIONS = ["stet_api", "stet_call", "stet_stream"]

PACK = """
const [lib, project] = process.argv.slice(1);
const config = require(`${project}/firebase.json`);
const isValid = require(`${lib}/firebaseConfigValidate`).getValidator();
if (!isValid(config)) throw new Error(JSON.stringify(isValid.errors));
require(`${lib}/deploy/functions/prepareFunctionsUpload`)
  .prepareFunctionsUpload(project, `${project}/functions`, config.functions[0], [])
  .then((upload) => require("fs").copyFileSync(upload.pathToSource, `${project}/upload.zip`));
"""

IMPORT_EVERYTHING = """
import importlib, pkgutil, stet
for module in pkgutil.walk_packages(stet.__path__, "stet."):
    importlib.import_module(module.name)
import harper, httpx2, openai  # Loaded on first use.
"""


def cloud_environment():
    env = environment_without_settings() | tools.OFFLINE | {"GCLOUD_PROJECT": "demo-stet"}
    return {name: value for name, value in env.items() if name != "PYTHONPATH" and "EMULATOR" not in name}


def new_project(folder):
    write_project(folder, region="us-central1", database="(default)", console=None)
    (folder / "functions/venv").symlink_to(runtime_venv(folder / "functions/requirements.txt"))
    return folder


def manifest(project):
    write_manifest(project / "functions", cloud_environment())
    return yaml.safe_load((project / "functions/functions.yaml").read_text())["endpoints"]


@pytest.fixture(scope="module")
def endpoints(tmp_path_factory):
    return manifest(new_project(tmp_path_factory.mktemp("project")))


@pytest.fixture(scope="module")
def upload(tmp_path_factory):
    project = new_project(tmp_path_factory.mktemp("project"))
    for stray in [".secret.local", ".env", ".env.local", "stet/__pycache__/x.pyc", "firestore-debug.log"]:
        (project / "functions" / stray).parent.mkdir(exist_ok=True)
        (project / "functions" / stray).write_text("OPENAI_API_KEY=secret")
    lib = tools.firebase().resolve().parents[1]
    env = tools.environment() | {"TMPDIR": str(project)}
    run("Packing", [tools.node(), "-e", PACK, lib, project], cwd=project, env=env)
    return project / "upload.zip"


def python_of(version):
    """One that this machine has, or else conda-forge's."""
    candidates = [sys.executable, shutil.which(f"python{version}")]
    candidates += Path.home().glob(f".pyenv/versions/{version}.*/bin/python")
    for candidate in filter(None, candidates):
        if ".".join(map(str, tools.version_of(candidate)[:2])) == version:
            ask = [candidate, "-c", "import ensurepip, sys; print(sys.executable)"]
            if found := subprocess.run(ask, capture_output=True, text=True).stdout.strip():
                return Path(found)
    return tools.from_conda_forge(f"python-{version}", f"python {version}.*") / "bin/python"


def test_the_manifest_has_these_functions_and_triggers(endpoints):
    triggers = {name: next(key for key in spec if key.endswith("Trigger")) for name, spec in endpoints.items()}
    assert triggers == {
        "stet_api": "httpsTrigger",
        "stet_call": "callableTrigger",
        "stet_stream": "httpsTrigger",
        "stet_auto_analyze": "eventTrigger",
        "stet_memory": "eventTrigger",
        "stet_auto_triage": "eventTrigger",
        "stetrun": "taskQueueTrigger",
        "stet_cleanup": "scheduleTrigger",
    }


def test_analysis_follows_documents_and_the_cleanup_runs_daily(endpoints):
    trigger = endpoints["stet_auto_analyze"]["eventTrigger"]
    assert trigger["eventType"] == "google.cloud.firestore.document.v1.written"
    assert trigger["eventFilterPathPatterns"] == {"document": "documents/{documentId}"}
    assert re.fullmatch(r"\d+ \d+ \* \* \*", endpoints["stet_cleanup"]["scheduleTrigger"]["schedule"])


def test_every_function_has_a_whole_cpu_for_its_concurrent_requests(endpoints):
    for spec in endpoints.values():
        assert (spec["platform"], spec["region"]) == ("gcfv2", ["us-central1"])
        assert (spec["availableMemoryMb"], spec["cpu"]) == (512, 1)
        assert 1 <= spec["maxInstances"] <= 10
    assert [endpoints[name]["concurrency"] for name in HTTP_FUNCTIONS] == [80, 80, 80]


def test_the_key_goes_to_the_functions_that_call_the_model_and_no_other(endpoints):
    for name, spec in endpoints.items():
        expected = [] if name == "stet_cleanup" else [{"key": "OPENAI_API_KEY"}]
        assert spec.get("secretEnvironmentVariables", []) == expected, name


def test_a_function_outlasts_two_model_calls(endpoints):
    assert all(spec["timeoutSeconds"] > 2 * (135 if "eventTrigger" in spec else 360) for spec in endpoints.values())


def test_the_manifest_follows_the_projects_settings_within_googles_limits(tmp_path):
    project = new_project(tmp_path)
    settings = "STET_REGION=europe-west1\nSTET_DATABASE=stet\nSTET_MODEL_TIMEOUT_SECONDS=3000\n"
    (project / "functions/.env").write_text(settings)

    for spec in manifest(project).values():
        assert spec["region"] == ["europe-west1"]
        if "eventTrigger" in spec:
            assert spec["eventTrigger"]["eventFilters"]["database"] == "stet"
            assert spec["timeoutSeconds"] <= 540
        elif "scheduleTrigger" in spec or "taskQueueTrigger" in spec:
            assert spec["timeoutSeconds"] <= 1800
        else:
            assert spec["timeoutSeconds"] == 3600


def test_the_upload_holds_the_source_and_no_secret_or_environment(upload):
    functions = upload.parent / "functions"
    package = [path for path in (functions / "stet").rglob("*") if path.is_file() and path.suffix != ".pyc"]

    with zipfile.ZipFile(upload) as archive:
        names = set(archive.namelist())

    assert names == {"main.py", "requirements.txt", *(str(path.relative_to(functions)) for path in package)}


@pytest.mark.parametrize("version", ["3.11", "3.13"])
def test_the_upload_installs_and_serves_with_only_its_own_requirements(upload, tmp_path, version):
    shutil.unpack_archive(upload, tmp_path)
    python = runtime_venv(tmp_path / "requirements.txt", python_of(version)) / "bin/python"
    env, port = cloud_environment(), free_port()
    assert run("Python", [python, "--version"]).startswith(f"Python {version}.")

    run("pip check", [python, "-m", "pip", "check"], cwd=tmp_path, env=env)
    run("Importing", [python, "-c", IMPORT_EVERYTHING], cwd=tmp_path, env=env)

    serve = [python, "-m", "functions_framework", "--target=stet_api", f"--host={HOST}", f"--port={port}"]
    with (
        running("The function", serve, log=tmp_path / "log", cwd=tmp_path, env=env, grace_seconds=0) as function,
        httpx.Client(base_url=f"http://{HOST}:{port}", timeout=120, trust_env=False) as http,
    ):
        function.wait_until(lambda: answers(http))
        assert http.get("/health").status_code == 200
        assert http.get("/openapi.json").json()["paths"]
        assert http.get("/projects").status_code == 401
