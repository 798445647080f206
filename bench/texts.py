"""A profile of many texts: how its work grows with their number, and how large it gets. It needs no backend."""

import json
import random
import string
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from typing import Any

from bench.functions import BenchError
from bench.prose import prose
from bench.rows import Row, medians, ratio_row
from stet import Profile, Proposal
from stet.core.profile import profile as core
from stet.core.profile.history.history import History, Stamp
from stet.core.profile.history.stored_history import pack, unpack
from stet.core.profile.preset import MAX_PROFILE_BYTES, Preset
from stet.core.profile.texts import MAX_TEXTS, ProfileTexts, Texts, size_of

_FEES = 60
_VERSIONS = 300
_DOCUMENT_BYTES = 1024 * 1024
_OTHER_FIELDS_BYTES = 100_000
"""Room in the profile's document for its dismissals, labels, releases and recent commits, each at its limit."""


def texts() -> Iterator[Row]:
    """Processor time to open texts of five formats, edit each, and save and reopen the state, 5 times."""
    numbers = iter(range(1_000))

    def prepare() -> list[Any]:
        number = next(numbers)  # Each round has other texts, so that none is parsed already.
        return [partial(_round, _texts(count, number)) for count in (MAX_TEXTS, MAX_TEXTS // 10)]

    many, few = medians(prepare, rounds=5, warm_up=1)
    yield ratio_row(f"Opening {MAX_TEXTS} texts, editing each and saving", many, few, 12, "a tenth of them")


def stored() -> Iterator[Row]:
    """The largest size of a profile's document over 60 sets of 50 edits and 240 saves by hand.

    It is computed, with 100 KB allowed for the document's other fields.
    """
    size = _after_many_versions()
    measure = f"{MAX_TEXTS} texts of {MAX_PROFILE_BYTES // 1000} KB in all, stored after {_VERSIONS} versions"
    yield Row(
        measure,
        f"{size // 1000} KB",
        "a document's 1,048 KB",
        f"{size / _DOCUMENT_BYTES:.0%}",
        "< 100%",
        size < _DOCUMENT_BYTES,
    )


def _texts(count: int, seed: int) -> Texts:
    """Markdown, YAML, JSON, TOML and Python in turn."""

    def text(number: int) -> tuple[str, str]:
        rules = [
            f"- Fee {number}.{fee} is unset for now. {prose(400, seed + fee)[:48].strip()}." for fee in range(_FEES)
        ]
        body = "\n".join(" ".join(rule.split()) for rule in rules) + "\n"
        forms = {
            "md": body,
            "yaml": "backstory: |\n" + "".join(f"  {line}\n" for line in body.splitlines()),
            "json": json.dumps({"description": body}),
            "toml": f"prompt = '''\n{body}'''\n",
            "py": f"PROMPT = {body!r}\n",
        }
        ending = [*forms][number % len(forms)]
        return f"agents/{number}.{ending}", forms[ending]

    return dict(map(text, range(count)))


def _round(given: Texts) -> float:
    started = time.process_time()
    profile = Profile(given)
    proposals = [_proposal(name, number, 0, "unset", "five dollars") for number, name in enumerate(given)]
    if len((found := profile.propose(proposals)).recommendations) != len(given):
        raise BenchError("An edit was not accepted.")
    Profile(profile.apply(found), profile.state)
    return time.process_time() - started


def _proposal(name: str, number: int, fee: int, old: str, new: str) -> Proposal:
    start = f"Fee {number}.{fee} is "
    return Proposal(type="modify", target_section=name, modified_from=start + old, modified_to=start + new)


def _after_many_versions() -> int:
    """Every fifth version is a set with an edit to each text, and the others are saves by hand."""
    chance, now = random.Random(0), datetime.now(UTC)
    given = {f"{name}.txt": text for name, text in _texts(MAX_TEXTS, 0).items()}
    first, *_ = given
    given[first] += "\n" + prose(MAX_PROFILE_BYTES)[: MAX_PROFILE_BYTES - size_of(given) - 5_000]
    stamp = Stamp(1, "editor", now)
    profile, largest = core.Profile(Preset(), History.of(given, stamp), stamp, "editor", lambda: now), 0
    for version in range(_VERSIONS):
        new_word = partial(chance.choices, string.ascii_lowercase)
        if version % 5 == 0:
            edits = [_proposal(name, n, version // 5, "unset", "".join(new_word(k=5))) for n, name in enumerate(given)]
            profile.apply(profile.propose(edits, f"{version:020}"))
        else:
            name = chance.choice([*given])
            profile.save({name: profile.texts[name].replace(" for now", " for " + "".join(new_word(k=3)), 1)})
        packed = pack(profile.history, profile.stamp, now - profile.policy.lifetime)
        profile.history = unpack(packed, profile.texts)
        largest = max(largest, len(packed))
    if len(profile.history.in_effect) < MAX_TEXTS:
        raise BenchError("The profile has forgotten its newest edits.")
    return largest + len(ProfileTexts.of("verbatim", profile.texts).model_dump_json().encode()) + _OTHER_FIELDS_BYTES
