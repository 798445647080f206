"""The API's reasons in words. They may grow, so an unknown one is shown as it came."""

from collections.abc import Mapping

_MEANINGS = {
    "invalidEdit": "it is not a well-formed edit",
    "quoteNotFound": "the words it quotes are not there",
    "quoteAmbiguous": "the words it quotes are there more than once",
    "noChange": "it changes nothing",
    "duplicate": "the profile already says this",
    "secondForSection": "the section already has an edit in this set",
    "tooDestructive": "it takes out too much",
    "tooLarge": "the text would pass its size limit",
    "copiesMessage": "it copies a user's message, and examples are written afresh",
    "placeholderChanged": "the text would lose or gain a template variable",
    "structureChanged": "it would break a tag, a code fence, a heading or a list",
    "reversal": "it would undo an earlier change",
    "notBetter": "the agent was not shown to do better with these edits",
    "previouslyDismissed": "an edit of this phrase was dismissed or undone before",
    "conflicts": "it contradicts or repeats another passage",
    "iterationLimit": "this text has been rewritten enough",
    "cooldown": "this text changed moments ago",
    "dismissed": "it was dismissed here before",
    "lowConfidence": "its confidence is too low",
    "protected": "it would change code, math, a link, a path or a tag",
    "dictionary": "it would change a word of the dictionary",
    "obscene": "it would add an obscenity",
    "typeOff": "its type is not wanted",
    "overlap": "another one covers the same words",
    "analysisLimit": "better ones of its type come first",
}


def explained(reason: str) -> str:
    return f"{_MEANINGS[reason]} ({reason})" if reason in _MEANINGS else reason


def tally(counts: Mapping[str, int]) -> str:
    """As in "2 quoteNotFound, 1 noChange", most frequent first."""
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return ", ".join(f"{count} {reason}" for reason, count in ranked if count) or "none"
