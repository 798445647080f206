"""Runs, and their cases with both replies side by side."""

from collections.abc import Iterable, Sequence

from rich.table import Table

from stet.core.runs.models import Side, Tested, Verdict
from stet.core.runs.report import CaseReport
from stet.core.structured_output import clipped
from stet.runs.models import RunDetails, RunRow
from stet_cli.output import plain
from stet_cli.render.layout import card, counted, local_time, say, table
from stet_cli.runs.file_run import AnyRun, FileRun, NamedSide

VERDICT_WORDS: dict[Verdict, str] = {
    "regressed": "regressed",
    "error": "could not be run",
    "stillFails": "still failing",
    "inconclusive": "inconclusive",
    "fixed": "fixed",
    "stillPasses": "still passing",
}
_BORDERS = {"regressed": "red", "error": "red", "stillFails": "yellow", "fixed": "green"}
_SOURCES = {
    "problem": "same problem",
    "set": "open",
    "pinned": "pinned",
    "addressed": "earlier comment",
    "thumbsUp": "thumbs up",
}
_CONCLUSIONS = {"better": "better", "worse": "worse", "noClearDifference": "no clear difference", None: "none"}
_SHOWN_CHARACTERS = 1_200


def show_run(run: AnyRun, cases: Sequence[CaseReport], *, every_case: bool = False) -> None:
    """The worst come last, next to the summary."""
    shown = [verdict for verdict in reversed(VERDICT_WORDS) if every_case or verdict != "stillPasses"]
    for verdict in shown:
        for case in (each for each in cases if each.verdict == verdict):
            _show_case(case, verdict)
    title = f"Run {run.run_id}, of" if run.run_id else "A run of"
    say(f"{title} {compared(run)}: {verdict_tally(run)}.", "bold")
    if run.summary:
        say(run.summary, "bold red" if run.blocked else "bold")
    if isinstance(run, RunDetails) and run.out_of_date:
        say(f"It is out of date. {run.out_of_date}", "yellow")
    unfinished = counted(run.total - sum(run.counts.values()), "case")
    if run.status == "cancelled":
        say(f"It stopped with {unfinished} to go. {run.stop_message}", "yellow")
    if run.status == "running":
        say(f"It is still running, with {unfinished} to go.", "yellow")
    if run.skipped_comments:
        say(f"Skipped {counted(run.skipped_comments, 'comment')}, with no reply to check.")
    if run.cases_left_out and run.budget is None:
        say(f"Left out {counted(run.cases_left_out, 'case')} that did not fit in one run.", "yellow")
    asked = f"{counted(run.agent_calls, 'answer')} from the agent, " if isinstance(run, FileRun) else ""
    calls, tokens = counted(run.cost.model_calls, "model call"), run.cost.total_tokens
    say(f"That took {asked}{calls} and {tokens:,} tokens.")
    if any(case.verdict and not case.expect for case in cases):
        say("Where a case has no expectation, its grades are a model's opinion.", "dim")


def show_runs(runs: Iterable[RunRow]) -> None:
    rows = (
        [
            run.run_id,
            local_time(run.created_at),
            compared(run),
            run.stop_reason or run.status,
            verdict_tally(run),
            _CONCLUSIONS[run.conclusion] + (" (blocked)" if run.blocked else ""),
        ]
        for run in runs
    )
    table(["Id", "Started", "Of", "Status", "Cases", "Conclusion"], rows, empty="There are no runs.")


def compared(run: RunRow | FileRun) -> str:
    return f"{_named(run.candidate)} against {_named(run.baseline)}"


def verdict_tally(run: RunRow | FileRun) -> str:
    counts = run.counts
    return (
        ", ".join(f"{counts[verdict]} {words}" for verdict, words in VERDICT_WORDS.items() if counts[verdict])
        or "no verdicts"
    )


def reply_of(side: Side) -> str:
    """The first of the replies that got this side's grade, with a line for each tool call."""
    return side.typical.text if side.typical else ""


def _named(tested: Tested | NamedSide) -> str:
    if isinstance(tested, NamedSide):
        return tested.name
    if tested.set_id:
        return f"set {tested.set_id}"
    return f"version {tested.version}" + (f" ({tested.label})" if tested.label else "")


def _show_case(case: CaseReport, verdict: Verdict) -> None:
    source = "named by an edit" if case.asked_for_edit else _SOURCES.get(case.source, case.source)
    title = plain(f"{VERDICT_WORDS[verdict]} · {source} · {case.comment_id}", "bold")
    sides = {"Before": case.baseline, "After": case.candidate}
    replies = Table(box=None, pad_edge=False, expand=True, header_style="dim")
    for column, side in sides.items():
        grades = [each.grade for each in side.samples]
        passed = f"{grades.count('pass')} of {len(grades)} passed" if len(grades) > 1 else side.grade
        replies.add_column(f"{column}: {passed}" if passed else column, ratio=1, overflow="fold")
    replies.add_row(*(plain(clipped(reply_of(side), _SHOWN_CHARACTERS)) for side in sides.values()))
    comment = case.comment or (f"thumbs {case.rating}" if case.rating else "")
    subject = plain(f"User: {clipped(case.question, _SHOWN_CHARACTERS)}\nComment: {comment}\n")
    card(title, subject, replies, plain(case.why, "dim"), border=_BORDERS.get(verdict, "dim"))
