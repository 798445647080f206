"""The history in a profile or a version, which an export holds as plain JSON.

Every project's areas have their records in one collection, under ids that come from the history. So an import puts its
new project's id before each, and can then never touch another's records. An export takes that off again.
"""

import json
import re
import zlib
from collections.abc import Callable

from stet.core.profile.history.stored_history import PackedHistory
from stet.core.profile.texts import ProfileTexts
from stet.core.schema import ID_PATTERN
from stet.platform.database import Data

_PACKED, _LEDGER = "packedHistory", "ledgerJson"  # The second is format 1's.


def exported_history(data: Data, project_id: str) -> Data:
    """The fields that replace those of the stored document."""
    texts = {_PACKED: zlib.decompress(data[_PACKED]) if data.get(_PACKED) else None, _LEDGER: data.get(_LEDGER)}
    return {
        name: _with_area_ids(json.loads(text), lambda each: each.removeprefix(f"{project_id}-"))
        for name, text in texts.items()
        if text
    }


def imported_history(data: Data, project_id: str) -> Data:
    """The fields that replace those of the exported document."""
    texts = {
        name: json.dumps(_with_area_ids(data[name], lambda each: f"{project_id}-{each}"), ensure_ascii=False)
        for name in (_PACKED, _LEDGER)
        if name in data
    }
    if _PACKED not in texts:
        return texts
    profile = ProfileTexts.model_validate(data["profile"])
    if PackedHistory.model_validate_json(texts[_PACKED]).unpacked(profile.texts).texts != profile.texts:
        raise ValueError("its history is not that of its text")
    return {**texts, _PACKED: zlib.compress(texts[_PACKED].encode())}


def _with_area_ids(history: Data, renamed: Callable[[str], str]) -> Data:
    for areas in history.get("areas", {}).values():
        for area in areas:
            area["id"] = renamed(area["id"])
            if not re.fullmatch(ID_PATTERN, area["id"]):
                raise ValueError("an area's id is not valid")
    return history
