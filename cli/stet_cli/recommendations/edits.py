"""The edits of a set in the API's shape, whether a backend or the library made it."""

from stet.core.profile.preset import HEADINGS, SECTION_KEYS
from stet.core.profile.texts import PROMPT
from stet_cli.output import Json

_HEADINGS: dict[str, str] = HEADINGS | {PROMPT: "Prompt"}


def edits_of(found: Json) -> list[Json]:
    """In the order of the text, so that an edit keeps its number when it is included or dismissed."""

    def place(edit: Json) -> tuple[object, ...]:
        name = edit["targetSection"]
        rank = SECTION_KEYS.index(name) if name in SECTION_KEYS else 0
        return rank, name, edit["start"], edit["end"], len(edit["id"]), edit["id"]

    return sorted(found["recommendations"] + found["held"], key=place)


def pending_edits(found: Json) -> list[Json]:
    return [edit for edit in edits_of(found) if edit["status"] == "pending"]


def undecided_edits(found: Json) -> list[Json]:
    return [edit for edit in edits_of(found) if edit["status"] in ("pending", "held")]


def named_comments(found: Json) -> set[str]:
    related = {each for edit in edits_of(found) + found["rejected"] for each in edit["relatedCommentIds"]}
    return related | {each["commentId"] for each in found["outcomes"]}


def heading(section: str) -> str:
    return _HEADINGS.get(section, section)


def place_of(edit: Json) -> str:
    """Its section or its file, and the heading that it is under there."""
    name, under = edit["targetSection"], edit.get("heading")
    if not under or name in SECTION_KEYS:
        return heading(name)
    return str(under) if name == PROMPT else f"{name}, {under}"
