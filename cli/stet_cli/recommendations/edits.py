"""The edits of a set in the API's shape, whether a backend or the library made it."""

from stet.core.profile.texts import HEADINGS, SECTION_KEYS
from stet_cli.output import Json

_HEADINGS: dict[str, str] = {str(key): title for key, title in HEADINGS.items()} | {"prompt": "Prompt"}


def edits_of(found: Json) -> list[Json]:
    """In the order of the text, so that an edit keeps its number when it is included or dismissed."""
    keys = [*SECTION_KEYS, "prompt"]
    return sorted(
        found["recommendations"] + found["held"],
        key=lambda edit: (keys.index(edit["targetSection"]), edit["start"], edit["end"], len(edit["id"]), edit["id"]),
    )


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
    """Its section, or in a verbatim prompt the heading that it is under."""
    own = edit.get("heading") if edit["targetSection"] == "prompt" else None
    return str(own or heading(edit["targetSection"]))
