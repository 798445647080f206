"""Loading what a turn is made from, and showing an editor the result."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from stet.chat.assembly import Scene, assemble
from stet.chat.models import InSession, Preview, PreviewMessages, SystemRules
from stet.chat.store import SYSTEM_RULES
from stet.core.profile.settings_texts import model_choice
from stet.core.profile.texts import Texts
from stet.platform.context import Caller, Context
from stet.platform.database import Stored
from stet.platform.roles import Role
from stet.platform.transactions import Transaction, transact
from stet.profiles.labels.prompts import labelled_profile
from stet.projects.access import authorize
from stet.projects.chat_records import Session
from stet.projects.config import Config
from stet.projects.store import label_path, profile_path, project_path, session_path


@dataclass(frozen=True)
class Loaded:
    session: Session
    scene: Scene
    profile_version: int
    pending_edits: int


def scene_paths(request: InSession) -> list[str]:
    project_id = request.project_id
    return [
        session_path(project_id, request.session_id),
        project_path(project_id),
        profile_path(project_id),
        SYSTEM_RULES,
    ]


def load_scene(transaction: Transaction, caller: Caller, request: InSession, needed: Role) -> Loaded:
    """From a transaction that has read `scene_paths`."""
    stored, project, profile, rules = transaction.get_all(scene_paths(request))
    access = authorize(project, caller, needed)
    access.require_visible(stored, "session")
    session = Session.model_validate(stored.data)
    label = access.chat_label(profile)
    chatted = labelled_profile(transaction.get(label_path(request.project_id, label)), label).arm_of(session.owner_id)
    sections, pending = chatted.profile.texts, 0
    if session.set_id:
        access.require("editor")
        sections, pending = _with_pending_edits(transaction, profile, session.set_id, session.recommendation_ids)
    scene = Scene(
        local_time=transaction.now.astimezone(ZoneInfo(session.time_zone)),
        admin_rules=SystemRules.model_validate(rules.data).rules,
        config=_overridden(access.project.config.model_copy(update=model_choice(sections)), session),
        sections=sections,
        variables=session.variables,
        memory=session.memory,
        summary=session.summary,
        history=session.recent,
    )
    return Loaded(session, scene, chatted.version, pending)


def preview_messages(ctx: Context, caller: Caller, request: PreviewMessages) -> Preview:
    """Editors. Exactly the messages that sending `text` would give the model, each with its source."""
    session, *others = scene_paths(request)
    loaded = transact(ctx, session, lambda transaction: load_scene(transaction, caller, request, "editor"), read=others)
    return Preview(messages=assemble(loaded.scene, request.text, ctx.settings))


def _with_pending_edits(
    transaction: Transaction, profile: Stored, set_id: str, chosen: list[str] | None
) -> tuple[Texts, int]:
    """Only such a session needs the code that edits a profile, so it is kept off the cold start."""
    from stet.core.profile.edits.applying import previewed
    from stet.profiles.store import ProfileRoot, read_set, set_path

    root = ProfileRoot.of(profile)
    edit_set = read_set(transaction.get(set_path(root.project_id, set_id)), root)
    pending = [edit for edit in edit_set.edits if edit.status == "pending" and (chosen is None or edit.id in chosen)]
    return previewed(root.history(transaction.ctx.db), edit_set, pending), len(pending)


def _overridden(config: Config, session: Session) -> Config:
    """An override counts only while the config still allows it."""
    allowed = {name: value for name, value in session.overrides.items() if name in config.overridable}
    return Config.model_validate(config.model_dump() | allowed) if allowed else config
