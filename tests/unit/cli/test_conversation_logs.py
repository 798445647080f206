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
    scored = trace(score("quality", 0))
    found = read(scored, trace() | {"id": "b"})
    assert (found.comments[0]["text"], found.rating_fields) == (UNCOMMENTED, ["quality"])
    assert found.notices[0] == "Left out, having no score: trace b."
    assert read(scored, rating_field="quality").comments[0]["rating"] == "down"


HISTORY = [said("user", "Hi"), said("assistant", "Hello"), said("user", "Returns?")]


def texts_of(comment):
    return [each["content"] for each in comment["conversation"]["messages"]]


@pytest.mark.parametrize(
    "row",
    [
        {"messages": HISTORY, "response": "14 days."},
        {"messages": HISTORY, "response": {"choices": [{"message": said("assistant", "14 days.")}]}},
        {"messages": HISTORY, "output": said("assistant", "14 days."), "user": "u7"},
        {"messages": HISTORY[:2], "question": "Returns?", "answer": "14 days."},
        {"messages": [*HISTORY, said("assistant", "14 days.")], "response": "14 days."},
        {"messages": [*HISTORY, said("assistant", "14 days.")], "question": "Returns?", "answer": "30 days."},
        {"messages": [*HISTORY, said("assistant", "14 days.")], "user": "u7", "response": "<p>14 days.</p>"},
        {"input": HISTORY, "response": "14 days."},
        {"input": HISTORY, "output": "14 days.", "text": {"format": {"type": "text"}}},
        {"input": {"messages": HISTORY}, "output": {"messages": [said("assistant", "14 days.")]}},
        {"input": {"messages": HISTORY[2:]}, "output": {"messages": [*HISTORY, said("assistant", "14 days.")]}},
    ],
)
def test_a_reply_beside_the_messages_ends_them_once(read, row):
    assert texts_of(read(row).comments[0]) == ["Hi", "Hello", "Returns?", "14 days."]


@pytest.mark.parametrize(
    ("output", "text"),
    [
        ("", ""),
        (None, ""),
        (0, "0"),
        ('{"intent":"refund"}', '{"intent":"refund"}'),
        ({"title": "Returns", "content": "14"}, '{"title": "Returns", "content": "14"}'),
        (["refund", "late"], '["refund", "late"]'),
        ({"content": "14", "refusal": None}, "14"),
        ([{"type": "text", "text": "14"}], "14"),
    ],
)
def test_an_output_that_is_no_message_is_what_the_agent_said(read, output, text):
    assert texts_of(read({"input": {"order": 7}, "output": output}).comments[0]) == ['{"order": 7}', text]


@pytest.mark.parametrize("own", [{"trace_id": "t"}, {"id": 1, "traceId": "t"}, {"id": 1, "scores": {"tone": 3}}])
def test_an_apps_own_log_is_not_taken_for_traces(read, own):
    rows = [own | {"input": "Hi", "output": text, "rating": "down", "comment": "Rude"} for text in ("No.", "Go.")]
    assert [(each["rating"], each["text"]) for each in read(*rows).comments] == [("down", "Rude")] * 2


@pytest.mark.parametrize("name", ["rating", "feedback"])
@pytest.mark.parametrize(
    "votes", [("thumbs-up", "Thumbs-Down"), ("👍🏽", "👎\ufe0f"), ("like", "dislike"), ("+1", -1), (True, False)]
)
def test_a_thumb_is_a_rating_however_it_is_written(read, name, votes):
    found = read(*({"messages": MESSAGES, name: vote} for vote in votes)).comments
    assert [(each["rating"], each.get("text")) for each in found] == [("up", None), ("down", None)]


@pytest.mark.parametrize(
    ("name", "values", "ratings"),
    [
        ("Is Solved", [1, 0, float("nan")], ["up", "down", None]),
        ("vote", [1, 0, -1], ["up", None, "down"]),
        ("failed", [True, False], ["down", "up"]),
        ("user_thumbs_down", [1, 0], ["down", "up"]),
    ],
)
def test_a_named_field_is_read_on_its_own_scale(read, name, values, ratings):
    rows = ({"id": index + 1, "messages": MESSAGES, name: value} for index, value in enumerate(values))
    found = read(*rows, rating_field=name.lower())
    assert [each.get("rating") for each in found.comments] == ratings
    assert any("the rating is down" in notice for notice in found.notices) == (ratings[0] == "down")


def score(name, value, **fields):
    return {"name": name, "source": "API", "value": value, **fields}


def step(kind, given, output, **fields):
    return {"id": "s", "type": kind, "startTime": "2", "input": given, "output": output, **fields}


def trace(*scores, steps=()):
    return {"id": "t", "timestamp": "1", "input": "Hi", "output": "No.", "observations": steps, "scores": scores}


@pytest.mark.parametrize(
    "name", ["thumbsDown", "negative_feedback", "not_helpful", "password_leak", "correction_needed", "star_rating"]
)
def test_a_score_whose_name_only_resembles_praise_is_no_thumbs_up(read, name):
    found = read(trace(score(name, 1)))
    assert ("rating" in found.comments[0], found.rating_fields) == (False, [name])


@pytest.mark.parametrize(
    "scores",
    [
        [score("userFeedback", 0)],
        [score("correctness", 1), score("user_feedback", 0)],
        [score("accuracy_rating", 0.8), score("user_feedback", 0)],
        [score("feedback", 0, timestamp="2026-12-02"), score("feedback", 1, timestamp="2026-12-01")],
    ],
)
def test_a_persons_latest_vote_rates_a_trace(read, scores):
    assert read(trace(*scores)).comments[0]["rating"] == "down"


def test_a_written_score_is_the_comment(read):
    (comment,) = read(trace(score("thumbs", 0), score("feedback", None, dataType="TEXT", stringValue="Rude"))).comments
    assert (comment["rating"], comment["text"]) == ("down", "Rude")


@pytest.mark.parametrize(
    "steps",
    [
        [step("GENERATION", "Hi", "No."), step("GENERATION", [said("system", "Name it."), said("user", "Hi")], "Chat")],
        [step("TOOL", "select 1", "1")],
        [step("SPAN", "Hi", ["a page"], parentObservationId="root")],
    ],
)
def test_a_trace_is_about_its_own_answer(read, steps):
    assert texts_of(read(trace(steps=steps)).comments[0]) == ["Hi", "No."]


def test_the_tools_that_langfuse_lists_among_langchains_messages_are_tools(read):
    called = step("GENERATION", [said("user", "Hi"), said("tool", TOOLS[0])], said("assistant", "No."))
    (comment,) = read(trace(steps=[called])).comments
    assert (texts_of(comment), comment["conversation"]["tools"]) == (["Hi", "No."], TOOLS)


def test_a_span_whose_messages_were_cut_short_is_named(read):
    cut = json.dumps(HISTORY)[:-9]
    with pytest.raises(CommandError, match=r"trace t, gen_ai\.input\.messages is cut short"):
        read({"traceId": "t", "attributes": {"gen_ai.input.messages": cut, "gen_ai.output.messages": "No."}})
