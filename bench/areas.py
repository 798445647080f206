"""How well areas follow real typing, and let go of text that is gone: `python -m bench.areas DATA_FOLDER`.

Every DATA_FOLDER/editing-traces/*.json.gz is replayed with an id on each character, which gives the truth.
The methods see only the saved snapshots. See docs/performance.md for the traces' source.

Each trace gives 12 evenly spaced episodes of 10 saves, with the last 40 sentences as areas. An area survives if 80% of
its characters remain within 1.25 times its length, and is followed if intersection over union is at least 0.8. These
writers hardly ever removed a sentence, so to test letting go, every third area is replaced by another real sentence.
"""

import gzip
import json
import random
import re
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from bench.prose import prose
from stet.core.guard.policy import Candidate, SuggestionType
from stet.core.text.diff import Diff
from stet.core.text.marks import Mark, follow
from stet.core.text.spans import Edit, Span
from stet.core.text.words import word_spans
from tests.support.guarded import Guarded

EPISODES, SAVES, KEYSTROKES, AREAS = 12, 10, 300, 40
SENTENCE = re.compile(r"[A-Z][^.!?\n]{30,200}[.!?]")
TARGET_FOLLOWED, TARGET_FREED, TARGET_RATIO = 0.997, 0.99, 12


@dataclass
class Episode:
    snapshots: list[str]
    areas: list[Span]
    truth: list[Span | None] = field(default_factory=list)
    gone: list[Span] = field(default_factory=list)
    """The areas that have less than half of their characters left, and were not pasted or typed again."""


