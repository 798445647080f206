"""Recommendation sets, in lists."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from stet.profiles.recommendations.models import Applied
from stet_cli.api.client import Json
from stet_cli.recommendations.edits import edits_of, place_of
from stet_cli.render.edits import status_of
from stet_cli.render.layout import counted, local_time, say, table
from stet_cli.render.reasons import tally


def show_statuses(found: Json) -> None:
    rows = ([n, place_of(edit), edit["type"], status_of(edit)] for n, edit in enumerate(edits_of(found), 1))
    table(["", "Under", "Edit", "Status"], rows, empty="The set has no edits.")


def show_sets(sets: Iterable[Json]) -> None:
    rows = (
        [
            found["setId"],
            local_time(datetime.fromisoformat(found["generatedAt"])),
            found["baseVersion"],
            _status_tally(found),
        ]
        for found in sets
    )
    table(["Id", "Made", "For version", "Edits"], rows, empty="There are no recommendation sets.")


def show_applied(applied: Applied) -> None:
    say(f"Applied {counted(applied.applied_count, 'edit')} as version {applied.version.number}.", "green")


def _status_tally(found: Json) -> str:
    return tally(Counter(map(status_of, edits_of(found))) + Counter(rejected=len(found["rejected"])))
