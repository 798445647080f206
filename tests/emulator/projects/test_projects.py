from tests.support.edits import add, apply


def test_an_invitation_waits_for_that_address_to_be_verified(app, owner, join):
    (_, invited) = owner.addMember(email="Editor@Example.com", role="editor")["members"]
    assert (invited["status"], invited["email"]) == ("invited", "editor@example.com")
    unverified = join(email="editor@example.com", email_verified=False)
    assert (unverified.refused("getProfile").http_status, unverified.listProjects()["projects"]) == (404, [])

    verified = join(email="EDITOR@example.com", email_verified=True)
    assert verified.getProfile()["currentVersion"] == 1
    assert [project["role"] for project in verified.listProjects()["projects"]] == ["editor"]
    assert owner.listMembers()["members"][1] == invited | {"status": "active", "uid": verified.uid}
    assert verified.uid in app.read(f"projects/{owner.bound['projectId']}")["editorIds"]

    owner.removeMember(memberId=invited["memberId"])
    assert verified.refused("getProfile").http_status == 404


def test_an_invited_editor_who_has_called_once_can_be_demoted_by_uid(owner, join):
    owner.addMember(email="editor@example.com", role="editor")
    invited = join(email="editor@example.com", email_verified=True)
    invited.getProfile()
    assert [each["role"] for each in owner.addMember(uid=invited.uid, role="tester")["members"]] == ["owner", "tester"]
    assert invited.refused("getProfile").http_status == 403


def test_null_in_an_optional_field_means_its_default(owner):
    assert owner.setConfig(agentType=None, behaviorRules=None, messageLayout=None) == owner.setConfig()
    owner.setConfig(age=30, gender="female", behaviorRules=["Be brief."])
    assert owner.updateConfig(age=None, behaviorRules=None) == owner.setConfig(gender="female")
    assert owner.refused("addComment", text=None).details["field"] == "text"


def test_adding_a_member_again_changes_their_role_but_never_the_owners(owner, join):
    member = join("editor")
    assert [each["role"] for each in owner.addMember(uid=member.uid, role="tester")["members"]] == ["owner", "tester"]
    assert member.refused("getProfile").http_status == 403
    assert owner.refused("addMember", uid=owner.uid, role="tester").reason == "invalidInput"
    assert owner.refused("removeMember", memberId=owner.uid).reason == "invalidInput"


def test_a_uid_may_be_any_text(app, owner):
    member = app.user("oidc|a/b").using(**owner.bound)
    member_id = owner.addMember(uid=member.uid, role="tester")["members"][1]["memberId"]
    member.sendMessage(sessionId=member.createSession()["sessionId"], text="Hi")
    assert len(owner.removeMember(memberId=member_id)["members"]) == 1


def test_a_tester_reaches_only_their_own_comments_and_sessions(owner, join):
    tester, other = join("tester"), join("tester")
    session_id, comment_id = other.createSession()["sessionId"], other.addComment(text="Theirs.")["commentId"]
    own = tester.addComment(text="Mine.")["commentId"]
    assert [each["text"] for each in tester.listComments(status="open")["comments"]] == ["Mine."]
    assert (tester.listSessions()["sessions"], len(owner.listSessions()["sessions"])) == ([], 1)
    assert tester.refused("deleteComment", commentId=comment_id).http_status == 404
    assert tester.refused("listMessages", sessionId=session_id).http_status == 404
    assert tester.refused("addComment", text="Peek.", sessionId=session_id).http_status == 404
    tester.deleteComment(commentId=own)
    assert (tester.listComments()["comments"], len(owner.listComments()["comments"])) == ([], 1)
    settings = {"chatAccess", "chatLabel", "protectedLabels", "provenLabels", "editsPerSection", "keepVersions"}
    settings |= {"appAccess", "autoTriage", "mask"}
    assert set(tester.getProject()) == {"projectId", "name", "role", "createdAt", "layout", "variables", *settings}


def test_open_chat_lets_anyone_signed_in_chat_and_nothing_more(owner, join):
    guest = join()
    assert guest.refused("createSession").http_status == 404
    assert owner.updateProject(chatAccess="signedIn")["name"] == "Help desk"
    session_id = guest.createSession()["sessionId"]
    assert guest.sendMessage(sessionId=session_id, text="Hi")["reply"] == "Hello."
    assert guest.refused("previewMessages", sessionId=session_id, text="Hi").http_status == 404
    assert [guest.refused(name).http_status for name in ("getProfile", "getConfig", "listMembers")] == [404] * 3
    owner.updateProject(chatAccess="members")
    assert guest.refused("sendMessage", sessionId=session_id, text="Hi").http_status == 404


def test_pages_cover_a_list_exactly_once(owner):
    for number in range(5):
        owner.addComment(text=str(number))
        owner.addMember(uid=f"member{number}", role="tester")
        owner.editProfile(sections={"keyFramings": str(number)})
    for operation, name in [("listComments", "comments"), ("listMembers", "members"), ("listVersions", "versions")]:
        pages = [getattr(owner, operation)(limit=2)]
        while token := pages[-1]["nextPageToken"]:
            pages.append(getattr(owner, operation)(limit=2, pageToken=token))
        assert len(pages) == 3
        assert [row for page in pages for row in page[name]] == getattr(owner, operation)()[name]
        assert owner.refused(operation, pageToken="nonsense").details["field"] == "pageToken"


def fill(user):
    session_id = user.createSession()["sessionId"]
    message_id = user.sendMessage(sessionId=session_id, text="Hi")["messageId"]
    user.addComment(text="Wrong.", sessionId=session_id, messageId=message_id)


def test_deleting_a_project_deletes_all_that_belongs_to_it(app, owner):
    fill(owner)
    apply(owner, add("Helmets cost extra."))
    assert owner.deleteProject(requestId="once") == owner.deleteProject(requestId="once")
    assert app.everything(except_in=["allowances", "usage", "deletions"]) == {}
    assert owner.refused("deleteProject").http_status == 404


def test_a_users_data_is_removed_and_other_peoples_stays(app, owner, join):
    fill(owner)
    kept = set(app.everything(except_in=["allowances", "usage"]))
    tester = join("tester")
    fill(tester)
    fill(tester.using(projectId=tester.createProject(name="Own", sections={})["projectId"]))
    tester.createDocument(text="Private words.")
    assert owner.refused("deleteUserData", userId=tester.uid).http_status == 403

    removed = app.user(admin=True).deleteUserData(userId=tester.uid)

    assert removed == {"success": True, "projects": 1, "memberships": 1, "sessions": 1, "comments": 1, "documents": 1}
    left = app.everything(except_in=["allowances", "usage", "deletions"])
    assert set(left) == kept
    assert tester.uid not in str(left)
    assert owner.deleteUserData(userId="me")["projects"] == 1


def test_a_removed_users_words_leave_other_peoples_comments(app, owner, join):
    tester = join("tester")
    session_id = tester.createSession()["sessionId"]
    message_id = tester.sendMessage(sessionId=session_id, text="My secret.")["messageId"]
    owner.addComment(text="Too curt.", sessionId=session_id, messageId=message_id)
    tester.deleteUserData(userId="me")
    assert [(each["text"], each["exchange"]) for each in owner.listComments()["comments"]] == [("Too curt.", None)]
    assert "My secret." not in str(app.everything())
