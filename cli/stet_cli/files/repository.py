"""Finding an agent's instruction files, and the names that they have in a profile."""

import fcntl
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from stet.core.formats.parsed_text import FORMATTED_ENDINGS
from stet.core.profile.settings_texts import is_settings
from stet.core.profile.texts import MAX_TEXTS, PROMPT
from stet_cli.errors import CommandError
from stet_cli.files.git import listed_by_git
from stet_cli.files.text import read_text
from stet_cli.output import note

LOCK_NAME = "stet.lock"

_AGENT_FILES = ("AGENTS.md", "CLAUDE.md", "SKILL.md")
_AGENT_ENDINGS = (".mdc", ".prompt")
_TEXT_ENDINGS = {*FORMATTED_ENDINGS, ".md", ".mdc", ".mdx", ".markdown", ".txt", ".j2", ".jinja", ".jinja2", ".hbs"}
_NOT_INSTRUCTIONS = {".git", ".stet", ".venv", "venv", "node_modules", "package-lock.json", "pnpm-lock.yaml"}
_CODE = re.compile(r"^ *(```|~~~).*?^ *\1|`[^`\n]*`", re.DOTALL | re.MULTILINE)
_IMPORT = re.compile(r"(?<!\S)@([\w.~/-][^\s)\]>,;]*)")


def root_above(folder: Path, *, counts_lock: bool = True) -> Path | None:
    """The nearest folder, from this one up, that is a git repository's root or has a lock."""
    folder, marks = folder.resolve(), (".git", LOCK_NAME) if counts_lock else (".git",)
    return next((each for each in (folder, *folder.parents) if any((each / mark).exists() for mark in marks)), None)


@contextmanager
def one_at_a_time(root: Path) -> Iterator[None]:
    """Keeps two commands from reading and replacing the same files at once. It leaves no file behind."""
    handle = os.open(root, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


@dataclass(frozen=True)
class ChosenFiles:
    root: Path
    paths: dict[str, Path]
    """By their path from the root. The first is the system prompt."""
    folders: list[Path]
    """Those that were named, in full."""
    is_one_prompt: bool = False
    """One file of plain text was named, which a profile then calls "prompt"."""

    @classmethod
    def named(cls, given: Sequence[Path]) -> Self:
        """Files, and the text files in folders."""
        folders = [path.resolve() for path in given if path.is_dir()]
        root = _shared_root(given)
        paths = [each for path in given for each in (_texts_in(path, root) if path.is_dir() else [path])]
        is_one_prompt = len(given) == 1 and not folders and given[0].suffix.lower() not in FORMATTED_ENDINGS
        if len(given) > 1:
            for path in (path for path in given if not path.resolve().is_relative_to(root)):
                raise CommandError(f"{path} leads outside {root}, so it cannot be one of a prompt's texts.")
        return cls(root, _by_name(root, paths), folders, is_one_prompt)

    @classmethod
    def found(cls, root: Path, locked: Iterable[str]) -> Self:
        """The files in the lock, or else those that coding agents read, with what they import."""
        paths = [Path(os.path.relpath(root / name)) for name in locked]
        if not paths:
            is_for_agents = (
                each for each in _files_in(root) if each.name in _AGENT_FILES or each.suffix in _AGENT_ENDINGS
            )
            paths = _with_imports(_in_order(each for each in is_for_agents if _is_usable(each, root)), root)
        return cls(root, _by_name(root, sorted(paths, key=lambda path: is_settings(path.name))), [])

    def text_name(self, entry: str) -> str:
        return PROMPT if self.is_one_prompt else entry


def _shared_root(given: Sequence[Path]) -> Path:
    folders = [(path if path.is_dir() else path.parent).resolve() for path in given]
    first = root_above(folders[0])
    for path, folder in zip(given, folders, strict=True):
        if root_above(folder) != first:
            raise CommandError(f"{given[0]} and {path} are not in one repository, so they cannot be in one prompt.")
    return first or Path(os.path.commonpath(folders))


def _by_name(root: Path, paths: Iterable[Path]) -> dict[str, Path]:
    """A link and the file behind it are one text."""
    paths = list(paths)
    real = {path.resolve() for path in paths if not path.is_symlink()}
    unique: dict[Path, Path] = {}
    for path in (path for path in paths if not (path.is_symlink() and path.resolve() in real)):
        unique.setdefault(path.resolve(), path)
    if len(unique) > MAX_TEXTS:
        raise CommandError(
            f"These are {len(unique):,} files, and a prompt holds {MAX_TEXTS}. Name those that you mean."
        )
    return {(path.parent.resolve() / path.name).relative_to(root).as_posix(): path for path in unique.values()}


def _texts_in(folder: Path, root: Path) -> list[Path]:
    texts = (each for each in _files_in(folder) if each.suffix.lower() in _TEXT_ENDINGS and _is_usable(each, root))
    return _in_order(texts)


def _files_in(folder: Path) -> Iterator[Path]:
    """Those that git does not ignore, or all of them where git cannot say."""
    names = listed_by_git(folder, "--cached", "--others", "--exclude-standard")
    for name in names or (path.relative_to(folder) for path in folder.rglob("*")):
        if _NOT_INSTRUCTIONS.isdisjoint(name.parts):
            yield Path(os.path.relpath(folder / name))


def _is_usable(path: Path, root: Path) -> bool:
    if not path.is_file():
        return False
    if not path.resolve().is_relative_to(root):
        note(f"{path} is left out, since it leads outside {root}.")
        return False
    return bool(read_text(path).strip())


def _in_order(paths: Iterable[Path]) -> list[Path]:
    """What is likeliest to be the system prompt comes first."""

    def rank(path: Path) -> tuple[object, ...]:
        is_prompt = path.name in _AGENT_FILES[:2] or path.stem.lower() in ("prompt", "system", "system_prompt")
        return is_settings(path.name), len(path.resolve().parts), not is_prompt, path.suffix in FORMATTED_ENDINGS, path

    return sorted(paths, key=rank)


def _with_imports(paths: list[Path], root: Path) -> list[Path]:
    """`@docs/style.md` in a Markdown file, outside code, names a file from that file's folder."""
    seen = {path.resolve() for path in paths}
    for path in paths:
        prose = _CODE.sub("", read_text(path)) if path.suffix in (".md", ".mdc") else ""
        for name in (name.rstrip(".:") for name in _IMPORT.findall(prose)):
            places = (Path(os.path.relpath(folder / name)) for folder in (path.parent, root))
            found = next(filter(os.path.isfile, places), None)  # Unlike `is_file`, it takes a name of any length.
            if found and found.resolve() not in seen and _is_usable(found, root):
                seen.add(found.resolve())
                paths.append(found)
    return paths
