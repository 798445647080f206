"""The rules that reject a proposed edit. Code enforces them; the prompt only asks for them."""

from collections.abc import Sequence
from typing import NamedTuple

from stet.core.formats.parsed_text import parsed
from stet.core.profile.edits.aiming import aim_of
from stet.core.profile.edits.blocks import is_block, set_apart
from stet.core.profile.edits.models import MAX_RELATED_COMMENTS, Proposal, Rejected, RejectedReason
from stet.core.profile.edits.planning import Aim, Planned, as_one_aim, moves_nothing, own_edit, planned_alone
from stet.core.profile.edits.repeats import Said
from stet.core.profile.history.history import History
from stet.core.profile.preset import MAX_EDITS, Preset
from stet.core.profile.texts import size_of
from stet.core.schema import utf8_size
from stet.core.structured_output import clipped
from stet.core.text.hidden import adds_hidden_characters
from stet.core.text.quotes import Match, find_quote
from stet.core.text.spans import Edit

EXCERPT_CHARACTERS = 120
_SET_BYTES = 600_000
"""For the edits' own words. A set is one Firestore document, and its previews and outcomes need the rest."""


class Accepted(NamedTuple):
    proposal: Proposal
    section: str
    aim: Aim
    planned: Planned
    """Without the whitespace that a removal takes along."""


