"""What editors have turned down. It is apart from the history, so it outlasts a rollback."""

from datetime import datetime

from pydantic import AwareDatetime

from stet.core.profile.edits.models import EditType, Recommendation
from stet.core.schema import ApiModel, utf8_size

_BUDGET_BYTES = 50_000
_PHRASE_CHARACTERS = 1_000


class DismissedEdit(ApiModel):
    id: str
    section: str
    type: EditType
    phrase: str
    """What an addition would have added, or the text that another edit named."""
    made_at: AwareDatetime


class Dismissals(ApiModel):
    entries: list[DismissedEdit] = []

    def with_dismissed(self, edit: Recommendation, now: datetime) -> "Dismissals":
        entry = DismissedEdit(
            id=edit.id, section=edit.target_section, type=edit.type, phrase=dismissed_phrase(edit), made_at=now
        )
        return Dismissals(entries=[*self.without(edit).entries, entry])

    def without(self, edit: Recommendation) -> "Dismissals":
        """The same edit may have been dismissed in an earlier set, under another id."""
        same = edit.target_section, edit.type, dismissed_phrase(edit)
        return Dismissals(entries=[each for each in self.entries if (each.section, each.type, each.phrase) != same])

    def joined(self, other: "Dismissals") -> "Dismissals":
        """Oldest first, with the later of any two that are of the same edit."""
        entries = sorted([*self.entries, *other.entries], key=lambda each: each.made_at)
        latest = {(each.section, each.type, each.phrase): each for each in entries}
        return Dismissals(entries=sorted(latest.values(), key=lambda each: each.made_at))

    def since(self, oldest: datetime) -> "Dismissals":
        """The newest that fit the budget."""
        kept, room = [], _BUDGET_BYTES
        for entry in reversed(self.entries):
            room -= utf8_size(entry.model_dump_json())
            if room >= 0 and entry.made_at > oldest:
                kept.append(entry)
        return Dismissals(entries=kept[::-1])


def dismissed_phrase(edit: Recommendation) -> str:
    return (edit.old_text or edit.new_text)[:_PHRASE_CHARACTERS]
