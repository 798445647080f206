"""Edited technical prose that is on every machine that has run the tests, split in half by document."""

import re
import shutil
import zlib
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from pydoc_data.topics import topics
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
# A long page is cut, so that no one author outweighs the rest.
_SHORTEST, _LONGEST = 1_500, 14_000
_REPEATABLE = 80


class Page(NamedTuple):
    source: str
    name: str
    text: str

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(f"{self.source}/{self.name}".encode()) % 2 == 1


def pages() -> Iterator[Page]:
    """A paragraph that several pages share is kept only in the first, so none is in both halves."""
    seen: set[str] = set()
    for page in sorted([*_python_reference(), *_python_readmes(), *_node_readmes(), *_npm_manual()]):
        blocks = []
        for block in re.split(r"\n\n", page.text):
            if block not in seen or len(block) < _REPEATABLE or "```" in block:
                blocks.append(block)
            seen.add(block)
        text = "\n\n".join(blocks)
        if len(text) >= _SHORTEST:
            yield page._replace(text=text[: text.rfind("\n\n", 0, _LONGEST)] if len(text) > _LONGEST else text)


def _python_reference() -> Iterator[Page]:
    return (Page("Python's reference", name, text) for name, text in topics.items())


def _python_readmes() -> Iterator[Page]:
    for package in distributions():
        metadata = package.metadata.json
        if "markdown" in metadata.get("description_content_type", "") and not package.name.startswith("stet"):
            yield Page("Python READMEs", package.name, str(metadata.get("description", "")))


def _node_readmes() -> Iterator[Page]:
    modules = ROOT / "web/node_modules"
    for path in [*modules.glob("*/README.md"), *modules.glob("@*/*/README.md")]:
        yield Page("Node READMEs", path.parent.relative_to(modules).as_posix(), path.read_text(encoding="utf-8"))


def _npm_manual() -> Iterator[Page]:
    npm = Path(shutil.which("npm") or "").resolve().parent.parent
    for path in npm.glob("docs/content/*/*.md"):
        yield Page("npm's manual", path.stem, path.read_text(encoding="utf-8"))
