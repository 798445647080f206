"""`NAME=VALUE` arguments, as a project's config and a session's variables are given."""

import re

from pydantic.alias_generators import to_camel

from stet_cli.errors import CommandError
from stet_cli.output import Json

_LISTS = ("behaviorRules", "interests", "overridable")


def named_values(arguments: list[str]) -> list[tuple[str, str]]:
    for argument in arguments:
        if not re.match(r"[^=]+=", argument):
            raise CommandError(f'"{argument}" must have the form NAME=VALUE.')
    return [(name, value) for name, _, value in (argument.partition("=") for argument in arguments)]


def config_changes(arguments: list[str]) -> Json:
    """Naming a list several times gives its items, and an empty value clears a field. The backend reads numbers."""
    changes: Json = {}
    for given, value in named_values(arguments):
        name = to_camel(given.replace("-", "_"))
        if name in _LISTS:
            changes.setdefault(name, []).append(value)
        elif name in changes:
            raise CommandError(f"{name} is given twice, and takes one value.")
        else:
            changes[name] = value or None
    return changes
