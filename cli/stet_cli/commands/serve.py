"""Serving the local stack."""

from pathlib import Path
from typing import Annotated

import httpx
import typer

from stet_cli import sample
from stet_cli.api import connection, signin
from stet_cli.errors import CommandError
from stet_cli.folders import data_folder, invocation
from stet_cli.local.stack import Stack, running_stack
from stet_cli.local.stopping import StopRequest
from stet_cli.output import JsonFlag, note, out, plain, print_json
from stet_cli.settings import SourceOption


def up(
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", file_okay=False, help="Where to keep the data.", show_default="data/ in Stet's home"
        ),
    ] = None,
    source: SourceOption = None,
    free_ports: Annotated[
        bool, typer.Option("--free-ports", help="Take any free ports, and leave the usual ones alone.")
    ] = False,
) -> None:
    """Serve the stack until Ctrl-C, and keep its data.

    The stack is the whole backend and the console, on the Firebase emulators. The first start loads the sample. Leave
    it running in one terminal and use the other commands from a second, where they sign in by themselves.

    To use a model, set `OPENAI_API_KEY`, or `OPENAI_BASE_URL` and `STET_MODEL`, before you start it.
    """
    with running_stack(data=data or data_folder(), source=source, usual_ports=not free_ports) as stack:
        if stack.is_new:
            sample.load(stack.client())
        serve(stack)


def serve(stack: Stack) -> None:
    """Says where everything is, and waits for Ctrl-C."""
    backend = stack.backend
    rows = {
        "Console": backend.console_url,
        "REST API": f"{backend.console_url}/api",
        "Functions": backend.function_url(""),
        "Firestore": backend.emulators["firestore"],
        "Auth": backend.emulators["auth"],
        "Account": f"{signin.LOCAL_OWNER}, password {signin.LOCAL_PASSWORD}",
        "Log": str(stack.process.log),
    }
    for name, value in rows.items():
        out.print(plain(f"  {name:<10}", "bold"), plain(value), soft_wrap=True)
    if connection.saved_login():
        note(f"Other commands still use the backend you logged in to. Use `{invocation()} --local ...` for this one.")
    stop = StopRequest()
    out.print("Stet is running. Press Ctrl-C to stop.", style="green")
    stack.serve(stop)


def cleanup(as_json: JsonFlag = False) -> None:
    """Run the daily cleanup on the local stack, where nothing fires a schedule."""
    stack = connection.local_stack()
    try:
        with stack.http(timeout=600) as http:
            http.post(stack.function_url("stet_cleanup-0")).raise_for_status()
    except httpx.HTTPError as error:
        raise CommandError(f"The cleanup failed, and the stack's log says why: {error}") from error
    if as_json:
        print_json({"success": True})
    else:
        out.print("Expired records were deleted. The counts are in the stack's log.")
