import stat
import subprocess

import pytest

from stet.core.saved_state import StateFormat
from stet.core.schema import ApiModel
from stet_cli.errors import CommandError
from stet_cli.files.memory import FileMemory


class Note(ApiModel):
    text: str


FORMAT = StateFormat("notes", 1, {"note": Note})
HEADER = FORMAT.write([])


def notes(memory):
    return memory.load(lambda state: [note.text for note in FORMAT.read(state or "")])


def test_memory_is_at_the_repositorys_root_or_beside_the_file(tmp_path):
    assert FileMemory(tmp_path / "docs/a.md", "prompts").folder == tmp_path / "docs/.stet/prompts/a.md"
    (tmp_path / ".git").mkdir()
    (tmp_path / "link.md").symlink_to("docs/a.md")
    assert FileMemory(tmp_path / "link.md", "prompts").folder == tmp_path / ".stet/prompts/docs/a.md"


@pytest.mark.parametrize(
    ("folder_mode", "file_mode", "expected"), [(0o755, 0o600, 0o600), (0o755, 0o775, 0o664), (0o700, 0o644, 0o600)]
)
def test_nobody_can_read_the_memory_who_cannot_read_its_file(tmp_path, folder_mode, file_mode, expected):
    (tmp_path / ".git").mkdir()
    file = tmp_path / "docs/a.md"
    file.parent.mkdir()
    file.touch()
    memory = FileMemory(file, "documents")
    memory.save(HEADER)
    file.chmod(file_mode)
    file.parent.chmod(folder_mode)
    for state in (HEADER, FORMAT.write([Note(text="Private")])):
        memory.save(state)
        assert [stat.S_IMODE(path.stat().st_mode) for path in memory.folder.iterdir()] == [expected]


@pytest.mark.parametrize("name", ["private.md", "private/#1 [draft]*é.md"])
def test_git_ignores_the_memory_for_as_long_as_it_ignores_the_file(tmp_path, name, capsys):
    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=tmp_path, text=True)

    def remembered():
        for each in (name, "shared.md"):
            (tmp_path / each).parent.mkdir(exist_ok=True)
            (tmp_path / each).touch()
            FileMemory(tmp_path / each, "prompts").save(HEADER)
        git("add", ".")
        listed = git("ls-files", "-z", "--", ".stet/*.gz").split("\0")[:-1]
        return {each.removeprefix(".stet/prompts/").rpartition("/")[0] for each in listed}

    git("init", "--quiet")
    (tmp_path / ".gitignore").write_text("/private*\n")
    assert remembered() == {"shared.md"}
    (tmp_path / ".gitignore").write_text("")
    assert remembered() == {"shared.md", name}
    (tmp_path / ".gitignore").write_text("/private*\n")
    git("--literal-pathspecs", "rm", "--cached", name)
    remembered()
    assert "--cached" in capsys.readouterr().err


def test_two_runs_at_once_both_keep_their_records(tmp_path):
    first, second = (FileMemory(tmp_path / "a.md", "prompts") for _ in range(2))
    assert notes(first) == notes(second) == []
    first.save(FORMAT.write([Note(text="one\u2028\n")]))
    second.save(FORMAT.write([Note(text="two")]))
    assert sorted(notes(first)) == ["one\u2028\n", "two"]


def test_both_sides_of_a_conflict_are_read_with_any_line_ends():
    state = (
        f'\ufeff{HEADER}<<<<<<< HEAD\n{{"note":{{"text":"a"}}}}\n=======\n{{"note":{{"text":"b"}}}}\n>>>>>>> other\n'
    )
    assert FORMAT.read(state.replace("\n", "\r\n")) == [Note(text="a"), Note(text="b")]


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        (HEADER + '{"note": {"te', "line 2 is not a JSON object"),
        (HEADER + '{"note": {"text": 1}}', "line 2, note.text"),
        (HEADER + "{}", "line 2 is no record"),
        ('{"note": {"text": "a"}}', "line 1 is not the header"),
        ('{"stet": "notes", "format": 2}', "Upgrade Stet"),
    ],
)
def test_a_damaged_or_newer_state_is_named_with_its_file(tmp_path, state, cause):
    memory = FileMemory(tmp_path / "a.md", "prompts")
    memory.save(state)
    with pytest.raises(CommandError, match=rf"a\.md/[\w-]+\.jsonl\.gz: .*{cause}"):
        notes(memory)
