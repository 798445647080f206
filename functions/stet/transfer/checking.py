"""Turning an exported document into one to store. It is a caller's input, so nothing in it is taken on trust.

Whatever could reach past the new project is the server's to decide: the paths, the project's id and owner, the ids of
areas, and a job's hold on an allowance.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from pydantic import ValidationError

from stet.core.errors import StetError, invalid
from stet.core.schema import ID_PATTERN, validated
from stet.core.validation import faults_in
from stet.platform.context import Caller, Context
from stet.platform.database import SCHEMA_VERSION, Data
from stet.platform.jobs.models import Reservation
from stet.platform.ledger import Ledger
from stet.projects.members import new_member
from stet.projects.models import MAX_MEMBERS, AddMember, Project, UpdateProject
from stet.projects.store import member_fields
from stet.transfer.histories import imported_history
from stet.transfer.kinds import PROFILE, kind_of

_FIELD = re.compile("[a-z][A-Za-z0-9]*")  # The models also read `project_id`, which must not stand in for `projectId`.
_IDS_IN_PATHS = ("commentId", "messageId", "problemId", "runId", "sessionId", "setId")


@contextmanager
def refusing(number: int, data: object = None) -> Iterator[None]:
    """Turns whatever reading a malformed document raises into a refusal that gives its number."""
    try:
        yield
    except ValidationError as error:
        fault = faults_in(error, data)[0]
        raise _refusal(number, f"{fault.field or 'it'} {fault.words}") from None
    except StetError as error:
        raise _refusal(number, error.message) from None
    except KeyError as error:
        raise _refusal(number, f"it lacks {error}") from None
    except ValueError as error:
        raise _refusal(number, str(error)) from None
    except (TypeError, AttributeError):
        raise _refusal(number, "a field has the wrong type") from None


def checked_project(caller: Caller, project_id: str, data: Data) -> Data:
    """Its settings and its members pass the checks of `updateProject` and `addMember`."""
    own = {"projectId": project_id}
    settings = validated(UpdateProject, {name: data.get(name) for name in UpdateProject.field_names()} | own)
    members = [new_member("owner", caller.uid, caller.verified_email)]
    if len(data["members"]) >= MAX_MEMBERS:
        raise ValueError(f"a project has at most {MAX_MEMBERS} members")
    for given in (validated(AddMember, each | own) for each in data["members"]):
        if not any(each.uid == given.uid if given.uid else each.email == given.email for each in members):
            members.append(new_member(given.role, given.uid, given.email))
    _check_fields(data)
    project = Project.model_validate(data | own | {"ownerId": caller.uid, "members": members})
    settings.require_fits(project.layout)
    return project.model_dump() | member_fields(project)


def checked_document(ctx: Context, caller: Caller, project_id: str, path: str, given: Data) -> Data:
    if not (kind := kind_of(path)):
        raise ValueError("no document of a project has this path")
    _check_fields(given)
    if type(version := given["schemaVersion"]) is not int or not 1 <= version <= SCHEMA_VERSION:
        raise ValueError(f"its schemaVersion must be from 1 to {SCHEMA_VERSION}")
    if kind.id_field and str(given[kind.id_field]) != path.rpartition("/")[2]:
        raise ValueError(f"its {kind.id_field} is not the one in its path")
    data = {name: value for name, value in given.items() if name not in ("commits", "projectId")}
    data |= imported_history(data, project_id)
    if kind.is_owners:
        data["ownerId"] = caller.uid
    if kind.is_job or path == PROFILE:
        data["projectId"] = project_id
    if kind.is_job:
        if data["status"] == "running":
            raise ValueError("a job cannot be imported while it is running")
        ledger = Ledger.today(ctx, caller.uid)
        nothing = Reservation(shard_path=ledger.shard_path, taken_at=ledger.started)
        data |= {"reservation": nothing.model_dump(), "workerId": None, "leaseUntil": None}
    kind.read(data)
    return data


def _check_fields(data: Data) -> None:
    """What the models let through, and a query or a path would not take."""
    for name, value in data.items():
        if not _FIELD.fullmatch(name):
            raise ValueError("a field's name is not in camelCase")
        if name.endswith("At") and not isinstance(value, datetime | None):
            raise ValueError(f"{name} must be a time")
        if name in _IDS_IN_PATHS and value is not None and not re.fullmatch(ID_PATTERN, value):
            raise ValueError(f"{name} is not an id")


def _refusal(number: int, problem: str) -> StetError:
    error = invalid("gzip", f"document {number:,} cannot be imported: {problem}")
    error.details["document"] = number
    return error
