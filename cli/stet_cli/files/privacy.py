"""Memory holds a copy of its file's text, so it is kept as private as that file."""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from stet_cli.files.git import listed_by_git, run_git
from stet_cli.files.text import read_text, replace_file
from stet_cli.output import note

_HEADER = "# Stet lists here the memory of files that git ignores.\n/.gitignore\n"


def mode_for_copy(file: Path, root: Path) -> int:
    """The file's own, less what the folders between `root` and the file keep from the group or from others."""
    if not file.exists():
        return stat.S_IRUSR | stat.S_IWUSR
    mode = file.stat().st_mode & 0o666
    for folder in file.relative_to(root).parents[:-1]:
        searchable = (root / folder).stat().st_mode
        mode &= ~(0 if searchable & stat.S_IXGRP else stat.S_IRWXG)
        mode &= ~(0 if searchable & stat.S_IXOTH else stat.S_IRWXO)
    return mode


def match_access(copy: Path, file: Path, root: Path) -> None:
    with suppress(PermissionError, FileNotFoundError):
        os.chown(copy, -1, file.stat().st_gid)
    with suppress(PermissionError):  # A copy that someone else owns is replaced at the next change.
        copy.chmod(mode_for_copy(file, root))


def match_ignoring(copy: Path, file: Path, root: Path, listing: Path) -> None:
    """Names the copy in the `.gitignore` at `listing` while git ignores the file, or cannot say whether it does.

    That `.gitignore` ignores itself, since even the name of a private file should not be committed.
    """
    if not (root / ".git").exists():
        return
    name = copy.relative_to(listing.parent).as_posix()
    pattern = "/" + re.sub(r"[\r\n]", "?", re.sub(r"[\\*?\[]", r"\\\g<0>", name)) + "\n"
    lines = read_text(listing).splitlines(keepends=True) if listing.exists() else []
    is_private = not (found := run_git(root, "check-ignore", "--quiet", "--", file)) or found.returncode != 1
    if is_private and pattern not in lines:
        with listing.open("a", encoding="utf-8") as appended:  # Appending loses nothing that another run adds.
            appended.write(("" if lines else _HEADER) + pattern)
        if tracked_by_git(root, [copy]):
            note(f"Git ignores {file} but tracks {copy}, which has its text. Take that out with `git rm -r --cached`.")
    elif not is_private and pattern in lines:
        replace_file(listing, "".join(line for line in lines if line != pattern).encode())


def tracked_by_git(root: Path, paths: list[Path]) -> set[Path]:
    """The files at or under these paths."""
    if not paths or not (root / ".git").exists():
        return set()
    return {root / name for name in listed_by_git(root, "--", *paths)}
