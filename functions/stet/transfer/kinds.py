"""Each kind of document that a project has, and whether an export carries it.

An export goes through the collections that deleting the project does. It fails on a document that is not listed here,
so that it never leaves one out unnoticed. In a pattern, `*` is any id, and the first pattern that fits counts.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from stet.core.analysis.triage.models import Diagnosis, Problem
from stet.core.profile.edits.sets import EditSet
from stet.core.runs.corrections import Correction
from stet.core.runs.models import CaseResult
from stet.core.runs.recent_replies import RecentReplies
from stet.platform.database import Data
from stet.profiles.comments.models import StoredConversation
from stet.profiles.labels.models import LabelMove
from stet.profiles.labels.store import LabelCopy
from stet.profiles.problems.models import Triage
from stet.profiles.store import ProfileRoot, StoredVersion
from stet.projects.chat_records import ChatMessage, Session
from stet.projects.store import profile_path, project_path
from stet.runs.models import CaseComment, Run

PROJECT, PROFILE = "project", "profile"
SEGMENT = "[A-Za-z0-9][A-Za-z0-9_.-]{0,127}"


@dataclass(frozen=True)
class Kind:
    read: Callable[[Data], object]
    """Reads a document as the rest of Stet will, and raises if it cannot."""
    id_field: str | None = None
    """The field that repeats the id in its path."""
    is_owners: bool = False
    """Its `ownerId` is the project's owner, and not an author."""
    is_job: bool = False


KINDS = {
    "project/comments/*": Kind(CaseComment.model_validate, "commentId"),
    "project/comments/*/conversations/whole": Kind(lambda data: StoredConversation.model_validate_json(data["json"])),
    "project/comments/*/results/diagnosis": Kind(Diagnosis.model_validate),
    "project/comments/*/results/recent": Kind(lambda data: RecentReplies.model_validate_json(data["json"])),
    "project/comments/*/results/corrections": Kind(lambda data: [*map(Correction.model_validate, data["corrections"])]),
    "project/comments/*/results/*": Kind(CaseResult.model_validate, "runId"),
    "project/problems/*": Kind(Problem.model_validate, "problemId"),
    "project/triage/latest": Kind(lambda data: Triage.model_validate(data | {"path": ""}), is_job=True),
    "project/sessions/*": Kind(Session.model_validate, "sessionId"),
    "project/sessions/*/messages/*": Kind(ChatMessage.model_validate, "messageId"),
    PROFILE: Kind(ProfileRoot.model_validate, is_owners=True),
    "profile/versions/*": Kind(StoredVersion.model_validate, "version", is_owners=True),
    "profile/recommendationSets/*": Kind(EditSet.model_validate, "setId", is_owners=True),
    "profile/labels/*": Kind(LabelCopy.model_validate),
    "profile/labelMoves/*": Kind(LabelMove.model_validate),
    "profile/runs/*": Kind(lambda data: Run.model_validate(data | {"path": ""}), "runId", is_job=True),
}

LEFT_OUT = {
    "project/keys/*",  # A key's secret names its project, and its hash must not travel.
    "project/triageRequests/*",  # Writing one of these two would set off a trigger.
    "project/sessions/*/memoryRequests/*",
    "profile/runs/*/private/prompts",  # Only a run that is under way has them.
    "project/improvement/latest",  # It is only progress. What it makes is a set and a run.
    "project/improvement/latest/private/*",
    "profile/replays/*",  # Nothing reads these.
}


def kind_of(path: str) -> Kind | None:
    return next((kind for pattern, kind in KINDS.items() if _fits(pattern, path)), None)


def is_left_out(path: str) -> bool:
    return any(_fits(pattern, path) for pattern in LEFT_OUT)


def exported_path(stored: str) -> str:
    """With no project's id: `projects/ID/comments/c` is `project/comments/c`."""
    root, _, *below = stored.split("/")
    return "/".join([root.removesuffix("s"), *below])


def stored_path(project_id: str, exported: str) -> str:
    root, *below = exported.split("/")
    return "/".join([project_path(project_id) if root == PROJECT else profile_path(project_id), *below])


def _fits(pattern: str, path: str) -> bool:
    return re.fullmatch(pattern.replace("*", SEGMENT), path) is not None
