"""A prompt in the shape of Langfuse's `GET /api/public/v2/prompts/{name}`, so that its SDKs can read Stet's."""

from typing import Annotated, Literal, Self

from pydantic import model_validator

from stet.core.errors import StetError
from stet.core.schema import ApiModel, limited
from stet.platform.context import Caller, Context
from stet.profiles.labels.models import GetPrompt
from stet.profiles.labels.prompts import prompt_in, prompt_path
from stet.profiles.labels.store import labels_in
from stet.projects.access import read_authorized
from stet.projects.membership import LATEST
from stet.projects.store import profile_path


class GetLangfusePrompt(GetPrompt):
    name: Annotated[str, limited(500)]
    resolve: bool = True
    """Ignored, since no prompt of Stet's includes another."""

    @model_validator(mode="after")
    def _production_by_default(self) -> Self:
        if self.version is None:
            self.label = self.label or "production"
        return self


class LangfusePrompt(ApiModel):
    id: str
    name: str
    version: int
    type: Literal["text"] = "text"
    prompt: str
    labels: list[str]
    config: dict[str, str] = {}
    tags: list[str] = []


def get_langfuse_prompt(ctx: Context, caller: Caller, request: GetLangfusePrompt) -> LangfusePrompt:
    project_id = request.project_id
    paths = prompt_path(request), profile_path(project_id)
    access, (stored, root) = read_authorized(ctx, caller, project_id, "editor", *paths)
    if request.name not in (access.project.name, project_id):
        raise StetError(
            "notFound", f'This key reads only the prompt "{access.project.name}", whose id is {project_id}.'
        )
    prompt = prompt_in(stored, access, request.model_copy(update={"name": None, "user_id": None}))
    labels = labels_in(root)
    names = [each.label for each in labels.labels if each.version == prompt.version]
    return LangfusePrompt(
        id=f"{project_id}-{prompt.version}",
        name=request.name,
        version=prompt.version,
        prompt=prompt.text,
        labels=[*names, LATEST] if prompt.version == labels.current_version else names,
    )
