"""The outcome of `stet eval`."""

from stet_cli.evaluation.trials import Trial
from stet_cli.output import Json, out, plain
from stet_cli.render.diff import word_diff
from stet_cli.render.layout import counted, say
from stet_cli.render.reasons import tally


def show_trial(trial: Trial) -> None:
    if not trial.faults:
        say(f"pass  {trial.case.name}", "green")
        return
    say(f"FAIL  {trial.case.name}: {'; '.join(trial.faults)}", "red")
    for section, text in trial.result.items():
        if text != trial.case.texts[section]:
            out.print(plain(f"      {section}:", "dim"), word_diff(trial.case.texts[section], text), soft_wrap=True)
    if trial.rejections:
        say(f"      rejected: {tally(trial.rejections)}", "dim")


def show_round(result: Json) -> None:
    faults = [
        *(f"not settled: {text}" for text in result["unsettled"]),
        *(f"needed no edit: {text}" for text in result["editedNeedlessly"]),
        *(f"also changed: {line}" for line in result["otherLinesChanged"]),
    ]
    say(f"round {result['name']}: {_totals([result])}", "red" if faults else "green")
    for line in [f"no answer to check ({result['error']})"] if result["error"] else faults:
        say(f"      {line}", "dim")
    if result["rejections"]:
        say(f"      rejected: {tally(result['rejections'])}", "dim")


def show_summary(summary: Json) -> None:
    usage = summary["usage"]
    if summary["cases"]:
        _show_cases(summary)
    if summary["rounds"]:
        say(f"\n{summary['model']} in {counted(len(summary['rounds']), 'round')}: {_totals(summary['rounds'])}", "bold")
    say(f"Tokens: {usage['inputTokens']:,} in and {usage['outputTokens']:,} out, in {usage['calls']} calls.")


def _totals(rounds: list[Json]) -> str:
    settled, actionable, output, rewrite = (
        sum(each[name] for each in rounds) for name in ("settled", "actionable", "outputTokens", "rewriteTokens")
    )
    others = counted(sum(len(each["otherLinesChanged"]) for each in rounds), "other line")
    return (
        f"{settled} of {actionable} comments settled, {others} changed, "
        f"{output:,} output tokens ({output / rewrite:.0%} of a rewrite)."
    )


def _show_cases(summary: Json) -> None:
    say(f"\n{summary['model']} passed {_score(summary)} cases ({summary['share']:.0%}).", "bold")
    say(f"Needing an edit: {_score(summary['needingEdit'])}. Needing none: {_score(summary['needingNone'])}.")
    if summary["unanswered"]:
        say(f"Failed with no answer to check: {tally(summary['unanswered'])}.", "yellow")
    say(f"Rejections: {tally(summary['rejections'])}.")


def _score(counts: Json) -> str:
    return f"{counts['passed']} of {counts['total']}"
