"""A text as its name's ending says to read it. Each format's parser is imported when a text first needs it."""

from bisect import bisect_right
from collections import Counter
from functools import cached_property
from importlib import import_module
from pathlib import PurePosixPath
from typing import NamedTuple

from stet.core.errors import StetError
from stet.core.formats.front_matter import NOT_YAML
from stet.core.formats.labels import label_all
from stet.core.formats.passages import DoesNotParse, Passage
from stet.core.formats.spelling import spellings
from stet.core.recent import Recent
from stet.core.text.spans import Edit

_SETTINGS = "model.json"


class _Format(NamedTuple):
    title: str
    module: str
    function: str = "strings"
    arguments: tuple[str, ...] = ()


_PLAIN = _Format("plain text", "front_matter")
_FORMATS = {
    ending: each
    for endings, each in {
        ".yaml .yml": _Format("YAML", "yaml_strings"),
        ".json": _Format("JSON", "json_strings"),
        ".toml": _Format("TOML", "toml_strings"),
        ".py": _Format("Python", "python_strings"),
        ".js .jsx .mjs .cjs": _Format("JavaScript", "script_strings", arguments=("javascript",)),
        ".ts .mts .cts": _Format("TypeScript", "script_strings", arguments=("typescript",)),
        ".tsx": _Format("TypeScript", "script_strings", arguments=("tsx",)),
        ".prompt": _Format("Dotprompt", "front_matter", "dotprompt_body"),
    }.items()
    for ending in endings.split()
}
FORMATTED_ENDINGS = frozenset(_FORMATS)
"""A name with any other ending is plain text."""

_recent: Recent["ParsedText"] = Recent(size=1_200_000, count=500)
"""Room for the characters of the largest profile four times over, whether it is one text or fifty."""


def require_parses(name: str, text: str) -> None:
    if error := parsed(name, text).error:
        message = f"{name} is not valid {_format_of(name).title}, at line {error.line}: {error.cause}. Nothing changed."
        raise StetError("invalidInput", message, field=name, line=error.line)


def parsed(name: str, text: str) -> "ParsedText":
    return _recent.get((name, text), len(text), lambda: ParsedText(name, text))


class ParsedText:
    """A text that does not parse has an `error`, and no strings."""

    def __init__(self, name: str, text: str) -> None:
        self.name, self.text = name, text
        self.error: DoesNotParse | None = None
        self.strings: list[Passage] = []
        """In order, whether they are prose or not."""
        self._written: dict[tuple[Passage, Edit], Edit | None] = {}
        _, module, function, arguments = _format_of(name)
        try:
            self.strings = getattr(import_module(f"stet.core.formats.{module}"), function)(text, *arguments)
        except DoesNotParse as error:
            self.error = error.with_traceback(None)

    @cached_property
    def prose(self) -> list[Passage]:
        """The strings that may be edited, with their labels. A plain text is one string, whose label is empty."""
        if PurePosixPath(self.name).name == _SETTINGS:
            return []
        label_all(self.strings)
        return [passage for passage in self.strings if passage.is_prose]

    def string_at(self, offset: int) -> Passage | None:
        index = bisect_right(self.strings, offset, key=lambda passage: passage.span.start) - 1
        return self.strings[index] if index >= 0 and offset <= self.strings[index].span.end else None

    def locate(self, offset: int) -> tuple[Passage, int] | None:
        """The string that has a character at this offset of the file, and that character's position in its value."""
        passage = self.string_at(offset)
        position = passage.position_of(offset) if passage else None
        return None if passage is None or position is None else (passage, position)

    def written(self, passage: Passage, edit: Edit) -> Edit | None:
        """The edit of the file after which it parses, and only this string's value differs, as `edit` says.

        None if there is no such edit.
        """
        if (passage, edit) not in self._written:
            value = edit.apply(passage.value)
            value = value.rstrip("\n") if passage.literals[-1].owns_last_break else value
            values = [value if each is passage else each.value for each in self.strings]
            right = (each for each in spellings(passage, edit) if self._reads_as(each, values))
            self._written[passage, edit] = None if passage.has_other_code_in(value) else next(right, None)
        return self._written[passage, edit]

    def differs_only_in_strings(self, other: "ParsedText") -> bool:
        return not self.error and not other.error and self._between_strings == other._between_strings

    def differs_only_by(self, after: "ParsedText", removed: str, added: str) -> bool:
        """Whether its strings lose and gain just these characters. A stray quotation mark or escape would show."""
        if not self._stays_valid(after):
            return False
        if all(passage.is_body for passage in self.strings):
            return True
        pairs = [(old.value, new.value) for old, new in zip(self.strings, after.strings, strict=True)]
        old, new = ("".join(pair[side] for pair in pairs if pair[0] != pair[1]) for side in (0, 1))
        return Counter("".join((old + added).split())) == Counter("".join((new + removed).split()))

    def _reads_as(self, edit: Edit, values: list[str]) -> bool:
        after = ParsedText(self.name, edit.apply(self.text))
        return self._stays_valid(after) and [passage.value for passage in after.strings] == values

    def _stays_valid(self, after: "ParsedText") -> bool:
        return (
            self.differs_only_in_strings(after)
            and after.entries_not_yaml <= self.entries_not_yaml
            and after._expressions <= self._expressions
        )

    @cached_property
    def entries_not_yaml(self) -> int:
        return sum(passage.literals[0].quoting is NOT_YAML for passage in self.strings)

    @cached_property
    def _expressions(self) -> set[str]:
        """No edit may write code."""
        return {shown for passage in self.strings for shown, _ in passage.expressions}

    @cached_property
    def _between_strings(self) -> list[str]:
        edges = [0, *(edge for passage in self.strings for edge in passage.span), len(self.text)]
        return [self.text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _format_of(name: str) -> _Format:
    return _FORMATS.get(PurePosixPath(name).suffix.lower(), _PLAIN)
