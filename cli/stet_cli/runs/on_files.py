"""A run on prompt files, with no backend."""

from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import dataclass

from stet.core.profile.edits.models import RecommendationSet
from stet.core.runs.report import Report
from stet.core.structured_output import clipped
from stet.library.checking import Answerer, Check, choose_cases, own_agent
from stet.library.comments import Comment
from stet.library.models import meter_for
from stet.llm.meter import Tokens
from stet.platform.jobs.models import JobCost
from stet_cli.comments.kept import KeptComments
from stet_cli.errors import CommandError
from stet_cli.folders import invocation
from stet_cli.output import Json, note, status, step
from stet_cli.recommendations.edits import pending_edits
from stet_cli.recommendations.improving import PromptFiles
from stet_cli.render.layout import counted
from stet_cli.render.runs import show_run
from stet_cli.runs.baselines import Baseline
from stet_cli.runs.file_run import FileRun, NamedSide
from stet_cli.runs.improved import Improved, Narrator
from stet_cli.runs.program import running_agent
from stet_cli.runs.running import Evidence

_QUOTED_CHARACTERS = 80


@dataclass(frozen=True)
class FileRunner:
    kept: KeptComments
    samples: int
    command: str | None
    jobs: int
    timeout_seconds: float

    def comments(self, given: Sequence[Comment]) -> list[Comment]:
        """The kept comments and those given."""
        comments, records = {each.id: each for each in self.kept.comments(with_pinned=True)}, self.kept.records
        for each in given:
            if each.id not in records:
                comments[each.id] = _given_again(comments.get(each.id, each), each)
            elif each.id in comments:
                comments[each.id] = _joined(comments[each.id], each, records[each.id])
        if absent := sum(
            not each.is_case and records.get(key, {}).get("hasReply", 0) for key, each in comments.items()
        ):
            note(f"{counted(absent, 'kept case')} cannot be run here, since git leaves out their conversations.")
        return list(comments.values())

    def cases(self, given: Sequence[Comment]) -> list[Comment]:
        """The same, if any of them can be run."""
        comments = self.comments(given)
        if not any(each.is_case for each in comments):
            advice = f"Add one with `{invocation()} comment add --user --assistant`, or give --comments FILE."
            raise CommandError(
                f"There is no case to run. A case is a comment with the reply that it is about. {advice}"
            )
        return comments

    def count(self, given: Sequence[Comment]) -> int:
        return len(choose_cases(self.cases(given), ()).cases)

    def improve(
        self, prompts: PromptFiles, comments: Sequence[Comment], given: Sequence[Comment], budget: int | None
    ) -> Improved:
        """`comments` are those to answer, and `given` may be cases besides the kept ones."""
        profile = prompts.profile
        cases, spent_before = self.cases([*given, *comments]), len(profile.usage)
        with running_agent(self.command, self.timeout_seconds) as agent, step("Trying edits"):
            found = profile.improve(
                comments,
                agent,
                budget=budget,
                cases=cases,
                samples=self.samples,
                jobs=self.jobs,
                on_progress=Narrator(),
            )
        names = str(prompts), "the edits"
        evidence = _evidence(found.run, names, profile.usage[spent_before:]) if found.run else None
        return Improved(profile.get_set(found.set_id), found, evidence)

    def prove(
        self, prompts: PromptFiles, found: RecommendationSet, given: Sequence[Comment], *, shows: bool
    ) -> Evidence:
        """Runs a round's pending edits against the files as they are."""
        profile = prompts.profile
        named = {key for edit in pending_edits(found) for key in edit.related_comment_ids}
        sides = Baseline(str(prompts), profile.texts), Baseline("the edits", dict(profile.preview(found)))
        evidence = self.run(*sides, given, named)
        if shows:
            show_run(evidence.run, evidence.cases)
        return evidence

    def run(
        self, baseline: Baseline, candidate: Baseline, given: Sequence[Comment], named: Collection[str] = ()
    ) -> Evidence:
        """Ctrl-C ends it with what it has."""
        selection, meter, interrupted = choose_cases(self.cases(given), named), meter_for(None, None), False
        with running_agent(self.command, self.timeout_seconds) as agent:
            answerer = Answerer(meter, own_agent(agent) if agent else None)
            check = Check(baseline.texts, candidate.texts, selection, answerer, self.samples)
            status(f"{counted(len(selection.cases), 'case')}, against {baseline.name}. A case in doubt is asked again.")
            try:
                with step("Checking"), closing(check.steps(self.jobs)) as steps:
                    list(steps)
            except KeyboardInterrupt:
                interrupted = True
        return _evidence(check.report(), (baseline.name, candidate.name), meter.calls, interrupted=interrupted)


def _evidence(
    report: Report, names: tuple[str, str], calls: Sequence[Tokens], *, interrupted: bool = False
) -> Evidence:
    taken, given_back = sum(each.input for each in calls), sum(each.output for each in calls)
    run = FileRun(
        **dict(report),
        status="cancelled" if interrupted else "done",
        stop_message="You stopped it." if interrupted else None,
        baseline=NamedSide(name=names[0]),
        candidate=NamedSide(name=names[1]),
        total=len(report.cases),
        cost=JobCost(
            model_calls=len(calls), input_tokens=taken, output_tokens=given_back, total_tokens=taken + given_back
        ),
    )
    return Evidence(run, report.cases, interrupted)


def _given_again(first: Comment, again: Comment) -> Comment:
    if first.expect and again.expect and first.expect != again.expect:
        raise CommandError(
            f"The comment “{clipped(first.text, _QUOTED_CHARACTERS)}” is given twice, with different expectations. "
            "Put them in one row, or give each row its own externalId."
        )
    return again.model_copy(update={"pinned": first.pinned or again.pinned, "expect": first.expect or again.expect})


def _joined(kept: Comment, given: Comment, record: Json) -> Comment:
    """A pin or an expectation that was ever set in `.stet/` wins, also in a clone that lacks the conversation."""
    if "expect" in record and given.expect and given.expect != kept.expect:
        change = f"`{invocation()} comment expect` changes them."
        note(f"Comment {kept.id} is graded as .stet/ says, and not by the expectations that were given. {change}")
    settings = {
        name: getattr(kept, name) if name in record else getattr(given, name) or getattr(kept, name)
        for name in ("pinned", "expect")
    }
    return (kept if kept.is_case else given).model_copy(update=settings)
