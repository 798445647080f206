"""What a file and its project come to together. Nothing here writes."""

from enum import StrEnum
from pathlib import Path

from stet.core.structured_output import clipped
from stet.core.text.changes import sentence_changes
from stet.core.text.merge import Conflict, merge
from stet_cli.errors import ApiError

_SHOWN_CHARACTERS = 200


class Side(StrEnum):
    FILE = "file"
    PROJECT = "project"


def merged(path: Path, base: str, in_file: str, in_project: str, prefer: Side | None) -> str:
    if prefer is Side.PROJECT:
        return merge(base, in_project, in_file).text
    text, conflicts = merge(base, in_file, in_project)
    if conflicts and not prefer:
        raise _refusal(path, base, in_file, conflicts)
    return text


def _refusal(path: Path, base: str, in_file: str, conflicts: list[Conflict]) -> ApiError:
    changes = sentence_changes(base, in_file)
    places, lines = [], ["The file and the project have changed the same passage. Neither has been touched."]
    for conflict in conflicts:
        earlier = (
            change for change in changes if change.span.end <= conflict.span.start and change.span != conflict.span
        )
        start = conflict.span.start + sum(len(change.replacement) - change.span.length for change in earlier)
        line = in_file.count("\n", 0, start) + 1
        sides = {"base": conflict.base, "file": conflict.yours, "project": conflict.theirs}
        places.append({"line": line, **sides})
        lines += [f"{path}, line {line}:", *(f"  {name + ':':9}{_shown(text)}" for name, text in sides.items())]
    lines.append("Make the two agree there, or keep one side's words with --prefer file or --prefer project.")
    details = {"reason": "stale", "conflicts": places}
    return ApiError({"status": "ABORTED", "message": "\n".join(lines), "details": details})


def _shown(text: str) -> str:
    return clipped(" ".join(text.split()), _SHOWN_CHARACTERS) or "(nothing)"
