"""One tidying: test the sentences, have the model read them, and check the edits together. It does no I/O."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from stet.core.analysis.tidy.changes import Change, Changes
from stet.core.analysis.tidy.reading import Ask, Finding, read
from stet.core.analysis.tidy.sentences import Sentence, sentences_of
from stet.core.analysis.tidy.trials import LEAST_TRIES, SAMPLES, Runner, Trials
from stet.core.errors import StetError
from stet.core.profile.edits.applying import previewed
from stet.core.profile.edits.models import AnalysisSummary, Proposal
from stet.core.profile.edits.outcomes import WHY_REJECTED
from stet.core.profile.edits.recommending import Proposed
from stet.core.profile.edits.rejections import Checker
from stet.core.profile.edits.sets import EditSet
from stet.core.profile.edits.tidy_report import SentenceNeed, TidyReport, key_of_texts
from stet.core.profile.profile import Profile
from stet.core.profile.texts import Texts
from stet.core.runs.case import Case
from stet.core.structured_output import clipped
from stet.core.text.offsets import Offsets

MOST_CALLS_BY_DEFAULT = 600
_CALLS_TO_COMPARE = 3 * SAMPLES
"""What one case takes in an ordinary run, with room for doubt."""
_SHARE_OF_TIME_FOR_SENTENCES = 0.3
_MOST_SENTENCES_LISTED = 400
_MOST_NOTES = 50
_KIND_NAMES = {"repeat": "repeat", "contradiction": "contradiction", "notNeeded": "unneeded rule"}


@dataclass
class Tidying:
    profile: Profile
    sentences: list[Sentence]
    cases: dict[str, Case]
    """By id, the most important first."""
    budget: int = 0
    """The most agent calls that it makes."""
    comments: Mapping[str, str] = field(default_factory=dict)
    """Their words, by id."""
    cases_left_out: int = 0
    """Those that there are besides `cases`."""
    _trials: Trials | None = None

    @classmethod
    def of(
        cls, profile: Profile, cases: Sequence[Case], comments: Mapping[str, str], budget: int | None = None
    ) -> "Tidying":
        """By default the budget is twice what a steady agent would take."""
        by_id = {case.id: case.under(profile.texts) for case in cases}
        tidying = cls(profile, sentences_of(profile.history), by_id, comments=comments)
        steady = LEAST_TRIES * sum(len(tidying._cases_of(each)) for each in tidying.sentences)
        default = min(MOST_CALLS_BY_DEFAULT, 2 * (steady + _CALLS_TO_COMPARE * len(cases)))
        tidying.budget = default if budget is None or not cases else budget
        return tidying

    def planned(self, set_id: str) -> EditSet:
        """A set with no edits, which says what tidying may cost."""
        to_the_agent = f"at most {self.budget:,} to the agent" if self.cases else "has no case to run"
        overview = f"Tidying makes one call to the model that edits, and {to_the_agent}."
        return self._set(Changes(), set_id, overview, "This is only the plan.", 0)

    def run(self, ask: Ask, runner: Runner, set_id: str) -> EditSet:
        kept_back = min(self.budget // 2, 2 * _CALLS_TO_COMPARE * len(self.cases))
        trials = Trials(self.profile.texts, runner, self.budget - kept_back, _SHARE_OF_TIME_FOR_SENTENCES)
        self._trials = trials
        for sentence in sorted(self.sentences, key=lambda each: len(each.comment_ids)):
            if sentence.comment_ids:
                self._test(sentence, trials)
        findings, notes = self._read(ask, has_paid=trials.calls > 0)
        changes = Changes.of(findings, self.sentences)
        changes.notes[:0] = notes
        self._drop_rejected(changes)
        trials.most_calls, trials.share_of_time = self.budget, 1
        self._check_together(changes, trials)
        changed = {each.sentence for each in changes.made}
        for sentence in self.sentences:
            if sentence.need == "notNeeded" and sentence not in changed:
                sentence.why += " It stays all the same: see the edits and the notes."
        return self._set(changes, set_id, _overview(changes), "There is no edit to make.", trials.calls)

    def cut_short(self, set_id: str) -> EditSet | None:
        """What `run` had shown of the sentences when it ended early, if anything."""
        if not self._trials or all(each.need == "untested" for each in self.sentences):
            return None
        for sentence in self.sentences:
            if sentence.comment_ids and not sentence.why:
                sentence.why = "Tidying ended before it was tested."
        if_none = "It has no edits, since they could not be checked together."
        return self._set(Changes(), set_id, "Tidying was cut short.", if_none, self._trials.calls)

    def _cases_of(self, sentence: Sentence) -> list[Case]:
        return [self.cases[each] for each in sentence.comment_ids if each in self.cases]

    def _test(self, sentence: Sentence, trials: Trials) -> None:
        cases = self._cases_of(sentence)
        if not cases:
            sentence.why = "None of its comments is a case that can be run."
        elif obstacle := trials.obstacle:
            sentence.why = obstacle
        elif not (without := self._texts_after([Change("notNeeded", sentence)])):
            sentence.why = "It cannot be taken out by itself."
        else:
            sentence.need, sentence.why = trials.need(without, cases)
            if sentence.need == "notNeeded" and not sentence.is_asked_for_whole:
                sentence.need, sentence.why = "untested", "Its cases are about only some of its words."
            elif sentence.need == "notNeeded" and len(cases) < len(sentence.comment_ids):
                sentence.need, sentence.why = "untested", "Some of its comments are not cases that can be run."

    def _read(self, ask: Ask, *, has_paid: bool) -> tuple[list[Finding], list[str]]:
        """If the model fails, what the agent's calls have shown is still kept."""
        try:
            return read(ask, self.sentences, self.comments) if len(self.sentences) > 1 else [], []
        except StetError as error:
            if not has_paid:
                raise
            return [], [f"Repeats and contradictions were not looked for, since the model failed. {error.message}"]

    def _drop_rejected(self, changes: Changes) -> None:
        checker, proposals = Checker(self.profile.history, self.profile.preset), list[Proposal]()
        for change in changes.made:
            rejections = len(checker.rejected)
            checker.take_new(proposals := [*proposals, *_proposals([change])])
            if checker.rejected[rejections:]:
                why = WHY_REJECTED[checker.rejected[-1].reason]
                changes.drop(change, why[0].lower() + why[1:].rstrip("."))
            elif checker.accepted[-1].planned.in_file is None:
                changes.drop(change, "the file would no longer parse")

    def _check_together(self, changes: Changes, trials: Trials) -> None:
        """Two rules may each cover for the other, and a case may need a rule that it never asked for.

        A case that got worse must pass from then on. One that only failed to pass once more may just be noisy, so
        with its own rule back it is compared as the others are.
        """
        broken_before, got_worse = list[Case](), list[Case]()
        while changes.made and self.cases:
            tested = [each.sentence for each in changes.made if each.sentence.need == "notNeeded"]
            must_pass = _once([*got_worse, *(case for each in tested for case in self._cases_of(each))])
            touched = [sentence for each in changes.made for sentence in (each.sentence, *each.kept)]
            near = [case for sentence in touched for case in self._cases_of(sentence)]
            others = _once([*must_pass, *broken_before, *near, *self.cases.values()])[len(must_pass) :]
            room = max(1, (trials.most_calls - trials.calls - LEAST_TRIES * len(must_pass)) // _CALLS_TO_COMPARE)
            texts = self._texts_after(changes.made, of_any_structure=True)
            broken, error = trials.harm(texts, must_pass, others[:room]) if texts else ([], "They do not apply as one.")
            if broken:
                broken_before += broken[:1]
                got_worse += [case for case in broken[:1] if case not in must_pass]
                self._drop_the_cause(changes, trials, broken[0])
            elif error:
                _drop_unchecked(changes, error, drops_all=bool(broken_before))
                return
            else:
                if left_out := len(others[room:]) + self.cases_left_out:
                    changes.notes.append(f"The budget left {left_out} of the cases out of the last check of the edits.")
                return

    def _drop_the_cause(self, changes: Changes, trials: Trials, case: Case) -> None:
        """It is the removal of a rule that the case asked for, or else the first edit after which the case fails."""

        def breaks(count: int) -> bool:
            texts = self._texts_after(changes.made[:count], of_any_structure=True)
            return not texts or any(trials.harm(texts, [case]))

        own = (each for each in changes.made if each.kind == "notNeeded" and case.id in each.sentence.comment_ids)
        cause = next(own, None) or changes.made[bisect_left(range(1, len(changes.made)), True, key=breaks)]
        sentence, without = cause.sentence, self._texts_after([Change("notNeeded", cause.sentence)])
        need, why = trials.need(without, [case]) if without else ("untested", "")
        if need == "needed" or (need == "untested" and sentence.need == "notNeeded"):
            sentence.need, sentence.why = need, why
        because = {"needed": "a case needs it", "notNeeded": "a case fails if the other edits are made too"}
        changes.drop(cause, because.get(need, "a case may need it"))

    def _texts_after(self, changes: Sequence[Change], *, of_any_structure: bool = False) -> Texts | None:
        """With held edits too, since a person may let them in. None if one cannot be made."""
        edit_set = self.profile.check(Proposed(_proposals(changes)), "trial", is_tidying=True)
        breaks_structure = any(edit.held_reason == "structureChanged" for edit in edit_set.edits)
        if len(edit_set.edits) < len(changes) or (breaks_structure and not of_any_structure):
            return None
        try:
            return previewed(self.profile.history, edit_set, edit_set.edits)
        except StetError:
            return None

    def _set(self, changes: Changes, set_id: str, overview: str, if_none: str, calls: int) -> EditSet:
        summary = AnalysisSummary(
            overview=overview, config_alignment="needs_update" if changes.made else "good", no_change_reason=if_none
        )
        proposed = Proposed(_proposals(changes.made), summary, engine="model")
        edit_set = self.profile.check(proposed, set_id, is_tidying=True)
        edit_set.purpose = "tidy"
        edit_set.tidy = TidyReport(
            sentences=self._listed(),
            notes=[clipped(each, 1_000) for each in [*dict.fromkeys(changes.notes)][-_MOST_NOTES:]],
            cases=len(self.cases),
            budget=self.budget,
            agent_calls=calls,
            texts_key=key_of_texts(self.profile.texts),
        )
        return edit_set

    def _listed(self) -> list[SentenceNeed]:
        """If not all fit, those of which something is known come first."""
        chosen = sorted(self.sentences, key=lambda each: (each.need == "untested", not each.why))
        offsets = {name: Offsets(text) for name, text in self.profile.texts.items()}
        return [
            SentenceNeed(
                section=each.section,
                start=offsets[each.section].to_utf16(each.passage.source_of(each.span).start),
                end=offsets[each.section].to_utf16(each.passage.source_of(each.span).end),
                text=clipped(each.text, 160),
                need=each.need,
                why=clipped(each.why, 160),
                comment_ids=each.comment_ids[:3],
            )
            for each in sorted(chosen[:_MOST_SENTENCES_LISTED], key=lambda each: each.number)
        ]


def _drop_unchecked(changes: Changes, error: str, *, drops_all: bool) -> None:
    """An edit to a sentence that no comment asked for never rested on cases, so it stays unless one has broken."""
    for change in changes.made:
        if drops_all or change.sentence.comment_ids:
            changes.drop(change, "the edits could not be checked together")
    changes.notes.append(f"The edits could not be checked together on the cases. {error}")


def _proposals(changes: Sequence[Change]) -> list[Proposal]:
    return [proposal for change in changes if (proposal := change.proposal)]


def _once(cases: Sequence[Case]) -> list[Case]:
    return list({case.id: case for case in cases}.values())


def _overview(changes: Changes) -> str:
    counts = Counter(_KIND_NAMES[each.kind] for each in changes.made)
    found = ", ".join(f"{count} {name}{'s' * (count != 1)}" for name, count in counts.items())
    return f"Edits for {found}." if found else "Tidying changes nothing."
