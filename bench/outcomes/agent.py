"""The agent that every tool is to improve."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import openai

JOBS = 32
_REPLY_TOKENS = 20


@dataclass
class Agent:
    """It answers at temperature 0, so a repeated request is read from `folder`. That still counts as a call."""

    client: openai.OpenAI
    model: str
    folder: Path
    asked: list[str] = field(default_factory=list)

    def reply(self, prompt: str, message: str) -> str:
        self.asked.append(message)
        path = self.folder / hashlib.sha256(repr((self.model, prompt, message)).encode()).hexdigest()
        if path.exists():
            return path.read_text(encoding="utf-8")
        completion = self.client.chat.completions.create(
            model=self.model,
            messages=[{"role": "system", "content": prompt}, {"role": "user", "content": message}],
            temperature=0,
            max_tokens=_REPLY_TOKENS,
        )
        path.write_text(reply := completion.choices[0].message.content or "", encoding="utf-8")
        return reply

    def replies(self, prompt: str, messages: Sequence[str]) -> list[str]:
        with ThreadPoolExecutor(JOBS) as pool:
            return list(pool.map(lambda message: self.reply(prompt, message), messages))
