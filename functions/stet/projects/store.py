"""Where a project and its parts are kept."""

from typing import TYPE_CHECKING

from stet.core.errors import StetError, not_found
from stet.platform.context import Caller
from stet.platform.database import Data, Query, Stored
from stet.projects.membership import LATEST

if TYPE_CHECKING:
    from stet.projects.models import Project

MEMORY_REQUESTS = "projects/{projectId}/sessions/{sessionId}/memoryRequests/{turn}"
TRIAGE_REQUESTS = "projects/{projectId}/triageRequests/{requestId}"
RUNS = "runs"
TRIAGE = "triage"
IMPROVEMENT = "improvement"


def project_path(project_id: str) -> str:
    return f"projects/{project_id}"


def profile_path(project_id: str) -> str:
    return f"profiles/{project_id}"


def label_path(project_id: str, label: str) -> str:
    """The document that holds a label's profile. For `latest` that is the profile's root."""
    return profile_path(project_id) + ("" if label == LATEST else f"/labels/{label}")


def no_such_label(name: str) -> StetError:
    return StetError("notFound", f'This project has no label "{name}". Set it on a version first.')


def comments_path(project_id: str) -> str:
    return f"projects/{project_id}/comments"


def problems_path(project_id: str) -> str:
    return f"projects/{project_id}/problems"


def triage_path(project_id: str) -> str:
    return f"projects/{project_id}/{TRIAGE}"


def improvements_path(project_id: str) -> str:
    return f"projects/{project_id}/{IMPROVEMENT}"


def triage_requests_path(project_id: str) -> str:
    """A document here sets off the trigger, so that a project without `autoTriage` never pays for one."""
    return f"projects/{project_id}/triageRequests"


def triage_request_path(project_id: str, request_id: str) -> str:
    return f"{triage_requests_path(project_id)}/{request_id}"


def keys_path(project_id: str) -> str:
    return f"projects/{project_id}/keys"


def key_path(project_id: str, key_id: str) -> str:
    return f"{keys_path(project_id)}/{key_id}"


def sessions_path(project_id: str) -> str:
    return f"projects/{project_id}/sessions"


def session_path(project_id: str, session_id: str) -> str:
    return f"{sessions_path(project_id)}/{session_id}"


def messages_path(project_id: str, session_id: str) -> str:
    return f"{session_path(project_id, session_id)}/messages"


def collections_of(project_id: str) -> list[str]:
    """All that are below the project and its profile. Deleting it and exporting it both go by this list."""
    of_project = [comments_path, sessions_path, keys_path, problems_path]
    of_project += [triage_path, triage_requests_path, improvements_path]
    of_profile = "versions", "recommendationSets", "replays", "runs", "labels", "labelMoves"
    return [*(path(project_id) for path in of_project), *(f"{profile_path(project_id)}/{name}" for name in of_profile)]


def profile_texts(profile: Stored) -> list[str]:
    """Each text, with those of a label's rollout. The rest of a profile belongs to `profiles`."""
    if not profile.exists:
        raise not_found("project")
    arms = filter(None, [profile.data, profile.data.get("rollout")])
    return [section["content"] for arm in arms for section in arm["profile"]["sections"].values()]


def member_fields(project: "Project") -> Data:
    """The members, with the lists that the security rules and the queries look at."""
    return {
        "members": [member.model_dump() for member in project.members],
        "editorIds": [member.uid for member in project.members if member.uid and member.role != "tester"],
        "memberKeys": [f"uid:{member.uid}" if member.uid else f"email:{member.email}" for member in project.members],
    }


def projects_of(caller: Caller) -> Query:
    """Those that the caller belongs to or is invited to, newest first."""
    from stet.projects.models import Project

    keys = [f"uid:{caller.uid}", *([f"email:{caller.verified_email}"] if caller.verified_email else [])]
    return Query(
        "projects",
        [("memberKeys", "array_contains_any", keys)],
        order_by="createdAt",
        descending=True,
        fields=[name for name in Project.field_names() if not name.startswith("config")],
    )
