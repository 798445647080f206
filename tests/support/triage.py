"""Logs whose faults are marked, and a model that triages them by those marks."""

import json
import re

from tests.support.conversations import said
from tests.support.model_server import shape_of


def log(fault, number=0):
    """The faulty reply is message 1, and the last reply only answers the user's thanks."""
    turns = [f"Question {number}", f"FAULT-{fault}", "Thank you.", "You are welcome."]
    return {"messages": [said("assistant" if index % 2 else "user", text) for index, text in enumerate(turns)]}


def data_in(request):
    return json.JSONDecoder().raw_decode(request["messages"][1]["content"])[0]


def triager(request):
    """A fault's title is its mark. A comment with no mark has no fault."""
    data = data_in(request)
    marks = {each["id"]: next(iter(re.findall(r"FAULT-(\w+)", json.dumps(each))), None) for each in data["comments"]}
    if shape_of(request) == "Diagnoses":
        found = {"messageIndex": 1, "expected": "Says 30 days.", "cause": "instructions"}
        return {
            "diagnoses": [
                {"id": key, "fault": (mark and f"FAULT-{mark}") or "None."} | found for key, mark in marks.items()
            ]
        }
    known = {each["title"]: each["id"] for each in data["problems"]}
    new = {mark: f"n{mark}" for mark in marks.values() if mark and mark not in known}
    return {
        "newProblems": [{"id": key, "title": title} for title, key in new.items()],
        "filed": [
            {"id": key, "problem": (known | new).get(mark, "none"), "cause": "tool"} for key, mark in marks.items()
        ],
    }


def thumbs_down(user, fault, count=1, **fields):
    return [user.addComment(rating="down", conversation=log(fault, n), **fields)["commentId"] for n in range(count)]


def counts(user, **fields):
    return {each["title"]: each["count"] for each in user.listProblems(**fields)["problems"]}
