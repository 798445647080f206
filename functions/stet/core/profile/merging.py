"""Merging a save with what others have saved since the version that it started from."""

from collections.abc import Mapping
from typing import Literal

from stet.core.errors import StetError
from stet.core.profile.texts import Texts
from stet.core.structured_output import clipped
from stet.core.text.merge import Conflict, merge
from stet.core.text.offsets import Offsets
from stet.core.text.spans import Span

Prefer = Literal["yours", "theirs"]

_MOST_CONFLICTS = 50
_CONFLICT_CHARACTERS = 2_000


def merged(
    base: Texts, yours: Mapping[str, str | None], theirs: Texts, prefer: Prefer | None, current_version: int
) -> dict[str, str | None]:
    """Your texts with the changes that others have made since `base`. None is a text that is removed."""
    texts, found = {}, list[tuple[str, Conflict]]()
    for name, own in yours.items():
        sides = (theirs.get(name), own) if prefer == "theirs" else (own, theirs.get(name))
        texts[name], conflicts = _merged_text(base.get(name), *sides)
        found += [(name, conflict) for conflict in conflicts]
    if found and not prefer:
        raise _refusal(base, found, current_version)
    return texts


def _merged_text(base: str | None, yours: str | None, theirs: str | None) -> tuple[str | None, list[Conflict]]:
    if theirs in (base, yours) or yours == base:
        return theirs if yours == base else yours, []
    if base is None or yours is None or theirs is None:
        return yours, [Conflict(Span(0, len(base or "")), 1, base or "", yours or "", theirs or "")]
    return merge(base, yours, theirs)


def _refusal(base: Texts, found: list[tuple[str, Conflict]], current_version: int) -> StetError:
    conflicts = [
        {"section": name, "line": conflict.line}
        | dict(zip(("start", "end"), map(Offsets(base.get(name, "")).to_utf16, conflict.span), strict=True))
        | {side: clipped(getattr(conflict, side), _CONFLICT_CHARACTERS) for side in ("base", "yours", "theirs")}
        for name, conflict in found[:_MOST_CONFLICTS]
    ]
    first = f"line {found[0][1].line} of {found[0][0]}"
    message = f"Someone else has changed the same sentence, first on {first}. Nothing was saved."
    return StetError("stale", message, currentVersion=current_version, conflicts=conflicts)
