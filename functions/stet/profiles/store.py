"""Where a profile, its versions and its sets are kept, and in what form."""

from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Self

from pydantic import Field

from stet.core.errors import not_found
from stet.core.profile.edits.applying import viewed
from stet.core.profile.edits.dismissals import Dismissals
from stet.core.profile.edits.models import RecommendationSet
from stet.core.profile.edits.sets import EditSet
from stet.core.profile.history.history import History, Stamp
from stet.core.profile.history.stored_history import unpack
from stet.core.profile.profile import Profile
from stet.core.profile.texts import ProfileTexts
from stet.core.schema import ApiModel
from stet.platform.context import Context
from stet.platform.database import Data, Database, Filter, Query, Stored
from stet.profiles import format_1
from stet.profiles.labels.models import Label, Releases
from stet.profiles.versions.models import VersionRow, VersionView
from stet.profiles.view import ProfileSource, ProfileView
from stet.projects.access import Access
from stet.projects.store import profile_path


class _WithHistory(ApiModel):
    profile: ProfileTexts
    profile_source: ProfileSource
    packed_history: bytes = b""
    schema_version: int = Field(1, exclude=True)
    ledger_json: str = Field("{}", exclude=True)
    """What format version 1 kept in place of a history."""


class ProfileRoot(ProfileView, _WithHistory):
    """`profiles/{projectId}`: the root under which versions, sets and areas change."""

    project_id: str
    owner_id: str
    oldest_version: int = 2
    """Every version from this one on is kept."""
    labels: list[Label] = []
    releases: dict[str, Releases] = {}
    """By label. Read it with `releases_of`."""
    spared_versions: list[int] = []
    """Older than `oldest_version`, and kept because each had a label at the last pruning, or is a release."""
    largest_version_bytes: int = 0
    dismissals_json: str = "{}"
    updated_at: datetime

    @classmethod
    def of(cls, stored: Stored) -> Self:
        if not stored.exists:
            raise not_found("project")
        return cls.model_validate(stored.data)

    def keeps(self, version: int) -> bool:
        return version == 1 or version >= self.oldest_version or version in self.spared_versions

    @cached_property
    def effects(self) -> History:
        """Enough of the history to tell what is in effect, at the cost of no read."""
        if self.schema_version > 1:
            return unpack(self.packed_history, self.profile.texts)
        stamp = Stamp(self.current_version, self.owner_id, self.updated_at)
        return format_1.replayed([format_1.Version(stamp, self.profile.texts, self.ledger_json)])

    def history(self, db: Database) -> History:
        return self.effects if self.schema_version > 1 else _replayed(db, self.project_id, self.current_version)

    def load(self, ctx: Context, access: Access, now: datetime) -> Profile:
        """For the core to work on. `versions.write.NextVersion` stores the result."""
        stamp, policy = Stamp(self.current_version, self.owner_id, self.updated_at), ctx.settings.profile_policy
        preset, history = access.project.preset, self.history(ctx.db)
        return Profile(preset, history, stamp, access.uid, lambda: now, policy, self.dismissals)

    @cached_property
    def dismissals(self) -> Dismissals:
        return Dismissals.model_validate_json(self.dismissals_json)

    def view(self) -> ProfileView:
        return ProfileView.model_validate(dict(self))


class StoredVersion(VersionView, _WithHistory):
    @classmethod
    def of(cls, stored: Stored) -> Self:
        if not stored.exists:
            raise not_found("version (only the newest, the labelled, the released and version 1 are kept)")
        return cls.model_validate(stored.data)

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.version, self.created_by, self.created_at)

    def history(self, db: Database, project_id: str) -> History:
        if self.schema_version > 1:
            return unpack(self.packed_history, self.profile.texts)
        return _replayed(db, project_id, self.version)

    def fields(self, owner_id: str) -> Data:
        return self.model_dump(exclude={"created_by_email"}) | {"ownerId": owner_id}


def _replayed(db: Database, project_id: str, newest: int) -> History:
    query = replace(versions_of(project_id), where=[("version", "<=", newest)], descending=False, fields=None)
    versions = [StoredVersion.of(stored) for stored in db.query(query)]
    if not versions:
        raise not_found("project")
    return format_1.replayed([format_1.Version(each.stamp, each.profile.texts, each.ledger_json) for each in versions])


def read_set(stored: Stored, root: ProfileRoot) -> EditSet:
    if not stored.exists:
        raise not_found("recommendation set")
    edit_set = EditSet.model_validate(stored.data)
    if stored.data["schemaVersion"] == 1:
        format_1.upgrade_set(edit_set)
    edit_set.read_effects(root.effects)
    return edit_set


def set_view(edit_set: EditSet, root: ProfileRoot) -> RecommendationSet:
    return viewed(root.effects, edit_set, root.current_version)


def set_fields(edit_set: EditSet, root: ProfileRoot) -> Data:
    """The whole document, with each edit in the list that its status calls for."""
    without_effect = {"__all__": {"in_effect"}}
    derived: Data = {"recommendations": without_effect, "held": without_effect, "stale_ids": True}
    derived["tidy"] = {"out_of_date"}
    fields = edit_set.view().model_dump(exclude=derived)
    return fields | edit_set.model_dump(include={"placements"}) | {"ownerId": root.owner_id}


def version_path(project_id: str, version: int) -> str:
    return f"{profile_path(project_id)}/versions/{version}"


def set_path(project_id: str, set_id: str) -> str:
    return f"{profile_path(project_id)}/recommendationSets/{set_id}"


def versions_of(project_id: str) -> Query:
    fields = VersionRow.field_names()
    return Query(f"{profile_path(project_id)}/versions", order_by="version", descending=True, fields=fields)


def sets_of(project_id: str, purpose: str | None = None) -> Query:
    where: list[Filter] = [("purpose", "==", purpose)] if purpose else []
    return Query(f"{profile_path(project_id)}/recommendationSets", where, order_by="generatedAt", descending=True)
