"""Getting the agent's answer from the model. A language assistant's words come in a field of their own."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from pydantic_core import from_json

from stet.chat.assembly import Scene, assemble, for_the_model, instructions, shared_count
from stet.chat.models import SourcedMessage
from stet.core.conversations.conversation import MAX_REPLY_BYTES, Json
from stet.core.schema import utf8_size
from stet.core.structured_output import Lenient, Message, Reply, clipped, from_first_brace
from stet.llm import calls
from stet.llm.calls import Completion, Options
from stet.llm.meter import Meter
from stet.llm.provider import bad_reply
from stet.llm.usage import Usage
from stet.platform.allowances import Allowance
from stet.platform.settings import Settings
from stet.projects.chat_records import Word
from stet.projects.config import Config

MAX_WORDS = 500


class TranslatedWord(Reply):
    word: str
    translation: str


class ReplyWithWords(Reply):
    reply: str
    words: Lenient[list[Lenient[TranslatedWord]]] = None


@dataclass(frozen=True)
class Answer:
    reply: str
    words: list[Word] | None
    usage: Usage


def answer(allowance: Allowance, scene: Scene, text: str) -> Answer:
    messages, options = _turn(allowance.settings, scene, text)
    return _read(calls.complete(allowance, messages, options), options)


def answer_to(meter: Meter, settings: Settings, scene: Scene, conversation: list[Message]) -> Answer:
    """The next reply in a logged conversation, whose turns need not alternate."""
    messages = instructions(scene, settings)
    options = _options(settings, scene.config, messages)
    return _read(calls.complete(meter, [*for_the_model(messages), *conversation], options), options)


def stream_answer(allowance: Allowance, scene: Scene, text: str) -> Generator[str, None, Answer]:
    """Yield pieces that add up to the reply, and return the answer."""
    messages, options = _turn(allowance.settings, scene, text)
    completion, sent = Completion(), ""
    with closing(calls.stream(allowance, messages, options, completion)) as deltas:
        for delta in deltas:
            if options.shape:
                delta = _reply_so_far(completion.text)[len(sent) :]
            if delta:
                sent += delta
                yield delta.replace("\0", "")
    whole = _read(completion, options)
    if rest := whole.reply[len(sent) :]:
        yield rest
    return whole


def chat_options(settings: Settings, config: Config, tools: Sequence[Json] = ()) -> Options:
    model = config.model_under(settings)
    return Options(model, config.temperature, config.max_tokens, tools=tools, is_chat_turn=True)


def _turn(settings: Settings, scene: Scene, text: str) -> tuple[list[Message], Options]:
    messages = assemble(scene, text, settings)
    return for_the_model(messages), _options(settings, scene.config, messages)


def _options(settings: Settings, config: Config, messages: list[SourcedMessage]) -> Options:
    shape = ReplyWithWords if config.agent_type == "languageAssistant" else None
    return replace(chat_options(settings, config), shape=shape, shared_messages=shared_count(messages))


def _reply_so_far(partial_json: str) -> str:
    try:
        fields = from_json(from_first_brace(partial_json), allow_partial="trailing-strings")
    except ValueError:
        return ""
    reply = fields.get("reply") if isinstance(fields, dict) else None
    return reply if isinstance(reply, str) else ""


def _read(completion: Completion, options: Options) -> Answer:
    reply, words = completion.text, None
    if options.shape:
        parsed = completion.parsed(ReplyWithWords)
        reply = parsed.reply
        words = [
            Word(word=clipped(each.word, 100), translation=clipped(each.translation, 100))
            for each in (parsed.words or [])[:MAX_WORDS]
            if each
        ]
    if not reply.strip():
        raise bad_reply("was empty")
    if utf8_size(reply) > MAX_REPLY_BYTES:
        raise bad_reply("is too long", "Set maxTokens in the config.")
    return Answer(reply.replace("\0", ""), words, completion.usage)
