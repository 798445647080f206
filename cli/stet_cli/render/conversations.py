"""The conversation that a comment is about."""

from stet.core.conversations.vendors.reading import read_stored
from stet.core.structured_output import clipped
from stet.profiles.comments.models import CommentDetails
from stet_cli.output import out, plain

_FOLDED_CHARACTERS = 200


def show_conversation(comment: CommentDetails) -> None:
    """System messages and tool results are cut short. `--json` has them whole."""
    for index, message in enumerate(read_stored(comment.conversation.messages if comment.conversation else [])):
        meant = index == comment.message_index
        out.print(plain(f"\n{index} {message.role}{' (commented on)' if meant else ''}", "bold"))
        if message.role not in ("user", "assistant"):
            out.print(plain(clipped(message.text, _FOLDED_CHARACTERS), "dim"))
            continue
        for text, style in ((message.text, ""), (message.calls_text, "cyan")):
            if text:
                out.print(plain(text, style))
        if meant and (diagnosis := comment.diagnosis):
            out.print(plain(f"Fault: {diagnosis.fault} (cause: {diagnosis.cause})", "yellow"))
            if diagnosis.expected:
                out.print(plain(f"Expected: {diagnosis.expected}", "green"))
