"""Writing the next version. Every change to a profile ends here, so history only grows."""

from dataclasses import dataclass

from stet.core.errors import StetError
from stet.core.profile.edits.dismissals import Dismissals
from stet.core.profile.history.history import History, comment_changes
from stet.core.profile.history.stored_history import pack
from stet.core.profile.profile import Profile
from stet.core.profile.texts import EditSource, ProfileTexts, size_of
from stet.platform.area_records import Target, delete_record, write_record
from stet.platform.database import Data
from stet.platform.transactions import Transaction
from stet.profiles import store
from stet.profiles.comments.store import comment_path
from stet.profiles.labels.models import Releases
from stet.profiles.labels.releases import releases_of
from stet.profiles.problems.store import ProblemChanges
from stet.profiles.store import ProfileRoot, StoredVersion
from stet.profiles.versions.models import VersionSource
from stet.profiles.view import ProfileSource
from stet.projects.access import Access

_PRUNED_BYTES = 6_000_000
"""What a commit deletes counts toward its limit of 10 MiB, so a lowered `keepVersions` may take a few changes."""


@dataclass(frozen=True)
class NextVersion:
    """A change to a profile, in a transaction whose root it is. Call the `profile`, then `write`."""

    transaction: Transaction
    access: Access
    root: ProfileRoot
    profile: Profile
    before: History
    releases: dict[str, Releases]

    @classmethod
    def of(cls, transaction: Transaction, access: Access, root: ProfileRoot) -> "NextVersion":
        profile = root.load(transaction.ctx, access, transaction.now)
        releases = releases_of(transaction.ctx.db, access.project, root)
        return cls(transaction, access, root, profile, profile.history, releases)

    def texts(self, source: EditSource) -> ProfileTexts:
        """As they now are. Those that changed say how."""
        return self.root.profile.edited(self.profile.texts, source, self.transaction.now)

    @property
    def can_be_rolled_back(self) -> bool:
        """Whether the version that this one replaces will outlast the pruning."""
        replaced, keep = self.root.current_version, self.access.project.versions_kept(self.transaction.ctx.settings)
        return keep > 1 or replaced == 1 or replaced in self._never_pruned

    @property
    def _never_pruned(self) -> set[int]:
        released = {version for named in self.releases.values() for version in named.versions}
        return released | {version for label in self.root.labels for version in label.versions}

    def write(
        self,
        profile: ProfileTexts,
        source: VersionSource,
        profile_source: ProfileSource,
        **details: str | int | None,
    ) -> StoredVersion:
        """Make `profile` current, prune, and bring comments, problems and area records in line with its history."""
        transaction, root, stamp, history = self.transaction, self.root, self.profile.stamp, self.profile.history
        packed = pack(history, stamp, transaction.now - transaction.ctx.settings.lifetime)
        state: Data = {"profile": profile, "profile_source": profile_source, "packed_history": packed}
        version = StoredVersion.model_validate(state | stamp._asdict() | {"source": source} | details)
        transaction.set(store.version_path(root.project_id, stamp.version), version.fields(root.owner_id))

        largest = max(root.largest_version_bytes, size_of(profile.texts) + len(packed), 1)
        state |= {
            "current_version": stamp.version,
            "largest_version_bytes": largest,
            "updated_at": transaction.now,
            "dismissals_json": _stored(transaction, self.profile.dismissals),
            "releases": self.releases,
            **self._prune(_PRUNED_BYTES // largest),
        }
        transaction.set(transaction.root.path, root.model_copy(update=state).model_dump())
        self._update_comments(history)
        self._update_problems(history)
        update_area_records(transaction, root, self.before, history)
        transaction.remember(version=stamp.version, createdAt=transaction.now.isoformat())
        return version

    def _prune(self, most: int) -> Data:
        """Deletes at most `most` versions, and no labelled or released one. Returns the record of what is left."""
        keep = self.access.project.versions_kept(self.transaction.ctx.settings)
        spared = self._never_pruned
        first = self.root.oldest_version
        oldest = max(first, min(self.profile.version - keep + 1, first + most))
        due = [*self.root.spared_versions, *range(first, oldest)]
        pruned = [version for version in due if version not in spared][:most]
        for version in pruned:
            self.transaction.delete(store.version_path(self.root.project_id, version))
        return {"oldest_version": oldest, "spared_versions": sorted(set(due) - set(pruned))}

    def _update_comments(self, history: History) -> None:
        """What an editor has closed stays closed. A comment that reopens stays a case."""
        changes = comment_changes(self.before, history)
        for stored in self.transaction.get_all([comment_path(self.root.project_id, each) for each in changes]):
            status = "addressed" if changes[stored.id] else "open"
            if stored.exists and stored.data["status"] not in ("closed", status):
                self.transaction.update(stored.path, {"status": status, "keptAs": "addressed"})

    def _update_problems(self, history: History) -> None:
        """One is addressed by each edit for it that takes effect, and is open again when the last of them has gone."""
        before, now = self.before.in_effect, history.in_effect
        arrived = {each for key, edit in now.items() if key not in before for each in edit.problem_ids}
        gone = {each for edit in before.values() for each in edit.problem_ids}
        gone -= {each for edit in now.values() for each in edit.problem_ids}
        problems = ProblemChanges(self.transaction, self.root.project_id)
        for problem in problems.existing(arrived | gone):
            if problem.problem_id in arrived:
                problem.address(self.profile.version)
            else:
                problem.reopen()
        problems.save()


def update_area_records(transaction: Transaction, root: ProfileRoot, before: History, history: History) -> None:
    """A record shows its area as it last settled, so one that has only moved is not rewritten."""
    old = {area.id: area for areas in before.areas.values() for area in areas}
    for key, areas in history.areas.items():
        for area in areas:
            was = old.pop(area.id, None)
            if (was is None or was.suggestion_ids != area.suggestion_ids) and transaction.now < area.expire_at:
                target = Target(root.owner_id, "profile", root.project_id, key)
                write_record(transaction, target, area, history.texts[key])
    for area in old.values():
        if transaction.now < area.expire_at:
            delete_record(transaction, area.id)


def write_dismissals(transaction: Transaction, dismissals: Dismissals) -> None:
    """For a step that makes no version."""
    transaction.update(transaction.root.path, {"dismissalsJson": _stored(transaction, dismissals)})


def _stored(transaction: Transaction, dismissals: Dismissals) -> str:
    return dismissals.since(transaction.now - transaction.ctx.settings.lifetime).model_dump_json()


def profile_at(transaction: Transaction, root: ProfileRoot, version: int) -> ProfileTexts:
    """For answering a repeated request: the profile as it left it, or the current one if that has been pruned."""
    if version == root.current_version:
        return root.profile
    stored = transaction.get(store.version_path(root.project_id, version))
    return StoredVersion.of(stored).profile if stored.exists else root.profile


def require_version(root: ProfileRoot, expected: int | None) -> None:
    if expected is not None and expected != root.current_version:
        raise StetError(
            "stale",
            f"The profile is at version {root.current_version}, not {expected}. Read it again, then retry.",
            currentVersion=root.current_version,
        )
