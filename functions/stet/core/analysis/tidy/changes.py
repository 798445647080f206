"""Which sentences may change. The model only points at them, and these rules decide.

- A sentence that is `needed` is never removed or rewritten.
- One that is `untested` is removed only if it repeats another, and that other then stays as it is.
- Each change is one edit that depends on no other, so a person can apply any of them.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from stet.core.analysis.tidy.reading import MOST_KEPT, Finding
from stet.core.analysis.tidy.sentences import Sentence
from stet.core.profile.edits.models import Confidence, Proposal
from stet.core.profile.edits.wording import phrase_key
from stet.core.profile.preset import HEADINGS
from stet.core.structured_output import clipped
from stet.core.text.lines import LIST_MARKER

_QUOTED_CHARACTERS = 300
_MOST_ADDED_CHARACTERS = 200
_STEM_LETTERS = 4
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_DIGITS_OF = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())}


@dataclass(frozen=True)
class Change:
    kind: Literal["repeat", "contradiction", "notNeeded"]
    sentence: Sentence
    new_text: str = ""
    kept: Sequence[Sentence] = ()
    why: str = ""

    @property
    def written(self) -> str:
        """A sentence that would repeat the kept one word for word once it is corrected is taken out instead."""
        is_copy = any(phrase_key(each.text) == phrase_key(self.new_text) for each in self.kept)
        return "" if is_copy else self.new_text

    @property
    def finding(self) -> str:
        """What is wrong, with every passage quoted."""
        own = quoted(self.sentence)
        if self.kind == "notNeeded":
            return f"{own} is not needed by its cases."
        return f"{own} {'repeats' if self.kind == 'repeat' else 'contradicts'} {' and '.join(map(quoted, self.kept))}"

    @cached_property
    def proposal(self) -> Proposal | None:
        evidence, confidence = self._evidence()
        places = dict.fromkeys(_place(each, self.sentence) for each in self.kept)
        bullets = [self.finding, f"The second stays, {' and '.join(places)}." if places else self.sentence.why]
        return self.sentence.changed_to(
            self.written,
            summary_bullets=[clipped(each, 1_000) for each in bullets],
            rationale=" ".join(filter(None, [self.why, evidence])) or "Another sentence says the same.",
            confidence=confidence,
        )

    def _evidence(self) -> tuple[str, Confidence]:
        """What blame and the cases say, whatever the model has said."""
        if self.kind == "notNeeded":
            return "The cases of the comments that asked for this rule pass without it.", "high"
        if any(each.need == "needed" for each in self.kept):
            return "A case needs the sentence that is kept.", "high"
        if self.kind == "repeat":
            return "", "medium"
        if any(each.comment_ids for each in self.kept) and not self.sentence.comment_ids:
            return "A comment asked for the sentence that is kept, and none for this one.", "medium"
        return "No case or comment shows which of the two is right, so check that yourself.", "low"


@dataclass
class Changes:
    made: list[Change] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, findings: Sequence[Finding], sentences: Sequence[Sentence]) -> "Changes":
        changes, by_number = cls(), {each.number: each for each in sentences}
        for finding in findings:
            if finding.keep and {finding.change, *finding.keep} <= by_number.keys():
                kept = [by_number[number] for number in dict.fromkeys(finding.keep[:MOST_KEPT])]
                changes._offer(_change(finding, by_number[finding.change], kept))
            else:
                changes.notes.append(f"The model found a {finding.kind} in a sentence that does not exist.")
        for sentence in sentences:
            if sentence.need == "notNeeded" and not changes._is_changed(sentence) and not changes._is_kept(sentence):
                changes._offer(Change("notNeeded", sentence))
        return changes

    def drop(self, change: Change, because: str) -> None:
        self.made = [each for each in self.made if each is not change]
        self.notes.append(f"{change.finding} It was left, as {because}.")

    def _offer(self, change: Change) -> None:
        if self._is_changed(change.sentence) or change.sentence in change.kept:
            return
        if objection := self._objection(change):
            self.drop(change, objection)
        else:
            self.made.append(change)

    def _objection(self, change: Change) -> str | None:
        sentence, kept = change.sentence, " ".join(each.text for each in change.kept)
        if sentence.need == "needed":
            return "a case needs it"
        if self._is_kept(sentence):
            return "another edit relies on it"
        if any(map(self._is_changed, change.kept)):
            return "another edit changes the second"
        if not _numbers(change.new_text) <= _numbers(f"{sentence.text} {kept}"):
            return "the model's new wording has a number that neither has"
        if change.kind == "repeat" and not _numbers(sentence.text) <= _numbers(f"{kept} {change.new_text}"):
            return "it has a number that the other lacks"
        if change.kind == "repeat" and _stems(sentence.text).isdisjoint(_stems(kept)):
            return "they have no word in common"
        if change.kind == "repeat" and len(change.new_text) >= len(sentence.text):
            return "the model's new wording is no shorter"
        if len(change.new_text) > len(sentence.text) + len(kept) + _MOST_ADDED_CHARACTERS:
            return "the model's new wording is far longer"
        if change.kind == "contradiction" and not change.new_text and sentence.need != "notNeeded":
            return "the model gave no new wording, and no case shows that it can go"
        return None if change.proposal else "no quote can tell it from another copy"

    def _is_changed(self, sentence: Sentence) -> bool:
        return any(each.sentence is sentence for each in self.made)

    def _is_kept(self, sentence: Sentence) -> bool:
        return any(sentence in each.kept for each in self.made)


def quoted(sentence: Sentence) -> str:
    return f"“{clipped(' '.join(sentence.text.split()), _QUOTED_CHARACTERS)}”"


def _place(kept: Sentence, changed: Sentence) -> str:
    name = f" of {HEADINGS.get(kept.section, kept.section)}" * (kept.section != changed.section)
    return f"at line {kept.line}{name}"


def _change(finding: Finding, sentence: Sentence, kept: list[Sentence]) -> Change:
    new_text = (finding.rewritten or "").strip()
    new_text = new_text[marker.end() :] if (marker := LIST_MARKER.match(new_text)) else new_text
    new_text = new_text if phrase_key(new_text) else ""
    return Change(finding.kind, sentence, new_text, kept, clipped((finding.why or "").strip(), 600))


def _numbers(text: str) -> set[str]:
    """The word "one" is too often no number to count."""
    spelled = {_DIGITS_OF[word] for word in phrase_key(text).split() if word in _DIGITS_OF}
    return (spelled | {each.replace(",", "") for each in _NUMBER.findall(text)}) - {"1"}


def _stems(text: str) -> set[str]:
    """In a script with no spaces each character is a word, so only short words in ASCII are passed over."""
    return {word[:_STEM_LETTERS] for word in phrase_key(text).split() if len(word) > 2 or not word.isascii()}
