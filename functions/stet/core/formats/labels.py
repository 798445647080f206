"""What a string is called, and whether it is prose. Both follow from the keys and names that lead to it."""

import re
from collections import Counter

from stet.core.formats.passages import Passage, Path

_LABEL_CHARACTERS = 200
_NAME_CHARACTERS = 60
_NAMING_KEYS = ("name", "id", "role")
_KEY_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")

_NEVER_PROSE = {"enum", "const", "required", "pattern", "regex", "globs", "glob", "choices", "sql", "cron"}
_NAMES = {
    *("name", "names", "id", "ids", "key", "keys", "type", "kind", "format", "version", "license", "author", "authors"),
    *("model", "llm", "provider", "tool", "tools", "agent", "agents", "tag", "tags", "keywords", "default", "class"),
    *("url", "uri", "href", "path", "paths", "file", "files", "dir", "ref", "env", "dependencies", "authorization"),
    *("command", "cmd", "run", "script", "scripts", "args", "stop"),
}
"""Under these, only a whole sentence or a list is prose."""
_PROSE = {"description", "prompt", "instruction", "instructions", "backstory", "goal", "persona", "content", "doc"}
"""Under these, one word is enough."""

_TWO_WORDS = re.compile(r"(?<![^\s\"'(*“])[^\W\d_]{2}[^\s_/=]*+\s++\S|\s[^\W\d_]{2,}+[.!?]")
_UNSPACED_SCRIPT = re.compile(r"[\u0900-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]{3}")
_SENTENCE_END = re.compile(r"(?<![\s.])[.!?](?:\s|$)|[。！？।]")
_LIST_ITEM = re.compile(r"\n[ \t]*(?:[-*•]|\d+\.) \S")
_QUERY = re.compile(r"\s*(?:SELECT\s.*\sFROM|INSERT INTO|UPDATE \S+ SET|DELETE FROM|CREATE TABLE)\s", re.DOTALL)
_ONE_WORD = re.compile(r"\s*(?:[^\W\d_]+[.!?]?)?\s*")


def label_all(passages: list[Passage]) -> None:
    """Gives each a label of its own, such as `researcher.backstory` or `tools[find_order].description`."""
    names, seen = _item_names(passages), Counter[str]()
    for passage in passages:
        passage.is_prose = passage.is_body or _is_prose(passage)
        if passage.is_prose:
            label = "body" if passage.is_body else _spelled_out(passage.path, names) or "text"
            seen[label] += 1
            passage.label = label if seen[label] == 1 else f"{label} ({seen[label]})"
    if len(passages) == 1 and passages[0].is_body:
        passages[0].label = ""


def names_prose(key: str) -> bool:
    """Such a key has prose even inside code, as in `print(ask(system="Be kind."))`."""
    return _last_word(key) in {*_PROSE, "system"}


def _last_word(key: str) -> str:
    return str(["", *_KEY_WORDS.findall(key)][-1]).lower()


def _is_prose(passage: Passage) -> bool:
    if passage.is_code:
        return False
    key = next((step for step in reversed(passage.path) if isinstance(step, str)), "")
    last_word, value = _last_word(key), passage.value
    if last_word in _NEVER_PROSE or _QUERY.match(value):
        return False
    has_words = bool(_TWO_WORDS.search(value) or _UNSPACED_SCRIPT.search(value))
    if last_word in _NAMES:
        is_written_out = bool(_SENTENCE_END.search(value) or _LIST_ITEM.search(value))
        return has_words and is_written_out and not value.lstrip()[0].islower()
    return has_words or (last_word in _PROSE and bool(_ONE_WORD.fullmatch(value)))


def _item_names(passages: list[Passage]) -> dict[Path, str]:
    """A list's item goes by its own `name`, or by that of the one object in it, as a tool's `function` has."""
    names: dict[Path, str] = {}
    for key in _NAMING_KEYS:
        for passage in passages:
            path = passage.path
            if path[-1:] == (key,) and not passage.is_code and 0 < len(passage.value) <= _NAME_CHARACTERS:
                names.setdefault(path[:-2] if path[-2:-1] == ("function",) else path[:-1], passage.value)
    return names


def _spelled_out(path: Path, names: dict[Path, str]) -> str:
    steps = (
        f".{step}" if isinstance(step, str) else f"[{names.get(path[: depth + 1], step)}]"
        for depth, step in enumerate(path)
    )
    return " ".join("".join(steps).removeprefix(".").split())[-_LABEL_CHARACTERS:]
