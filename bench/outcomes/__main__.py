"""Has one tool improve one task's prompt, and scores the result on messages that it never saw.

    pip install -r bench/outcomes/requirements.txt
    python -m bench.outcomes booking stet-loop --agent-url http://127.0.0.1:11434/v1 --agent-model smollm3

The editing model is STET_MODEL, at OPENAI_BASE_URL. Each run is added to `runs.jsonl` in the output folder.
"""

import argparse
import json
import os
from pathlib import Path

import openai

from bench.outcomes import tasks
from bench.outcomes.agent import Agent
from bench.outcomes.tools import TOOLS, Contest

_TIMEOUT_SECONDS = 3_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=["routing", "booking"])
    parser.add_argument("tool", choices=TOOLS)
    parser.add_argument("--agent-url", required=True)
    parser.add_argument("--agent-model", required=True)
    parser.add_argument("--routing", type=Path, default=Path("routing"), help="the folder of the routing task's data")
    parser.add_argument("--output", type=Path, default=Path(".stet/outcomes"), help="for the runs and the replies")
    given = parser.parse_args()

    task = tasks.routing(given.routing) if given.task == "routing" else tasks.booking()
    (replies := given.output / "replies").mkdir(parents=True, exist_ok=True)
    client = openai.OpenAI(base_url=given.agent_url, api_key="unused", timeout=_TIMEOUT_SECONDS)
    agent = Agent(client, given.agent_model, replies)
    log = list(zip(task.logged, agent.replies(task.prompt, [each.message for each in task.logged]), strict=True))

    agent.asked.clear()
    contest = Contest(task, log, agent, openai.OpenAI(timeout=_TIMEOUT_SECONDS), os.environ["STET_MODEL"])
    prompt = TOOLS[given.tool](contest)
    run = {"task": given.task, "tool": given.tool, "promptBytes": len(prompt.encode())}
    run |= {"tryingCalls": len(agent.asked) - contest.check_calls, "checkCalls": contest.check_calls}

    answers = agent.replies(prompt, [each.message for each in task.unseen])
    run |= {"right": sum(map(tasks.Example.is_met_by, task.unseen, answers)), "of": len(answers)}
    print(run)
    with (given.output / "runs.jsonl").open("a", encoding="utf-8") as file:
        print(json.dumps(run | {"prompt": prompt}), file=file)


main()
