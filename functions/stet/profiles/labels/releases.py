"""What each protected or proven label has named. Those versions are never pruned, so a release can be taken back."""

from stet.platform.database import Database
from stet.profiles.labels import store
from stet.profiles.labels.models import LabelMove, Releases
from stet.profiles.store import ProfileRoot
from stet.projects.models import Project


def releases_of(db: Database, project: Project, root: ProfileRoot) -> dict[str, Releases]:
    """By label. A root from before format 3 has no such field, so its labels' moves are read in its place."""
    if "releases" in root.model_fields_set:
        return root.releases
    releases: dict[str, Releases] = {}
    for stored in reversed(db.query(store.moves_of(project.project_id, None))):
        releases = with_move(releases, project, LabelMove.model_validate(stored.data))
    return releases


def with_move(releases: dict[str, Releases], project: Project, move: LabelMove) -> dict[str, Releases]:
    if move.label not in (*project.protected_labels, *project.proven_labels):
        return releases
    named = releases.get(move.label) or Releases()
    if move.previous_version is not None:  # The label may have come to it before it was protected.
        named = named.ending_with(move.previous_version, forced=move.previous_version in named.forced)
    if move.version and move.version != move.previous_version:  # A rollout is no release until it is finished.
        named = named.ending_with(move.version, forced=move.forced)
    return releases | {move.label: named}
