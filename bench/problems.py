"""How well the configured model triages public data: python -m bench.problems {failures,routing} DATA_FOLDER

`failures` counts the diagnoses that name the reply which people labelled as the root cause. The model sees only each
conversation, the policy and a thumbs-down. `routing` compares the problems of 300 questions with people's categories.
"""

import argparse
import csv
import json
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from stet import Comment, Triage

ROWS = 300


def b_cubed(found: Sequence[str], true: Sequence[str]) -> tuple[float, float]:
    """Precision and recall: the share of an item's group that has its category, and of its category in its group."""
    both, groups, categories = Counter(zip(found, true, strict=True)), Counter(found), Counter(true)
    precision = sum(count * count / groups[group] for (group, _), count in both.items())
    recall = sum(count * count / categories[category] for (_, category), count in both.items())
    return precision / len(found), recall / len(found)


def failures(folder: Path, triage: Triage, halves: Sequence[int]) -> None:
    logs = [json.loads(line) for line in (folder / "retail.jsonl").read_text().splitlines()]
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    causes = {each["id"]: [fault for fault in each["failures"] if fault["rootCause"]] for each in labels}
    half_of = {log["id"]: number % 2 + 1 for number, log in enumerate(log for log in logs if not log["solved"])}
    chosen = [log for log in logs if half_of.get(log["id"]) in halves]
    given = [
        {"externalId": log["id"], "rating": "down", "conversation": {"messages": log["messages"]}} for log in chosen
    ]
    comments = triage.run(given, jobs=16)
    for half in halves:
        named = last = total = 0
        for comment in (each for each in comments if half_of[each.id] == half):
            if replies := {fault["messageIndex"] for fault in causes[comment.id] if fault["role"] == "assistant"}:
                total += 1
                named += bool(comment.diagnosis and comment.diagnosis.message_index in replies)
                last += bool(comment.conversation and comment.conversation.reply_index() in replies)
        print(f"Half {half}: the diagnosis names the reply in {named} of {total}, and the last reply is it in {last}.")


def routing(folder: Path, triage: Triage, seed: int) -> None:
    with (folder / "logged.csv").open(newline="") as file:
        rows = random.Random(seed).sample(list(csv.DictReader(file)), ROWS)
    comments = triage.run(Comment(text=row["text"], external_id=str(number)) for number, row in enumerate(rows))
    groups = [each.problem.problem_id if each.problem else each.id for each in comments]
    precision, recall = b_cubed(groups, [row["category"] for row in rows])
    f1 = 2 * precision * recall / (precision + recall)
    print(f"B-cubed precision {precision:.2f}, recall {recall:.2f}, F1 {f1:.2f}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", choices=["failures", "routing"])
    parser.add_argument("folder", type=Path, help="holds `failures` and `routing`")
    parser.add_argument("--half", type=int, choices=[1, 2], help="only every other failure")
    parser.add_argument("--seed", type=int, default=1, help="chooses the questions")
    parser.add_argument("--state", type=Path, help="keeps the triage, so that the other half adds to it")
    arguments = parser.parse_args()
    folder, saved = arguments.folder / arguments.data, arguments.state
    prompt = (folder / "policy.md").read_text() if arguments.data == "failures" else "Answer a bank's customers."
    triage = Triage(prompt, saved.read_text() if saved and saved.exists() else None)
    if arguments.data == "failures":
        failures(folder, triage, [arguments.half] if arguments.half else [1, 2])
    else:
        routing(folder, triage, arguments.seed)
    if saved:
        saved.write_text(triage.state)
    print(f"{len(triage.usage)} calls, and {len(triage.failed)} comments that could not be read.")
    for problem in triage.problems:
        print(f"{problem.count:4}  {problem.title}")


if __name__ == "__main__":
    main()
