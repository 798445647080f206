"""Measures Stet against a bare function in the same run. Name some parts to run only those."""

import argparse
import os
import platform
import sys
from collections.abc import Iterator
from contextlib import ExitStack

from bench import agents, billing, cleanup, crowd, extremes, latency, prompts, rollouts, runs, sampling, texts, triage
from bench.functions import BenchError
from bench.page import write_figures
from bench.rig import running_rig
from bench.rows import HEADER, Row
from stet_cli.errors import CommandError
from tests.support.users import Refused

_PARTS = [
    latency.warm,
    agents.prompt,
    latency.cold,
    latency.stream,
    crowd.crowd,
    runs.runs,
    triage.triage,
    latency.save,
    extremes.extremes,
    cleanup.cleanup,
    billing.billed,
]
_WITHOUT_BACKEND = [prompts.edits, prompts.improve, texts.texts, sampling.sampling, rollouts.rollouts]
PARTS = {part.__name__: part for part in [*_WITHOUT_BACKEND, *_PARTS]}


def _rows(names: list[str]) -> Iterator[Row]:
    with ExitStack() as stack:
        rig = None
        for part in (PARTS[name] for name in names):
            if part in _WITHOUT_BACKEND:
                yield from part()
                continue
            rig = rig or stack.enter_context(running_rig())
            rig.model.reset()
            yield from part(rig)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--check", action="store_true", help="exit with 1 if a target is missed")
    parser.add_argument("--write", action="store_true", help="put the table of a whole run in docs/performance.md")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part named {', '.join(unknown)}. Choose from {', '.join(PARTS)}")
    if arguments.write and arguments.parts:
        parser.error("--write replaces the whole table, so name no parts")

    machine = f"Measured on {os.cpu_count()} cores ({platform.machine()}) with Python {platform.python_version()}, "
    machine += f"from a load average of {os.getloadavg()[0]:.1f}."
    print(f"{machine}\n\n{HEADER}", flush=True)
    rows = []
    for row in _rows(list(dict.fromkeys(arguments.parts or PARTS))):
        print(row, flush=True)
        rows.append(row)
    if arguments.write:
        write_figures(machine, rows)
    missed = sum(not row.is_met for row in rows)
    print(f"\nTargets missed: {missed}." if missed else "\nEvery target is met.")
    return 1 if arguments.check and missed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (BenchError, CommandError, Refused) as error:
        sys.exit(f"The benchmark could not finish. {error}")
