"""Builds the wheel: its dependencies come from the pinned lists, and it carries a built console."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

ROOT = Path(__file__).resolve().parent

# Only the functions and the Admin SDK need these. The command fetches them when it first does: see local/runtime.py.
FETCHED_LATER = {"firebase-admin", "firebase-functions", "functions-framework", "google-cloud-firestore"}


def pins(folder: str) -> list[str]:
    lines = (ROOT / folder / "requirements.txt").read_text().splitlines()
    return [pin for line in lines if (pin := line.partition("#")[0].strip())]


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        library = [pin for pin in pins("functions") if pin.partition("==")[0] not in FETCHED_LATER]
        metadata["dependencies"] = library + pins("cli")


class Console(BuildHookInterface):
    """Uses the command's own console build, which installs Node if the machine has none."""

    def dependencies(self) -> list[str]:
        return pins("cli")

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # Runs as a checkout, which builds the console when it starts.
            return
        sys.path[:0] = [str(ROOT / "cli"), str(ROOT / "functions")]
        from stet_cli.local.console import built_console
        from stet_cli.local.project import COPIED_FILES

        bundle = {ROOT / name: name for name in ["firebase.json", *COPIED_FILES]} | {built_console(): "console"}
        build_data["force_include"] |= {str(path): f"stet_cli/bundle/{name}" for path, name in bundle.items()}
