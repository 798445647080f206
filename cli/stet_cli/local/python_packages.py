"""Python packages that an install of Stet leaves out, each list in a virtual environment of its own in the cache."""

import sys
import sysconfig
from pathlib import Path

from stet_cli.errors import CommandError
from stet_cli.local.cache import cached, fingerprint
from stet_cli.local.processes import run


def venv_with(requirements: Path, what: str, python: Path = Path(sys.executable), *, quietly: bool = False) -> Path:
    python = python.resolve()

    def install(venv: Path) -> None:
        run("venv", [python, "-I", "-m", "venv", venv])
        run("pip", [venv / "bin/python", "-E", "-P", "-m", "pip", "install", "--requirement", requirements])

    name = f"venv-{fingerprint([requirements], str(python))}"
    try:
        return cached(name, None if quietly else f"Installing {what}, once", install)
    except CommandError as error:
        advice = "It needs PyPI, or the index that pip is set to use. Run the command again to try once more."
        raise CommandError(f"{error}\nCould not install {what}. {advice}") from error


def import_from(venv: Path) -> None:
    """Its packages come first, so that they find the versions of one another that they were installed with."""
    sys.path.insert(0, sysconfig.get_path("purelib", "venv", {"base": str(venv)}))
