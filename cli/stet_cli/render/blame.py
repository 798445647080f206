"""Who wrote each line of a profile."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rich.text import Text

from stet.core.profile.history.blame import BlameSpan
from stet.core.structured_output import clipped
from stet_cli.output import plain
from stet_cli.recommendations.edits import heading
from stet_cli.render.edits import Comments, quoted
from stet_cli.render.layout import local_time, say, table

_REMOVED_CHARACTERS = 200
_LINE_BREAK = re.compile(r"\r\n?|\n")


class BlamedLine(NamedTuple):
    section: str
    number: int
    parts: list[tuple[str, BlameSpan]]
    """Its words, each run with the span that it is in."""

    @property
    def text(self) -> str:
        return "".join(words for words, _ in self.parts)

    @property
    def wordings(self) -> list[str]:
        """As it is, and with the words that edits took out of it."""
        return [self.text, " ".join(span.removed or words for words, span in self.parts)]

    @property
    def spans(self) -> list[BlameSpan]:
        return [span for words, span in self.parts if words.strip() or span.removed]


def blamed_lines(texts: Mapping[str, str], spans: list[BlameSpan], words: str | None) -> list[BlamedLine]:
    """Those that are not blank, and that hold `words` or once did, if any are given."""
    wanted = " ".join((words or "").casefold().split())
    lines = (line for key, text in texts.items() for line in _lines(key, text, spans))
    return [
        line
        for line in lines
        if line.spans and any(wanted in " ".join(each.casefold().split()) for each in line.wordings)
    ]


def show_blame(lines: list[BlamedLine], comments: Comments) -> None:
    if not lines:
        say("No line has those words.")
    for section in dict.fromkeys(line.section for line in lines):
        if section != "prompt":
            say(heading(section), "bold")
        rows = (_row(line, comments) for line in lines if line.section == section)
        table(["Line", "Version", "Made", "By", "Text"], rows, empty="")


def _lines(section: str, text: str, spans: list[BlameSpan]) -> Iterator[BlamedLine]:
    units, line, previous = text.encode("utf-16-le"), BlamedLine(section, 1, []), ""
    for span in (each for each in spans if each.section == section):
        own = units[2 * span.start : 2 * span.end].decode("utf-16-le")
        first, *others = _LINE_BREAK.split(own.removeprefix("\n") if previous.endswith("\r") else own)
        line.parts.append((first, span))
        for words in others:
            yield line
            line = BlamedLine(section, line.number + 1, [(words, span)])
        previous = own
    yield line


def _row(line: BlamedLine, comments: Comments) -> list[object]:
    """A line goes by the newest version that has words in it. Those of edits are marked."""
    newest = max(line.spans, key=lambda span: span.version)
    text = Text().join(plain(words, "green" if span.set_id else "") for words, span in line.parts)
    for removed in dict.fromkeys(filter(None, (span.removed for span in line.spans))):
        text.append(plain(f"\n  took out “{clipped(removed, _REMOVED_CHARACTERS)}”", "dim"))
    for rationale in dict.fromkeys(filter(None, (span.rationale for span in line.spans))):
        text.append(plain(f"\n  why: {rationale}", "dim"))
    for comment_id in dict.fromkeys(each for span in line.spans for each in span.comment_ids):
        text.append(plain(f"\n  asked for by {quoted(comments, comment_id)}", "dim"))
    author = newest.created_by_email or newest.created_by
    return [line.number, newest.version, local_time(newest.created_at).split()[0], author, text]
