"""A profile in a file: Markdown under the five headings, JSON, or a prompt of any other shape."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from stet.core.importing.syntax import simplified
from stet.core.profile.preset import HEADINGS
from stet_cli.errors import CommandError
from stet_cli.files.text import read_json, read_text
from stet_cli.output import Json
from stet_cli.recommendations import edits

_KEYS = {simplified(key): str(key) for key in HEADINGS}
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|$)")
_BLANK_LINES = re.compile(r"\A\s*[\r\n]")
_MARKED_HEADING = re.compile(r"\s*## (.+?) (<!-- section \d+ -->)")


@dataclass(frozen=True)
class _Heading:
    title: str
    start: int  # Its first line.
    end: int  # The line after its last.


@dataclass(frozen=True)
class _Outline:
    sections: dict[str, str]
    title: str | None = None
    problem: str | None = None
    """Why the sections are not the whole of the file."""


def text_name(given: str, names: Iterable[str]) -> str:
    """The API's name for one of a profile's texts. A section may be given by its heading, in any case."""
    names = list(names)
    for name in (given, _KEYS.get(simplified(given)), given.lower()):
        if name in names:
            return str(name)
    raise CommandError(f"The prompt has no section {given}. It has {', '.join(names)}.")


def as_file(texts: dict[str, str]) -> str:
    """Five sections under their headings.

    A section may hold such a heading itself, or end in an open code fence. The real headings are then marked.
    """

    def under_headings(mark: str) -> str:
        return "\n".join(
            f"## {edits.heading(key)}{mark}\n\n" + text.strip("\r\n") + "\n" for key, text in texts.items()
        )

    read_back = _outline(under_headings(""))
    if not read_back.problem and read_back.sections == {key: _trimmed(text) for key, text in texts.items()}:
        return under_headings("")
    marks = (f"<!-- section {number} -->" for number in count(1))
    return under_headings(" " + next(mark for mark in marks if not any(mark in text for text in texts.values())))


def read_project(path: Path, *, verbatim: bool = False) -> tuple[Json, str | None]:
    """The request that creates a project from this file, and why it is a prompt if it looks like sections."""
    if path.suffix.lower() == ".json" and not verbatim:
        return {"name": path.stem} | _from_json(path), None
    text = read_text(path)
    if not text.strip():
        raise CommandError(f"{path} is empty.")
    if verbatim:
        return {"name": path.stem, "prompt": text}, None
    outline = _outline(text)
    missing = [heading for key, heading in HEADINGS.items() if key not in outline.sections]
    if not missing and not outline.problem:
        return {"name": outline.title or path.stem, "sections": outline.sections}, None
    cause = outline.problem or f'it has no heading "{missing[0]}"'
    notice = f"{path} is taken as one prompt, with nothing left out, because {cause}."
    return {"name": path.stem, "prompt": text}, notice if outline.sections else None


def read_sections(path: Path) -> dict[str, str]:
    """The sections that a file names, which need not be all five."""
    if path.suffix.lower() == ".json":
        outline = _Outline(_from_json(path).get("sections", {}))
    else:
        outline = _outline(read_text(path))
    if outline.problem or not outline.sections:
        cause = outline.problem or 'it names no section, as with "## Identity and role"'
        raise CommandError(f"{path} cannot be read as sections, because {cause}.")
    return outline.sections


def _outline(text: str) -> _Outline:
    lines = _LINE.findall(text)
    headings = _headings(text)
    named = [heading for heading in headings if simplified(heading.title) in _KEYS]
    if not named:
        return _Outline({})

    sections: dict[str, str] = {}
    for heading, end in zip(named, [*(heading.start for heading in named[1:]), len(lines)], strict=True):
        key = text_name(heading.title, HEADINGS)
        if key in sections:
            return _Outline(sections, problem=f'"{heading.title}" comes a second time on line {heading.start + 1}')
        sections[key] = _trimmed("".join(lines[heading.end : end]))

    title = headings[0] if headings[0] != named[0] else None
    before = lines[: title.start] + lines[title.end : named[0].start] if title else lines[: named[0].start]
    if "".join(before).strip():
        return _Outline(sections, problem=f"it has text above the first section, on line {named[0].start + 1}")
    return _Outline(sections, title.title if title else None)


def _trimmed(section: str) -> str:
    return _BLANK_LINES.sub("", section.rstrip())


def _headings(text: str) -> list[_Heading]:
    """Those of the document itself, not the ones in code, lists or quotations. If the first is marked, only such."""
    if first := _MARKED_HEADING.match(text):
        found = ((number, _MARKED_HEADING.match(line)) for number, line in enumerate(_LINE.findall(text)))
        return [_Heading(each[1], number, number + 1) for number, each in found if each and each[2] == first[2]]
    tokens = MarkdownIt().disable("inline").parse(text.replace("\N{NO-BREAK SPACE}", " "))
    return [
        _Heading(tokens[index + 1].content, *token.map)
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0 and token.map
    ]


def _from_json(path: Path) -> Json:
    """Takes the API's request, a bare object of sections, or what `stet profile --json` prints."""
    value = read_json(path)
    if not isinstance(value, dict):
        raise CommandError(f'{path} must hold a JSON object with "prompt", "texts", "sections" or "interview".')
    fields = {name.strip().lower(): item for name, item in value.items()}
    if isinstance(profile := fields.get("profile"), dict):
        if profile.get("layout") == "verbatim" and isinstance(texts := profile.get("sections"), dict):
            return {"texts": {name: _content(text) for name, text in texts.items()}}
        return {"sections": _sections(profile.get("sections"), path)}
    if "sections" in fields:
        return fields | {"sections": _sections(fields["sections"], path)}
    if fields.keys() & {"prompt", "texts", "interview"}:
        return fields
    name = {"name": fields.pop("name")} if "name" in fields else {}
    return name | {"sections": _sections(fields, path)}


def _sections(value: Any, path: Path) -> dict[str, str]:
    if not isinstance(value, dict) or not value:
        raise CommandError(f'{path} must give sections as an object, such as {{"identityRole": "You are..."}}.')
    sections: dict[str, str] = {}
    for name, section in value.items():
        key, text = text_name(name, HEADINGS), _content(section)
        if key in sections or not isinstance(text, str):
            raise CommandError(f"{path} must give {key} once, as text.")
        sections[key] = text
    return sections


def _content(section: Any) -> Any:
    return section.get("content") if isinstance(section, dict) else section
