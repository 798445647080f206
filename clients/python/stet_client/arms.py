"""A label's prompt, with that of its rollout, and the choice between them, which is the same as the server's."""

import hashlib
from dataclasses import dataclass
from typing import Any

from stet_client.prompts import Prompt


@dataclass(frozen=True)
class Arms:
    own: Prompt
    rollout: Prompt | None = None
    percent: int = 0

    @classmethod
    def of(cls, answer: dict[str, Any]) -> "Arms":
        """From the answer to `getPrompt`."""
        rollout = answer.get("rollout")
        return cls(_prompt(answer), _prompt(rollout), rollout["percent"]) if rollout else cls(_prompt(answer))

    def prompt_for(self, user_id: object) -> Prompt:
        if self.rollout is None or user_id is None or user_id == "":
            return self.own
        digest = hashlib.sha256(f"{self.rollout.version}:{user_id}".encode(errors="replace")).digest()
        return self.rollout if int.from_bytes(digest[:4], "big") % 100 < self.percent else self.own


def _prompt(answer: dict[str, Any]) -> Prompt:
    return Prompt(answer["text"], answer["version"], answer.get("texts", {}))
