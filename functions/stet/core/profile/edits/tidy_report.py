"""What tidying found out about a profile's sentences. A set whose `purpose` is `tidy` carries it."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import Field

from stet.core.ids import derived_id
from stet.core.schema import ApiModel

Purpose = Literal["feedback", "tidy"]
Need = Literal["needed", "notNeeded", "untested"]

MAX_BUDGET = 20_000
TEXT_HAS_CHANGED = "The text has changed since these sentences were tested."


class SentenceNeed(ApiModel):
    section: str
    start: int = Field(description="With `end`, its place in its section at `baseVersion`, in UTF-16.")
    end: int
    text: str = Field(description="Its words, or how they start.")
    need: Need
    why: str = Field("", description="Empty if no comment asked for it.")
    comment_ids: list[str] = Field([], description="The first few of the comments that asked for it.")


class TidyReport(ApiModel):
    sentences: list[SentenceNeed] = Field([], description="Up to 400. One that is not listed is `untested`.")
    notes: list[str] = Field([], description="What was found and got no edit, and what could not be checked.")
    cases: int = 0
    budget: int = Field(0, description="The most agent calls that it could make.")
    agent_calls: int = 0
    model: str | None = Field(None, description="The one that answered the cases. Null for your own agent, or none.")
    texts_key: str = Field("", description="The same for the same texts.")
    config_key: str = Field("", description="The same for the same model and config.")
    out_of_date: str | None = Field(None, description="Why `sentences` may no longer hold. Not in the stored set.")

    def is_about(self, texts: Mapping[str, str]) -> bool:
        return self.texts_key == key_of_texts(texts)

    def under(self, model: str, config_key: str = "") -> Self:
        """As it stands now that the agent has this model and config."""
        if self.out_of_date or self.model is None or (model, config_key) == (self.model, self.config_key):
            return self
        what = f"on {self.model}, and the model is now {model}" if model != self.model else "under another config"
        return self.model_copy(update={"out_of_date": f"These sentences were tested {what}."})

    def with_sentences(self, sentences: list[SentenceNeed]) -> Self:
        return self.model_copy(update={"sentences": sentences})


def key_of_texts(texts: Mapping[str, str]) -> str:
    """Names do not count, since a file has another when it is given alone."""
    return derived_id(*sorted(texts.values()))
