"""The whole local stack: the Auth, Functions, Firestore and Hosting emulators, through firebase-tools."""

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from stet_cli import folders
from stet_cli.api import signin
from stet_cli.api.backend import Backend
from stet_cli.api.client import Client
from stet_cli.errors import CommandError
from stet_cli.local import changes, tools
from stet_cli.local.data import KeptData, kept_data
from stet_cli.local.firestore import emulator_jar
from stet_cli.local.ports import HOST, USUAL_PORTS, chosen_ports, is_listening
from stet_cli.local.processes import Process, running
from stet_cli.local.registry import announce, stack_folder
from stet_cli.local.runtime import start_installing
from stet_cli.local.staging import PORT_NAMES, PROJECT_ID, stage
from stet_cli.local.stopping import StopRequest
from stet_cli.output import note, step
from stet_cli.settings import read_settings

SECONDS_BETWEEN_SAVES = 1.5

# All that firebase-tools says of it, and only in its log.
_RULES_ARE_OFF = "will default to allowing all reads and writes"

# These would point the stack at a real project, at other emulators, or at Python packages that a deployment lacks.
_NOT_INHERITED = (
    "GOOGLE_APPLICATION_CREDENTIALS",
    "GOOGLE_CLOUD_PROJECT",
    "FIREBASE_TOKEN",
    "FIREBASE_CONFIG",
    "FIREBASE_AUTH_EMULATOR_HOST",
    "FIRESTORE_EMULATOR_HOST",
    "PYTHONPATH",
)

# A worker closes a connection after two idle seconds. A busy Functions emulator may reuse it just then, and answer 500.
_NO_KEEP_ALIVE = "--import=data:text/javascript,import{globalAgent}from'node:http';globalAgent.keepAlive=false"


@dataclass(frozen=True)
class Stack:
    backend: Backend
    home: Path
    """With STET_HOME set to this, other commands find the stack."""
    is_new: bool
    """No earlier data was loaded."""
    process: Process
    folder: Path
    hub: str
    data: KeptData | None

    def client(self, email: str = signin.LOCAL_OWNER) -> Client:
        return Client.local(self.backend, email)

    def save(self) -> None:
        if self.data:
            self.data.save(self.backend, self.hub)

    def serve(self, stop: StopRequest) -> None:
        """Returns when asked to stop, and fails if an emulator dies. Saves each change, so a crash loses little."""
        save_at, is_unsaved = time.monotonic(), False
        while not stop.is_made:
            if self.process.ends_within(0.25):
                raise self.process.failure("stopped")
            if not is_listening(self.backend.emulators["firestore"]):  # firebase-tools would go on without it.
                raise self.process.failure("lost Firestore, whose process has ended")
            if time.monotonic() > save_at and (changes.take_change(self.folder) or is_unsaved):
                try:
                    self.save()
                    is_unsaved = False
                except CommandError as error:
                    if not is_unsaved:
                        note(str(error))
                    is_unsaved = True
                save_at = time.monotonic() + SECONDS_BETWEEN_SAVES


@contextmanager
def running_stack(
    *,
    data: Path | None = None,
    settings: Mapping[str, str] | None = None,
    usual_ports: bool = True,
    console: bool = True,
    source: Path | None = None,
    home: Path | None = None,
) -> Iterator[Stack]:
    """Runs a stack until the block ends, however it ends.

    `data` keeps accounts and documents between runs. `settings` go on top of the caller's environment. `source` is a
    project from `stet init` to run instead of this installation's own code.
    """
    read_settings(source)  # A bad one is refused before anything slow.
    home = home or folders.home()
    with ExitStack() as lifetime:
        kept = lifetime.enter_context(kept_data(data)) if data else None
        folder = lifetime.enter_context(stack_folder(home))
        ports = lifetime.enter_context(chosen_ports(PORT_NAMES, USUAL_PORTS if usual_ports else {}))
        start_installing((source or folders.SOURCES) / "functions/requirements.txt")
        env = _environment(folder, ports) | dict(settings or {})
        command: list[str | Path] = [tools.firebase(), "emulators:start", "--project", PROJECT_ID]
        command += ["--only", "auth,functions,firestore,hosting", "--non-interactive"]
        snapshot = kept.latest() if kept else None
        if kept and (notice := kept.notice_of_crash()):
            note(notice)
        if snapshot:
            command += ["--import", snapshot]
        backend, env = stage(folder, ports, env, source=source, console=console)

        with step("Starting the emulators"):
            emulators = running("The emulators", command, log=folder / "emulators.log", cwd=folder, env=env)
            process = lifetime.enter_context(emulators)
            process.wait_until(lambda: "All emulators ready" in process.output())
            stack = Stack(backend, home, snapshot is None, process, folder, f"{HOST}:{ports['hub']}", kept)
            if kept:
                changes.report_firestore_writes(backend)
                kept.mark_running()
            stack.client().get("/health")  # Creates the owner's account, and starts the first worker.
        if _RULES_ARE_OFF in process.output():
            note(
                "Firestore's security rules are off here, so any client can read and write everything. "
                "The emulator enforces them only if firebase.json names one database, with a rules file."
            )
        announce(folder, backend)
        try:
            yield stack
        except CommandError as failure:
            try:
                _save_at_the_end(stack)
            except CommandError as unsaved:
                raise CommandError(f"{failure}\n{unsaved}") from failure
            raise
        except BaseException:
            _save_at_the_end(stack)
            raise
        _save_at_the_end(stack)


def _save_at_the_end(stack: Stack) -> None:
    if not stack.data:
        return
    if stack.process.ends_within(0) or not is_listening(stack.backend.emulators["firestore"]):
        raise stack.data.unsaved("An emulator had already stopped.")
    try:
        with suppress(OSError, SystemExit):  # The reason for stopping may be that the terminal or the pipe has gone.
            note(f"Saving the data in {stack.data.folder}")
        stack.save()
        stack.data.mark_stopped()
    except KeyboardInterrupt:
        raise stack.data.unsaved("Saving was interrupted.") from None


def _environment(folder: Path, ports: Mapping[str, int]) -> dict[str, str]:
    env = tools.environment(tools.java(), tools.node())
    private = folder / "private"
    private.mkdir()
    no_proxy = ",".join(filter(None, [HOST, "localhost", os.environ.get("no_proxy") or os.environ.get("NO_PROXY")]))
    return {name: value for name, value in env.items() if name not in _NOT_INHERITED} | {
        "FIRESTORE_EMULATOR_BINARY_PATH": str(emulator_jar()),
        "FUNCTIONS_DISCOVERY_TIMEOUT": "120",  # Also how long a worker may take to start on a busy machine.
        "TMPDIR": str(private),  # firebase-tools keeps one file there for all stacks of a project.
        "XDG_CONFIG_HOME": str(private),  # Hides the user's `firebase login`.
        "VSCODE_WEBHOOK_PORT": str(ports["hub"]),  # Its notices to an editor stay inside this stack.
        "NODE_OPTIONS": f"{env.get('NODE_OPTIONS', '')} {_NO_KEEP_ALIVE} {changes.NODE_OPTION}".strip(),
        "NO_PROXY": no_proxy,
        "no_proxy": no_proxy,
    }
