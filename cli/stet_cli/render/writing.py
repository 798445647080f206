"""Suggestions on a document."""

import json
from pathlib import Path

from stet.core.prose.models import Analysis, Suggestion
from stet.core.text.offsets import Offsets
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


def show_suggestion(text: str, suggestion: Suggestion) -> None:
    """In its line, which is named as an editor would."""
    start = Offsets(text).from_utf16(suggestion.start) or 0
    end = start + len(suggestion.original_text)
    before, after = text[:start].rpartition("\n")[2], text[end:].partition("\n")[0].rstrip("\r")
    changes = pieces(suggestion.original_text, suggestion.suggested_text)
    changes[0] = Piece(before + changes[0].kept, changes[0].old, changes[0].new)
    changes[-1] = Piece(changes[-1].kept + after)
    line = text.count("\n", 0, start) + 1
    why = [plain(suggestion.explanation, "dim")] if suggestion.explanation else []
    others = [plain(f"{number}. {each}") for number, each in enumerate(suggestion.alternatives, 1)]
    card(plain(f"Line {line} · {suggestion.type}", "bold"), marked(changes), *why, *others, border="cyan")


def list_suggestions(path: Path, text: str, suggestions: list[Suggestion]) -> None:
    """One a line, as compilers print them, so that editors and CI logs link to the place."""
    offsets = Offsets(text)
    for each in suggestions:
        start = offsets.from_utf16(each.start) or 0
        line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
        original, suggested = (
            json.dumps(side, ensure_ascii=False) for side in (each.original_text, each.suggested_text)
        )
        say(f"{path}:{line}:{column}: {each.type}: {original} → {suggested}")


def note_other_language(path: Path, analysis: Analysis) -> None:
    if count := analysis.skipped.get("otherLanguage"):
        note(f"{path}: {_not_checked('otherLanguage', count)}")


def show_skipped(analysis: Analysis) -> None:
    for reason, count in analysis.skipped.items():
        say(_not_checked(reason, count), "dim")


def _not_checked(reason: str, count: int) -> str:
    how = "Checked in part" if reason == "laterRound" else "Not checked"
    return f"{how}: {counted(count, 'paragraph')}, {_UNCHECKED.get(reason, 'for another reason')} ({reason})."


def show_withheld(analysis: Analysis) -> None:
    for reason, count in analysis.filtered.items():
        if count:
            say(f"Withheld {count}, as {explained(reason)}.", "yellow")
