"""Reading and changing a project's config."""

from stet.core.errors import StetError, invalid
from stet.platform.context import Caller, Context
from stet.platform.transactions import Transaction, transact
from stet.projects import store
from stet.projects.access import authorize, read_authorized
from stet.projects.config import Config, ConfigView
from stet.projects.membership import InProject
from stet.projects.models import ChangeConfig, Project


def get_config(ctx: Context, caller: Caller, request: InProject) -> ConfigView:
    """Editors. The config, with only the rules that were written for it."""
    access, _ = read_authorized(ctx, caller, request.project_id, "editor")
    return _view(ctx, access.project)


def set_config(ctx: Context, caller: Caller, request: ChangeConfig) -> ConfigView:
    """Editors. Replaces the whole config: whatever is left out, rules included, is deleted."""
    return _change(ctx, caller, request, set(Config.model_fields))


def update_config(ctx: Context, caller: Caller, request: ChangeConfig) -> ConfigView:
    """Editors. Changes only the fields that are named. `null` clears one."""
    return _change(ctx, caller, request, request.model_fields_set & set(Config.model_fields))


def _change(ctx: Context, caller: Caller, request: ChangeConfig, names: set[str]) -> ConfigView:
    is_whole = names == set(Config.model_fields) or "revision" in request.model_fields_set

    def decide(transaction: Transaction) -> ConfigView:
        project = authorize(transaction.root, caller, "editor").project
        if transaction.receipt is not None:
            return _view(ctx, project)
        if request.expected_revision not in (None, project.config_revision):
            message = f"The config is now at revision {project.config_revision}. Read it again, then retry."
            raise StetError("stale", message, currentRevision=project.config_revision)
        if request.model and request.model not in ctx.settings.models:
            raise invalid("model", f"must be one that this deployment allows: {', '.join(ctx.settings.models)}")
        config = project.config.model_copy(update={name: getattr(request, name) for name in names})
        is_default = config.message_layout == project.config.layout_under(ctx.settings)
        if is_whole and is_default and not project.config.message_layout:
            config.message_layout = None  # Sending back what was read chooses nothing.
        if config.model_dump() != project.config.model_dump():
            project.config = config
            project.config_revision += 1
        transaction.update(transaction.root.path, project.model_dump(include={"config", "config_revision"}))
        return _view(ctx, project)

    return transact(ctx, store.project_path(request.project_id), decide, key=ctx.request_key)


def _view(ctx: Context, project: Project) -> ConfigView:
    layout = project.config.layout_under(ctx.settings)
    return ConfigView(**dict(project.config) | {"message_layout": layout}, revision=project.config_revision)
