"""Recommendation sets, in lists."""

from collections import Counter
from collections.abc import Iterable

from stet.core.profile.edits.models import RecommendationSet
from stet.profiles.recommendations.models import Applied
from stet_cli.recommendations.edits import edits_of, place_of
from stet_cli.render.edits import status_of
from stet_cli.render.layout import counted, local_time, say, table
from stet_cli.render.reasons import tally


def show_statuses(found: RecommendationSet) -> None:
    rows = ([n, place_of(edit), edit.type, status_of(edit)] for n, edit in enumerate(edits_of(found), 1))
    table(["", "Under", "Edit", "Status"], rows, empty="The set has no edits.")


def show_sets(sets: Iterable[RecommendationSet]) -> None:
    rows = (
        [
            found.set_id,
            local_time(found.generated_at),
            found.base_version,
            _status_tally(found),
        ]
        for found in sets
    )
    table(["Id", "Made", "For version", "Edits"], rows, empty="There are no sets.")


def show_applied(applied: Applied) -> None:
    say(f"Applied {counted(applied.applied_count, 'edit')} as version {applied.version.number}.", "green")


def _status_tally(found: RecommendationSet) -> str:
    return tally(Counter(map(status_of, edits_of(found))) + Counter(rejected=len(found.rejected)))
