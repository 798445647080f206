"""Measures Stet against a bare function in the same run. Name some parts to run only those.

`timed` names the parts that need an idle machine, and `counted` those that give the same figures on a busy one.
"""

import argparse
import inspect
import os
import platform
import sys
import time
import traceback
from contextlib import ExitStack

from bench.functions import BenchError
from bench.page import write_figures
from bench.parts import GROUPS, PARTS, Part
from bench.rig import Rig, running_rig
from bench.rows import HEADER, Row
from stet_cli.errors import CommandError
from tests.support.users import Refused


class _Runner(ExitStack):
    """Starts the rig when a part first needs it, and again after a part has failed."""

    rig: Rig | None = None

    def rows_of(self, part: Part) -> list[Row] | None:
        """Prints each row as it comes. A failure is printed too, and gives None."""
        rows = []
        try:
            for row in part(self._fresh_rig()) if "rig" in inspect.signature(part).parameters else part():
                print(row, flush=True)
                rows.append(row)
        except (BenchError, CommandError, Refused) as error:
            print(error, file=sys.stderr)
        except Exception:
            traceback.print_exc()
        else:
            return rows
        self.rig = None
        self.close()
        return None

    def _fresh_rig(self) -> Rig:
        self.rig = self.rig or self.enter_context(running_rig())
        self.rig.model.reset()
        return self.rig


def main() -> int:
    known = ", ".join([*GROUPS, *PARTS])
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=known)
    parser.add_argument("--check", action="store_true", help="exit with 1 if a target is missed")
    parser.add_argument("--write", action="store_true", help="put each part's figures in docs/benchmark.md as it ends")
    arguments = parser.parse_args()
    names = [name for given in arguments.parts or PARTS for name in GROUPS.get(given, [given])]
    if unknown := set(names) - set(PARTS):
        parser.error(f"there is no part named {', '.join(unknown)}. Choose from {known}")

    machine = f"Measured on {os.cpu_count()} cores ({platform.machine()}) with Python {platform.python_version()}, "
    machine += f"from a load average of {os.getloadavg()[0]:.1f}."
    print(machine)
    missed, failed = 0, []
    with _Runner() as runner:
        for name in dict.fromkeys(names):
            print(f"\n{name}\n\n{HEADER}", flush=True)
            started = time.monotonic()
            if (rows := runner.rows_of(PARTS[name])) is None:
                failed.append(name)
                continue
            print(f"\nThat took {time.monotonic() - started:.0f} s.", flush=True)
            missed += sum(row.is_missed for row in rows)
            if arguments.write:
                write_figures(name, machine, rows)
    if failed:
        sys.exit(f"\nTargets missed: {missed}. These parts could not finish: {' '.join(failed)}")
    print(f"\nTargets missed: {missed}." if missed else "\nEvery target is met.")
    return 1 if arguments.check and missed else 0


if __name__ == "__main__":
    sys.exit(main())
