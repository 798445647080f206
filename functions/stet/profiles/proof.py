"""Reading what the gate needs. Labels ask this, so the runs' paths are here, below `runs` itself."""

from dataclasses import replace

from stet.core.errors import StetError
from stet.core.ids import derived_id
from stet.core.profile.texts import Texts
from stet.core.runs import gate
from stet.core.runs.comparison import text_key
from stet.core.runs.selection import MAX_CASES
from stet.platform.context import Context
from stet.platform.database import Query
from stet.platform.settings import Settings
from stet.platform.transactions import Transaction
from stet.profiles.comments.models import Comment
from stet.profiles.comments.store import pinned_comments, with_diagnoses
from stet.profiles.labels.models import Releases
from stet.profiles.labels.releases import releases_of
from stet.profiles.labels.store import ProfileCopy
from stet.profiles.store import ProfileRoot, version_path
from stet.projects.config import Config
from stet.projects.models import Project
from stet.projects.store import RUNS, profile_path

_RUNS_READ = 20


def runs_path(project_id: str) -> str:
    return f"{profile_path(project_id)}/{RUNS}"


def run_path(project_id: str, run_id: str) -> str:
    return f"{runs_path(project_id)}/{run_id}"


def config_key(config: Config, settings: Settings) -> str:
    return derived_id(config.model_dump_json(exclude_defaults=True), config.model_under(settings))


def pinned_key(comment: Comment) -> str:
    return gate.pinned_key(comment.comment_id, comment.wanted, comment.expect)


def today_in(ctx: Context, project: Project) -> gate.Today:
    pinned = ctx.db.query(replace(pinned_comments(project.project_id), limit=MAX_CASES))
    keys = [pinned_key(Comment.model_validate(stored.data)) for stored in with_diagnoses(ctx.db, pinned)]
    return gate.Today(config_key(project.config, ctx.settings), keys)


def lack_of_proof(transaction: Transaction, project: Project, label: str, to: ProfileCopy) -> StetError | None:
    """The refusal, if any, of moving a proven label. The transaction's root is the profile."""
    ctx, root = transaction.ctx, ProfileRoot.of(transaction.root)
    named = releases_of(ctx.db, project, root).get(label) or Releases()
    if to.version in named.versions and to.version not in named.forced:
        return None
    current = next((each.version for each in root.labels if each.label == label), None)
    own = current or (named.versions[-1] if named.versions else None)  # Deleting the label changes nothing here.
    own_key = text_key(_texts_of(transaction, project, own)) if own else None
    key = text_key(to.profile.texts)
    if key == own_key and own not in named.forced:
        return None
    of_text = Query(runs_path(project.project_id), [("candidateKey", "==", key)], "createdAt", descending=True)
    found = ctx.db.query(replace(of_text, limit=_RUNS_READ, fields=gate.RunRecord.field_names()))
    runs = [gate.RunRecord.model_validate(stored.data) for stored in found]
    lack = gate.lack_of_proof(runs, own_key, today_in(ctx, project))
    if lack is None:
        return None
    against = f" against version {own}" if own else ""
    advice = f"Run version {to.version}{against}, or have the owner force the move with a note."
    details = {"lacks": lack.lacks, "runId": lack.run_id, "labelVersion": current, "baselineVersion": own}
    return StetError("unproven", f"{lack.message} {advice}", **details)


def _texts_of(transaction: Transaction, project: Project, version: int) -> Texts:
    """Nothing, if an earlier release has pruned it."""
    stored = transaction.get(version_path(project.project_id, version))
    return ProfileCopy.model_validate(stored.data).profile.texts if stored.exists else {}
