"""From the words that a proposal quotes to the place that it means."""

import textwrap

from stet.core.formats.parsed_text import ParsedText
from stet.core.formats.passages import Passage
from stet.core.profile.edits.blocks import is_expansion
from stet.core.profile.edits.models import Proposal, RejectedReason
from stet.core.profile.edits.moves import can_move, moved_text
from stet.core.profile.edits.planning import Aim
from stet.core.profile.edits.quoting import (
    as_written,
    find_phrase,
    fitted,
    is_inside_longer_sentence,
    passage_to_add_to,
)
from stet.core.profile.edits.removals import with_remnants
from stet.core.text.lines import trimmed
from stet.core.text.spans import Span


def aim_of(text: ParsedText, proposal: Proposal, *, takes_blocks: bool = False) -> Aim | RejectedReason:
    quote = proposal.quote
    if proposal.type == "add" and not quote.strip():
        passage = passage_to_add_to(text.prose, proposal.heading)
        if isinstance(passage, str):
            return passage
        return Aim("add", passage, None, _added_text(proposal), proposal.at_start)
    found = find_phrase(text.prose, quote, proposal.sentence, proposal.heading)
    if isinstance(found, str):
        return found
    passage, match = found
    if proposal.type == "add":
        return Aim("add", passage, trimmed(passage.value, match.span), _added_text(proposal))
    if is_inside_longer_sentence(passage.value, quote, match, is_removal=not proposal.new_text.strip()):
        return "quoteNotFound"
    if proposal.type == "move":
        return _move(passage, match.span, proposal)
    if takes_blocks and is_expansion(quote, proposal.new_text):
        return Aim(proposal.type, passage, match.span, as_written(passage.value, match, proposal.new_text))
    return Aim(proposal.type, passage, match.span, fitted(passage.value, quote, match, proposal.new_text))


def _added_text(proposal: Proposal) -> str:
    """Later lines keep their indentation relative to the first."""
    return textwrap.dedent(proposal.new_text).strip()


def _move(passage: Passage, quoted: Span, proposal: Proposal) -> Aim | RejectedReason:
    """Its words stay in their own string, and take their list marker along."""
    text, words = passage.value, trimmed(passage.value, quoted)
    source, after = with_remnants(text, words), None
    if not can_move(text, source):
        return "invalidEdit"
    if not proposal.at_start and (proposal.after or "").strip():
        found = find_phrase([passage], proposal.after or "", None, None)
        if isinstance(found, str):
            return found
        after = trimmed(text, found[1].span)
        if source.contains(after):
            return "noChange"
    return Aim("move", passage, after, moved_text(text, source), proposal.at_start, source)
