"""Changing a profile by hand, without overwriting what someone else changed meanwhile."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from stet.profiles.view import ProfileView
from stet_cli.errors import CommandError
from stet_cli.files.profiles import read_sections
from stet_cli.files.text import TextFile
from stet_cli.projects.choosing import Project


def edit_profile(
    project: Project, current: ProfileView, section: str | None, file: Path | None, note: str | None
) -> ProfileView:
    """Takes one section or several, from a file or from the user's editor. Returns the profile as it is afterwards."""
    texts = current.profile.texts
    section = section or (next(iter(texts)) if len(texts) == 1 else None)
    if section and file:
        return _save(project, current, {section: _read_like(texts[section], file)}, note)
    if section:
        return _edit_in_editor(project, current, section, note)
    if file and current.profile.layout == "sections":
        # Under Markdown's headings, the blank lines around a section and its kind of line end say nothing.
        sections = read_sections(file).items()
        return _save(project, current, {key: new for key, new in sections if _lines(new) != _lines(texts[key])}, note)
    raise CommandError(f"Name the section to change: {', '.join(texts)}.")


def _edit_in_editor(project: Project, current: ProfileView, section: str, note: str | None) -> ProfileView:
    text = current.profile.texts[section]
    with tempfile.NamedTemporaryFile(
        prefix=f"{Path(section).stem}-", suffix=Path(section).suffix or ".md", delete=False
    ) as file:
        file.write(text.encode())
    draft = Path(file.name)
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
    try:
        if subprocess.call([*shlex.split(editor), draft]) != 0:
            raise CommandError(f"{editor} failed, so nothing was saved.")
        edited = _read_like(text, draft)
        if not text.endswith("\n"):  # Most editors add a final line end unasked.
            edited = edited.removesuffix("\n").removesuffix("\r")
        saved = _save(project, current, {section: edited}, note)
    except (CommandError, OSError) as error:
        raise CommandError(f"{error} Your text is kept in {draft}.") from error
    draft.unlink()
    return saved


def _save(project: Project, current: ProfileView, sections: dict[str, str], note: str | None) -> ProfileView:
    texts = current.profile.texts
    changed = {key: text for key, text in sections.items() if text != texts[key]}
    if not changed:
        return current
    request = {"sections": changed, "baseVersion": current.current_version, "note": note}
    return project.client.patch(project.path("profile"), request, returns=ProfileView)


def _read_like(stored: str, path: Path) -> str:
    """A byte-order mark belongs to the file, unless the stored text starts with one itself."""
    file = TextFile.read(path)
    return "\ufeff" * (file.has_byte_order_mark and stored.startswith("\ufeff")) + file.text


def _lines(text: str) -> list[str]:
    return text.strip().splitlines()
