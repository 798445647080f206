import json

import pytest

from stet_cli.errors import CommandError
from stet_cli.files.comments import UNCOMMENTED, read_comments
from tests.support.conversations import CONVERSATION, KEPT_CONVERSATION, MESSAGES, said


@pytest.fixture
def read(tmp_path):
    def read(*rows, **options):
        (tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return read_comments(tmp_path / "log.jsonl", **options)

    return read


def test_a_log_reads_the_same_flat_or_nested(read):
    rest = {"feedback": "It is 30.", "rating": "Thumbs down", "prompt_version": 2, "external_id": 7}
    flat, nested = read(CONVERSATION | rest, {"conversation": CONVERSATION} | rest).comments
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
    first, again, other = (each["externalId"] for each in read(row, row, row | {"messages": MESSAGES[:3]}).comments)
    assert first == again != other


def test_a_fault_is_named_by_its_line_and_its_place(read):
    with pytest.raises(CommandError, match=r"line 2: conversation\.messages\.5\.role: must be one of"):
        read({"messages": MESSAGES}, {"messages": [*MESSAGES, said("bot", "Hi")]})
    with pytest.raises(CommandError, match="line 1: '4' is not a rating"):
        read({"messages": MESSAGES, "stars": 4}, rating_field="stars")
