"""Where Stet's own files are, in a checkout or an installed wheel, and where the command keeps its state."""

import os
from pathlib import Path

import stet

_BUNDLE = Path(__file__).resolve().with_name("bundle")

IS_CHECKOUT = not _BUNDLE.exists()

# Holds firebase.json, the rules, the indexes, and functions/ with main.py and requirements.txt.
SOURCES = _BUNDLE.parents[2] if IS_CHECKOUT else _BUNDLE
BACKEND_PACKAGE = Path(stet.__file__).parent


def home() -> Path:
    """Holds the local data, the running stacks and the login. A clone and an installed `stet` share it."""
    if chosen := os.environ.get("STET_HOME"):
        return Path(chosen).resolve()
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "stet"


def data_folder() -> Path:
    """Where the stack keeps its data. A clone that has data of its own goes on with that."""
    in_clone = SOURCES / ".stet" / "data"
    return in_clone if in_clone.is_dir() and not os.environ.get("STET_HOME") else home() / "data"


def invocation() -> str:
    """What the user types to run this command, for advice that they can paste."""
    return "./run" if IS_CHECKOUT else "stet"
