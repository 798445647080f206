"""Short ways to write proposals and the model's analysis of comments."""


def add(text, section="contentPriorities", **fields):
    return {"type": "add", "targetSection": section, "addedContent": text, **fields}


def remove(text, section="contentPriorities", **fields):
    return {"type": "remove", "targetSection": section, "removedContent": text, **fields}


def modify(old, new, section="contentPriorities", **fields):
    return {"type": "modify", "targetSection": section, "modifiedFrom": old, "modifiedTo": new, **fields}


def move(text, section="contentPriorities", **fields):
    return {"type": "move", "targetSection": section, "movedContent": text, **fields}


def analysis(*edits, **summary):
    summary = {
        "overview": "Testers found faults.",
        "feedbackThemes": ["Facts"],
        "configAlignment": "partial",
        **summary,
    }
    return {"analysisSummary": summary, "recommendations": list(edits)}


def propose(user, *edits):
    return user.generateRecommendations(proposals=list(edits))


def apply(user, *edits):
    """Propose edits, include any that are held, and apply them. Returns the set."""
    edit_set = propose(user, *edits)
    for held in edit_set["held"]:
        edit_set = user.includeRecommendation(setId=edit_set["setId"], recommendationId=held["id"])
    user.applyAll(setId=edit_set["setId"])
    return edit_set


def first_of(edit_set):
    """The fields that name a set's first edit."""
    return {"setId": edit_set["setId"], "recommendationId": (edit_set["recommendations"] + edit_set["held"])[0]["id"]}


def texts(user):
    return {key: section["content"] for key, section in user.getProfile()["profile"]["sections"].items()}
