"""A profile's texts, and what is known of how they came to be. Each version keeps one, so a rollback restores it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from pydantic import AwareDatetime

from stet.core.guard.areas import Area
from stet.core.profile.history.tracked_text import Piece, TrackedText, View
from stet.core.profile.texts import Texts
from stet.core.schema import ApiModel


class Stamp(NamedTuple):
    """Who made a version, and when."""

    version: int
    created_by: str
    created_at: datetime


class AppliedEdit(ApiModel):
    id: str
    section: str
    version: int
    applied_at: AwareDatetime
    comment_ids: list[str] = []
    problem_ids: list[str] = []
    old_text: str = ""
    new_text: str = ""
    """The two wordings are for telling a reversal, and are forgotten once they expire."""
    rationale: str = ""
    is_move: bool = False
    has_ended: bool = False
    """Most of its text was taken out by hand. It is listed only to be named as the source of the rest."""
    is_imported: bool = False
    """It came with a file's memory, so the project has no set for it."""
    external_comment_ids: list[str] = []
    """For an imported edit: its comments, by the `externalId`s that they have if they were pushed too."""
    runs: int = 0
    """How many separate places it changed. Zero if format version 1 applied it and its pieces are not known."""
    written: int = 0
    removed: int = 0
    """Counts of characters other than whitespace."""
    edges: int = 0
    """See `traces.edges`."""

    @property
    def asked_for_by(self) -> list[str]:
        return [*self.comment_ids, *self.external_comment_ids]

    @property
    def set_id(self) -> str:
        return self.id.rpartition("-")[0]


@dataclass(frozen=True)
class History:
    tracked: dict[str, TrackedText]
    stamps: dict[str, dict[int, Stamp]]
    """By text and version. Files that were improved apart have each counted their own versions."""
    edits: list[AppliedEdit] = field(default_factory=list)
    """Oldest first."""
    areas: dict[str, list[Area]] = field(default_factory=dict)
    forgotten_through: int = 0
    """Edits applied up to this version were dropped to save room. Their text stays."""

    @classmethod
    def of(cls, texts: Texts, stamp: Stamp) -> "History":
        tracked = {key: TrackedText([Piece(text, stamp.version)]) for key, text in texts.items()}
        return cls(tracked, {key: {stamp.version: stamp} for key in texts})

    @classmethod
    def combined(cls, parts: Iterable["History"]) -> "History":
        """Of texts with different names."""
        parts = list(parts)
        return cls(
            {key: each for part in parts for key, each in part.tracked.items()},
            {key: each for part in parts for key, each in part.stamps.items()},
            sorted((edit for part in parts for edit in part.edits), key=lambda edit: edit.version),
            {key: each for part in parts for key, each in part.areas.items()},
            max(part.forgotten_through for part in parts),
        )

    def only(self, names: Iterable[str]) -> "History":
        """Those of these texts that it has, in this order."""
        tracked = {key: self.tracked[key] for key in names if key in self.tracked}
        return replace(
            self,
            tracked=tracked,
            stamps={key: self.stamps[key] for key in tracked},
            edits=[edit for edit in self.edits if edit.section in tracked],
            areas={key: areas for key, areas in self.areas.items() if key in tracked},
        )

    def part(self, name: str, new_name: str) -> "History":
        """One text alone, under another name."""
        return replace(
            self,
            tracked={new_name: self.tracked[name]},
            stamps={new_name: self.stamps[name]},
            edits=[edit.model_copy(update={"section": new_name}) for edit in self.edits if edit.section == name],
            areas={new_name: self.areas[name]} if name in self.areas else {},
        )

    @cached_property
    def texts(self) -> Texts:
        return {key: tracked.text for key, tracked in self.tracked.items()}

    @cached_property
    def in_effect(self) -> dict[str, AppliedEdit]:
        return {edit.id: edit for edit in self.edits if not edit.has_ended}

    def has_forgotten(self, version: int | None) -> bool:
        return version is not None and 0 < version <= self.forgotten_through

    def siblings(self, set_id: str) -> set[str]:
        """The edits of one set that are in effect."""
        return {edit.id for edit in self.in_effect.values() if edit.set_id == set_id}

    def without(self, set_id: str) -> Texts:
        edit_ids = self.siblings(set_id)
        return {key: View(tracked, edit_ids).text for key, tracked in self.tracked.items()}

    def with_section(
        self, key: str, tracked: TrackedText, areas: list[Area], edits: list[AppliedEdit], stamp: Stamp
    ) -> "History":
        return replace(
            self,
            tracked=self.tracked | {key: tracked},
            areas=self.areas | {key: areas},
            edits=edits,
            stamps=self.stamps | {key: self.stamps.get(key, {}) | {stamp.version: stamp}},
        )


def comment_changes(old: History, new: History) -> dict[str, bool]:
    """For each comment whose edits came or went: whether any is now in effect."""

    def only_in(history: History, other: History) -> set[str]:
        edits = (edit for edit in history.in_effect.values() if edit.id not in other.in_effect)
        return {each for edit in edits if not other.has_forgotten(edit.version) for each in edit.comment_ids}

    settled = {each for edit in new.in_effect.values() for each in edit.comment_ids}
    return dict.fromkeys(only_in(old, new) - settled, False) | dict.fromkeys(only_in(new, old), True)
