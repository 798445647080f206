"""Talking to the agent, and setting how it behaves."""

from pathlib import Path
from typing import Annotated

import typer

from stet.chat.models import SystemRules
from stet.projects.config import ConfigView
from stet_cli.api.answers import to_json
from stet_cli.api.connection import connect
from stet_cli.errors import CommandError
from stet_cli.files.text import read_json
from stet_cli.output import Json, JsonFlag, note, print_json
from stet_cli.projects.chatting import Conversation, scratch_conversation
from stet_cli.projects.choosing import Project, ProjectOption, open_project
from stet_cli.projects.configuring import config_changes, named_values
from stet_cli.recommendations.sets import open_set
from stet_cli.render.chat import show_config, show_messages, show_rules

_RULES = "/admin/system-rules"

PendingFlag = Annotated[bool, typer.Option("--pending", help="As if the set last shown were applied.")]
TriedSetOption = Annotated[str | None, typer.Option("--set", metavar="ID", help="As if this set were applied.")]
SessionOption = Annotated[str | None, typer.Option("--session", metavar="ID", help="Go on with this session.")]
VariablesOption = Annotated[
    list[str] | None,
    typer.Option("--var", metavar="NAME=VALUE", help="Fill in `{{NAME}}` in the prompt. Repeat it for more."),
]


def chat(
    message: Annotated[str | None, typer.Argument(help="Send only this message, and leave.")] = None,
    pending: PendingFlag = False,
    set_id: TriedSetOption = None,
    variables: VariablesOption = None,
    session_id: SessionOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Chat with the project's agent.

    The replies are streamed. `/comment TEXT` comments on the last reply, `/retry` sends a failed message again, and
    `/quit` or Ctrl-D leaves.
    """
    if as_json and message is None:
        raise CommandError("--json needs the message as an argument.")
    project = open_project(project_name)
    session = _new_session(project, pending, set_id, variables, session_id)
    conversation = Conversation(project, session_id) if session_id else Conversation.start(project, **session)
    if message is None:
        note(f"Chatting with {project.name}, in session {conversation.session_id}.")
        conversation.converse()
    elif as_json:
        print_json(to_json(conversation.send(message)) | {"sessionId": conversation.session_id})
    else:
        conversation.stream(message)


def preview(
    message: Annotated[str, typer.Argument(help="What the user would say.")] = "Hello",
    pending: PendingFlag = False,
    set_id: TriedSetOption = None,
    variables: VariablesOption = None,
    session_id: SessionOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show exactly what the model would be sent, with each message's role and source."""
    project = open_project(project_name)
    session = _new_session(project, pending, set_id, variables, session_id)
    if session_id:
        answer = Conversation(project, session_id).preview(message)
    else:
        with scratch_conversation(project, **session) as conversation:
            answer = conversation.preview(message)
    if as_json:
        print_json(answer)
    else:
        show_messages(answer.messages)


def config(
    changes: Annotated[
        list[str] | None,
        typer.Argument(metavar="NAME=VALUE", help="A field to change, such as `responseLength=short`."),
    ] = None,
    file: Annotated[
        Path | None, typer.Option(help="Replace the whole config with this JSON object, as `--json` prints it.")
    ] = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show or change the agent's rules, persona and model.

    Naming a list always replaces it, with one item for each time that you name it. So `behaviorRules='Use no emoji.'
    behaviorRules='Be brief.'` leaves exactly those two rules. An empty value, as in `behaviorRules=`, clears a field.
    The fields are those of the API's `setConfig`.
    """
    whole = read_json(file) if file else {}
    if not isinstance(whole, dict):
        raise CommandError(f"{file} must hold a JSON object.")
    fields = whole | config_changes(changes or [])
    project = open_project(project_name)
    if file:
        answer = project.client.put(project.path("config"), fields, returns=ConfigView)
    elif fields:
        answer = project.client.patch(project.path("config"), fields, returns=ConfigView)
    else:
        answer = project.get("config", returns=ConfigView)
    if as_json:
        print_json(answer)
    else:
        show_config(answer)


def rules(
    new_rules: Annotated[
        list[str] | None, typer.Argument(metavar="RULE", help="The rules that replace all the present ones.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Delete all rules.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show or set the administrator's rules, which every project's agent gets. Needs the admin claim."""
    if clear and new_rules:
        raise CommandError("Give rules or --clear, not both.")
    client = connect()
    if clear or new_rules:
        answer = client.put(_RULES, {"rules": new_rules or []}, returns=SystemRules)
    else:
        answer = client.get(_RULES, returns=SystemRules)
    if as_json:
        print_json(answer)
    else:
        show_rules(answer.rules)


def _new_session(
    project: Project, pending: bool, set_id: str | None, variables: list[str] | None, session_id: str | None
) -> Json:
    if session_id and (pending or set_id or variables):
        raise CommandError("A session keeps the set and the variables that it began with. Leave out --session.")
    tried = open_set(project, set_id).set_id if pending else set_id
    return {"setId": tried, "variables": dict(named_values(variables or []))}
