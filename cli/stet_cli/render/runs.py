"""Runs, and their cases with both replies side by side."""

from collections.abc import Iterable
from datetime import datetime

from rich.table import Table

from stet.core.structured_output import clipped
from stet_cli.output import Json, plain
from stet_cli.render.layout import card, counted, local_time, say, table

VERDICT_WORDS = {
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


def show_run(run: Json, cases: list[Json], *, every_case: bool = False) -> None:
    """The worst come last, next to the summary."""
    shown = [verdict for verdict in reversed(VERDICT_WORDS) if every_case or verdict != "stillPasses"]
    for verdict in shown:
        for case in (each for each in cases if each["verdict"] == verdict):
            _show_case(case)
    title = f"Run {run['runId']}, of" if run["runId"] else "A run of"
    say(f"{title} {compared(run)}: {verdict_tally(run)}.", "bold")
    if run["summary"]:
        say(run["summary"], "bold red" if run["blocked"] else "bold")
    if run.get("outOfDate"):
        say(f"It is out of date. {run['outOfDate']}", "yellow")
    unfinished = counted(run["total"] - sum(run["counts"].values()), "case")
    if run["status"] == "cancelled":
        say(f"It stopped with {unfinished} to go. {run['stopMessage']}", "yellow")
    if run["status"] == "running":
        say(f"It is still running, with {unfinished} to go.", "yellow")
    if run["skippedComments"]:
        say(f"Skipped {counted(run['skippedComments'], 'comment')}, with no reply to check.")
    if run["casesLeftOut"]:
        say(f"Left out {counted(run['casesLeftOut'], 'case')} that did not fit in one run.", "yellow")
    asked = f"{counted(run['agentCalls'], 'answer')} from the agent, " if "agentCalls" in run else ""
    calls, tokens = counted(run["cost"]["modelCalls"], "model call"), run["cost"]["totalTokens"]
    say(f"That took {asked}{calls} and {tokens:,} tokens.")
    if any(case["verdict"] and not case["expect"] for case in cases):
        say("Where a case has no expectation, its grades are a model's opinion.", "dim")


def show_runs(runs: Iterable[Json]) -> None:
    rows = (
        [
            run["runId"],
            local_time(datetime.fromisoformat(run["createdAt"])),
            compared(run),
            run["stopReason"] or run["status"],
            verdict_tally(run),
            _CONCLUSIONS[run["conclusion"]] + (" (blocked)" if run["blocked"] else ""),
        ]
        for run in runs
    )
    table(["Id", "Started", "Of", "Status", "Cases", "Conclusion"], rows, empty="There are no runs.")


def compared(run: Json) -> str:
    return f"{_named(run['candidate'])} against {_named(run['baseline'])}"


def verdict_tally(run: Json) -> str:
    counts = run["counts"]
    return (
        ", ".join(f"{counts[verdict]} {words}" for verdict, words in VERDICT_WORDS.items() if counts[verdict])
        or "no verdicts"
    )


def reply_of(side: Json) -> str:
    """The first of the replies that got this side's grade, with a line for each tool call."""
    samples = [each for each in side["samples"] if each["grade"] == side["grade"]] or side["samples"]
    if not samples:
        return ""
    calls = (f"{call['name']}({call['arguments']})" for call in samples[0]["toolCalls"])
    return "\n".join(filter(None, [samples[0]["content"], *calls]))


def _named(tested: Json) -> str:
    if "name" in tested:  # A run on files.
        return str(tested["name"])
    if tested["setId"]:
        return f"set {tested['setId']}"
    return f"version {tested['version']}" + (f" ({tested['label']})" if tested["label"] else "")


def _show_case(case: Json) -> None:
    source = "named by an edit" if case["askedForEdit"] else _SOURCES[case["source"]]
    title = plain(f"{VERDICT_WORDS[case['verdict']]} · {source} · {case['commentId']}", "bold")
    sides = {"Before": case["baseline"], "After": case["candidate"]}
    replies = Table(box=None, pad_edge=False, expand=True, header_style="dim")
    for column, side in sides.items():
        grades = [each["grade"] for each in side["samples"]]
        passed = f"{grades.count('pass')} of {len(grades)} passed" if len(grades) > 1 else side["grade"]
        replies.add_column(f"{column}: {passed}" if passed else column, ratio=1, overflow="fold")
    replies.add_row(*(plain(clipped(reply_of(side), _SHOWN_CHARACTERS)) for side in sides.values()))
    comment = case["comment"] or (f"thumbs {case['rating']}" if case["rating"] else "")
    subject = plain(f"User: {clipped(case['question'], _SHOWN_CHARACTERS)}\nComment: {comment}\n")
    card(title, subject, replies, plain(case["why"], "dim"), border=_BORDERS.get(case["verdict"], "dim"))
