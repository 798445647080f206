"""One of everything, and a request for each operation that succeeds on it."""

import gzip
from base64 import b64encode

from stet.core.profile.preset import SECTION_KEYS
from tests.support.edits import add, apply, first_of, modify, propose
from tests.support.model_server import shape_of
from tests.support.transfer import exported, page_of

SECTIONS = {"contentPriorities": "Returns take 14 days. Delivery takes a week."}
TEXT = "It was very very good. We saw teh sea. What a colour!"
CANDIDATES = [
    {"type": "clarity", "originalText": "very very good", "suggestedText": "excellent"},
    {"type": "spelling", "originalText": "teh", "suggestedText": "the"},
    {"type": "spelling", "originalText": "colour", "suggestedText": "color"},
]


def any_reply(request):
    """A model with nothing to suggest, whatever it is asked."""
    if shape_of(request) is None:
        return "Hello."
    if shape_of(request) == "FirstProfile":
        return dict.fromkeys(SECTION_KEYS, "Be helpful.")
    return {
        "recommendations": [],
        "findings": [],
        "suggestions": [],
        "placements": {},
        "verdict": "fixed",
        "grade": "pass",
        "reply": "Hi",
    }


def build_world(user):
    """The user, with every id that a path needs filled in, and the other fields of each operation."""
    user = user.using(projectId=user.createProject(name="Shop", sections=SECTIONS)["projectId"])
    new_project = exported(user)
    user.addMember(uid="leaving", role="tester")
    comment_id = user.addComment(text="It is 30.", exchange={"user": "Returns?", "assistant": "14 days."})["commentId"]
    filed = user.updateComment(commentId=user.addComment(text="Curt.")["commentId"], newProblem="Curt replies")
    user.startTriage()
    user.cancelTriage()
    applied = apply(user, add("Be frank.", "keyFramings"))
    pending = propose(user, modify("14 days", "30 days", relatedCommentIds=[comment_id]), add("{{a}}", "identityRole"))
    user.setLabel(label="staging", version=1)
    user = user.using(documentId=user.createDocument(text=TEXT)["documentId"])
    rewrite, fix, unwanted = user.analyze(candidates=CANDIDATES)["suggestions"]
    user.acceptSuggestion(suggestionId=rewrite["id"])
    user.dismissSuggestion(suggestionId=unwanted["id"])
    user = user.using(
        memberId="leaving",
        keyId=user.key("read").key_id,
        commentId=comment_id,
        problemId=filed["problemId"],
        setId=pending["setId"],
        runId=user.startRun(setId=pending["setId"], runner="external")["runId"],
        version=1,
        label="staging",
        sessionId=user.createSession()["sessionId"],
        suggestionId=fix["id"],
        areaId=user.listModifiedAreas()["areas"][0]["id"],
        dismissalId=unwanted["id"],
        userId=user.uid,
    )
    user.answerRunCase(baseline="14 days.", candidate="14 days!")
    user.startImprovement(setId=pending["setId"], runner="external")
    return user, {
        "createProject": {"name": "Another", "sections": SECTIONS},
        "importProject": page_of(new_project, 0, len(new_project)),
        "updateProject": {"name": "Renamed"},
        "addMember": {"email": "tester@example.com", "role": "tester"},
        "createKey": {"name": "Website", "scopes": ["read"]},
        "editProfile": {"sections": {"communicationStyle": "Be warm."}},
        "rollback": {"toVersion": 1},
        "setLabel": {"version": 2},
        "addComment": {"text": "Too long."},
        "previewImport": {"name": "a.csv", "gzip": b64encode(gzip.compress(b"comment\nToo long.")).decode()},
        "deleteComments": {"userId": "nobody"},
        "updateProblem": {"title": "Renamed"},
        "updateComment": {"status": "closed"},
        "dismissRecommendation": first_of(pending),
        "includeRecommendation": {"setId": pending["setId"], "recommendationId": pending["held"][0]["id"]},
        "closeComments": {"setId": pending["setId"]},
        "startRun": {"setId": pending["setId"]},
        "answerRunCase": {"baseline": "14 days.", "candidate": "30 days."},
        "answerTrial": {"attempt": 1, "commentId": comment_id, "reply": "30 days."},
        "correctGrade": {"side": "candidate", "grade": "fail"},
        "applyAll": {"setId": pending["setId"]},
        "undoRecommendation": first_of(applied),
        "setConfig": {"age": 30},
        "updateConfig": {"age": 31},
        "updateSession": {"title": "Renamed"},
        "sendMessage": {"text": "Hi"},
        "stopMessage": {"requestId": "turn"},
        "previewMessages": {"text": "Hi"},
        "createDocument": {"text": TEXT},
        "saveDocument": {"text": "We saw teh sea."},
        "setWritingDefaults": {"language": "en-GB"},
        "setAppWritingDefaults": {"dictionary": ["Stet"]},
        "setSystemRules": {"rules": ["Stay lawful."]},
    }
