"""The project that a command works on, and how it is chosen."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

import typer

from stet_cli.api.client import Client, Json, route
from stet_cli.api.connection import connect
from stet_cli.errors import ApiError, CommandError
from stet_cli.folders import invocation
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

    def get(self, *segments: str | int) -> Json:
        return self.client.get(self.path(*segments))

    def post(self, *segments: str, **body: object) -> Json:
        return self.client.post(self.path(*segments), body)

    def items(self, *segments: str, key: str, **params: str | int | None) -> Iterator[Json]:
        return self.client.items(self.path(*segments), key, **params)

    def version_of(self, number_or_label: str) -> int:
        if number_or_label.isdecimal():
            return int(number_or_label)
        return int(self.client.get(self.path("profile", "prompt"), label=number_or_label)["version"])

    def choose(self) -> None:
        choices.remember(self.client, _CHOICE, self.id)

    def delete(self) -> Json:
        answer = self.client.delete(self.path())
        if chosen_id(self.client) == self.id:
            choices.forget(self.client, _CHOICE)
        return answer


def create_project(client: Client, request: Json) -> tuple[Project, Json]:
    created = client.post("/projects", request)
    return Project(client, created["projectId"], request["name"]), created


def open_project(wanted: str | None) -> Project:
    """The project that is named, or else the chosen one, or else the only one. A key has only its own."""
    return find_project(connect(), wanted)


def find_project(client: Client, wanted: str | None) -> Project:
    if project_id := client.key_project_id:
        return _of_key(client, project_id, wanted)
    found = _named(client, wanted) if wanted is not None else _default(client)
    return Project(client, found["projectId"], found["name"])


def chosen_id(client: Client) -> str | None:
    return choices.recall(client, _CHOICE)


def texts_of(profile: Json) -> dict[str, str]:
    return {name: profile["sections"][name]["content"] for name in profile["names"]}


def _of_key(client: Client, project_id: str, wanted: str | None) -> Project:
    try:
        name: str = client.get(route("projects", project_id))["name"]
    except ApiError as error:
        if error.status != "PERMISSION_DENIED":
            raise
        name = project_id  # Only the edit scope may see the name.
    if wanted is not None and wanted.casefold() not in (project_id.casefold(), name.casefold()):
        raise CommandError(f'STET_KEY is a key to the project {name}, not to "{wanted}".')
    return Project(client, project_id, name)


def _named(client: Client, wanted: str) -> Json:
    if wanted.isascii() and wanted.isalnum() and (found := project_by_id(client, wanted)):
        return found
    named = [row for row in client.items("/projects", "projects") if row["name"].casefold() == wanted.casefold()]
    if len(named) == 1:
        return named[0]
    if named:
        raise CommandError(
            f'Several projects are named "{wanted}". Give an id: {", ".join(r["projectId"] for r in named)}.'
        )
    raise CommandError(f'You have no project "{wanted}". See `{invocation()} project list`.')


def _default(client: Client) -> Json:
    advice = f"See `{invocation()} project list`, and choose one with `{invocation()} project use NAME`."
    if chosen := chosen_id(client):
        if found := project_by_id(client, chosen):
            return found
        raise CommandError(f"The chosen project is gone, or no longer open to you. {advice}")
    projects = list(islice(client.items("/projects", "projects", limit=2), 2))
    if not projects:
        raise CommandError(f"You have no projects. Make one with `{invocation()} project create FILE`.")
    if len(projects) > 1:
        raise CommandError(f"You have several projects. {advice}")
    return projects[0]


def project_by_id(client: Client, project_id: str) -> Json | None:
    try:
        return client.get(route("projects", project_id))
    except ApiError as error:
        if error.status in ("NOT_FOUND", "INVALID_ARGUMENT"):
            return None
        raise
