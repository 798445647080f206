"""What an agent is sent, and how it is set up."""

import json

from stet.chat.models import SourcedMessage
from stet.projects.config import ConfigView
from stet_cli.api.answers import to_json
from stet_cli.output import plain
from stet_cli.render.layout import card, say, table


def show_messages(messages: list[SourcedMessage]) -> None:
    for message in messages:
        card(plain(f"{message.role} · {message.source}", "bold"), plain(message.content))


def show_config(config: ConfigView) -> None:
    fields = to_json(config)
    rows: list[list[object]] = [[name, _value(value)] for name, value in fields.items() if value not in (None, [])]
    table(["Field", "Value"], rows, empty="Nothing is set.")


def show_rules(rules: list[str]) -> None:
    for number, rule in enumerate(rules, 1):
        say(f"{number}. {rule}")
    if not rules:
        say("There are no rules.")


def _value(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(f"- {item}" for item in value)
    return value if isinstance(value, str) else json.dumps(value)
