import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from stet_cli import folders
from stet_cli.api.backend import Backend
from stet_cli.errors import CommandError
from stet_cli.local.cache import cached
from stet_cli.local.data import kept_data
from stet_cli.local.ports import HOST, chosen_ports, free_port
from stet_cli.local.registry import announce, running_stacks, stack_folder


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("STET_HOME", str(tmp_path))


def backend(name):
    return Backend(name, "demo-stet", "local", "us-central1", "(default)", {})


def test_a_cached_folder_is_filled_once_however_many_ask():
    fills = []
    with ThreadPoolExecutor(8) as threads:
        folders = set(threads.map(lambda _: cached("tool", "Installing", fills.append), range(8)))

    assert fills == list(folders)


def test_an_interrupted_fill_starts_again_from_nothing():
    def half_fill(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("tool", "Installing", half_fill)
    folder = cached("tool", "Installing", lambda folder: (folder / "whole").touch())

    assert [path.name for path in folder.glob("[!.]*")] == ["whole"]


def test_only_a_busy_port_moves_and_the_move_is_announced(capsys):
    with socket.create_server((HOST, 0)) as server:
        busy, free = server.getsockname()[1], free_port()
        with chosen_ports(["auth", "hosting", "hub"], {"auth": busy, "hosting": free}) as ports:
            assert ports["hosting"] == free
            assert len({busy, *ports.values()}) == 4

    assert capsys.readouterr().err == f"Port {busy} is busy, so Auth is on {ports['auth']}.\n"


def test_a_port_promised_to_a_starting_stack_is_busy():
    preferred = {"auth": free_port()}
    with chosen_ports(["auth"], preferred) as first, chosen_ports(["auth"], preferred) as second:
        assert first == preferred != second


def test_stacks_are_listed_oldest_first_once_ready_and_while_alive(tmp_path):
    with stack_folder(tmp_path) as older, stack_folder(tmp_path) as newer:
        assert running_stacks() == []
        announce(newer, backend("newer"))
        announce(older, backend("older"))
        assert running_stacks() == [backend("older"), backend("newer")]
    assert running_stacks() == []


def test_a_crashed_stack_is_ignored_and_then_swept_away(tmp_path):
    crashed = tmp_path / "stacks/1-crashed"
    crashed.mkdir(parents=True)
    announce(crashed, backend("crashed"))

    assert running_stacks() == []
    with stack_folder(tmp_path):
        assert not crashed.exists()


def test_two_stacks_cannot_share_a_data_folder(tmp_path):
    with kept_data(tmp_path), pytest.raises(CommandError, match="Another stack"), kept_data(tmp_path):
        pass


@pytest.fixture
def clone(tmp_path, monkeypatch):
    monkeypatch.delenv("STET_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.setattr(folders, "SOURCES", tmp_path / "clone")
    return tmp_path / "clone"


def test_a_clone_keeps_its_stacks_and_data_where_an_installed_command_does(clone, tmp_path):
    assert (folders.home(), folders.data_folder()) == (tmp_path / "share/stet", tmp_path / "share/stet/data")


def test_data_that_was_saved_in_a_clone_is_still_served(clone):
    (clone / ".stet/data").mkdir(parents=True)
    assert folders.data_folder() == clone / ".stet/data"
