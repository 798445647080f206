"""Suggestions on a document."""

import json
from pathlib import Path

from stet.core.text.offsets import Offsets
from stet_cli.api.client import Json
from stet_cli.output import note, plain
from stet_cli.render.diff import Piece, marked, pieces
from stet_cli.render.layout import card, counted, say
from stet_cli.render.reasons import explained

_UNCHECKED = {
    "otherLanguage": "not in English, which is all that the offline checker knows",
    "code": "code or markup",
    "budget": "left for the next run",
    "laterRound": "which may get more rewrites in the next run",
}


def show_suggestion(text: str, suggestion: Json) -> None:
    """In its line, which is named as an editor would."""
    start = Offsets(text).from_utf16(suggestion["start"]) or 0
    end = start + len(suggestion["originalText"])
    before, after = text[:start].rpartition("\n")[2], text[end:].partition("\n")[0].rstrip("\r")
    changes = pieces(suggestion["originalText"], suggestion["suggestedText"])
    changes[0] = Piece(before + changes[0].kept, changes[0].old, changes[0].new)
    changes[-1] = Piece(changes[-1].kept + after)
    line = text.count("\n", 0, start) + 1
    why = [plain(suggestion["explanation"], "dim")] if suggestion.get("explanation") else []
    others = [plain(f"{number}. {each}") for number, each in enumerate(suggestion.get("alternatives", ()), 1)]
    card(plain(f"Line {line} · {suggestion['type']}", "bold"), marked(changes), *why, *others, border="cyan")


def list_suggestions(path: Path, text: str, suggestions: list[Json]) -> None:
    """One a line, as compilers print them, so that editors and CI logs link to the place."""
    offsets = Offsets(text)
    for each in suggestions:
        start = offsets.from_utf16(each["start"]) or 0
        line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
        original, suggested = (json.dumps(each[key], ensure_ascii=False) for key in ("originalText", "suggestedText"))
        say(f"{path}:{line}:{column}: {each['type']}: {original} → {suggested}")


def note_other_language(path: Path, analysis: Json) -> None:
    if count := analysis.get("skipped", {}).get("otherLanguage"):
        note(f"{path}: {_not_checked('otherLanguage', count)}")


def show_skipped(analysis: Json) -> None:
    for reason, count in analysis.get("skipped", {}).items():
        say(_not_checked(reason, count), "dim")


def _not_checked(reason: str, count: int) -> str:
    how = "Checked in part" if reason == "laterRound" else "Not checked"
    return f"{how}: {counted(count, 'paragraph')}, {_UNCHECKED.get(reason, 'for another reason')} ({reason})."


def show_withheld(analysis: Json) -> None:
    for reason, count in analysis["filtered"].items():
        if count:
            say(f"Withheld {count}, as {explained(reason)}.", "yellow")
