"""Writes Stet as a Firebase project. `stet init` hands it to the user, and the local stack runs one."""

import json
import shutil
from pathlib import Path
from typing import Any

from stet_cli.errors import CommandError
from stet_cli.folders import BACKEND_PACKAGE, SOURCES
from stet_cli.local.runtime import RUNTIME

DEFAULT_REGION = "us-central1"
DEFAULT_DATABASE = "(default)"
CONSOLE_CONFIG = "public/stet-config.json"

COPIED_FILES = ["firestore.rules", "firestore.indexes.json", "functions/main.py", "functions/requirements.txt"]


def write_project(
    folder: Path, *, region: str, database: str, console: Path | None, has_own_site: bool = False
) -> None:
    shutil.copytree(BACKEND_PACKAGE, folder / "functions/stet", ignore=shutil.ignore_patterns("__pycache__"))
    for name in COPIED_FILES:
        shutil.copyfile(SOURCES / name, folder / name)

    (folder / "public").mkdir()
    if console:
        shutil.copytree(console, folder / "public", dirs_exist_ok=True)
    write_json(folder / CONSOLE_CONFIG, {"region": region, "database": database})

    config = read_json(SOURCES / "firebase.json")
    config["functions"][0]["runtime"] = RUNTIME
    config["firestore"] |= {"database": database, "location": region}
    config["hosting"]["rewrites"][0]["function"]["region"] = region
    if has_own_site:  # With a target, a deploy stops until the console has been given a site.
        config["hosting"] = {"target": "stet", **config["hosting"]}
    write_json(folder / "firebase.json", config)


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise CommandError(f"{path.name} is not valid JSON: {error}") from error


def write_json(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value, indent=2) + "\n")
