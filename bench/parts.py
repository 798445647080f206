"""The parts of the benchmark. Each yields rows, and its docstring is its method in docs/benchmark.md."""

from collections.abc import Callable, Iterator

from bench import agents, billing, cleanup, crowd, extremes, latency, prompts, rollouts, runs, sampling, texts, triage
from bench.rows import Row

Part = Callable[..., Iterator[Row]]
"""One that needs a backend takes the rig."""

_TIMED: list[Part] = [
    latency.warm,
    agents.prompt,
    latency.cold,
    latency.stream,
    crowd.crowd,
    latency.save,
    prompts.edits,
    prompts.improve,
    texts.texts,
    runs.runs,
    cleanup.cleanup,
    extremes.extremes,
]
_COUNTED: list[Part] = [
    texts.stored,
    sampling.sampling,
    rollouts.rollouts,
    triage.triage,
    cleanup.backlog,
    billing.billed,
]

PARTS = {part.__name__: part for part in [*_TIMED, *_COUNTED]}
GROUPS = {"timed": [part.__name__ for part in _TIMED], "counted": [part.__name__ for part in _COUNTED]}
