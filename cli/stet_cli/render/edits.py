"""One set: its edits, each with the comments that asked for it, and the answer to every other comment."""

from collections import Counter
from collections.abc import Mapping

from rich.text import Text

from stet.core.structured_output import clipped
from stet_cli.output import Json, plain
from stet_cli.recommendations.edits import edits_of, heading, place_of
from stet_cli.render.diff import word_diff
from stet_cli.render.layout import card, counted, say
from stet_cli.render.reasons import explained, tally

Comments = Mapping[str, str]
"""Their words, by id."""
Verdicts = Mapping[str, str | None]
"""How each comment's case did in a run, in words."""

_STATUS_STYLES = {"pending": "cyan", "held": "yellow", "applied": "green"}
_QUOTED_CHARACTERS = 200
_MOST_QUOTED = 5
_OUTCOMES = {
    "editRejected": "Its edit was rejected",
    "needsDecision": "Needs your decision",
    "unanswered": "Unanswered",
    "alreadyCovered": "Already covered",
    "notPromptProblem": "Not the prompt's fault",
    "noEditNeeded": "Needs no edit",
}


def show_set(found: Json, comments: Comments, verdicts: Verdicts | None = None) -> None:
    show_summary(found)
    for number, edit in enumerate(edits_of(found), 1):
        show_edit(found, number, edit, comments, verdicts)
    show_what_got_no_edit(found, comments)


def show_summary(found: Json) -> None:
    summary = found["analysisSummary"]
    source = counted(found["totalComments"], "comment") if found["totalComments"] else "written proposals"
    source = "tidying" if found.get("purpose") == "tidy" else source
    say(f"Set {found['setId']}, for version {found['baseVersion']}, from {source}", "bold")
    for line in (summary["overview"], summary.get("noChangeReason")):
        if line:
            say(line)
    if summary["feedbackThemes"]:
        say(f"Themes: {'; '.join(summary['feedbackThemes'])}", "dim")
    if found.get("supersededBy"):
        say(f"Set {found['supersededBy']} has replaced it.", "yellow")


def show_edit(found: Json, number: int, edit: Json, comments: Comments, verdicts: Verdicts | None = None) -> None:
    """With many edits a round the model is not asked to explain them: the comments do that."""
    is_explained = found["editsPerSection"] == "one" or bool(edit["rationale"])
    facts = [edit["type"], *[f"{edit['confidence']} confidence"] * is_explained, status_of(edit)]
    title = plain(f"{number}. {place_of(edit)}", "bold")
    title.append(plain(f" · {' · '.join(facts)}"))
    notes = [plain(f"• {bullet}") for bullet in edit["summaryBullets"] if is_explained]
    if edit["rationale"]:
        notes.append(plain(f"Why: {edit['rationale']}", "dim"))
    related = edit["relatedCommentIds"]
    quotes = dict.fromkeys(quoted(comments, each) for each in related[:_MOST_QUOTED])
    notes += [plain(f"Answers {each}", "dim") for each in quotes]
    if related[_MOST_QUOTED:]:
        notes.append(plain(f"Answers {counted(len(related) - _MOST_QUOTED, 'more comment')}.", "dim"))
    if verdicts and edit["status"] == "pending":
        checked = Counter(filter(None, map(verdicts.get, related)))
        notes.append(plain(f"Its cases: {tally(checked)}."))
    if edit["status"] == "held":
        notes.append(plain(f"Held, as {explained(edit['heldReason'])}.", "yellow"))
    change = word_diff(*(edit[side].strip("\r\n") for side in ("previewBefore", "previewAfter")))
    card(title, change, *[Text()] * bool(notes), *notes, border=_STATUS_STYLES.get(status_of(edit), "dim"))


def show_what_got_no_edit(found: Json, comments: Comments) -> None:
    for edit in found["rejected"]:
        section = edit.get("targetSection")
        where = "" if section == "prompt" else f" in {heading(section or 'no section')}"
        excerpt = f' "{edit["excerpt"]}"' if edit.get("excerpt") else ""
        say(f"Rejected{where}: {edit.get('type') or 'edit'}{excerpt}, as {explained(edit['reason'])}.", "yellow")
    for outcome in (each for each in found["outcomes"] if each["outcome"] != "edited"):
        kind = outcome["outcome"]
        say(f"{_OUTCOMES.get(kind, 'No edit')} ({kind}): {quoted(comments, outcome['commentId'])}", "yellow")
        if outcome["why"]:
            say(f"  {outcome['why']}", "dim")
    if found["outcomes"]:
        say(f"Comments: {tally(Counter(each['outcome'] for each in found['outcomes']))}.")
    if shortened := sum(each["shortened"] for each in found["outcomes"]):
        say(f"The model read only the end of {counted(shortened, 'long conversation')}.", "dim")
    if found["remainingComments"]:
        say(f"{counted(found['remainingComments'], 'comment')} did not fit, and will go first next time.", "yellow")


def status_of(edit: Json) -> str:
    return "rolled back" if edit["status"] == "applied" and not edit["inEffect"] else str(edit["status"])


def quoted(comments: Comments, comment_id: str) -> str:
    if comment_id not in comments:
        return "a comment that is gone"
    words = " ".join(comments[comment_id].split())
    return f"“{clipped(words, _QUOTED_CHARACTERS)}”" if words else "a thumbs-down with no words"
