"""The main job: many comments at once on a long prompt. `rounds.toml` explains each field."""

import re
import time
import tomllib
from collections import Counter
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path

from stet.core.profile.edits.models import RecommendationSet
from stet.core.schema import utf8_size
from stet.profiles.comments.models import Comment
from stet.profiles.recommendations.models import Applied
from stet_cli.api.client import Client
from stet_cli.errors import ApiError
from stet_cli.evaluation.stack import spent
from stet_cli.evaluation.trials import MODEL_FAILURES, rejections_in
from stet_cli.output import Json
from stet_cli.projects.choosing import create_project

BYTES_PER_TOKEN = 4
"""For the size of a rewrite, which no model is asked to make."""


@dataclass(frozen=True)
class RoundComment:
    text: str
    exchange: Json | None = None
    says: str | None = None
    never: str | None = None
    may_change: list[str] = field(default_factory=list)

    @property
    def needs_edit(self) -> bool:
        return bool(self.says or self.never)

    def is_settled(self, result: str) -> bool:
        says, never = (each and re.search(each, result, re.IGNORECASE | re.DOTALL) for each in (self.says, self.never))
        return bool(says or not self.says) and not never


@dataclass(frozen=True)
class Round:
    name: str
    prompt: str
    comments: list[RoundComment]

    def other_lines_changed(self, result: str) -> list[str]:
        old, phrases = self.prompt.split("\n"), [each for comment in self.comments for each in comment.may_change]
        steps = SequenceMatcher(None, old, result.split("\n"), autojunk=False).get_opcodes()
        changed = (line for kind, start, end, _, _ in steps if kind != "equal" for line in old[start:end])
        return [line for line in changed if line.strip() and not any(phrase in line for phrase in phrases)]


def load_rounds() -> dict[str, Round]:
    folder = Path(__file__).parent
    rounds = {}
    for name, rows in tomllib.loads((folder / "rounds.toml").read_text("utf-8")).items():
        prompt = (folder / "prompts" / f"{name}.md").read_text("utf-8")
        rounds[name] = Round(name, prompt, [RoundComment(**row) for row in rows])
    return rounds


def run_round(client: Client, case: Round) -> Json:
    project, _ = create_project(client, {"name": case.name, "prompt": case.prompt, "layout": "verbatim"})
    posted = {
        project.post("comments", text=c.text, exchange=c.exchange, returns=Comment).comment_id: c for c in case.comments
    }
    before, started = spent(client), time.monotonic()
    found, result, error = None, case.prompt, None
    try:
        found = project.post("recommendations", returns=RecommendationSet)
        if found.recommendations:
            result = project.post("recommendations", "apply-all", setId=found.set_id, returns=Applied).profile.texts[
                "prompt"
            ]
    except ApiError as failure:
        if failure.reason not in MODEL_FAILURES:
            raise
        error = failure.reason
    used = {name: count - before[name] for name, count in spent(client).items()}
    edited = {each for edit in (found.recommendations if found else []) for each in edit.related_comment_ids}
    needless = [comment.text for key, comment in posted.items() if key in edited and not comment.needs_edit]
    actionable = [comment for comment in case.comments if comment.needs_edit]
    unsettled = [comment.text for comment in actionable if not comment.is_settled(result)]
    return {
        "name": case.name,
        "settled": len(actionable) - len(unsettled),
        "actionable": len(actionable),
        "unsettled": unsettled,
        "editedNeedlessly": needless,
        "otherLinesChanged": case.other_lines_changed(result),
        "calls": used["calls"],
        "outputTokens": used["outputTokens"],
        "rewriteTokens": utf8_size(result) // BYTES_PER_TOKEN,
        "rejections": rejections_in(found) if found else Counter(),
        "error": error,
        "seconds": round(time.monotonic() - started, 1),
        "answer": found,
    }
