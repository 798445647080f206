"""The project that a command works on, and how it is chosen."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

import typer

from stet.core.schema import Done
from stet.profiles.labels.models import PromptView
from stet.profiles.models import CreatedProject
from stet.projects.models import ProjectView
from stet_cli.api.client import Client, T, route
from stet_cli.api.connection import connect
from stet_cli.errors import ApiError, CommandError
from stet_cli.folders import invocation
from stet_cli.output import Json
from stet_cli.projects import choices

ProjectOption = Annotated[
    str | None,
    typer.Option("--project", "-p", metavar="NAME", help="A project's name or id.", show_default="the chosen one"),
]
NoteOption = Annotated[str | None, typer.Option("--note", metavar="TEXT", help="Why, for the list of versions.")]

_CHOICE = "project"


@dataclass(frozen=True)
class Project:
    """The client's methods, for paths under one project."""

    client: Client
    id: str
    name: str

    def path(self, *segments: str | int) -> str:
        return route("projects", self.id, *segments)

    def get(self, *segments: str | int, returns: type[T] | None = None, **params: str | int | None) -> T:
        return self.client.get(self.path(*segments), returns=returns, **params)

    def post(self, *segments: str, returns: type[T] | None = None, **body: object) -> T:
        return self.client.post(self.path(*segments), body, returns=returns)

    def items(
        self, *segments: str, key: str, returns: type[T] | None = None, **params: str | int | None
    ) -> Iterator[T]:
        return self.client.items(self.path(*segments), key, returns=returns, **params)

    def version_of(self, number_or_label: str) -> int:
        if number_or_label.isdecimal():
            return int(number_or_label)
        return self.get("profile", "prompt", label=number_or_label, returns=PromptView).version

    def choose(self) -> None:
        choices.remember(self.client, _CHOICE, self.id)

    def delete(self) -> Done:
        answer = self.client.delete(self.path(), returns=Done)
        if chosen_id(self.client) == self.id:
            choices.forget(self.client, _CHOICE)
        return answer


def create_project(client: Client, request: Json) -> tuple[Project, CreatedProject]:
    created = client.post("/projects", request, returns=CreatedProject)
    return Project(client, created.project_id, request["name"]), created


def open_project(wanted: str | None) -> Project:
    """The project that is named, or else the chosen one, or else the only one. A key has only its own."""
    return find_project(connect(), wanted)


def find_project(client: Client, wanted: str | None) -> Project:
    if project_id := client.key_project_id:
        return _of_key(client, project_id, wanted)
    found = _named(client, wanted) if wanted is not None else _default(client)
    return Project(client, found.project_id, found.name)


def chosen_id(client: Client) -> str | None:
    return choices.recall(client, _CHOICE)


def _of_key(client: Client, project_id: str, wanted: str | None) -> Project:
    try:
        name = client.get(route("projects", project_id), returns=ProjectView).name
    except ApiError as error:
        if error.status != "PERMISSION_DENIED":
            raise
        name = project_id  # Only the edit scope may see the name.
    if wanted is not None and wanted.casefold() not in (project_id.casefold(), name.casefold()):
        raise CommandError(f'STET_KEY is a key to the project {name}, not to "{wanted}".')
    return Project(client, project_id, name)


def _named(client: Client, wanted: str) -> ProjectView:
    if wanted.isascii() and wanted.isalnum() and (found := project_by_id(client, wanted)):
        return found
    named = [
        row
        for row in client.items("/projects", "projects", returns=ProjectView)
        if row.name.casefold() == wanted.casefold()
    ]
    if len(named) == 1:
        return named[0]
    if named:
        raise CommandError(
            f'Several projects are named "{wanted}". Give an id: {", ".join(r.project_id for r in named)}.'
        )
    raise CommandError(f'You have no project "{wanted}". See `{invocation()} project list`.')


def _default(client: Client) -> ProjectView:
    advice = f"See `{invocation()} project list`, and choose one with `{invocation()} project use NAME`."
    if chosen := chosen_id(client):
        if found := project_by_id(client, chosen):
            return found
        raise CommandError(f"The chosen project is gone, or no longer open to you. {advice}")
    projects = list(islice(client.items("/projects", "projects", limit=2, returns=ProjectView), 2))
    if not projects:
        raise CommandError(f"You have no projects. Make one with `{invocation()} project create FILE`.")
    if len(projects) > 1:
        raise CommandError(f"You have several projects. {advice}")
    return projects[0]


def project_by_id(client: Client, project_id: str) -> ProjectView | None:
    try:
        return client.get(route("projects", project_id), returns=ProjectView)
    except ApiError as error:
        if error.status in ("NOT_FOUND", "INVALID_ARGUMENT"):
            return None
        raise
