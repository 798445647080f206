import csv
import json
from pathlib import Path

import pytest

from stet.core.conversations.comments import UNCOMMENTED
from stet_cli.errors import CommandError
from stet_cli.files.comments import read_comments
from tests.support.conversations import CONVERSATION, KEPT_CONVERSATION, MESSAGES, TOOLS, said

VENDORS = Path(__file__).parents[2] / "fixtures" / "vendors"


@pytest.fixture
def read(tmp_path):
    def read(*rows, **options):
        (tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return read_comments(tmp_path / "log.jsonl", **options)

    return read


def test_a_log_reads_the_same_flat_or_nested(read):
    rest = {"feedback": "It is 30.", "rating": "Thumbs down", "prompt_version": 2, "external_id": 7}
    flat, nested = (read(row | rest).comments[0] for row in (CONVERSATION, {"conversation": CONVERSATION}))
    expected = {"text": "It is 30.", "rating": "down", "profileVersion": 2, "externalId": "7"}
    assert flat == nested == expected | {"conversation": KEPT_CONVERSATION}


def test_a_log_with_no_comment_gets_a_text_and_the_user_is_told(read):
    row = {"id": "a", "solved": False, "messages": MESSAGES}
    found = read(row)
    assert found.comments[0]["text"] == UNCOMMENTED
    assert "--rating-field" in found.notices[0]
    assert read(row, text="It failed.").comments[0]["text"] == "It failed."
    rated = read(row, row | {"solved": 1.0}, rating_field="solved").comments
    assert [(each["rating"], each.get("text")) for each in rated] == [("down", None), ("up", None)]


def test_the_same_log_gets_the_same_id_and_another_with_its_id_does_not(read):
    row = {"id": 1, "messages": MESSAGES}
    first, other = (each["externalId"] for each in read(row, row, row | {"messages": MESSAGES[:3]}).comments)
    again = read(row).comments[0]["externalId"]
    assert first == again != other


def test_a_fault_is_named_by_its_line_and_its_place(read):
    with pytest.raises(CommandError, match=r"line 2: conversation\.messages\.5\.role: must be one of"):
        read({"messages": MESSAGES}, {"messages": [*MESSAGES, said("bot", "Hi")]})
    with pytest.raises(CommandError, match="line 1: '4' is not a rating"):
        read({"messages": MESSAGES, "stars": 4}, rating_field="stars")


def test_a_later_row_with_the_same_external_id_updates_the_earlier(read):
    first = {"externalId": "a", "rating": "up", "messages": MESSAGES, "user_id": 7}
    (comment,) = read(first, {"externalId": "a", "rating": "down", "comment": "No."}).comments
    assert (comment["rating"], comment["text"], comment["userId"], "conversation" in comment) == (
        "down",
        "No.",
        "7",
        True,
    )


@pytest.mark.parametrize("column", ["conversation", "messages"])
@pytest.mark.parametrize("said_in", [{"comment": "No."}, {"rating": "down"}])
def test_a_sheets_cell_may_hold_a_conversation_as_json(tmp_path, column, said_in):
    def read(cell):
        with (tmp_path / "log.csv").open("w", newline="") as file:
            csv.writer(file).writerows([[*said_in, column, "tools"], [*said_in.values(), cell, json.dumps(TOOLS)]])
        return read_comments(tmp_path / "log.csv").comments[0]["conversation"]

    assert read(json.dumps(MESSAGES, indent=1)) == KEPT_CONVERSATION | {"variables": {}}
    with pytest.raises(CommandError, match=f'line 2: "{column}" is not whole JSON'):
        read(json.dumps(MESSAGES)[:-9])


@pytest.mark.parametrize("indent", [None, 4])
@pytest.mark.parametrize("export", ["otlp", "spans", "langfuse"])
def test_a_trace_is_one_comment_on_its_longest_call_with_its_score(tmp_path, export, indent):
    rows = json.loads((VENDORS / f"export-{export}.json").read_text())["rows"]
    (tmp_path / "traces.json").write_text("\n".join(json.dumps(row, indent=indent) for row in rows))
    found = read_comments(tmp_path / "traces.json")
    (comment,) = found.comments
    messages, tools = comment["conversation"]["messages"], comment["conversation"]["tools"]
    assert (comment["rating"], comment["text"], comment["userId"], found.notices) == ("down", "8 is in Hull.", "u7", [])
    assert [each["role"] for each in messages] == ["system", "user", "assistant", "tool", "tool", "assistant"]
    assert (messages[-1]["content"], len(tools)) == ("7 is in Leeds, and 8 is in York.", 1)


def test_a_score_that_may_mean_the_opposite_rates_only_when_it_is_named(read):
    def trace(name, *scores):
        scored = [{"name": "quality", "source": "EVAL", "value": value} for value in scores]
        return {"id": name, "input": "Hi", "output": "Go away.", "observations": [], "scores": scored}

    found = read(trace("a", 0), trace("b"))
    assert (found.comments[0]["text"], found.rating_fields) == (UNCOMMENTED, ["quality"])
    assert found.notices[0] == "Left out, having no score: trace b."
    assert read(trace("a", 0), rating_field="quality").comments[0]["rating"] == "down"
