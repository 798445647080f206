"""Seeing Stet at work."""

from typing import Annotated

import typer

from stet_cli.commands.serve import serve
from stet_cli.folders import invocation
from stet_cli.local.stack import running_stack
from stet_cli.render.layout import say
from stet_cli.sample.tour import tour
from stet_cli.settings import read_settings


def demo(
    keep: Annotated[bool, typer.Option("--keep", help="Go on serving afterwards, with the console.")] = False,
) -> None:
    """Show the whole loop on a sample agent, from comments to a rollback.

    It starts a stack of its own and stops it afterwards, so your own data is not touched. It also shows chat, the step
    from logs to problems, and writing. If there is no model, or the model fails or gives nothing usable, it says so and
    submits edits that come with the sample.
    """
    with running_stack(usual_ports=keep, console=keep) as stack:
        tour(stack.client(), has_model=read_settings().model_configured)
        if keep:
            say("\nA pending set and a document are waiting in the console.")
            serve(stack)
        else:
            say(f"\nNext: `{invocation()} up` serves the console, with this sample in it.")
