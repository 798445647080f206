"""What a command raises when it cannot do its job. `stet_cli.app` prints it and exits with status 1."""

from typing import Any

from stet.core.errors import StetError


class CommandError(Exception):
    """A failure whose message names the cause and what to do about it."""

    def to_json(self) -> dict[str, Any]:
        """The API's error shape, so that a script reading `--json` handles only one."""
        return {"error": {"status": "FAILED_PRECONDITION", "message": str(self), "details": {}}}


class ApiError(CommandError):
    """An error answered by the backend."""

    def __init__(self, error: dict[str, Any]) -> None:
        super().__init__(error["message"])
        self.status: str = error["status"]
        self.details: dict[str, Any] = error.get("details") or {}
        self.reason: str | None = self.details.get("reason")

    def to_json(self) -> dict[str, Any]:
        return {"error": {"status": self.status, "message": str(self), "details": self.details}}


def as_failure(error: Exception) -> CommandError:
    """A refusal by the library reads as the same one would from a backend."""
    if isinstance(error, StetError):
        return ApiError(error.body()["error"])
    if isinstance(error, OSError) and error.filename:
        return CommandError(f"{error.filename}: {error.strerror}.")
    return error if isinstance(error, CommandError) else CommandError(str(error))
