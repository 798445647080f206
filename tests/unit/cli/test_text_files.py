import pytest

from stet_cli.errors import CommandError
from stet_cli.files.text import TextFile, replace_file


@pytest.mark.parametrize(
    ("before", "text", "after"),
    [
        (b"\xef\xbb\xbfa\r\nb", "é\r\nb\nc", b"\xef\xbb\xbf\xc3\xa9\r\nb\r\nc"),
        (b"a\r\nb\n", "c\r\nb\n", b"c\r\nb\n"),
        (b"a\nb", "c\nb", b"c\nb"),
    ],
)
def test_saving_keeps_the_mark_and_the_kind_of_line_end(tmp_path, before, text, after):
    (tmp_path / "a").write_bytes(before)
    saved = TextFile.read(tmp_path / "a").saved_with(text)
    assert (tmp_path / "a").read_bytes() == after
    assert saved == TextFile.read(tmp_path / "a")


def test_saving_goes_through_a_link_and_keeps_permissions(tmp_path):
    (tmp_path / "real").write_text("old")
    (tmp_path / "real").chmod(0o640)
    (tmp_path / "link").symlink_to("real")
    TextFile.read(tmp_path / "link").saved_with("new")

    assert (tmp_path / "real").read_text() == "new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o640
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link", "real"]


def test_saving_refuses_a_file_that_changed_meanwhile_or_is_read_only(tmp_path):
    path = tmp_path / "a"
    path.write_text("old")
    read = TextFile.read(path)
    path.write_text("an editor's")
    with pytest.raises(CommandError, match="another program"):
        read.saved_with("new")
    path.chmod(0o444)
    with pytest.raises(CommandError, match="read-only"):
        TextFile.read(path).saved_with("new")
    assert (path.read_text(), [*tmp_path.iterdir()]) == ("an editor's", [path])


def test_a_missing_folder_is_named_and_not_the_draft_in_it(tmp_path):
    with pytest.raises(FileNotFoundError) as raised:
        replace_file(tmp_path / "gone" / "export.jsonl", b"")
    assert raised.value.filename == str(tmp_path / "gone")
