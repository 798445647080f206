"""Which sentences are needed, and what tidying left alone."""

from stet.core.profile.edits.models import RecommendationSet
from stet_cli.output import plain
from stet_cli.render.layout import counted, say, table

_STYLES = {"needed": "green", "notNeeded": "yellow", "untested": "dim"}


def show_needs(found: RecommendationSet) -> None:
    if not (report := found.tidy):
        return
    if asked_for := [each for each in report.sentences if each.why]:
        rows = ([plain(each.need, _STYLES[each.need]), each.text, each.why] for each in asked_for)
        table(["Result", "Sentence", "Why"], rows, empty="")
    say(f"{'Every other' if asked_for else 'Every'} sentence is untested, since no comment asked for it.", "dim")
    if report.agent_calls:
        calls, agent = counted(report.agent_calls, "call"), report.model or "your own agent"
        say(f"It made {calls} to {agent}, of a budget of {report.budget:,}.", "dim")
    for note in report.notes:
        say(note, "yellow")
    if report.out_of_date:
        say(f"Out of date. {report.out_of_date} Tidy again.", "yellow")
