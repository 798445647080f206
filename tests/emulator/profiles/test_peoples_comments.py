"""Comments from an app's users: other vendors' formats, private data, and a rating that changes."""

import gzip
from base64 import b64encode

from tests.support.conversations import said
from tests.support.runs import set_for, verbatim_project
from tests.support.triage import log, thumbs_down


def test_a_card_number_and_the_fields_beside_the_messages_are_stored_nowhere(app, owner):
    messages = [said("user", "It is 4111 1111 1111 1111."), said("assistant", "Charged 4111111111111111.")]
    conversation = {"messages": messages, "user_email": "ann@example.org", "ip": "203.0.113.7"}
    added = owner.addComment(text="It repeated 4111-1111-1111-1111.", conversation=conversation)
    owner.updateComment(commentId=added["commentId"], text="It said 4111111111111111.")
    assert not any(secret in str(app.everything()) + str(owner.listComments()) for secret in ("1111", "ann@", "203.0"))
    assert added["text"][12:-1] == added["conversation"]["messages"][0]["content"][6:-1]


def test_a_projects_mask_adds_addresses_and_phone_numbers(owner):
    private = "ann@example.org, +44 20 7946 0958"
    assert owner.addComment(text=private)["text"] == private
    assert owner.updateProject(mask=["email", "phone"])["mask"] == ["email", "phone"]
    added = owner.addComment(text=private, exchange={"user": private, "assistant": private})
    assert not any(part in str(added) for part in ("ann@", "7946"))
    expect = owner.updateComment(commentId=added["commentId"], expect={"contains": [private]})["expect"]
    assert expect["contains"] == [added["text"]]


def test_ui_messages_that_have_parts_and_no_content_are_converted(owner):
    messages = [{"id": role, "role": role, "parts": [{"type": "text", "text": role}]} for role in ("user", "assistant")]
    added = owner.addComment(rating="down", conversation={"messages": messages})
    assert added["conversation"]["messages"] == [said("user", "user"), said("assistant", "assistant")]


def test_an_anthropic_reply_that_uses_a_tool_fails_calls_no_tool(app):
    shop = verbatim_project(app.user())
    (comment_id,) = thumbs_down(shop, "eager")
    shop.updateComment(commentId=comment_id, expect={"callsNoTool": True})
    run = shop.using(runId=shop.startRun(setId=set_for(shop, comment_id), runner="external")["runId"])
    reply = said("assistant", [{"type": "tool_use", "id": "toolu_1", "name": "refund", "input": {}}])
    (case,) = run.answerRunCase(commentId=comment_id, baseline="No.", candidate=reply)["cases"]
    assert [case[side]["samples"][0]["grade"] for side in ("baseline", "candidate")] == ["pass", "fail"]


def test_an_external_id_that_comes_again_with_another_rating_updates_its_comment(owner):
    app = owner.key("comment")
    first = app.addComment(rating="up", conversation=log("rude"), externalId="chat-1", profileVersion=1, requestId="a")
    second = app.addComment(rating="down", text="It was rude.", externalId="chat-1")
    assert (second["commentId"], second["rating"], second["status"]) == (first["commentId"], "down", "open")
    assert second["conversation"] == first["conversation"]
    app.addComment(rating="up", conversation=log("rude"), externalId="chat-1", profileVersion=1, requestId="a")
    assert app.addComment(rating="down", externalId="chat-1")["text"] == "It was rude."
    assert owner.getStats()["versions"] == [{"version": 1, "up": 0, "down": 1, "comments": 1}]


def test_sending_the_same_again_leaves_an_editors_correction(owner):
    added = owner.addComment(text="Wrnog.", externalId="chat-1")
    owner.updateComment(commentId=added["commentId"], text="Wrong.", status="closed")
    again = owner.addComment(text="Wrnog.", externalId="chat-1")
    assert (again["text"], again["status"]) == ("Wrong.", "closed")


def test_one_persons_comments_can_be_listed_and_deleted_with_their_conversations(app, owner):
    thumbs_down(owner, "anns", 2, userId="ann")
    (kept,) = thumbs_down(owner, "bos", userId="bo")
    assert [each["userId"] for each in owner.listComments(userId="ann", status="open")["comments"]] == ["ann"] * 2
    assert owner.refused("deleteComments").details["field"] == "userId"
    assert [owner.deleteComments(userId="ann")["deletedCount"] for _ in range(2)] == [2, 0]
    assert [each["commentId"] for each in owner.listComments()["comments"]] == [kept]
    assert "FAULT-anns" not in str(app.everything())


def test_an_uploaded_file_is_read_as_the_command_reads_it_and_adds_nothing(owner):
    def upload(content):
        return {"name": "sheet.csv", "gzip": b64encode(gzip.compress(content)).decode()}

    owner.addComment(text="Too long.")
    read = owner.previewImport(**upload(b"comment;solved\r\nToo long.;no\r\nToo short.;no\r\n"))
    assert [row["comment"] for row in read["rows"]] == [{"text": "Too short."}]
    assert (read["existingCount"], read["ratingFields"], len(owner.listComments()["comments"])) == (1, ["solved"], 1)
    assert owner.refused("previewImport", **upload(b"a" * 9_000_000)).reason == "tooLarge"
    assert owner.refused("previewImport", name="a.csv", gzip="Y29tbWVudA==").details["field"] == "gzip"