def episodes(trace: Path) -> Iterator[Episode]:
    recorded = json.loads(gzip.decompress(trace.read_bytes()))
    patches = [patch[:3] for transaction in recorded["txns"] for patch in transaction["patches"]]
    length = SAVES * KEYSTROKES
    starts = {(len(patches) - length) * nth // EPISODES for nth in range(1, EPISODES + 1)}
    fresh = count()
    characters = list(recorded.get("startContent", ""))
    ids = [next(fresh) for _ in characters]
    running: dict[int, tuple[Episode, list[list[int]]]] = {}
    for done, (position, deleted, inserted) in enumerate(patches, start=1):
        characters[position : position + deleted] = inserted
        ids[position : position + deleted] = [next(fresh) for _ in inserted]
        for start, (episode, members) in list(running.items()):
            if (done - start) % KEYSTROKES == 0:
                episode.snapshots.append("".join(characters))
            if done - start == length:
                positions = {character: at for at, character in enumerate(ids)}
                episode.truth = [survivor(area, positions) for area in members]
                episode.gone = [
                    area
                    for area, own in zip(episode.areas, members, strict=True)
                    if 2 * len(positions.keys() & own) < len(own)
                    and area.of(episode.snapshots[0]) not in episode.snapshots[-1]
                ]
                yield running.pop(start)[0]
        if done in starts:
            text = "".join(characters)
            areas = [Span(*found.span()) for found in SENTENCE.finditer(text)][-AREAS:]
            running[done] = Episode([text], areas), [ids[start:end] for start, end in areas]


def survivor(area: list[int], positions: dict[int, int]) -> Span | None:
    """An area survives if 80% of its characters remain within 1.25 times its length."""
    left = [positions[character] for character in area if character in positions]
    if len(left) < 0.8 * len(area) or left[-1] + 1 - left[0] > 1.25 * len(area):
        return None
    return Span(left[0], left[-1] + 1)


def stored_offsets(episode: Episode) -> list[Span | None]:
    return list(episode.areas)


def text_search(episode: Episode) -> list[Span | None]:
    places = [(episode.snapshots[-1].find(area.of(episode.snapshots[0])), area.length) for area in episode.areas]
    return [Span(start, start + length) if start >= 0 else None for start, length in places]


def stet(episode: Episode) -> list[Span | None]:
    marks = [Mark.at(episode.snapshots[0], area) for area in episode.areas]
    for old, new in zip(episode.snapshots, episode.snapshots[1:], strict=False):
        marks = follow(marks, Diff(old, new))
    return [None if mark.lost else mark.span for mark in marks]


def is_followed(found: Span | None, truth: Span) -> bool:
    if found is None:
        return False
    return (min(found.end, truth.end) - max(found.start, truth.start)) / found.joined(truth).length >= 0.8


def accuracy(traces: dict[str, list[Episode]]) -> bool:
    methods = [stored_offsets, text_search, stet]
    rows: dict[str, Counter[str]] = {}
    for name, trace in traces.items():
        row = rows[name] = Counter()
        for episode in trace:
            row["surviving"] += sum(truth is not None for truth in episode.truth)
            for method in methods:
                pairs = zip(method(episode), episode.truth, strict=True)
                row[method.__name__] += sum(is_followed(found, truth) for found, truth in pairs if truth)
    pooled = rows["pooled"] = sum(rows.values(), Counter())
    print(f"{'areas followed':24}{'surviving':>10}" + "".join(f"{method.__name__:>16}" for method in methods))
    for name, row in rows.items():
        shares = (row[method.__name__] / max(1, row["surviving"]) for method in methods)
        print(f"{name:24}{row['surviving']:10}" + "".join(f"{share:16.2%}" for share in shares))
    return pooled["stet"] >= TARGET_FOLLOWED * pooled["surviving"]


def blocks_nothing(snapshots: list[str], written: Span, kind: SuggestionType) -> bool:
    """Whether any rewrite would be offered in the end, with the cooldown of the suggestion that wrote this running."""
    earlier = Edit(written, "x" * written.length)
    page = Guarded(earlier.apply(snapshots[0]))
    page.accept(Candidate(kind, Edit(written, written.of(snapshots[0]))))
    for text in snapshots[1:]:
        page.save(text)
    return page.guard.verdict(Candidate("clarity", Edit(Span(0, len(page.text)), "Anything else."))) is None


def replacements(every: list[Episode]) -> Iterator[tuple[str, Span, str]]:
    """A text, one of its sentences, and a real sentence that it does not hold."""
    chance = random.Random(0)
    pool = [area.of(episode.snapshots[0]) for episode in every for area in episode.areas]
    for episode in every:
        text = episode.snapshots[0]
        others = [sentence for sentence in pool if sentence not in text]
        for area in episode.areas[::3] if others else []:
            if text.count(area.of(text)) == 1:
                yield text, area, chance.choice(others)


def letting_go(every: list[Episode]) -> bool:
    outcomes: defaultdict[str, list[bool]] = defaultdict(list)
    for episode in every:
        outcomes["as the writers did it"] += [
            blocks_nothing(episode.snapshots, each, "clarity") for each in episode.gone
        ]
    for text, area, other in replacements(every):
        words = list(word_spans(area.of(text)))
        word = words[len(words) // 2].shifted(area.start)
        replaced = [text, Edit(area, other).apply(text)]
        typed = [text, *(Edit(area, other[: len(other) * nth // 4]).apply(text) for nth in range(5))]
        outcomes["replaced in one save"].append(blocks_nothing(replaced, area, "clarity"))
        outcomes["deleted, then typed in four saves"].append(blocks_nothing(typed, area, "clarity"))
        outcomes["replaced, after a spelling fix"].append(blocks_nothing(replaced, word, "spelling"))
    print(f"\n{'sentences that are gone':36}{'count':>8}{'block nothing':>16}")
    for name, freed in outcomes.items():
        print(f"{name:36}{len(freed):8}{sum(freed):16}")
    return all(sum(freed) >= TARGET_FREED * len(freed) for freed in outcomes.values())


def shuffled(text: str) -> str:
    paragraphs = text.split("\n\n")
    random.Random(0).shuffle(paragraphs)
    return "\n\n".join(paragraphs)


def repeated(sentence: str, size: int) -> str:
    return (sentence * size)[:size]


SAVES_TO_TIME: dict[str, Callable[[int], tuple[str, str]]] = {
    "typing at both ends": lambda size: (prose(size, 1), f"First. {prose(size, 1)} Last."),
    "a word changed throughout": lambda size: (prose(size, 1), prose(size, 1).replace(" b", " the b")),
    "paragraphs shuffled": lambda size: (prose(size, 1), shuffled(prose(size, 1))),
    "total rewrite": lambda size: (prose(size, 1), prose(size, 2)),
    "repetitive, both ends": lambda size: (repeated("All work. ", size), f"So. {repeated('All work. ', size)} No."),
    "repetitive, rewritten": lambda size: (repeated("All work, no play. ", size), repeated("No work at all. ", size)),
    "one letter": lambda size: ("a" * size, "b" + "a" * size + "b"),
}


def seconds(old: str, new: str) -> float:
    """Processor time to follow one area in every 400 characters."""
    marks = [Mark.at(old, Span(start, start + 40 + start % 61)) for start in range(0, len(old), 400)]
    began = time.process_time()
    follow(marks, Diff(old, new))
    return time.process_time() - began


def scaling() -> bool:
    print(f"\n{'one save':28}{'20 KB, 50 areas':>18}{'200 KB, 500 areas':>20}{'ratio':>8}")
    worst = 0.0
    for name, texts in SAVES_TO_TIME.items():
        pairs = texts(20_000), texts(200_000)
        runs = [[seconds(*pair) for pair in pairs] for _ in range(7)]
        small, large = map(min, zip(*runs, strict=True))
        worst = max(worst, large / small)
        print(f"{name:28}{small * 1000:15.1f} ms{large * 1000:17.1f} ms{large / small:8.1f}")
    return worst <= TARGET_RATIO


def main(folder: Path) -> bool:
    files = sorted((folder / "editing-traces").glob("*.json.gz"))
    if not files:
        sys.exit(f"There is no editing-traces/*.json.gz in {folder}.")
    traces = {file.name.removesuffix(".json.gz"): list(episodes(file)) for file in files}
    return all([accuracy(traces), letting_go([each for trace in traces.values() for each in trace]), scaling()])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(0 if main(Path(sys.argv[1])) else "A target was missed.")
