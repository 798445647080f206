"""What a converter gives: the parts of a message, in no vendor's words."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pydantic.alias_generators import to_camel

from stet.core.conversations.message import Json, as_text
from stet.core.errors import invalid


@dataclass(frozen=True)
class Called:
    id: str | None
    name: str
    arguments: str
    signature: str | None = None


@dataclass(frozen=True)
class Result:
    id: str | None
    name: str | None
    text: str


class NextStep:
    """Where one message of the vendor's goes on to the model's next call."""


Part = str | Called | Result | NextStep


@dataclass(frozen=True)
class Logged:
    """An object of the vendor's, with its place in the request, so that a refusal can name it."""

    data: Json
    place: str
    read_parts: Callable[[Any, str], list[Part]]

    def get(self, *names: str) -> Any:
        """The first of these that is not null. Python's SDKs write `tool_calls` where others write `toolCalls`."""
        found = (self.data.get(spelling) for name in names for spelling in (name, to_camel(name)))
        return next((value for value in found if value is not None), None)

    def has(self, *names: str) -> bool:
        return any(name in self.data or to_camel(name) in self.data for name in names)

    @property
    def type(self) -> str:
        return kind if isinstance(kind := self.data.get("type"), str) else ""

    def text(self, *names: str) -> str:
        if not isinstance(value := self.get(*names), str):
            raise invalid(f"{self.place}.{names[0]}", "must be text")
        return value

    def optional_text(self, *names: str) -> str | None:
        return value if isinstance(value := self.get(*names), str) and value else None

    def inner(self, name: str) -> "Logged":
        return self._at(self.get(name), f"{self.place}.{name}")

    def each(self, name: str) -> list["Logged"]:
        if not isinstance(items := self.get(name), list | None):
            raise invalid(f"{self.place}.{name}", "must be a list")
        return [self._at(item, f"{self.place}.{name}.{index}") for index, item in enumerate(items or [])]

    def parts(self, name: str) -> list[Part]:
        return self.read_parts(self.get(name), f"{self.place}.{name}")

    def call(self, call_id: str | None, *arguments: str, name: str = "name", signature: str | None = None) -> Called:
        """`arguments` are the fields that may hold them."""
        if not (called := self.optional_text(name)):
            raise invalid(f"{self.place}.{name}", "must be the name of the tool that is called")
        given = self.get(*arguments)
        return Called(call_id, called, "{}" if given is None else as_text(given), signature)

    def output(self, *names: str) -> str:
        """A tool's result, which is text, a list of parts, or any JSON that the tool gave."""
        if not self.has(*names):
            raise invalid(f"{self.place}.{names[0]}", "must be the tool's result")
        value = self.get(*names)
        if isinstance(value, list) and value and all(map(_is_shown_part, value)):
            return "\n".join(part for part in self.read_parts(value, self.place) if isinstance(part, str))
        return "" if value is None else as_text(value)

    def _at(self, data: object, place: str) -> "Logged":
        if not isinstance(data, dict):
            raise invalid(place, "must be an object")
        return Logged(data, place, self.read_parts)


@dataclass(frozen=True)
class Said:
    """One message of the vendor's. It may become several, as when it holds the results of two tools."""

    role: str
    parts: list[Part]
    fields: Json = field(default_factory=dict)
    """Other fields of a `Message`."""
    continues: bool = False
    """Whether it belongs to the assistant's message just before it, if there is one."""


_MEDIA = {
    "image": ("image", "image_url", "input_image", "image-data", "image-url", "image-file-id", "computer_screenshot"),
    "audio": ("audio", "audio_url", "input_audio", "output_audio"),
    "video": ("video", "video_url"),
    "file": ("file", "input_file", "document", "media", "file-data", "file-url", "file-id", "container_upload"),
}
MEDIUM_OF_TYPE = {part_type: medium for medium, part_types in _MEDIA.items() for part_type in part_types}
TEXT_TYPES = "text", "input_text", "output_text"
_OF_A_TEXT = {
    *("type", "text", "id", "index", "annotations", "citations", "logprobs"),
    *("cache_control", "prompt_cache_breakpoint", "providerOptions", "providerData", "extras", "meta", "_meta"),
}
_PAYLOADS = {"base64", "image_url", "input_audio", "file_data", "file_id", "file_url", "file"}


def placeholder(media_type: object) -> str:
    """`[image]` for `image/png`. Media are never kept."""
    medium = str(media_type).removeprefix("data:").partition("/")[0]
    return f"[{medium if medium in _MEDIA else 'file'}]"


def _is_shown_part(part: object) -> bool:
    """A tool's own rows may have a `type` too, such as `{"type": "file", "path": "a.txt"}`, and those stay JSON."""
    if not isinstance(part, dict) or not isinstance(kind := part.get("type"), str):
        return False
    given = {name for name, value in part.items() if value is not None}
    if kind in TEXT_TYPES:
        return isinstance(part.get("text"), str) and given <= _OF_A_TEXT
    if kind == "search_result":
        return given >= {"title", "source"} and isinstance(part.get("content"), list)
    has_source = isinstance(source := part.get("source"), dict) and "type" in source
    has_payload = has_source or isinstance(part.get("data"), str) or bool(given & _PAYLOADS)
    return kind in MEDIUM_OF_TYPE and (has_payload or kind not in (*_MEDIA, "document", "media"))
