"""A consistency check of the guard on real revision sessions: `python -m bench.revisions DATA_FOLDER`.

Each round of DATA_FOLDER/revision-sessions/sessions.jsonl is offered as candidates, a minute after the last, and
accepted or dismissed as its participant chose. An oracle that gives every character an id says what the verdict
should be, and any disagreement is printed and fails the run. The oracle restates the guard's rules and shares its code
for placing quotes, so this shows that the rules are followed, not that they are good.

The data is from vipulraheja/iterater at 41adc081, by Du, Kim, Raheja, Kumar and Kang (2022). It is under Apache-2.0,
with the texts under their own terms.
"""

import json
import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path
from typing import Any

from stet.core.guard.policy import Candidate
from stet.core.prose.quoted import Quoted
from stet.core.text.spans import Edit, Span
from tests.support.guarded import Guarded

ROUND_SECONDS, COOLDOWN_SECONDS = 60, 180


@dataclass
class Oracle:
    """Knows where each character came from, and nothing of diffs or marks."""

    text: str = ""
    ids: list[int] = field(default_factory=list)
    fresh: "count[int]" = field(default_factory=count)
    seconds: int = 0
    settled: set[int] = field(default_factory=set)
    written_at: dict[int, int] = field(default_factory=dict)
    replaced: list[tuple[list[int], str]] = field(default_factory=list)
    dismissed_rewordings: set[int] = field(default_factory=set)
    dismissed_fixes: list[list[int]] = field(default_factory=list)
    dismissed_changes: list[tuple[list[int], str]] = field(default_factory=list)

    def verdict(self, candidate: Candidate) -> str:
        ids = self.ids[slice(*candidate.edit.span)]
        if (ids, candidate.edit.replacement) in self.dismissed_changes:
            return "dismissed"
        if ids in self.dismissed_fixes if candidate.is_fix else self.dismissed_rewordings.intersection(ids):
            return "dismissed"
        if not candidate.is_fix and self.settled.intersection(ids):
            return "iterationLimit"
        if (ids, candidate.edit.replacement) in self.replaced:
            return "reversal"
        ages = [self.seconds - self.written_at[each] for each in ids if each in self.written_at]
        return (
            "cooldown" if not candidate.is_fix and min(ages, default=COOLDOWN_SECONDS) < COOLDOWN_SECONDS else "offered"
        )

    def accept(self, candidate: Candidate) -> None:
        span = candidate.edit.span
        was_settled = self.settled.intersection(self.ids[slice(*span)])
        original = span.of(self.text)
        written = self._edit(candidate.edit)
        self.replaced.append((written, original))
        self.written_at |= dict.fromkeys(written, self.seconds)
        if was_settled or not candidate.is_fix:
            self.settled.update(written)

    def dismiss(self, candidate: Candidate) -> None:
        ids = self.ids[slice(*candidate.edit.span)]
        self.dismissed_changes.append((ids, candidate.edit.replacement))
        if candidate.is_fix:
            self.dismissed_fixes.append(ids)
        else:
            self.dismissed_rewordings.update(ids)

    def save(self, text: str) -> None:
        """The next round starts from the participant's text, which has edits that were not recorded one by one."""
        steps = SequenceMatcher(None, self.text, text, autojunk=False).get_opcodes()
        for tag, start, end, new_start, new_end in reversed(steps):
            if tag != "equal":
                self._edit(Edit(Span(start, end), text[new_start:new_end]))

    def _edit(self, edit: Edit) -> list[int]:
        written = [next(self.fresh) for _ in edit.replacement]
        self.ids[slice(*edit.span)] = written
        self.text = edit.apply(self.text)
        return written


def whole_word_edits(text: str, recorded: list[dict[str, Any]]) -> list[tuple[Quoted, int, str | None]]:
    """Each edit with its start and the participant's choice. Edits that meet in one word become one."""
    words = [Span(*found.span()) for found in re.finditer(r"\S+", text)]
    groups: list[tuple[Span, list[dict[str, Any]]]] = []
    for edit in sorted(recorded, key=lambda edit: edit["start_char_pos"]):
        span = Span(edit["start_char_pos"], edit["end_char_pos"])
        touched = [word for word in words if word.start <= span.end and span.start <= word.end]
        for word in touched or [word for word in words if word.end < span.start][-1:]:
            span = span.joined(word)
        if groups and groups[-1][0].overlaps(span):
            groups[-1] = groups[-1][0].joined(span), [*groups[-1][1], edit]
        else:
            groups.append((span, [edit]))

    widened = []
    for span, edits in groups:
        suggested = span.of(text)
        for edit in reversed(edits):
            place = Span(edit["start_char_pos"], edit["end_char_pos"]).shifted(-span.start)
            suggested = Edit(place, edit["after"]).apply(suggested)
        kind = "grammar" if all(edit["major_intent"] == "fluency" for edit in edits) else "clarity"
        widened.append((Quoted(kind, span.of(text), suggested, 1, ""), span.start, edits[0].get("accept_or_reject")))
    return widened


def replay(session: dict[str, Any], verdicts: Counter[tuple[str, str]]) -> None:
    page, oracle = Guarded("", max_clarity_per_analysis=1_000), Oracle()
    for turn in session["rounds"]:
        page.save(turn["before"])
        oracle.save(turn["before"])
        decisions = []
        for quoted, start, choice in whole_word_edits(page.text, turn["edits"]):
            candidate = quoted.place(page.text, start=start)
            if isinstance(candidate, str):
                verdicts[candidate, candidate] += 1
                continue
            expected, given = oracle.verdict(candidate), page.guard.verdict(candidate) or "offered"
            verdicts[expected, given] += 1
            if expected != given:
                print(f"{expected} -> {given}: {candidate.type} {quoted.original!r} to {quoted.suggested!r}")
            if given == "offered":
                decisions.append((candidate, choice))
        for candidate, choice in reversed(decisions):
            if choice == "Accept":
                page.accept(candidate)
                oracle.accept(candidate)
            elif choice == "Reject":
                page.memory = page.memory.after_dismiss(page.text, candidate, page.now)
                oracle.dismiss(candidate)
        page.wait(seconds=ROUND_SECONDS)
        oracle.seconds += ROUND_SECONDS


def main(folder: Path) -> bool:
    verdicts: Counter[tuple[str, str]] = Counter()
    with (folder / "revision-sessions" / "sessions.jsonl").open(encoding="utf-8") as lines:
        for line in lines:
            replay(json.loads(line), verdicts)
    print(f"{'character ids say':20}{'the guard says':20}{'candidates':>10}")
    for (expected, given), times in sorted(verdicts.items(), key=lambda row: (row[0][0] != row[0][1], -row[1])):
        print(f"{expected:20}{given:20}{times:10}")
    agreed = sum(times for (expected, given), times in verdicts.items() if expected == given)
    print(f"They agree on {agreed} of {verdicts.total()}.")
    return 0 < agreed == verdicts.total()


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(0 if main(Path(sys.argv[1])) else "The check failed.")
