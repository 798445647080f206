"""Each tool, given the same logged replies and feedback. It returns its prompt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import openai

from bench.outcomes.agent import JOBS, Agent
from bench.outcomes.tasks import Example, Task

TRYING_CALLS = 256
_GEPA_VALIDATION_CASES = 32
_GEPA_BATCH = 12


@dataclass
class Contest:
    task: Task
    log: list[tuple[Example, str]]
    agent: Agent
    editor: openai.OpenAI
    editing_model: str
    check_calls: int = 0
    """Those of the agent's calls that went on a final check, and not on trying."""


def start(contest: Contest) -> str:
    return contest.task.prompt


def stet_round(contest: Contest) -> str:
    from stet import Profile

    profile = Profile(contest.task.prompt, client=contest.editor, model=contest.editing_model)
    found = profile.recommend(_comments(contest))
    return profile.apply(found) if found.recommendations else profile.text


def stet_loop(contest: Contest) -> str:
    """Half of a budget is for trying."""
    from stet import Profile

    def agent(case: dict[str, Any]) -> str:
        return contest.agent.reply(case["prompt"], case["messages"][-1]["content"])

    profile = Profile(contest.task.prompt, client=contest.editor, model=contest.editing_model)
    improved = profile.improve(_comments(contest), agent, budget=2 * TRYING_CALLS, jobs=JOBS)
    print(improved.summary, *(f"Attempt {each.number}: {each.passed} of {each.tried}" for each in improved.attempts))
    contest.check_calls = improved.check_calls
    return profile.apply(improved) if improved.recommendations else profile.text


def _comments(contest: Contest) -> list[dict[str, Any]]:
    return [
        {
            "exchange": {"user": example.message, "assistant": reply},
            "expect": {"contains": [example.answer], "notContains": list(example.wrong_answers)},
        }
        | ({"rating": "up"} if example.is_met_by(reply) else {"rating": "down", "text": example.feedback_on(reply)})
        for example, reply in contest.log
    ]


def langmem(contest: Contest) -> str:
    from langchain_openai import ChatOpenAI
    from langmem import create_prompt_optimizer

    model = ChatOpenAI(model=contest.editing_model, timeout=contest.editor.timeout)
    trajectories = [
        ([{"role": "user", "content": example.message}, {"role": "assistant", "content": reply}], feedback)
        for example, reply in contest.log
        for feedback in [example.feedback_on(reply)]
    ]
    optimizer = create_prompt_optimizer(model, kind="prompt_memory")
    return str(optimizer.invoke({"trajectories": trajectories, "prompt": contest.task.prompt}))


def gepa(contest: Contest) -> str:
    from gepa import optimize
    from gepa.adapters.default_adapter.default_adapter import DefaultAdapter, EvaluationResult

    def evaluate(row: dict[str, Any], reply: str) -> EvaluationResult:
        return EvaluationResult(float(row["example"].is_met_by(reply)), row["example"].feedback_on(reply))

    def reflect(prompt: str) -> str:
        messages: Any = [{"role": "user", "content": prompt}]
        completion = contest.editor.chat.completions.create(model=contest.editing_model, messages=messages)
        return completion.choices[0].message.content or ""

    class Batches:
        def batch_complete(self, requests: Sequence[Any], **_: object) -> list[str]:
            return contest.agent.replies(requests[0][0]["content"], [each[1]["content"] for each in requests])

    adapter = DefaultAdapter(lambda _: "", evaluate)
    adapter._lm = Batches()  # Or it asks one case at a time.
    rows = [{"input": example.message, "example": example} for example, _ in contest.log]
    result = optimize(
        seed_candidate={"prompt": contest.task.prompt},
        trainset=rows[_GEPA_VALIDATION_CASES:],
        valset=rows[:_GEPA_VALIDATION_CASES],
        adapter=adapter,
        reflection_lm=reflect,
        reflection_minibatch_size=_GEPA_BATCH,
        max_metric_calls=TRYING_CALLS,
    )
    return str(result.best_candidate["prompt"])


TOOLS: dict[str, Callable[[Contest], str]] = {
    "start": start,
    "stet-round": stet_round,
    "stet-loop": stet_loop,
    "langmem": langmem,
    "gepa": gepa,
}
