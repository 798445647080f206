"""The tasks: a starting prompt, messages to give feedback on, and messages that only the score sees."""

import csv
import random
import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Example:
    message: str
    answer: str
    wrong_answers: tuple[str, ...] = ()

    def is_met_by(self, reply: str) -> bool:
        """The reply has the answer as whole words, and none of the wrong ones."""
        said = " ".join(reply.lower().split())
        right, *wrong = (
            re.search(rf"(?<!\w){re.escape(each.lower())}(?!\w)", said) for each in (self.answer, *self.wrong_answers)
        )
        return bool(right) and not any(wrong)

    def feedback_on(self, reply: str) -> str:
        """What every tool is told."""
        return "Right." if self.is_met_by(reply) else f"Wrong. The reply should be: {self.answer}"


@dataclass(frozen=True)
class Task:
    prompt: str
    logged: list[Example]
    unseen: list[Example]


def routing(folder: Path) -> Task:
    """Banking77's questions about top-ups, in `logged.csv` and `unseen.csv` with the columns `text` and `category`."""

    def rows(name: str) -> list[dict[str, str]]:
        with (folder / name).open(encoding="utf-8", newline="") as file:
            return random.Random(0).sample(list(csv.DictReader(file)), 160)

    logged, unseen = rows("logged.csv"), rows("unseen.csv")
    queues = sorted({row["category"] for row in logged})

    def example(row: dict[str, str]) -> Example:
        return Example(row["text"], row["category"], tuple(each for each in queues if each != row["category"]))

    prompt = (
        "You work for a bank's customer support. Route each customer's message to one of these queues: "
        f"{', '.join(queues)}.\n\nReply with the name of the queue only.\n"
    )
    return Task(prompt, [*map(example, logged)], [*map(example, unseen)])


_DAYS = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday"
_ROOMS = {"the boardroom": "B1", "the big room": "B1", "the library": "L2", "the kitchen": "K0", "the studio": "S3"}
_USUAL_MINUTES = {"stand-up": 15, "interview": 45, "workshop": 120, "catch-up": 30, "review": 30}
_LENGTHS = {"half an hour": 30, "an hour": 60, "an hour and a half": 90, "20 minutes": 20, "two hours": 120}
_TIMES = {
    "at 9am": "09:00",
    "at 10.30": "10:30",
    "at 11": "11:00",
    "at noon": "12:00",
    "at 2pm": "14:00",
    "at 3": "15:00",
    "at half past four": "16:30",
    "at 4:15pm": "16:15",
    "first thing": "08:30",
    "straight after lunch": "13:30",
}
_REQUESTS = (
    "Can you book {room} for the {kind} on {day} {time}{length}?",
    "We need {room} {time} on {day}{length}. It's for the {kind}.",
    "{day}'s {kind} is {time}{length}, in {room} please.",
    "Please put the {kind} in {room} on {day} {time}{length}. Thanks!",
    "Hi, is {room} free on {day} {time}{length}? If so, take it for our {kind}.",
)


def booking() -> Task:
    """Writing a command from a request. The office's codes, usual lengths and times are only in the feedback."""
    rng, examples = random.Random(0), dict[str, Example]()
    while len(examples) < 200:
        day, room, kind, time = (rng.choice([*each]) for each in (_DAYS, _ROOMS, _USUAL_MINUTES, _TIMES))
        length = rng.choice([*_LENGTHS]) if rng.random() < 0.5 else ""
        message = rng.choice(_REQUESTS).format(
            room=room, kind=kind, day=day, time=time, length=length and f" for {length}"
        )
        minutes = _LENGTHS.get(length, _USUAL_MINUTES[kind])
        examples[message] = Example(message, f"{day[:3].lower()} {_TIMES[time]} {minutes}m {_ROOMS[room]}")
    prompt = (
        "You turn an employee's request for a meeting room into one line for the booking system.\n\n"
        "The line has the day, the start, the length and the room's code, like this: tue 10:00 30m L2\n\n"
        "The rooms are B1 (boardroom), L2 (library), K0 (kitchen) and S3 (studio). Reply with the line only.\n"
    )
    return Task(prompt, [*examples.values()][:100], [*examples.values()][100:])
