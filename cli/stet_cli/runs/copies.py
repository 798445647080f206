"""The running copies of the user's command. Ending a copy also ends whatever it has started."""

import os
import signal
import subprocess
import threading
from concurrent.futures import CancelledError
from contextlib import suppress

from stet.core.runs.failures import AgentFailedError, AgentUnavailableError
from stet_cli.errors import CommandError

ERROR_CHARACTERS = 600
_SHELL_COULD_NOT_RUN_IT = 126, 127


class UnrunnableError(CommandError, AgentUnavailableError):
    """The shell could not start the command."""


class Copies:
    def __init__(self, command: str, timeout_seconds: float) -> None:
        self._command = command
        self._seconds = timeout_seconds
        self._running: set[subprocess.Popen[str]] = set()
        self._is_stopped = False
        self._lock = threading.Lock()

    def output_for(self, stdin: str) -> str:
        """Raises `CancelledError` after `stop`, since a copy that was cut short says nothing about its case."""
        with self._start() as copy:
            try:
                printed, complaint = (text.strip() for text in copy.communicate(stdin, self._seconds))
            except subprocess.TimeoutExpired:
                _kill(copy)
                raise AgentFailedError(f"The program took more than {self._seconds:g} s. Raise --timeout.") from None
            finally:
                with self._lock:
                    self._running.remove(copy)
        complaint = complaint[-ERROR_CHARACTERS:]
        if self._is_stopped:
            raise CancelledError
        if copy.returncode in _SHELL_COULD_NOT_RUN_IT:
            raise UnrunnableError(f"The command could not be run: {complaint}")
        if copy.returncode:
            raise AgentFailedError(f"The program exited with status {copy.returncode}. {complaint}".strip())
        if not printed:
            raise AgentFailedError(f"The program printed no reply. {complaint}".strip())
        return printed

    def stop(self) -> None:
        with self._lock:
            self._is_stopped = True
            for copy in self._running:
                _kill(copy)

    def _start(self) -> subprocess.Popen[str]:
        """The command is the user's own, so a shell reads it. Nothing of the case is put in it."""
        with self._lock:
            if self._is_stopped:
                raise CancelledError
            copy = subprocess.Popen(
                self._command,
                shell=True,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,  # Or Ctrl-C would reach it first, and look like its failure.
            )
            self._running.add(copy)
            return copy


def _kill(copy: subprocess.Popen[str]) -> None:
    with suppress(ProcessLookupError, PermissionError):  # It has ended by itself. macOS says so with the second.
        os.killpg(copy.pid, signal.SIGKILL)
