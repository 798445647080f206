"""A conversation with a project's agent."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from stet.chat.models import Preview
from stet.projects.chat_records import ChatMessage, SessionView
from stet_cli.errors import CommandError
from stet_cli.output import Json, note, out, plain, print_error
from stet_cli.projects.choosing import Project
from stet_cli.questions import ask
from stet_cli.render.layout import say

_HELP = "Type a message. /comment TEXT comments on the last reply, /retry sends a failed message again, /quit ends."


class Conversation:
    def __init__(self, project: Project, session_id: str) -> None:
        self.project = project
        self.session_id = session_id
        self._last_message_id: str | None = None
        self._unanswered: Json | None = None

    @classmethod
    def start(cls, project: Project, **session: object) -> "Conversation":
        return cls(project, project.client.post(project.path("sessions"), session, returns=SessionView).session_id)

    def send(self, text: str) -> ChatMessage:
        return self.project.post("sessions", self.session_id, "messages", text=text, returns=ChatMessage)

    def stream(self, text: str) -> ChatMessage:
        """Prints the reply as it comes."""
        self._unanswered = {"text": text, "requestId": uuid.uuid4().hex}
        return self._retry()

    def preview(self, text: str) -> Preview:
        return self.project.post("sessions", self.session_id, "preview", text=text, returns=Preview)

    def converse(self) -> None:
        """Until the user leaves. A failure ends only its own turn."""
        note(_HELP)
        while (line := ask("you>")) not in (None, "/quit"):
            try:
                self._obey(line or "")
            except CommandError as error:
                print_error(error)

    def _obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        if word == "/comment":
            self._comment(rest.strip())
        elif word == "/retry":
            self._retry()
        elif word.startswith("/") and word[1:].isalpha():
            note(_HELP)
        elif line:
            self.stream(line)

    def _retry(self) -> ChatMessage:
        """With the same `requestId`, so a turn that was stored after all is not paid for twice."""
        if not self._unanswered:
            raise CommandError("There is no failed message to send again.")
        path = self.project.path("sessions", self.session_id, "messages")
        shown = False

        def show(piece: str) -> None:
            nonlocal shown
            out.print(plain(piece.replace("\r", "")), end="", soft_wrap=True)
            shown = True

        try:
            message = self.project.client.stream(path, self._unanswered, show, returns=ChatMessage)
        finally:
            if shown:
                out.print()
        self._unanswered, self._last_message_id = None, message.message_id
        if not shown:
            say(message.reply)
        for word in message.words or []:
            say(f"  {word.word}: {word.translation}", "dim")
        return message

    def _comment(self, text: str) -> None:
        if not self._last_message_id:
            raise CommandError("There is no reply to comment on yet.")
        if not text:
            raise CommandError("Put the comment on the same line: /comment That price is wrong.")
        self.project.post("comments", text=text, sessionId=self.session_id, messageId=self._last_message_id)
        say("Comment added.", "green")


@contextmanager
def scratch_conversation(project: Project, **session: object) -> Iterator[Conversation]:
    """A preview needs a session, which should not be left among the real ones."""
    conversation = Conversation.start(project, **session)
    try:
        yield conversation
    finally:
        project.client.delete(project.path("sessions", conversation.session_id))
