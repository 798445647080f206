"""Texts that are as hard to analyse as a text can be, each against a tenth of itself and against ordinary prose."""

import random
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache, partial
from itertools import count, cycle, starmap
from pydoc_data.topics import topics
from statistics import median
from string import ascii_lowercase

from bench.functions import STET, Call, Function, serving
from bench.rig import Rig
from bench.rows import Row, shown
from tests.support.writing import candidate

LARGE, SMALL = 200_000, 20_000
TIMES_SMALL, TIMES_PROSE, MEGABYTES = 12, 5, 512
_ABSENT_QUOTE = {"candidates": [candidate("spelling", "zyzzyva", "weevil")]}


@cache
def english(size: int) -> str:
    """Real prose that every Python has: the paragraphs of its language reference."""
    paragraphs = (" ".join(each.split()) for topic in topics.values() for each in topic.split("\n\n"))
    text = "\n\n".join(dict.fromkeys(each for each in paragraphs if re.fullmatch(r"[A-Z][^=|\\]{60,}\.", each)))
    return _cut(text + "\n\n" + text.replace("the ", "this "), size)


def _cut(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")


def _stacked_accents(size: int) -> str:
    return "a" + "\u0301" * (size // 4 - 3) + "\u0316" * (size // 4 - 3)


def _misspelt(size: int) -> str:
    """A letter is changed in every word of five letters or more."""
    chance = random.Random(0)
    return re.sub(r"(?<=\b[a-z]{2})[a-z](?=[a-z]{2})", lambda _: chance.choice(ascii_lowercase), english(size))


def _invented(size: int) -> str:
    """Every 30th "the" is a word of 1,500 random letters, and every other one is of 10."""
    chance, lengths = random.Random(0), cycle([10] * 29 + [1_500])
    return _cut(
        re.sub(r"\bthe\b", lambda _: "".join(chance.choices(ascii_lowercase, k=next(lengths))), english(size)), size
    )


def _numbered_lines(size: int) -> str:
    return _cut("".join(f"Go {nth}.\n" for nth in range(size // 5)), size)


TEXTS: dict[str, tuple[Callable[[int], str], dict[str, object]]] = {
    "accents stacked on one letter, and an absent quote": (_stacked_accents, _ABSENT_QUOTE),
    "misspelt words": (_misspelt, {}),
    "invented words, some of 1,500 letters": (_invented, {}),
    "`teh.` on every line": (lambda size: "teh.\n" * (size // 5), {}),
    "short lines, all different": (_numbered_lines, {}),
}


def extremes(rig: Rig) -> Iterator[Row]:
    """The function's processor time for two analyses of a new document, with no model, 3 times.

    The prose is Python's language reference. The offline checker stops at its budget, so ten times the text can
    take no longer. Memory is read every 50 ms during the first analyses of each large text, and its target is the
    512 MB that the function is deployed with.
    """
    with serving(STET, "stet_api", OPENAI_API_KEY="", OPENAI_BASE_URL="") as function:
        timer = partial(_two_analyses, rig, function, count(10))
        timer(english(SMALL), {})  # Loads the checker.
        large_ones = [(english(LARGE), {}), *((text_of(LARGE), body) for text_of, body in TEXTS.values())]
        small_ones = [(text_of(SMALL), body) for text_of, body in TEXTS.values()]
        first, peak = _with_peak_memory(function, lambda: [*starmap(timer, large_ones)])
        figure, target = f"{peak:.0f} MB", f"< {MEGABYTES} MB"
        yield Row("Peak memory with no model, on the texts below", figure, "", figure, target, peak < MEGABYTES)
        rounds = [[*first, *starmap(timer, small_ones)]]
        rounds += ([*starmap(timer, large_ones + small_ones)] for _ in range(2))
        prose, *times = map(median, zip(*rounds, strict=True))
        for name, large, small in zip(TEXTS, times[: len(TEXTS)], times[len(TEXTS) :], strict=True):
            yield Row(
                f"Analysing 200 KB twice: {name}",
                shown(large),
                f"20 KB {shown(small)}, prose {shown(prose)}",
                f"{large / small:.2f}×, {large / prose:.2f}×",
                f"≤ {TIMES_SMALL}×, ≤ {TIMES_PROSE}×",
                large <= min(TIMES_SMALL * small, TIMES_PROSE * prose),
            )


def _with_peak_memory(function: Function, work: Callable[[], list[float]]) -> tuple[list[float], float]:
    peak = 0.0
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work)
        while not wait([running], timeout=0.05).done:
            peak = max(peak, function.megabytes())
    return running.result(), peak


def _two_analyses(rig: Rig, function: Function, serial: Iterator[int], text: str, body: dict[str, object]) -> float:
    """The function's processor time. The text starts with a new number, so that nothing cached can answer."""
    user = rig.user()
    document_id = user.createDocument(text=_cut(f"{next(serial)} {text}", len(text.encode())))["documentId"]
    call = Call(function.port, "POST", f"/documents/{document_id}/analyze", user.headers, body)
    before = function.cpu_seconds()
    call.send()
    call.send()
    return function.cpu_seconds() - before
