"""One request at a time: warm, cold, streamed, and saving a large document."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench.functions import FLOOR, STET, Call, serving
from bench.prose import prose
from bench.rig import Pair, Rig
from bench.rows import Row, medians, ratio_row
from bench.scenes import QUESTION, REPLY, ChatScene, DocumentScene, ProfileScene
from tests.support.model_server import Scripted

_MOST_WARM, _MOST_COLD = 1.08, 1.25
_MOST_MEGABYTES = 200
_REPEATED = "All work and no play makes a dull day. "


def warm(rig: Rig) -> Iterator[Row]:
    """One request at a time: 120 times each at 10 ms from Firestore, and 40 times at no distance.

    `getProfile` reads a 5 KB profile with ten applied edits behind it, and `applyAll` applies two more that each
    address a comment. `acceptSuggestion` works on a 20 KB document with 50 areas and 5 suggestions. `sendMessage`
    has ten turns of history, and a model that answers at once. In `applyAll` and `acceptSuggestion` Stet does much of
    its work while it waits for `BeginTransaction`. Like the floor, it has one call to Firestore under way at a time.
    """
    for each in rig.each_network():
        project = ProfileScene(each)
        scenes = {
            "getProfile": project.get_profile,
            "applyAll": project.apply_all,
            "acceptSuggestion": DocumentScene(each, prose(20_000), areas=50).accept_suggestion,
            "sendMessage": ChatScene(project).send_message,
        }
        for name, call in scenes.items():
            yield warm_row(name, each, each.pair(call()))


def warm_row(name: str, rig: Rig, pair: Pair) -> Row:
    stet, floor = medians(pair.timers, rounds=120 if rig.network else 40, warm_up=30)
    return ratio_row(f"Warm {name}{rig.network}", stet, floor, _MOST_WARM if rig.network else None)


def cold(rig: Rig) -> Iterator[Row]:
    """From starting Python to the first answer, 16 times.

    Stet starts from a copy of its source with no bytecode, as it is uploaded. Memory is that of both gunicorn
    processes, with shared pages counted once.
    """
    pair = rig.pair(ProfileScene(rig).get_profile())
    megabytes: dict[str, float] = {}

    def start(source: Path, target: str, call: Call) -> float:
        with serving(source, target, PYTHONDONTWRITEBYTECODE="1", PYTHONPATH="") as function:
            replace(call, port=function.port).seconds()
            elapsed = time.perf_counter() - function.started
            megabytes[target] = max(megabytes.get(target, 0), function.megabytes())
        return elapsed

    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(STET.with_name("stet"), Path(scratch, "stet"), ignore=shutil.ignore_patterns("__pycache__"))
        main = Path(shutil.copy(STET, scratch))
        timers = [partial(start, main, "stet_api", pair.stet), partial(start, FLOOR, "api", pair.floor)]
        stet, floor = medians(lambda: timers, rounds=16, warm_up=1)
    yield ratio_row("Cold start to the first getProfile", stet, floor, _MOST_COLD)
    used, floor = megabytes["stet_api"], megabytes["api"]
    shown = f"{used:.0f} MB"
    yield Row(
        "Memory after it", shown, f"floor {floor:.0f} MB", shown, f"< {_MOST_MEGABYTES} MB", used < _MOST_MEGABYTES
    )


def stream(rig: Rig) -> Iterator[Row]:
    """The time to a streamed `sendMessage`'s first delta, less the same time straight from the model, 60 times."""
    chat = ChatScene(ProfileScene(rig))
    rig.model.default = Scripted(REPLY, delay=0.02, pause=0.005, piece=100)
    request = {"messages": [{"role": "user", "content": QUESTION}], "stream": True}
    model_alone = Call(rig.model.server_port, "POST", "/v1/chat/completions", body=request)
    call = chat.send_message()
    pair = rig.pair(replace(call, headers=call.headers | {"Accept": "text/event-stream"}))
    timers = [*pair.timers(until=b'"delta"'), partial(model_alone.seconds, until=b'"delta"')]
    stet, floor, model = medians(lambda: timers, rounds=60, warm_up=20)
    yield ratio_row("First streamed token, past the model's own", stet - model, floor - model, 1.5)


def save(rig: Rig) -> Iterator[Row]:
    """`saveDocument`, 10 times. In the repetitive text one sentence fills the document, with an edit in every KB."""
    ordinary = [DocumentScene(rig, prose(400 * areas), areas) for areas in (500, 50)]
    repetitive = [DocumentScene(rig, (_REPEATED * 11 * areas)[: 400 * areas], areas) for areas in (500, 50)]
    cases: dict[str, tuple[list[DocumentScene], Callable[[str], str]]] = {
        "edits near both ends": (ordinary, lambda text: _edited(text, [100, len(text) - 100])),
        "a total rewrite": (ordinary, lambda text: prose(len(text), "rewritten")),
        "repetitive text, edited throughout": (repetitive, lambda text: _edited(text, range(100, len(text), 1000))),
    }
    for name, (scenes, change) in cases.items():
        saves = [(scene, change(scene.text)) for scene in scenes]
        large, small = medians(
            lambda saves=saves: [scene.save(text).seconds for scene, text in saves], rounds=10, warm_up=2
        )
        yield ratio_row(f"Saving 200 KB with 500 areas: {name}", large, small, 12, "20 KB with 50")


def _edited(text: str, places: list[int] | range) -> str:
    """At each place a word takes the room of a longer stretch, so that all that follows moves."""
    for place in reversed(places):
        text = f"{text[:place]} new {text[place + 9 :]}"
    return text
