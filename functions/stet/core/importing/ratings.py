"""The ways in which people and tools write a thumb."""

import re
from collections.abc import Iterable

from stet.core.conversations.comments import Rating
from stet.core.importing.syntax import simplified

Scale = dict[str, Rating | None]
"""What each word in one field means."""

_UP = "up", "thumbsup", "thumbup", "👍", "upvote", "like", "liked", "good", "positive", "helpful", "correct", "pass"
_DOWN = (
    *("down", "thumbsdown", "thumbdown", "👎", "downvote", "downvoted", "dislike", "disliked", "bad", "negative"),
    *("unhelpful", "nothelpful", "incorrect", "wrong", "fail", "failed"),
)
_NEITHER = "", "neutral", "none", "null", "n/a", "na", "-", "unrated"
_THUMBS: Scale = {**dict.fromkeys((*_UP, "upvoted", "passed", "+1"), "up"), **dict.fromkeys(_DOWN, "down")}
_TRUE, _FALSE = ("true", "yes", "y", "1"), ("false", "no", "n", "0")
_NUMBERS = {"1", "0", "-1"}
_FAILURES = *_DOWN, "failure", "error", "negativefeedback", "unsolved", "unresolved", "flagged", "escalated"
_MARKS_A_FAILURE = re.compile(f"(user)?(is|was|has)?({'|'.join(_FAILURES)})")


def scale_of(name: str, values: Iterable[object]) -> Scale:
    """`failed` is true where `solved` is false. Beside -1, a 0 is no vote."""
    up, down = (_FALSE, _TRUE) if marks_a_failure(name) else (_TRUE, _FALSE)
    scale: Scale = {**_THUMBS, **dict.fromkeys(_NEITHER), **dict.fromkeys(up, "up"), **dict.fromkeys(down, "down")}
    if not marks_a_failure(name) and "-1" in map(word_of, values):
        scale["-1"], scale["0"] = "down", None
    return scale


def marks_a_failure(name: str) -> bool:
    return bool(_MARKS_A_FAILURE.fullmatch(simplified(name)))


def rating_of(value: object, scale: Scale) -> Rating | None:
    if word_of(value) not in scale:
        raise ValueError(f"{str(value)[:40]!r} is not a rating. Use up or down, true or false, or 1 or 0")
    return scale[word_of(value)]


def are_ratings(name: str, values: list[object]) -> bool:
    """Whether each could be read as a rating or as none, and at least one as a rating."""
    scale, words = scale_of(name, values), {*map(word_of, values)}
    return words <= scale.keys() and any(scale[word] for word in words)


def is_another_scale(values: Iterable[object]) -> bool:
    """Numbers alone may be stars, of which 1 is the worst."""
    words = {*map(word_of, values)} - {*_NEITHER}
    return bool(words) and words.isdisjoint({*_THUMBS, *_TRUE, *_FALSE} - _NUMBERS)


def word_of(value: object) -> str:
    """Without case, spacing, a float's `.0`, or an emoji's skin tone."""
    text = "" if value is None else str(value).casefold()
    return re.sub(r"[\s_\ufe0f\U0001f3fb-\U0001f3ff]|(?<=[a-z])-|\.0$", "", text)
