"""Random hand edits of a long prompt, made on lines that have ids, so that a test knows what each side really did."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from tests.support.command import ROOT

PROMPTS = [path.read_text() for path in sorted((ROOT / "cli/stet_cli/evaluation/prompts").glob("*.md"))]
NEW_LINES = [
    "- Be brief here.",
    "- Ask for the id.",
    "",
    "Never guess. Ask first.",
    "## Notes",
    "  - Except on Sundays.",
]
WORDS = ["always", "never", "30", "the", "politely", "🚲", "order"]


class Line(NamedTuple):
    id: object
    text: str
    has_moved: bool = False


def lines_of(text):
    return [Line(number, line) for number, line in enumerate(text.split("\n"))]


def text_of(lines):
    return "\n".join(line.text for line in lines)


def edited(lines, chance, most=20):
    """Up to `most` lines added, removed, reworded and moved. A new line's id is its text, as both sides may add it."""
    lines = list(lines)
    for _ in range(chance.randint(1, most)):
        at, kind = chance.randrange(len(lines) - 1), chance.choice(["add", "remove", "reword", "move"])
        if kind == "add":
            text = chance.choice([*NEW_LINES, *[f"- Rule {chance.getrandbits(30)} holds."] * 12])
            lines.insert(at, Line(text, text))
        elif kind == "remove":
            del lines[at]
        elif kind == "move":
            block = lines[at : min(at + chance.randint(1, 3), len(lines) - 1)]
            del lines[at : at + len(block)]
            to = chance.randrange(len(lines))
            lines[to:to] = [line._replace(has_moved=True) for line in block]
        elif words := lines[at].text.split(" ") if lines[at].text.strip() else None:
            spot = chance.randrange(len(words))
            words[spot : spot + chance.randint(0, 1)] = [chance.choice(WORDS)]
            lines[at] = lines[at]._replace(text=" ".join(words))
    return lines


def sentences_in(lines):
    return Counter(each for line in lines for each in re.split(r"(?<=[.!?]) +", line.strip()) if each)


def expected_sentences(base, yours, theirs):
    """What a clean merge holds, line by line. What both sides did to a line counts once."""
    was, own, other = (defaultdict(list) for _ in range(3))
    for texts, lines in ((was, base), (own, yours), (other, theirs)):
        for line in lines:
            texts[line.id].append(line.text)
    expected = Counter()
    for key in {*was, *own, *other}:
        before, first, second = (sentences_in(texts[key]) for texts in (was, own, other))
        expected += before - ((before - first) | (before - second)) + ((first - before) | (second - before))
    return expected


def assert_order_is_kept(text, yours, theirs):
    """Each side's lines are in its own order, apart from those that the other side moved.

    Moving A below B gives the same text as moving B above A, so a line put between them may go with either.
    """
    merged = text.split("\n")
    once = {line for line, count in Counter(merged).items() if count == 1}
    for own, other in ((yours, theirs), (theirs, yours)):
        counts, moved = Counter(line.text for line in own), {line.id for line in other if line.has_moved}
        own = [line for line in own if not (moved and (line.has_moved or isinstance(line.id, str)))]
        lines = [line.text for line in own if line.text in once and counts[line.text] == 1 and line.id not in moved]
        assert lines == sorted(lines, key=merged.index)
