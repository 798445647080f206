"""Finding out what is wrong, and how to fix it. Nothing is installed or changed, bar the cache."""

import difflib
import os
import platform
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import typer
from dotenv import dotenv_values

from stet_cli.api import connection
from stet_cli.doctor.findings import Finding
from stet_cli.errors import CommandError
from stet_cli.folders import invocation
from stet_cli.local import tools
from stet_cli.local.firestore import find_emulator_jar
from stet_cli.local.ports import USUAL_PORTS, is_free
from stet_cli.local.project import CONSOLE_CONFIG, DEFAULT_DATABASE, DEFAULT_REGION, read_json
from stet_cli.local.registry import running_stacks
from stet_cli.output import JsonFlag, err, out, plain, print_json
from stet_cli.settings import HOW_TO_SET_A_MODEL, SourceOption, project_variables, read_settings, variable_names

if TYPE_CHECKING:
    from stet.platform.settings import Settings

_MARKS = {"ok": ("✓", "green"), "note": ("•", "yellow"), "problem": ("✗", "red")}


def doctor(source: SourceOption = None, as_json: JsonFlag = False) -> None:
    """Check the tools, the ports, the settings, the model and the backend.

    Checking the model takes six calls and about 8,000 tokens. The exit status is 1 if there is a problem.
    """
    findings = []
    for finding in _examine(source):
        findings.append(finding)
        if not as_json:
            out.print(plain(*_MARKS[finding.status]), plain(f"{finding.check:<18} {finding.detail}"), soft_wrap=True)
    healthy = all(finding.status != "problem" for finding in findings)
    if as_json:
        print_json({"ok": healthy, "findings": [asdict(finding) for finding in findings]})
    if not healthy:
        raise typer.Exit(1)


def _examine(source: Path | None) -> Iterator[Finding]:
    yield from _tools()
    yield _ports()
    try:
        settings = read_settings(source)
    except CommandError as error:
        yield Finding("Settings", "problem", str(error))
    else:
        yield from list(_misspelt_settings(source)) or [Finding("Settings", "ok", "All are valid.")]
        if source:
            yield _project(source)
        yield from _model(settings)
    yield _backend()


def _tools() -> Iterator[Finding]:
    later = f"`{invocation()} up` installs it for you."
    yield Finding("Python", "ok", platform.python_version())
    programs = [("Java", tools.find_java(), tools.LEAST_JAVA), ("Node", tools.find_node(), tools.LEAST_NODE)]
    for name, program, least in programs:
        if program:
            yield Finding(name, "ok", f"{_dotted(tools.version_of(program))} at {program}")
        else:
            yield Finding(name, "note", f"Version {_dotted(least)} or later was not found. {later}")
    for name, found in [("firebase-tools", tools.has_firebase()), ("Firestore emulator", find_emulator_jar())]:
        yield Finding(name, "ok", "Installed.") if found else Finding(name, "note", f"Not here yet. {later}")


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def _ports() -> Finding:
    busy = ", ".join(f"{port} ({name.capitalize()})" for name, port in USUAL_PORTS.items() if not is_free(port))
    if not busy:
        return Finding("Ports", "ok", f"{', '.join(map(str, USUAL_PORTS.values()))} are free.")
    return Finding("Ports", "note", f"In use: {busy}. A new stack moves to free ones, and says which.")


def _misspelt_settings(source: Path | None) -> Iterator[Finding]:
    known = [*variable_names().values(), "STET_HOME"]
    for name in sorted({*os.environ, *project_variables(source)}.difference(known)):
        if name.startswith("STET_") and (meant := difflib.get_close_matches(name, known, n=1, cutoff=0.85)):
            yield Finding("Settings", "problem", f"{name} is not a setting, so it is ignored. Did you mean {meant[0]}?")


def _project(source: Path) -> Finding:
    """What would go wrong only when deployed."""
    try:
        written = read_json(source / CONSOLE_CONFIG)
    except (CommandError, OSError) as error:
        return Finding("Project", "problem", f"This is not a folder as `init` writes it: {error}")
    deployed = dotenv_values(source / "functions/.env", encoding="utf-8-sig")
    if "OPENAI_API_KEY" in deployed:
        advice = "Use `firebase functions:secrets:set OPENAI_API_KEY`, and functions/.secret.local on this machine."
        return Finding("Project", "problem", f"Take OPENAI_API_KEY out of functions/.env. {advice}")
    for name, default in [("region", DEFAULT_REGION), ("database", DEFAULT_DATABASE)]:
        variable = f"STET_{name.upper()}"
        if (deployed.get(variable) or default) != written.get(name):
            mismatch = f"{variable} in functions/.env is not {written.get(name)}, which the other files use."
            return Finding("Project", "problem", f"{mismatch} Change it back, or run `init --{name}` again.")
    return Finding("Project", "ok", "The functions and the console agree on the region and the database.")


def _model(settings: "Settings") -> Iterator[Finding]:
    if not settings.model_configured:
        yield Finding("Model", "note", f"None is configured, so there is no chat or generating. {HOW_TO_SET_A_MODEL}")
        return
    from stet_cli.doctor.probe import Probe

    findings = Probe(settings).findings()
    while True:
        with err.status(plain(f"Asking {settings.model}")):
            finding = next(findings, None)
        if finding is None:
            return
        yield finding


def _backend() -> Finding:
    try:
        if not connection.saved_login() and not running_stacks():
            return Finding("Backend", "note", f"None. Start one with `{invocation()} up`, or use `login`.")
        client = connection.connect()
        client.get("/projects", limit=1)
    except CommandError as error:
        return Finding("Backend", "problem", str(error))
    return Finding("Backend", "ok", f"{client.backend.console_url} answers, and accepts the sign-in.")
