"""A round of edits as git takes it: one patch, and one commit message."""

import difflib
import io
import os
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path

from stet.core.profile.edits.models import Recommendation
from stet_cli.files.repository import root_above
from stet_cli.files.text import TextFile
from stet_cli.output import note
from stet_cli.recommendations.edits import place_of
from stet_cli.render.edits import Comments, quoted
from stet_cli.render.layout import counted

_COMMIT_COLUMNS = 72


def patch(root: Path, files: Mapping[str, TextFile], before: Mapping[str, str], after: Mapping[str, str]) -> str:
    """Paths are from the repository's root, as in `git diff`. With no repository, they are from the current folder."""
    changed, here = {name: file for name, file in files.items() if before[name] != after[name]}, Path.cwd()
    is_all_here = all(file.path.resolve().is_relative_to(here) for file in changed.values())
    top = root_above(root, counts_lock=False) or (here if is_all_here else root)
    if not is_all_here:
        note(f"Apply this patch in {top}. Git passes over files that are outside the folder it is run in.")
    lines = (line for name, file in changed.items() for line in _file_patch(top, file, before[name], after[name]))
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def commit_message(files: Mapping[str, TextFile], edits: list[Recommendation], comments: Comments) -> str:
    answered = {each for edit in edits for each in edit.related_comment_ids}
    subject = f"Answer {counted(len(answered), 'comment')}" if answered else f"Make {counted(len(edits), 'edit')}"
    first, *others = {edit.target_section for edit in edits}
    paragraphs = [f"{subject} in {counted(len(others) + 1, 'file') if others else files[first].path.name}"]
    for edit in edits:
        lines = [_wrapped(f"{place_of(edit)}: {edit.summary_bullets[0]}", "- ")]
        lines += dict.fromkeys(_wrapped(quoted(comments, each), "  > ") for each in edit.related_comment_ids)
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs) + "\n"


def _file_patch(top: Path, file: TextFile, before: str, after: str) -> Iterator[str]:
    mark, name = "\ufeff" * file.has_byte_order_mark, os.path.relpath(file.path.resolve(), top)
    old_name, new_name = (_as_git_quotes(f"{side}/{name}") for side in "ab")
    old, new = (io.StringIO(mark + each, newline="\n").readlines() for each in (before, after))
    yield f"diff --git {old_name} {new_name}\n"
    yield from difflib.unified_diff(old, new, f"{old_name}\t", f"{new_name}\t")


def _as_git_quotes(name: str) -> str:
    escaped = "".join(f"\\{ord(each):03o}" if each in '"\\' or each < " " else each for each in name)
    return name if escaped == name else f'"{escaped}"'


def _wrapped(text: str, marker: str) -> str:
    later = marker.replace("-", " ")
    return textwrap.fill(" ".join(text.split()), _COMMIT_COLUMNS, initial_indent=marker, subsequent_indent=later)
