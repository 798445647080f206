"""Which files a push or a pull is about, and which project each belongs to."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stet.core.formats.parsed_text import require_parses
from stet_cli.api.client import Client
from stet_cli.errors import CommandError
from stet_cli.files.repository import LOCK_NAME, ChosenFiles, root_above
from stet_cli.files.text import TextFile
from stet_cli.projects.choosing import Project, create_project, find_project, project_by_id
from stet_cli.recommendations.improving import pushed_state, require_room
from stet_cli.sync.last_sync import LastSync
from stet_cli.sync.lock import IF_RENAMED, Lock, digest
from stet_cli.sync.project_files import ProjectFiles, record_links


def files_to_sync(paths: Sequence[Path]) -> ChosenFiles:
    """A folder includes its files in the lock that have been deleted. With no path, it is the files in the lock."""
    if paths:
        chosen = ChosenFiles.named(paths)
    elif (root := root_above(Path.cwd())) and Lock(root).links():
        chosen = ChosenFiles(root, {}, [root])
    else:
        raise CommandError(f"There is no {LOCK_NAME} here that names any files. Name your prompt's files.")
    locked = {entry: chosen.root / entry for entry in Lock(chosen.root).links()}
    inside = (entry for entry, path in locked.items() if any(map(path.is_relative_to, chosen.folders)))
    more = {entry: Path(os.path.relpath(locked[entry])) for entry in inside if entry not in chosen.paths}
    return replace(chosen, paths=chosen.paths | more)


def is_linked(chosen: ChosenFiles) -> bool:
    return not Lock(chosen.root).links().keys().isdisjoint(chosen.paths)


def with_their_projects(client: Client, chosen: ChosenFiles, wanted: str | None) -> list[ProjectFiles]:
    """The projects that the lock names, or else the one that is wanted. New files join the project of the others."""
    lock = Lock(chosen.root)
    owners = {entry: link.project_id for entry, link in lock.links().items() if entry in chosen.paths}
    if not owners:
        return [ProjectFiles(find_project(client, wanted), chosen)]
    firsts = {project_id: entry for entry, project_id in reversed(owners.items())}
    if len(firsts) > 1 and (new := [path for entry, path in chosen.paths.items() if entry not in owners]):
        raise CommandError(
            f"These files are in several projects, and {new[0]} is in none. Push it alone, with --project."
        )
    return [
        ProjectFiles(
            _linked_project(client, lock, entry, project_id, wanted),
            replace(
                chosen,
                paths={key: path for key, path in chosen.paths.items() if owners.get(key, project_id) == project_id},
            ),
        )
        for project_id, entry in firsts.items()
    ]


def new_project(client: Client, chosen: ChosenFiles, name: str) -> Project:
    """If an earlier try made the project and was cut off, this finds that one."""
    files = {chosen.text_name(entry): TextFile.read(path) for entry, path in chosen.paths.items()}
    require_room(files)
    for text_name, file in files.items():
        require_parses(text_name, file.text)
    lock, texts = Lock(chosen.root), {text_name: file.text for text_name, file in files.items()}
    digests = set(map(digest, texts.values()))
    for entry, link in lock.links().items():
        if link.sha256 in digests and not (chosen.root / entry).exists():
            raise CommandError(
                f"{entry} is gone, and what you are pushing has its text. {IF_RENAMED} "
                "To make a new project, take that entry out."
            )
    request_id = LastSync(lock).first_push_id([*chosen.paths])
    start = {"name": name, "texts": texts, "state": pushed_state(files), "requestId": request_id}
    project, created = create_project(client, start)
    record_links(lock, project, 1, {entry: chosen.text_name(entry) for entry in chosen.paths}, created.profile.texts)
    project.choose()
    return project


def _linked_project(client: Client, lock: Lock, entry: str, project_id: str, wanted: str | None) -> Project:
    """A lock that was written against the local stack names a project that a deployed backend does not have."""
    tie = f"{lock.path} ties {entry} to the project {project_id}"
    advice = "To use another project, remove that entry first."
    if wanted is not None or client.key_project_id:
        project = find_project(client, wanted)
        if project.id != project_id:
            raise CommandError(f"{tie}, not to {project.name}. {advice}")
        return project
    if found := project_by_id(client, project_id):
        return Project(client, project_id, found.name)
    raise CommandError(f"{tie}, which you do not have at {client.backend.console_url}. {advice}")
