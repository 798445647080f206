"""A scripted OpenAI-compatible server on loopback, for the real SDK to talk to."""

import json
import threading
import time
from collections import deque
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support import responses_api


@dataclass
class Scripted:
    """One reply. `content` is text, or anything else as JSON."""

    content: object = "Hello."
    finish_reason: str | None = "stop"
    refusal: str | None = None
    tool_calls: list | None = None
    status: int = 200
    error_code: str | None = None
    error_param: str | None = None
    retry_after: str | None = None
    prompt_tokens: int | None = None  # As counted by a server that cut the prompt.
    keep_alive: bytes = b""  # Sent a hundred times ahead of a stream.
    raw: bytes | None = None  # Sent as the whole body, in place of a completion.
    delay: float = 0  # Seconds before the first byte.
    pause: float = 0  # Seconds between the pieces of a stream, or of a body.
    piece: int = 4  # Characters in each piece of a stream.
    whole: bool = False  # One JSON body, even for a request that asks for a stream.
    hang_up: bool = False  # Close the connection before the end.

    @property
    def text(self):
        return self.content if self.content is None or isinstance(self.content, str) else json.dumps(self.content)


class ModelServer(ThreadingHTTPServer):
    """Answers with the queued replies in order, then with `default`. A reply may be a function of the request."""

    daemon_threads = True
    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self._lock = threading.Lock()
        self.reset()

    def reset(self):
        self.requests = []
        self.default = "Hello."
        self.stand_in = None  # One of `stand_ins`, which may refuse or change a request before it is answered.
        self._queue = deque()

    def script(self, *replies):
        self._queue.extend(replies)

    def reply_to(self, request):
        return self.stand_in(request, self._scripted) if self.stand_in else self._scripted(request)

    def _scripted(self, request):
        with self._lock:
            self.requests.append(request)
            reply = self._queue.popleft() if self._queue else self.default
        reply = reply(request) if callable(reply) else reply
        return reply if isinstance(reply, Scripted) else Scripted(reply)

    def handle_error(self, request, client_address):
        """Clients hang up on purpose in some tests."""


def shape_of(request):
    """The name of the structured reply that a request asks for, or None for plain text."""
    return request.get("response_format", {}).get("json_schema", {}).get("name")


def prompt_of(request):
    return "\n".join(map(text_of, request["messages"]))


def text_of(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.endswith("/responses"):
            request = responses_api.as_chat_request(request)
        reply = self.server.reply_to(request)
        asked, answered = reply.prompt_tokens or len(prompt_of(request)) // 4, len(reply.text or "") // 4
        usage = {"prompt_tokens": asked, "completion_tokens": answered, "total_tokens": asked + answered}
        time.sleep(reply.delay)
        with suppress(OSError):
            if reply.status != 200 and reply.raw is None:
                error = {"message": "Scripted failure", "type": reply.error_code, "code": reply.error_code}
                error["param"] = reply.error_param
                self._send(reply, "application/json", [json.dumps({"error": error}).encode()])
            elif reply.raw is not None:
                self._send(reply, "application/json", [reply.raw])
            elif "responses_api" in request:
                self._send(reply, "application/json", [json.dumps(responses_api.response(reply, usage)).encode()])
            elif request.get("stream") and not reply.whole:
                self._send(
                    reply,
                    "text/event-stream",
                    [reply.keep_alive] * 100 * bool(reply.keep_alive) + _events(reply, usage),
                )
            else:
                message = {"role": "assistant", "content": reply.text, "refusal": reply.refusal}
                message |= {"tool_calls": reply.tool_calls} if reply.tool_calls else {}
                choice = {"index": 0, "message": message, "finish_reason": reply.finish_reason}
                body = json.dumps({"object": "chat.completion", "choices": [choice], "usage": usage}).encode()
                size = 8 if reply.pause else len(body)
                self._send(reply, "application/json", [body[at : at + size] for at in range(0, len(body), size)])

    def _send(self, reply, content_type, parts):
        self.send_response(reply.status)
        self.send_header("Content-Type", content_type)
        self.send_header("Transfer-Encoding", "chunked")
        if reply.retry_after:
            self.send_header("Retry-After", reply.retry_after)
        self.end_headers()
        for part in parts[: len(parts) // 2] if reply.hang_up else parts:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(part), part))
            time.sleep(reply.pause)
        if reply.hang_up:
            self.close_connection = True
        else:
            self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *_):
        pass


def _events(reply, usage):
    text = reply.text or ""
    deltas = [{"content": text[at : at + reply.piece]} for at in range(0, len(text), reply.piece)]
    deltas += [{"refusal": reply.refusal}] if reply.refusal else []
    chunks = [{"choices": [{"index": 0, "delta": delta, "finish_reason": None}]} for delta in deltas]
    if reply.finish_reason:
        chunks.append({"choices": [{"index": 0, "delta": {}, "finish_reason": reply.finish_reason}]})
        chunks.append({"choices": [], "usage": usage})
    return [f"data: {json.dumps(chunk)}\n\n".encode() for chunk in chunks] + [b"data: [DONE]\n\n"]


@contextmanager
def model_server():
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
