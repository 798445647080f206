"""Every operation, as every kind of caller, by REST and by callable."""

import pytest

from stet.entry.operations import OPERATIONS
from tests.support.saved_world import copy_world
from tests.support.users import User
from tests.support.world import any_reply

# What an editor, a tester and a stranger get. The owner always succeeds, and someone signed out never does.
EXPECTED = {
    (200, 200, 200): """createProject listProjects createDocument listDocuments getPolicy getUsage
        getWritingDefaults setWritingDefaults importProject""",
    (200, 200, 404): "getProject addComment listComments createSession listSessions",
    (200, 403, 404): """updateProject listMembers getProfile getPrompt editProfile listVersions getVersion updateComment
        generateRecommendations listRecommendationSets getRecommendationSet dismissRecommendation includeRecommendation
        applyAll undoRecommendation getConfig setConfig updateConfig previewMessages getStats getBlame
        closeComments listLabels setLabel deleteLabel listLabelMoves startRun listRuns getRun cancelRun listRunCases
        answerRunCase correctGrade listCaseResults
        startImprovement getImprovement cancelImprovement listTrials answerTrial
        deleteComments previewImport startTriage getTriage cancelTriage listProblems updateProblem""",
    (200, 404, 404): """getComment deleteComment getSession updateSession deleteSession sendMessage stopMessage
        listMessages""",
    (403, 403, 404): "deleteProject addMember removeMember createKey listKeys revokeKey rollback exportProject",
    (403, 403, 403): "getSystemRules setSystemRules deleteUserData getAppWritingDefaults setAppWritingDefaults",
    (404, 404, 404): """getDocument saveDocument deleteDocument analyze acceptSuggestion dismissSuggestion
        listModifiedAreas releaseArea listDismissals releaseDismissal""",
}
STATUSES = {name: statuses for statuses, names in EXPECTED.items() for name in names.split()}
SCOPES = {"read": ["getPrompt", "listLabels"], "comment": ["addComment"]}
CHANGES = [
    name for name, operation in OPERATIONS.items() if operation.method != "GET" and not name.startswith("preview")
]


@pytest.mark.parametrize("way", ["rest", "callable"])
@pytest.mark.parametrize("operation", OPERATIONS)
def test_each_role_gets_only_what_it_may(served, model, operation, way):
    model.default = any_reply
    owner, requests = copy_world(served.app, User(served.api, admin=True))
    editor, tester, stranger, signed_out = (User(served.api).using(**owner.bound) for _ in range(4))
    owner.addMember(uid=editor.uid, role="editor")
    owner.addMember(uid=tester.uid, role="tester")

    def status(user):
        fields = requests.get(operation, {})
        sender = user.using(served.call) if way == "callable" else user
        sender.headers = {} if user is signed_out else user.headers
        return (sender.call if way == "callable" else sender.request)(operation, **fields).status_code

    assert status(signed_out) == 401
    assert (status(stranger), status(tester), status(editor))[::-1] == STATUSES[operation]
    if STATUSES[operation][0] != 200:
        assert status(owner) == 200


@pytest.mark.parametrize("operation", OPERATIONS)
def test_each_key_gets_only_what_its_scope_allows_in_its_own_project(app, model, operation):
    model.default = any_reply
    owner, requests = copy_world(app, app.user(admin=True))
    other = owner.using(projectId=owner.createProject(**requests["createProject"])["projectId"])
    foreign, revoked = other.key("read", "comment", "edit").using(**owner.bound), owner.key("read", "comment", "edit")
    owner.revokeKey(keyId=revoked.key_id)
    keys = {scope: owner.key(scope) for scope in ("read", "comment", "edit")}
    in_project, before = "projectId" in OPERATIONS[operation].path_fields, app.everything()

    def status(key):
        return key.request(operation, **requests.get(operation, {})).status_code

    assert (status(revoked), status(foreign)) == (401, 404 if in_project else 403)
    assert app.everything() == before
    for scope, allowed in SCOPES.items():
        assert status(keys[scope]) == (200 if operation in allowed else 403), scope
    assert status(keys["edit"]) == (STATUSES[operation][0] if in_project else 403)


def test_the_callable_refuses_a_key_before_the_sdk_can_log_it(served):
    response = served.call.post("/", json={"data": {}}, headers={"Authorization": "Bearer stet_p_0"})
    assert (response.status_code, "stet_api" in response.text) == (401, True)


@pytest.mark.parametrize("operation", CHANGES)
def test_every_change_can_be_repeated_with_its_request_id(app, model, operation):
    model.default = any_reply
    owner, requests = copy_world(app, app.user(admin=True))
    send, fields = getattr(owner, operation), requests.get(operation, {}) | {"requestId": "same"}
    first, stored, calls = send(**fields), app.everything(), len(model.requests)
    again = send(**fields)
    if operation == "createKey":  # A secret is shown once.
        first["secret"] = None
    if operation != "deleteUserData":  # It counts what it removed, which is nothing the second time.
        assert again == first
    assert (app.everything(), len(model.requests)) == (stored, calls)