class Checker:
    """Takes one set's proposals in order. Each is checked against the profile and those accepted before it."""

    def __init__(self, history: History, preset: Preset) -> None:
        self.history = history
        self.preset = preset
        self.texts = {key: parsed(key, text) for key, text in history.texts.items()}
        self.accepted: list[Accepted] = []
        self.rejected: list[Rejected] = []
        self.said = Said(self.texts, is_one_part=preset.edits_whole_texts)
        self._profile_bytes = size_of(history.texts)
        self._set_bytes = 0
        self._aims: list[Aim] = []
        """Of the accepted proposals, as each was given."""

    def take_new(self, proposals: Sequence[Proposal | Rejected]) -> None:
        """Checks those at the end of the list that it has not seen yet."""
        for proposal in proposals[len(self._aims) + len(self.rejected) :]:
            self._take(proposal)

    def _take(self, proposal: Proposal | Rejected) -> None:
        result = proposal if isinstance(proposal, Rejected) else self._check(proposal)
        if isinstance(result, Rejected):
            self.rejected.append(result)
            return
        self.said.add(result.aim)
        self._aims.append(result.aim)
        if self._overlaps(result.section, result.planned):
            self._join(result)
        else:
            self.accepted.append(result)

    def _overlaps(self, key: str, planned: Planned) -> bool:
        return any(planned.overlaps(each.planned) for each in self.accepted if each.section == key)

    def _joined(self, key: str, aims: list[Aim]) -> tuple[Aim, Planned] | None:
        """Blocks that put their string in other quotes, as in a YAML scalar of one line, can only land as one edit."""
        has_block = self.preset.takes_blocks and any(is_block(each.new_text.strip()) for each in aims)
        whole = as_one_aim(aims, self.preset) if has_block else None
        planned = whole and planned_alone(self.texts[key], whole, own_edit(whole, self.preset))
        return (whole, planned) if whole and planned and planned.in_file else None

    def _aims_beside(self, aim: Aim) -> list[Aim]:
        return [each for each in self._aims if each.passage is aim.passage]

    def _join(self, last: Accepted) -> None:
        """It takes the place of the edits of its string, and answers all their comments."""
        own = [*(each for each in self.accepted if each.aim.passage is last.aim.passage), last]
        related = list(dict.fromkeys(key for each in own for key in each.proposal.related_comment_ids))
        conflict = next(filter(None, (each.proposal.conflict for each in own)), None)
        proposal = last.proposal.model_copy(
            update={"related_comment_ids": related[:MAX_RELATED_COMMENTS], "conflict": conflict}
        )
        aim, planned = self._joined(last.section, self._aims_beside(last.aim)) or (last.aim, last.planned)
        self.accepted = [
            *(each for each in self.accepted if each not in own),
            Accepted(proposal, last.section, aim, planned),
        ]

    def _check(self, proposal: Proposal) -> Accepted | Rejected:
        proposal = self._beside_earlier(proposal)
        names = [proposal.target_section] if proposal.target_section else self._texts_quoted(proposal)
        key = names[0] if len(names) == 1 else None
        result = self._accepted(proposal, key) if key else _why_no_text(proposal, names)
        if isinstance(result, Accepted):
            return result
        is_about_after = result.startswith("quote") and (proposal.type == "add" or self._has_source(proposal, key))
        excerpt = (proposal.after if is_about_after else proposal.old_text) or proposal.new_text
        return Rejected(
            target_section=key if key in self.texts else None,
            type=proposal.type,
            reason=result,
            excerpt=clipped(excerpt, EXCERPT_CHARACTERS),
            related_comment_ids=proposal.related_comment_ids,
        )

    def _has_source(self, proposal: Proposal, key: str | None) -> bool:
        """Whether it is a move whose own words were found."""
        to_the_end = proposal.model_copy(update={"after": None})
        return proposal.type == "move" and key in self.texts and isinstance(aim_of(self.texts[key], to_the_end), Aim)

    def _beside_earlier(self, proposal: Proposal) -> Proposal:
        """An addition that is to follow words which an earlier edit writes goes after the place of that edit."""
        if proposal.type != "add" or not proposal.quote.strip() or not self.preset.takes_blocks:
            return proposal
        for earlier, key, aim, _ in reversed(self.accepted):
            is_new = proposal.target_section in (None, key) and isinstance(
                find_quote(aim.new_text, proposal.quote), Match
            )
            if is_new and not aim.source and aim_of(self.texts[key], proposal) == "quoteNotFound":
                place = earlier.model_dump(include={"at_start", "sentence", "heading"}, by_alias=False)
                return proposal.model_copy(update=place | {"target_section": key, "after": earlier.quote})
        return proposal

    def _texts_quoted(self, proposal: Proposal) -> list[str]:
        """Where an edit that names no text could be meant."""
        if len(self.texts) == 1:
            return list(self.texts)
        found = [key for key, text in self.texts.items() if aim_of(text, proposal) != "quoteNotFound"]
        return [key for key in found if any(proposal.quote in each.value for each in self.texts[key].prose)] or found

    def _accepted(self, proposal: Proposal, key: str) -> Accepted | RejectedReason:
        if key not in self.texts or adds_hidden_characters(proposal.old_text, proposal.new_text):
            return "invalidEdit"
        if proposal.type == "move" and not self.preset.takes_blocks:
            return "invalidEdit"
        if proposal.id in self.history.in_effect:
            return "duplicate"
        aim = aim_of(self.texts[key], proposal, takes_blocks=self.preset.takes_blocks)
        if isinstance(aim, str):
            return "duplicate" if aim == "quoteNotFound" and self._is_in_effect(proposal, key) else aim
        if aim.type == "modify" and aim.quoted and self.preset.takes_blocks:
            taken = [each.planned.in_prose.span for each in self.accepted if each.aim.passage is aim.passage]
            quoted, new_text = set_apart(aim.passage.value, Edit(aim.quoted, aim.new_text), taken)
            aim = aim._replace(quoted=quoted, new_text=new_text)
        edit = own_edit(aim, self.preset)
        old = edit.span.of(aim.passage.value)
        if (
            old == edit.replacement
            or proposal.new_text == proposal.old_text
            or (aim.type == "add" and not aim.new_text)
        ):
            return "noChange"
        if self.said.repeats(aim):
            return "duplicate"
        if self.preset.edits_whole_texts and any(each.section == key for each in self.accepted):
            return "secondForSection"
        planned = planned_alone(self.texts[key], aim, edit)
        if moves_nothing(aim, planned):
            return "noChange"
        if self._overlaps(key, planned) and not self._joined(key, [*self._aims_beside(aim), aim]):
            return "overlap"
        taken_out = "".join(each.span.of(self.texts[key].text) for each in planned.parts)
        has_room = self._reserve(proposal, taken_out, (planned.in_file or edit).replacement)
        return Accepted(proposal, key, aim, planned) if has_room else "tooLarge"

    def _is_in_effect(self, proposal: Proposal, key: str) -> bool:
        own = key, proposal.old_text, proposal.new_text
        return any((each.section, each.old_text, each.new_text) == own for each in self.history.in_effect.values())

    def _reserve(self, proposal: Proposal, old: str, new: str) -> bool:
        """Whether there is room for the edit, in the profile and in the set."""
        profile = self._profile_bytes + utf8_size(new) - utf8_size(old)
        stored = self._set_bytes + utf8_size(proposal.model_dump_json(include=_STORED)) + 2 * utf8_size(old)
        stored += 3 * utf8_size(new)
        if profile > self.preset.most_bytes or stored > _SET_BYTES or len(self.accepted) == MAX_EDITS:
            return False
        self._profile_bytes, self._set_bytes = profile, stored
        return True


_STORED = {"after", "sentence", "summary_bullets", "rationale", "related_comment_ids"}


def _why_no_text(proposal: Proposal, names: list[str]) -> RejectedReason:
    if not proposal.quote:
        return "invalidEdit"
    return "quoteAmbiguous" if names else "quoteNotFound"
