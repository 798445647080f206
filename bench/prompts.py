"""The work on a prompt's edits, which needs no backend. All times are processor time."""

import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from bench.functions import BenchError
from bench.prose import prose
from bench.rows import Row, Timer, medians, ratio_row
from stet import Profile, RecommendationSet
from tests.support.command import Command

_RULES = 50
_EARLIER_SETS = 10
_IMPORTS = "import pydantic, typer, rich"


def edits(size: int = 9_500) -> Iterator[Row]:
    """The library's processor time for a prompt with ten applied sets of 50 edits behind it, 9 times."""
    small, large = _with_history(size), _with_history(10 * size)
    times = medians(lambda: [*_timers(large), *_timers(small)], rounds=9, warm_up=2)
    for index, step in enumerate([f"Checking {_RULES} edits to", "Applying them to", "Blame of"]):
        yield ratio_row(f"{step} a {10 * size // 1000} KB prompt", times[index], times[index + 3], 12, "a tenth of it")


def improve() -> Iterator[Row]:
    """The processor time of the whole command, with its edits given in a file and no model, 15 times."""
    with tempfile.TemporaryDirectory(prefix="stet-") as name:
        folder = Path(name)
        stet, text = Command(folder / "home", folder), _prompt(10_000)
        env = stet.env | {"PYTHONPYCACHEPREFIX": str(folder / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}
        (folder / "edits.json").write_text(json.dumps(_proposals(0)[:8]))

        def run(*argv: str) -> float:
            before = _children_seconds()
            subprocess.run(argv, cwd=folder, env=env, check=True, stdout=subprocess.DEVNULL)
            return _children_seconds() - before

        def round_of_edits() -> float:
            (folder / "prompt.md").write_text(text)
            shutil.rmtree(folder / ".stet", ignore_errors=True)
            seconds = run(*stet.argv, "improve", "prompt.md", "--proposals", "edits.json", "--yes")
            if (folder / "prompt.md").read_text() == text:
                raise BenchError("stet improve changed nothing.")
            return seconds

        timers = [round_of_edits, partial(run, sys.executable, "-c", _IMPORTS)]
        ours, imports = medians(lambda: timers, rounds=15, warm_up=2)
    yield ratio_row("`stet improve --proposals`, 8 edits to 10 KB", ours, imports, 3, f"`{_IMPORTS}`")


def _prompt(size: int) -> str:
    """Numbered rules among prose, five under each heading."""
    rules = [f"{prose(size // _RULES - 40, rule)}\n\n- Fee {rule} is {rule}00 dollars.\n" for rule in range(_RULES)]
    return "\n".join(f"## Part {index}\n\n" * (index % 5 == 0) + rule for index, rule in enumerate(rules))


def _proposals(step: int) -> list[dict[str, Any]]:
    def proposal(rule: int) -> dict[str, Any]:
        fee = f"Fee {rule} is {rule}{step:02} dollars"
        return {"type": "modify", "modifiedFrom": fee, "modifiedTo": f"Fee {rule} is {rule}{step + 1:02} dollars"}

    return [proposal(rule) for rule in range(_RULES)]


def _with_history(size: int) -> Profile:
    profile = Profile(_prompt(size))
    for step in range(_EARLIER_SETS):
        profile.apply(_all_pending(profile, step))
    return profile


def _all_pending(profile: Profile, step: int) -> RecommendationSet:
    found = profile.propose(_proposals(step))
    if found.rejected:
        raise BenchError(f"An edit was rejected as {found.rejected[0].reason}.")
    for edit in found.held:
        profile.include(edit)
    return found


def _timers(profile: Profile) -> list[Timer]:
    checking, applying, blaming = (Profile(profile.text, profile.state) for _ in range(3))
    found = _all_pending(applying, _EARLIER_SETS)
    steps = [partial(checking.propose, _proposals(_EARLIER_SETS)), partial(applying.apply, found), blaming.blame]
    return [partial(_seconds, step) for step in steps]


def _seconds(step: Callable[[], object]) -> float:
    started = time.process_time()
    step()
    return time.process_time() - started


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
