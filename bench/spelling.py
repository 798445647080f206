"""How often the offline checker's first spelling is right: `python -m bench.spelling MISSPELLINGS`.

Each line of the file is `wrong right` or `wrong->right, other`. See docs/performance.md for its source. Only
misspellings of common words count, and one that is not flagged counts as wrong. `--show` prints Stet's mistakes.
"""

import re
import sys
from pathlib import Path

import harper

from stet.core.prose.offline.english import EnglishChecker
from stet.core.prose.offline.spellings import counts

COMMON_WORDS, TARGET = 10_000, 0.92
FRAME = "We wrote {} there."
START = FRAME.index("{")


def harper_alone(linter: harper.Linter, word: str) -> str | None:
    lints = (lint for lint in linter.lint(FRAME.format(word), language="plaintext") if lint.problem_text == word)
    return next((lint.suggestions[0].replacement_text for lint in lints if lint.suggestions), None)


def stet(checker: EnglishChecker, word: str) -> tuple[str | None, bool]:
    """The first spelling, and whether it is sure."""
    findings = (each for each in checker.check(FRAME.format(word)) if each.span == (START, START + len(word)))
    return next(((each.replacement, each.is_sure) for each in findings), (None, False))


def read_list(path: Path) -> dict[str, list[str]]:
    listed: dict[str, list[str]] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        wrong, *rights = re.split("->| ", line, maxsplit=1)
        listed.setdefault(wrong, []).extend(right.strip() for right in "".join(rights).split(","))
    return listed


def main(path: Path, show: bool) -> bool:
    common = set(sorted(counts(), key=counts().__getitem__, reverse=True)[:COMMON_WORDS])
    cases = [(word, right) for word, right in read_list(path).items() if word.isalpha() and common.intersection(right)]
    if len(cases) < 2:
        sys.exit(f"{path} has too few misspellings of common words.")
    linter, checker = harper.Linter(), EnglishChecker("", "text", [])
    print(f"{'first spelling right':28}{'misspellings':>14}{'Harper alone':>14}{'Stet':>8}{'sure':>8}{'of those':>10}")
    for name, half in (("odd rows, used for tuning", cases[::2]), ("even rows, held out", cases[1::2])):
        alone = sum(harper_alone(linter, word) in right for word, right in half) / len(half)
        answers = [(word, *stet(checker, word), right) for word, right in half]
        mistakes = [(word, guess, right) for word, guess, _, right in answers if guess not in right]
        sure = [guess in right for _, guess, is_sure, right in answers if is_sure]
        share = 1 - len(mistakes) / len(half)
        print(f"{name:28}{len(half):14}{alone:14.1%}{share:8.1%}", end="")
        print(f"{len(sure) / len(half):8.1%}{sum(sure) / max(1, len(sure)):10.1%}")
        if show and "tuning" in name:
            print(*(f"{word}: {guess}, not {right[0]}" for word, guess, right in mistakes), sep="\n")
    return share >= TARGET


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(0 if main(Path(sys.argv[1]), show="--show" in sys.argv) else "The target was missed.")
