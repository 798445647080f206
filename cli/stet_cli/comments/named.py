"""The comments that a command was given the ids of, whether they are kept in `.stet/` or in a project."""

from functools import cached_property
from pathlib import Path

from stet.core.schema import Done
from stet.profiles.comments.models import Comment, CommentDetails
from stet_cli.comments.kept import KeptComments
from stet_cli.comments.offline import kept_about, shown
from stet_cli.errors import CommandError
from stet_cli.output import Json
from stet_cli.projects.choosing import Project, open_project
from stet_cli.targets import is_on_files


class NamedComments:
    def __init__(self, ids: list[str], files: list[Path] | None, project_name: str | None) -> None:
        """An id that is kept here means that comment even if there is a backend, unless a project is named."""
        on_files = is_on_files(files, project_name)
        self._files = files
        self._kept_ids = set(self._kept.records) if project_name is None else set()
        self._project = None if on_files or self._kept_ids.issuperset(ids) else open_project(project_name)

    @cached_property
    def _kept(self) -> KeptComments:
        return kept_about(self._files)

    def get(self, comment_id: str) -> CommentDetails:
        if project := self._project_of(comment_id):
            return project.get("comments", comment_id, returns=CommentDetails)
        return shown(self._kept.records[comment_id])

    def update(self, comment_id: str, changes: Json) -> Comment:
        if project := self._project_of(comment_id):
            return project.client.patch(project.path("comments", comment_id), changes, returns=Comment)
        self._kept.update(comment_id, changes)
        return self.get(comment_id)

    def delete(self, comment_id: str) -> Done:
        if project := self._project_of(comment_id):
            return project.client.delete(project.path("comments", comment_id), returns=Done)
        self._kept.delete(comment_id)
        return Done()

    def _project_of(self, comment_id: str) -> Project | None:
        """None if it is kept here."""
        if comment_id in self._kept_ids:
            return None
        if not self._project:
            why = " about those files" if self._files else ", and there is no backend to ask"
            raise CommandError(f"{self._kept.folder} has no comment {comment_id}{why}.")
        return self._project
