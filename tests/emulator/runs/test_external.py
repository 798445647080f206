"""A team's own program gives the replies, and Stet grades them."""

import pytest

from tests.support.conversations import CONVERSATION, KEPT_MESSAGES, TOOLS, looked_up
from tests.support.model_server import shape_of
from tests.support.runs import PROMPT, calls_used, case, set_for


def test_a_case_comes_with_what_to_answer_and_needs_no_model_if_it_has_expectations(app, shop, tasks):
    app.remove_model()
    comment_id = shop.addComment(text="Look it up.", conversation=CONVERSATION)["commentId"]
    shop.updateComment(commentId=comment_id, expect={"callsTool": "get_order"})
    program = shop.key("edit")
    run_id = program.startRun(setId=set_for(shop, comment_id), runner="external")["runId"]
    program = program.using(runId=run_id)

    (given,) = program.listRunCases()["cases"]
    assert (given["messages"], given["tools"]) == (KEPT_MESSAGES[1:4], TOOLS)
    assert (given["baseline"]["prompt"], given["variables"]["name"]) == (PROMPT.replace("{{name}}", "Ann"), "Ann")
    assert "30 days" in given["candidate"]["prompt"]

    replies = {"baseline": "No.", "candidate": looked_up(7, "")[0]}
    for _ in range(2):  # The same request twice is one pair of replies.
        (doubted,) = program.answerRunCase(commentId=comment_id, requestId="first", **replies)["cases"]
        assert (doubted["verdict"], doubted["repliesWanted"], doubted["messages"]) == (None, 2, given["messages"])
    assert program.listRunCases(waiting=True)["cases"] == [doubted]
    answered = program.answerRunCase(commentId=comment_id, **{side: [each] * 2 for side, each in replies.items()})
    assert (answered["cases"][0]["verdict"], program.getRun()["status"], list(tasks.waiting)) == ("fixed", "done", [])


def test_a_case_with_a_verdict_takes_no_more_replies_and_only_the_judge_is_called(shop, model):
    first, second, third = (case(shop, "Returns", "30 days") for _ in range(3))
    shop = shop.using(runId=shop.startRun(setId=set_for(shop, first, second, third), runner="external")["runId"])
    answered = shop.answerRunCase(commentId=first, baseline=["30 days"] * 3, candidate=["14 days"] * 3)
    assert shop.answerRunCase(commentId=first, baseline="14 days", candidate="30 days") == answered
    assert shop.answerRunCase(commentId=second, error="It crashed.")["cases"][0]["why"] == "It crashed."
    counts = shop.cancelRun()["counts"]
    assert (counts["regressed"], counts["error"], calls_used(shop)) == (1, 1, 2)
    assert [shape_of(request) for request in model.requests] == ["Grading"] * 2
    assert shop.refused("answerRunCase", commentId=third, baseline="a", candidate="b").reason == "stopped"


@pytest.mark.parametrize(
    ("candidate", "reason"),
    [
        (None, "invalidInput"),
        (["a", "b"], "invalidInput"),
        ({"answer": "a"}, "invalidInput"),
        ({"tool_calls": [{}]}, "invalidInput"),
        ("a" * 50_001, "tooLarge"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_reply_of_the_wrong_shape_is_refused_by_name(shop, candidate, reason):
    comment_id = case(shop, "Returns", "30 days")
    run_id = shop.startRun(setId=set_for(shop, comment_id), runner="external")["runId"]
    refused = shop.refused("answerRunCase", runId=run_id, commentId=comment_id, baseline="a", candidate=candidate)
    assert (refused.reason, refused.details["field"].startswith("candidate")) == (reason, True)
