"""One set: its edits, each with the comments that asked for it, and the answer to every other comment."""

from collections import Counter
from collections.abc import Mapping

from rich.text import Text

from stet.core.profile.edits.models import Recommendation, RecommendationSet
from stet.core.profile.texts import PROMPT
from stet.core.structured_output import clipped
from stet_cli.output import plain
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


def show_set(found: RecommendationSet, comments: Comments, verdicts: Verdicts | None = None) -> None:
    show_summary(found)
    for number, edit in enumerate(edits_of(found), 1):
        show_edit(found, number, edit, comments, verdicts)
    show_what_got_no_edit(found, comments)


def show_summary(found: RecommendationSet) -> None:
    summary = found.analysis_summary
    source = counted(found.total_comments, "comment") if found.total_comments else "written proposals"
    source = "tidying" if found.purpose == "tidy" else source
    say(f"Set {found.set_id}, for version {found.base_version}, from {source}", "bold")
    for line in (summary.overview, summary.no_change_reason):
        if line:
            say(line)
    if summary.feedback_themes:
        say(f"Themes: {'; '.join(summary.feedback_themes)}", "dim")
    if found.superseded_by:
        say(f"Set {found.superseded_by} has replaced it.", "yellow")


def show_edit(
    found: RecommendationSet, number: int, edit: Recommendation, comments: Comments, verdicts: Verdicts | None = None
) -> None:
    """With many edits a round the model is not asked to explain them: the comments do that."""
    is_explained = found.edits_per_section == "one" or bool(edit.rationale)
    facts = [edit.type, *[f"{edit.confidence} confidence"] * is_explained, status_of(edit)]
    title = plain(f"{number}. {place_of(edit)}", "bold")
    title.append(plain(f" · {' · '.join(facts)}"))
    notes = [plain(f"• {bullet}") for bullet in edit.summary_bullets if is_explained]
    if edit.type == "move":
        place = f"follow “{_one_line(edit.after)}”" if edit.after else "the start" if edit.at_start else "the end"
        notes.append(plain(f"It moves to {place}."))
    if conflict := edit.conflict:
        name = "the prompt" if conflict.section == PROMPT else conflict.section
        notes.append(plain(f"It {conflict.kind} {name}, which says “{_one_line(conflict.quote)}”", "yellow"))
    if edit.rationale:
        notes.append(plain(f"Why: {edit.rationale}", "dim"))
    related = edit.related_comment_ids
    quotes = dict.fromkeys(quoted(comments, each) for each in related[:_MOST_QUOTED])
    notes += [plain(f"Answers {each}", "dim") for each in quotes]
    if related[_MOST_QUOTED:]:
        notes.append(plain(f"Answers {counted(len(related) - _MOST_QUOTED, 'more comment')}.", "dim"))
    if verdicts and edit.status == "pending":
        checked = Counter(filter(None, map(verdicts.get, related)))
        notes.append(plain(f"Its cases: {tally(checked)}."))
    if edit.status == "held":
        notes.append(plain(f"Held, as {explained(str(edit.held_reason))}.", "yellow"))
    change = word_diff(edit.preview_before.strip("\r\n"), edit.preview_after.strip("\r\n"))
    card(title, change, *[Text()] * bool(notes), *notes, border=_STATUS_STYLES.get(status_of(edit), "dim"))


def show_what_got_no_edit(found: RecommendationSet, comments: Comments) -> None:
    for edit in found.rejected:
        section = edit.target_section
        where = f" in {heading(section)}" if section and section != "prompt" else ""
        excerpt = f' "{edit.excerpt}"' if edit.excerpt else ""
        say(f"Rejected{where}: {edit.type or 'edit'}{excerpt}, as {explained(edit.reason)}.", "yellow")
    for outcome in (each for each in found.outcomes if each.outcome != "edited"):
        kind = outcome.outcome
        say(f"{_OUTCOMES.get(kind, 'No edit')} ({kind}): {quoted(comments, outcome.comment_id)}", "yellow")
        if outcome.why:
            say(f"  {outcome.why}", "dim")
    if found.outcomes:
        say(f"Comments: {tally(Counter(each.outcome for each in found.outcomes))}.")
    if shortened := sum(each.shortened for each in found.outcomes):
        say(f"The model read only the end of {counted(shortened, 'long conversation')}.", "dim")
    if found.remaining_comments:
        say(f"{counted(found.remaining_comments, 'comment')} did not fit, and will go first next time.", "yellow")


def status_of(edit: Recommendation) -> str:
    return "rolled back" if edit.status == "applied" and not edit.in_effect else edit.status


def quoted(comments: Comments, comment_id: str) -> str:
    if comment_id not in comments:
        return "a comment that is gone"
    words = _one_line(comments[comment_id])
    return f"“{clipped(words, _QUOTED_CHARACTERS)}”" if words else "a thumbs-down with no words"


def _one_line(text: str) -> str:
    return " ".join(text.split())
