"""Reading a prompt. An agent that runs elsewhere does little else, so this imports nothing that changes a profile."""

from stet.core.errors import StetError, not_found
from stet.platform.context import Caller, Context
from stet.platform.database import Stored
from stet.profiles.labels.models import GetPrompt, PromptView, RolloutPrompt, VersionPrompt
from stet.profiles.labels.store import LabelCopy, ProfileCopy
from stet.projects.access import Access, read_authorized
from stet.projects.membership import LATEST
from stet.projects.store import label_path, no_such_label, profile_path


def get_prompt(ctx: Context, caller: Caller, request: GetPrompt) -> PromptView:
    """Editors. The profile as one prompt, for an agent that runs elsewhere: the newest, a label's or a version's.
    With `appAccess`, any signed-in user may read a label's.
    """
    access, (stored,) = read_authorized(ctx, caller, request.project_id, "editor", prompt_path(request))
    return prompt_in(stored, access, request)


def prompt_path(request: GetPrompt) -> str:
    if request.version is not None:
        return f"{profile_path(request.project_id)}/versions/{request.version}"
    return label_path(request.project_id, request.label or LATEST)


def prompt_in(stored: Stored, access: Access, request: GetPrompt) -> PromptView:
    """From the document at `prompt_path`."""
    if not (access.is_editor or access.is_key) and request.label in (None, LATEST):
        raise StetError("permissionDenied", "An app's user reads only what is released. Give a label, not latest.")
    if not stored.exists and request.version is not None:
        raise StetError("notFound", f"Version {request.version} does not exist, or has been pruned.")
    copy = labelled_profile(stored, request.label or LATEST)
    view = PromptView(**dict(_prompt_of(copy.arm_of(request.user_id), request.name)))
    if copy.rollout and not request.user_id and request.name is None:
        view.rollout = RolloutPrompt(**dict(_prompt_of(copy.rollout, None)), percent=copy.rollout.percent)
    return view


def _prompt_of(copy: ProfileCopy, name: str | None) -> VersionPrompt:
    profile = copy.profile
    if name is not None and name not in profile.names:
        raise StetError("notFound", f"Version {copy.version} has no such text. It has {', '.join(profile.names)}.")
    text = profile.system_prompt(name)
    return VersionPrompt(text=text, texts=profile.texts, layout=profile.layout, version=copy.version)


def labelled_profile(stored: Stored, label: str) -> LabelCopy:
    """From the document at `label_path`."""
    if not stored.exists:
        raise not_found("project") if label == LATEST else no_such_label(label)
    version = stored.data.get("version") or stored.data["currentVersion"]
    return LabelCopy(version=version, profile=stored.data["profile"], rollout=stored.data.get("rollout"))
