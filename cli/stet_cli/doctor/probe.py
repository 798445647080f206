"""Trying a model's server with what Stet really sends, and finding the settings that it needs.

Only here is a refused request tried again in other ways. The calls need no database, so they spend no allowance.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from stet.chat.answers import ReplyWithWords
from stet.core.analysis.reply import FeedbackAnalysis, reply_shape
from stet.core.errors import StetError
from stet.core.profile.preset import Preset
from stet.core.prose.prompt import WritingSuggestions
from stet.core.structured_output import Message
from stet.llm import calls
from stet.llm.calls import Completion, Options
from stet.llm.cut_prompts import require_whole_prompt
from stet.llm.meter import Unlimited
from stet.llm.settings import ModelSettings
from stet_cli.doctor.findings import Finding

LONG_PROMPT_RULES = 450  # About 6,000 tokens, which is past the context that local servers start with.

_SHORT_REPLY = 2_000  # Tokens, with room for a model that cannot stop reasoning.
_NOTHING_TO_EDIT = "There is nothing to edit. Answer in JSON, as briefly as you can, with every list empty."
_REMEDIES: list[dict[str, Any]] = [
    {"structured_output": "json"},
    {"structured_output": "prompt"},
    {"reasoning_effort": "low"},
    {"max_output_tokens": 4_000},
    {"provider": "azure"},  # OpenAI's field names, and none of its extras.
    {"provider": "compatible"},
]


class Probe:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._changes: dict[str, Any] = {}

    def findings(self) -> Iterator[Finding]:
        """A check that fails whatever the settings ends the probe, since the later ones would fail the same way."""
        checks = {"Model": self._schemas, "System messages": self._system_messages, "Long prompt": self._long_prompt}
        for name, check in checks.items():
            try:
                yield check(name)
            except StetError as error:
                yield Finding(name, "problem", f"{error.message} ({error.reason})")
                break
        if self._changes:
            needed = {f"STET_{name.upper()}": str(value) for name, value in self._changes.items()}
            listed = " ".join(f"{variable}={value}" for variable, value in needed.items())
            yield Finding("Model settings", "problem", f"This server needs {listed}", needed)

    def _schemas(self, name: str) -> Finding:
        started = time.monotonic()
        analysis = reply_shape(Preset("sections", "many"), has_one_text=False)
        for shape in (analysis, WritingSuggestions, ReplyWithWords):

            def ask(settings: ModelSettings, shape: Any = shape) -> None:
                meter = Unlimited(settings, quick=not issubclass(shape, FeedbackAnalysis))
                calls.ask(meter, [{"role": "user", "content": _NOTHING_TO_EDIT}], shape)

            self._until_it_works(ask)
        model, seconds = f"{self._settings.model} (provider {self._settings.chosen_provider})", _since(started)
        how = " once its settings were changed" if self._changes else ""
        return Finding(name, "ok", f"{model} answered in three of Stet's schemas{how}, in {seconds}.")

    def _system_messages(self, name: str) -> Finding:
        instructions = ["The shop's animal is the walrus.", "The shop's colour is turquoise."]

        def knows_both(settings: ModelSettings, system: list[str]) -> bool:
            messages: list[Message] = [{"role": "system", "content": content} for content in system]
            messages.append({"role": "user", "content": "Name the shop's animal and its colour, in one short line."})
            options = Options(max_tokens=_SHORT_REPLY, is_chat_turn=True)
            reply = "".join(calls.stream(Unlimited(settings), messages, options, Completion())).lower()
            return "walrus" in reply and "turquoise" in reply

        merged_works = self._until_it_works(lambda settings: knows_both(settings, ["\n\n".join(instructions)]))
        try:
            if knows_both(self._settings, instructions):
                return Finding(name, "ok", "A streamed reply followed both of two system messages.")
            fault = "loses one of two system messages"
            if not merged_works:
                return Finding(name, "note", "The model followed not even one, so a lost one would go unseen.")
        except StetError as error:
            if not _is_about_the_request(error):
                raise
            fault = "refuses a second system message"
        if self._settings.default_layout() == "merged":
            return Finding(name, "ok", f"The server {fault}, and Stet merges them.")
        self._change({"message_layout": "merged"})
        return Finding(name, "note", f"The server {fault}.")

    def _long_prompt(self, name: str) -> Finding:
        rules = (f"Rule {n}: be kind to whoever asks about shelf {n}." for n in range(LONG_PROMPT_RULES))
        prompt = "\n".join(["The shop's animal is the walrus.", *rules, "Name the shop's animal, in one word."])
        messages: list[Message] = [{"role": "user", "content": prompt}]
        started = time.monotonic()
        reply = calls.complete(Unlimited(self._settings, quick=True), messages, Options(max_tokens=_SHORT_REPLY))
        require_whole_prompt(messages, reply.tokens.input)
        if reply.tokens.input or "walrus" in reply.text.lower():
            size = f"{reply.tokens.input:,} tokens" if reply.tokens.input else f"{len(prompt):,} characters"
            return Finding(name, "ok", f"The server read all {size}, in {_since(started)}.")
        doubt = "The model missed its first line, and the server counts no tokens, so it may be cutting prompts."
        return Finding(name, "note", f"{doubt} Check its context size.")

    def _until_it_works(self, call: Callable[[ModelSettings], Any]) -> Any:
        """Keeps the first remedy that makes the call work. With none, the first failure is the one to report."""
        try:
            return call(self._settings)
        except StetError as error:
            for remedy in _REMEDIES if _is_about_the_request(error) else []:
                changed = self._settings.model_copy(update=remedy)
                if _could_help(error, self._settings, changed):
                    with suppress(StetError):
                        result = call(changed)
                        self._change(remedy)
                        return result
            raise

    def _change(self, remedy: dict[str, Any]) -> None:
        self._changes |= remedy
        self._settings = self._settings.model_copy(update=remedy)


def _is_about_the_request(error: StetError) -> bool:
    """A chat template that refuses a request often does so with a 500."""
    is_refused = error.reason == "modelUnavailable" and error.details.get("providerStatus") in (200, 400, 413, 422, 500)
    return is_refused or error.reason == "modelBadReply"


def _could_help(error: StetError, before: ModelSettings, after: ModelSettings) -> bool:
    """A reply was paid for, unlike a refusal, so after a bad one only the way of asking for JSON is varied."""
    if error.reason == "modelBadReply":
        return before.traits().structured_output != after.traits().structured_output
    return (before.traits(), before.reasoning_effort) != (after.traits(), after.reasoning_effort)


def _since(started: float) -> str:
    return f"{time.monotonic() - started:.1f} s"
