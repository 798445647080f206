"""Packages that are fetched on first use, from a folder of wheels that stands in for PyPI."""

import sys
import zipfile

import pytest

from stet_cli.errors import CommandError
from stet_cli.local.python_packages import import_from, venv_with


def publish(folder, name):
    about = f"{name}-1.dist-info"
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", "ANSWER = 42")
        wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{about}/RECORD", "")


def test_a_failed_fetch_says_what_failed_and_the_next_one_works(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "path", [*sys.path])
    requirements = tmp_path / "requirements.txt"
    requirements.write_text(f"--no-index\n--find-links {tmp_path.as_uri()}\nfetched_later==1\n")

    with pytest.raises(CommandError, match=r"(?s)fetched.later==1.*Could not install a tool.*Run the command again"):
        venv_with(requirements, "a tool")
    publish(tmp_path, "fetched_later")
    venv = venv_with(requirements, "a tool")
    assert "Installing a tool, once" in capsys.readouterr().err

    assert venv_with(requirements, "a tool") == venv
    assert capsys.readouterr().err == ""
    import_from(venv)
    assert __import__("fetched_later").ANSWER == 42
