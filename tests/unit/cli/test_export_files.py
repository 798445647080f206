"""Reading the file that `project export` writes."""

import pytest

from stet_cli.errors import CommandError
from stet_cli.transfer.export_file import ExportFile, write_export

DOCUMENTS = [{"path": "project", "data": {"name": "Café\u2028🚲\r\n"}}, {"path": "profile", "data": {}}]


@pytest.fixture
def path(tmp_path):
    with (tmp_path / "backup.jsonl").open("wb") as file:
        assert write_export(file, 3, DOCUMENTS) == 2
    return tmp_path / "backup.jsonl"


def test_line_ends_and_a_byte_order_mark_change_nothing(path):
    export = ExportFile.read(path)
    lines = list(export.documents(0))
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert (ExportFile.read(path), list(export.documents(0)), len(lines)) == (export, lines, 2)
    assert list(export.documents(1)) == lines[1:]


def test_a_file_that_is_cut_anywhere_is_refused_by_name(path):
    whole = path.read_bytes()
    for length in range(len(whole) - 1):
        path.write_bytes(whole[:length])
        cause = "is truncated" if length >= whole.index(b"\n") else "is not a file that"
        with pytest.raises(CommandError, match=f"backup.jsonl {cause}"):
            ExportFile.read(path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"stetExport":1', b'"stetExport":2', "newer Stet"),
        (b"Caf", b"Cof", "damaged or changed"),
        (b"\xc3\xa9", b"\xe9", "damaged or changed"),
        (b'{"data":{},"path":"profile"}\n', b"", "damaged or changed"),
    ],
)
def test_a_newer_or_changed_file_is_refused(path, old, new, cause):
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(CommandError, match=cause):
        ExportFile.read(path)
