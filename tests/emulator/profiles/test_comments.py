from stet.chat.window import FULL
from tests.support.conversations import CONVERSATION, KEPT_CONVERSATION, MESSAGES, said


def test_a_conversation_comes_back_converted_and_lists_leave_it_out(owner):
    added = owner.addComment(text="It is 30.", conversation=CONVERSATION, profileVersion=1)
    assert owner.getComment(commentId=added["commentId"]) == added
    assert (added["conversation"], added["messageIndex"], added["byMember"]) == (KEPT_CONVERSATION, 4, True)
    assert added["exchange"] == {"user": "Can I return order 7?", "assistant": "No, returns take 14 days."}
    assert owner.listComments()["comments"] == [{name: added[name] for name in added.keys() - {"conversation"}}]


def test_a_bad_comment_is_refused_with_its_field_and_nothing_is_stored(app, owner):
    before = app.everything()
    for fields, reason, field in [
        ({"text": " "}, "invalidInput", "text"),
        ({"conversation": {"messages": [*MESSAGES, "Hi"]}}, "invalidInput", "conversation.messages.5"),
        ({"conversation": {"messages": MESSAGES[:2]}}, "invalidInput", "conversation.messages"),
        ({"conversation": {"messages": [said("assistant", "é" * 100_000)]}}, "tooLarge", "conversation"),
        ({"conversation": CONVERSATION, "messageIndex": 1}, "invalidInput", "messageIndex"),
        ({"profileVersion": 2}, "invalidInput", "profileVersion"),
    ]:
        refused = owner.refused("addComment", **{"text": "Wrong."} | fields)
        assert (refused.reason, refused.details["field"]) == (reason, field)
    assert app.everything() == before


def test_an_external_id_adds_once_and_shows_nobody_elses_comment(app, owner, join):
    first = owner.addComment(text="Private.", conversation=CONVERSATION, externalId="log/7")
    tester, stored = join("tester"), app.everything()
    assert owner.addComment(text="Private.", externalId="log/7") == first
    theirs = tester.addComment(text="Mine.", externalId="log/7")
    assert (theirs["commentId"], theirs["text"], theirs["conversation"]) == (first["commentId"], "Mine.", None)
    assert app.everything() == stored


def test_a_thumbs_up_alone_is_counted_and_never_analysed(owner):
    praise = owner.addComment(rating="up", conversation=CONVERSATION, profileVersion=1)
    assert owner.refused("generateRecommendations").reason == "noComments"
    assert owner.refused("updateComment", commentId=praise["commentId"], status="open").details["field"] == "status"
    assert owner.getStats()["versions"] == [{"version": 1, "up": 1, "down": 0, "comments": 0}]


def test_stats_follow_comments_as_they_are_added_worded_and_deleted(owner):
    for text in ("Be brief.", "Be kind."):
        owner.editProfile(sections={"keyFramings": text})
    owner.addComment(rating="down", text="Rude.", profileVersion=1)
    bare, gone, _ = (owner.addComment(rating=rating, profileVersion=3) for rating in ("down", "up", "up"))
    owner.addComment(text="In general, fine.", rating="up")
    owner.updateComment(commentId=bare["commentId"], text="Curt.")
    owner.deleteComment(commentId=gone["commentId"])
    page = owner.getStats(limit=1)
    assert page["versions"] == [{"version": 3, "up": 1, "down": 1, "comments": 1}]
    assert page["unknownVersion"] == {"up": 1, "down": 0, "comments": 1}
    rest = owner.getStats(pageToken=page["nextPageToken"])
    assert (rest["versions"], rest["nextPageToken"]) == ([{"version": 1, "up": 0, "down": 1, "comments": 1}], None)


def test_a_comment_on_a_chat_copies_its_history_variables_and_version(owner, model):
    model.default = lambda request: "x" * (FULL.size // 3)  # So that the session's own copy forgets the first turn.
    chat = owner.using(sessionId=owner.createSession(variables={"name": "Ann"})["sessionId"])
    turns = [chat.sendMessage(text=f"Turn {number}") for number in (1, 2)]

    def commented():
        return chat.addComment(rating="down", sessionId=chat.bound["sessionId"], messageId=turns[1]["messageId"])

    early = commented()
    owner.editProfile(sections={"keyFramings": "Be brief."})
    chat.sendMessage(text="Turn 3")
    for comment in (early, commented()):
        assert [message["content"] for message in comment["conversation"]["messages"][::2]] == ["Turn 1", "Turn 2"]
        assert (comment["conversation"]["variables"], comment["profileVersion"]) == ({"name": "Ann"}, 1)


def test_a_conversation_goes_with_its_comment_its_author_its_speaker_or_its_project(app, owner, join):
    def kept():
        return sum("/conversations/" in path for path in app.everything())

    tester = join("tester")
    session_id = tester.createSession()["sessionId"]
    tester.sendMessage(sessionId=session_id, text="My secret.")
    on_chat = owner.addComment(text="Odd.", sessionId=session_id)
    tester.addComment(text="Wrong.", conversation=CONVERSATION)
    mine, _ = (owner.addComment(text="Wrong.", conversation=CONVERSATION) for _ in range(2))
    owner.deleteComment(commentId=mine["commentId"])
    assert kept() == 3
    tester.deleteUserData(userId="me")
    assert (kept(), owner.getComment(commentId=on_chat["commentId"])["conversation"]) == (1, None)
    owner.deleteProject()
    assert kept() == 0
