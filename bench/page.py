"""docs/benchmark.md, which has a section for each part of the benchmark: its method, and its latest figures."""

import inspect
import re
from pathlib import Path

from bench.parts import PARTS
from bench.rows import HEADER, Row

PAGE = Path(__file__).parents[1] / "docs/benchmark.md"

_FIGURES = re.compile(r"^## (\w+)\n(?:(?!## ).*\n)*?(Measured on .*\n\n(?:\|.*\n)+)", re.MULTILINE)
_INTRODUCTION = """\
# Benchmark

`./run bench --write` writes this page. Each heading names a part that can be run alone, as in `./run bench warm cold`.
`--check` exits with 1 if a target is missed. [Performance](performance.md) says what the figures mean for a deployment.

Everything runs on the Firestore emulator, with a scripted model. `functions-framework` serves `functions/main.py` as
Cloud Functions would: one process, 80 threads, and only the packages that are deployed. Settings are the defaults,
apart from raised allowances and who may create projects and documents. The ratios carry over to other machines.

The **floor** ([bench/floor/main.py](../bench/floor/main.py)) is the least that the same calls could cost. The benchmark
records what Stet sends to Firestore and to the model for one request. The floor verifies the token and sends those same
bytes, through the same clients and with the same settings, but decodes, checks and decides nothing. So a ratio of 1.05
means that Stet's own work adds 5%. The two take turns to go first, and each time is a median.

Rows that say **10 ms from Firestore** go through a loopback proxy that delays every call by that long, for both Stet
and the floor. No deployment has Firestore at no distance, so the same rows without the delay have no target.
"""


def write_figures(part: str, machine: str, rows: list[Row], page: Path = PAGE) -> None:
    """The other parts keep the figures that they have."""
    figures = dict(_FIGURES.findall(page.read_text(encoding="utf-8"))) if page.exists() else {}
    figures[part] = "\n".join([machine, "", HEADER, *map(str, rows), ""])
    sections = [f"## {name}\n\n{inspect.getdoc(PARTS[name])}\n\n{figures[name]}" for name in PARTS if name in figures]
    page.write_text("\n".join([_INTRODUCTION, *sections]), encoding="utf-8")
