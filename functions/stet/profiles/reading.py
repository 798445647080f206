"""Reading a profile."""

from stet.core.errors import not_found
from stet.platform.context import Caller, Context
from stet.profiles.view import ProfileView
from stet.projects.access import read_authorized
from stet.projects.membership import InProject
from stet.projects.store import profile_path


def get_profile(ctx: Context, caller: Caller, request: InProject) -> ProfileView:
    """Editors. The text of each section, and the current version."""
    _, (root,) = read_authorized(ctx, caller, request.project_id, "editor", profile_path(request.project_id))
    if not root.exists:
        raise not_found("project")
    return ProfileView.model_validate(root.data)
