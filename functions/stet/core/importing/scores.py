"""The scores of traces, and which of them rate a reply."""

import re
from dataclasses import dataclass

from pydantic.alias_generators import to_snake

from stet.core.conversations.message import Json
from stet.core.importing.ratings import are_ratings, scale_of, word_of

SCORE = "score "
# Only these surely mean that 1 is good. For a score such as `toxicity`, it is bad.
_A_PERSONS = {"feedback", "thumb", "thumbs", "thumbsup", "rating", "vote", "upvote", "like", "liked", "userfeedback"}
_A_JUDGES = {"helpful", "helpfulness", "correct", "correctness", "success", "successful", "solved", "pass", "passed"}
_TURNS_IT_ROUND = {"no", "not", "non", "negative", "bad", "down", "needs", "needed", "toxicity", "risk"}


@dataclass(frozen=True)
class Score:
    name: str
    value: object
    comment: str | None
    call_id: str | None
    given_at: str


class Rater:
    def __init__(self, scores: list[Score], rating_field: str | None) -> None:
        """`scores` are those of the whole export. `rating_field` names the only one that rates."""
        values: dict[str, list[object]] = {}
        for score in scores:
            values.setdefault(score.name, []).append(score.value)
        self._scales = {name: scale_of(name, found) for name, found in values.items()}
        usable = (name for name, found in values.items() if _rates_the_reply(name, found))
        self._names = [rating_field] if rating_field else sorted(usable, key=lambda name: (_is_a_judges(name), name))

    def rating_scores(self, scores: list[Score]) -> list[Score]:
        """Those of one name, oldest first. A person's outrank a judge's."""
        scores = [score for score in scores if score.value is not None]
        name = next((name for name in self._names if any(score.name == name for score in scores)), None)
        return sorted((score for score in scores if score.name == name), key=lambda score: score.given_at)

    def fields(self, scores: list[Score]) -> Json:
        """A trace's scores in its row. A value that is no rating stays, for the row's check to name."""
        rated = self.rating_scores(scores)
        row = {SCORE + score.name: score.value for score in scores if score not in rated}
        if rated:
            row["rating"] = self._scales[rated[-1].name].get(word_of(rated[-1].value), rated[-1].value)
        return row


def _rates_the_reply(name: str, values: list[object]) -> bool:
    words = _words(name)
    may_be_one_star = "rating" in words and {*map(word_of, values)} == {"1"}
    is_known = bool(words & (_A_PERSONS | _A_JUDGES)) and ("up" in words or words.isdisjoint(_TURNS_IT_ROUND))
    return is_known and not may_be_one_star and are_ratings(name, values)


def _is_a_judges(name: str) -> bool:
    return _words(name).isdisjoint({"user", "human", *_A_PERSONS})


def _words(name: str) -> set[str]:
    return set(re.findall(r"[a-z]+", to_snake(name)))
