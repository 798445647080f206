"""A scripted model for tidying, which names sentences by their words."""

import json


def repeat(change, keep, rewritten=""):
    return {"kind": "repeat", "keep": keep, "change": change, "why": "The first is fuller.", "rewritten": rewritten}


def contradiction(change, keep, rewritten):
    return repeat(change, keep, rewritten) | {"kind": "contradiction", "why": "It is newer."}


def numbered(request):
    """Each sentence that the model was shown, as its number and its words."""
    texts = json.loads(request["messages"][-1]["content"])["texts"]
    return [each for text in texts for each in text["text"] if isinstance(each, list)]


def findings(*found):
    """Of two copies of a sentence, the first is kept and the last is changed."""

    def reply(request):
        last = {words: number for number, words in numbered(request)}
        first = {words: number for number, words in reversed(numbered(request))}
        return {"findings": [each | {"keep": [first[each["keep"]]], "change": last[each["change"]]} for each in found]}

    return reply
