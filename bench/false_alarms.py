"""How often the offline checker flags edited prose: `python -m bench.false_alarms [--show] [FILE...]`.

A suggestion is a false alarm unless `real_mistakes.tsv` lists it. `--show` prints those of the half that is used for
tuning. Markdown files, if any are given, are checked in place of the usual pages, and their suggestions are printed.
"""

import re
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from bench.edited_prose import Page, pages
from stet import Document
from stet.core.prose.layout import Layout

MOST_PER_1000_WORDS = 1.0
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_COLUMNS = ["words", "real mistakes", "false alarms", "sure and false"]


def real_mistakes() -> set[tuple[str, ...]]:
    lines = Path(__file__).with_name("real_mistakes.tsv").read_text(encoding="utf-8").splitlines()
    return {tuple(line.split("\t")) for line in lines if not line.startswith("#")}


def measure(page: Page, real: set[tuple[str, ...]], show: bool) -> Counter[str]:
    """Only words that are checked count: none in code, link targets or paths."""
    layout = Layout(page.text, "markdown")
    counts = Counter(words=sum(len(_WORD.findall(layout.prose_in(each.span))) for each in layout.paragraphs))
    document = Document(page.text, format="markdown")
    for each in document.analyze(offline=True).suggestions:
        if (page.name, each.original_text, each.suggested_text) in real:
            counts["real mistakes"] += 1
            continue
        counts.update({"false alarms": 1, "sure and false": each.is_sure})
        if show:
            at = document.slice_of(each)
            around = " ".join(page.text[max(0, at.start - 40) : at.stop + 40].split())
            print(page.name, each.original_text, each.suggested_text, "sure" * each.is_sure, around, sep="\t")
    return counts


def main(files: list[Path], show: bool) -> bool:
    given = [Page("Given files", path.name, path.read_text(encoding="utf-8")) for path in files]
    real, started = real_mistakes(), time.process_time()
    rows: defaultdict[str, Counter[str]] = defaultdict(Counter)
    judged = "Given files" if given else "Held out"
    for page in given or pages():
        half = judged if given or page.is_held_out else "Used for tuning"
        counts = measure(page, real, show=bool(given) or (show and not page.is_held_out))
        for name in [half] if given else [half, f"{half}: {page.source}"]:
            rows[name].update(counts)

    print(f"{'':38}", *(f"{column:>15}" for column in _COLUMNS), f"{'per 1,000':>10}")
    for name, counts in sorted(rows.items()):
        print(f"{name:38}", *(f"{counts[column]:15,}" for column in _COLUMNS), f"{_rate(counts):10.2f}")
    print(f"It took {time.process_time() - started:.0f} s of processor time.")
    return _rate(rows[judged]) <= MOST_PER_1000_WORDS and not rows[judged]["sure and false"]


def _rate(counts: Counter[str]) -> float:
    return 1000 * counts["false alarms"] / max(1, counts["words"])


if __name__ == "__main__":
    named = [Path(argument) for argument in sys.argv[1:] if argument != "--show"]
    sys.exit(0 if main(named, show="--show" in sys.argv) else "The target was missed.")
