"""`stet project export` and `import`."""

import pytest

from stet_cli.errors import CommandError
from stet_cli.transfer import moving
from stet_cli.transfer.export_file import ExportFile, write_export


def test_an_interrupted_import_goes_on_and_exports_the_same_file(stack, user, project, monkeypatch):
    project.post("comments", text="Too formal.", exchange={"user": "Hi", "assistant": "Greetings."})
    user("project", "update", "--app-access", "comment")
    user("project", "export", "backup.jsonl")
    backup, client = user.cwd / "backup.jsonl", stack.client(user.email)
    post = client.post

    def until_the_second_page(path, body, **options):
        if body.get("start"):
            raise CommandError("No answer.")
        return post(path, body, **options)

    monkeypatch.setenv("STET_HOME", str(user.home))
    monkeypatch.setattr(moving, "PAGE_DOCUMENTS", 3)
    monkeypatch.setattr(client, "post", until_the_second_page)
    with pytest.raises(CommandError, match="No answer"):
        moving.import_project(client, ExportFile.read(backup))

    said = user("project", "import", backup).stderr
    assert ("took 3 of 4 documents" in said, "everyone who signs in" in said) == (True, True)
    assert len(user.json("project", "list")["projects"]) == 2
    assert user("project", "export").stdout == backup.read_text()
    assert backup.stat().st_mode & 0o777 == 0o600


def test_a_newer_file_is_refused_by_name_and_an_export_replaces_no_other_file(user):
    with (user.cwd / "newer.jsonl").open("wb") as file:
        write_export(file, 99, [{}, {}])
    assert (
        "newer.jsonl: schemaVersion: is 99, from a newer" in user("project", "import", "newer.jsonl", status=1).stderr
    )
    (user.cwd / "prompt.md").write_text("Be kind.")
    assert "is not an export" in user("project", "export", "prompt.md", status=1).stderr
