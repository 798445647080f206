"""A tour of Stet on the sample, through the same API calls and the same output as the other commands."""

import shutil
import tempfile
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import TypeVar

from stet.core.profile.edits.models import RecommendationSet
from stet.core.profile.texts import ProfileTexts
from stet.core.prose.models import Analysis, Suggestion
from stet.profiles.comments.models import Comment, CommentDetails
from stet.profiles.problems.models import StartedTriage
from stet.profiles.recommendations.models import Applied
from stet.profiles.versions.models import Blame, RolledBack, VersionRow
from stet.profiles.view import ProfileView
from stet_cli import sample
from stet_cli.api.client import Client
from stet_cli.comments.triaging import run_triage, unsolved_problems
from stet_cli.errors import ApiError, CommandError
from stet_cli.output import out, plain, step
from stet_cli.projects.chatting import Conversation, scratch_conversation
from stet_cli.projects.choosing import Project
from stet_cli.recommendations.edits import pending_edits, place_of
from stet_cli.recommendations.sets import comments_of, decide
from stet_cli.render.blame import blamed_lines, show_blame
from stet_cli.render.chat import show_messages
from stet_cli.render.conversations import show_conversation
from stet_cli.render.edits import show_set
from stet_cli.render.layout import counted, say
from stet_cli.render.problems import show_problems
from stet_cli.render.profiles import show_changes, show_comments, show_versions
from stet_cli.render.sets import show_applied
from stet_cli.render.writing import show_suggestion, show_withheld
from stet_cli.writing.documents import BackendDocument
from stet_cli.writing.proofreading import Decision, Proofreading

T = TypeVar("T")


def tour(client: Client, *, has_model: bool) -> None:
    if not has_model:
        _remark("No model is configured, so the sample's written edits are submitted as proposals and candidates.")
        _remark("They pass the same checks. Set OPENAI_API_KEY or OPENAI_BASE_URL to have a model write them.")

    _chapter("1. Testers comment on an agent's replies")
    project, comment_ids = sample.add_project(client)
    original = project.get("profile", returns=ProfileView).profile
    say("The agent's prompt is kept exactly as its team wrote it, under its own headings.")
    show_comments(project.items("comments", key="comments", returns=Comment))

    _chapter("2. The comments become small edits")
    found = _ask_model(lambda: project.post("recommendations", returns=RecommendationSet)) if has_model else None
    if found:
        show_set(found, comments_of(project, found))
    if not found or len(pending_edits(found)) < 2:
        if has_model:
            _remark("The tour needs two usable edits, so it goes on with the sample's written ones, as proposals.")
        found = sample.propose(project, comment_ids)
        show_set(found, comments_of(project, found))

    _chapter("3. A person dismisses one, and applies the rest")
    _dismiss_and_apply(project, found)

    _chapter("4. The next message uses the new prompt")
    _chat(project, has_model)

    _chapter("5. Rolling back loses nothing")
    _roll_back(project, original)

    _chapter("6. Logs with only a thumbs-down become problems")
    _find_problems(project, has_model)

    _chapter("7. Writing suggestions that end")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(shutil.copyfile(sample.DOCUMENT, Path(folder, "notice.md")))
        document = BackendDocument(client, file)
        _write(Proofreading(document, file), has_model)
        document.forget()

    sample.propose(project, comment_ids)
    sample.add_document(client)


def _dismiss_and_apply(project: Project, found: RecommendationSet) -> None:
    doubted = pending_edits(found)[-1]
    decide(project, found, "dismiss", [doubted.id])
    say(f"Dismissed the edit under {place_of(doubted)}.")
    show_applied(project.post("recommendations", "apply-all", setId=found.set_id, returns=Applied))
    addressed = list(project.items("comments", key="comments", returns=Comment, status="addressed"))
    say(f"That addressed {counted(len(addressed), 'comment')}. Each line now knows why it is there:")
    texts = project.get("profile", returns=ProfileView).profile.texts
    lines = blamed_lines(texts, project.get("profile", "blame", returns=Blame).spans, None)
    edited = [line for line in lines if any(span.set_id for span in line.spans)]
    show_blame(edited, {each.comment_id: each.text for each in addressed})


def _chat(project: Project, has_model: bool) -> None:
    say(f"you> {sample.QUESTION}", "bold")
    if has_model:
        conversation = Conversation.start(project, variables=sample.VARIABLES)
        if _ask_model(lambda: conversation.stream(sample.QUESTION), spinner=False):
            return
    _remark("These are the messages that a model would be sent.")
    with scratch_conversation(project, variables=sample.VARIABLES) as conversation:
        show_messages(conversation.preview(sample.QUESTION).messages)


def _roll_back(project: Project, original: ProfileTexts) -> None:
    before = project.get("profile", returns=ProfileView).profile
    after = project.post("profile", "rollback", toVersion=1, returns=RolledBack).profile
    show_changes(before, after)
    show_versions(project.items("profile", "versions", key="versions", returns=VersionRow))
    if after.texts != original.texts:
        raise CommandError("The rollback did not restore version 1 exactly.")
    say("The prompt is version 1 again, byte for byte.", "green")


def _find_problems(project: Project, has_model: bool) -> None:
    comment_ids = sample.add_logs(project)
    say(f"Imported {counted(len(comment_ids), 'logged conversation')}. None says what went wrong, or where.")
    if has_model:
        plan = project.post("triage", limit=len(comment_ids), dryRun=True, returns=StartedTriage)
        _ask_model(lambda: run_triage(project, plan, len(comment_ids)), spinner=False)
    if not unsolved_problems(project):
        _remark("No model has filed them, so the tour enters the sample's written diagnoses, as an editor could.")
        sample.file_by_hand(project, comment_ids)
    problems = unsolved_problems(project)
    show_problems(problems)
    example = next(project.items("comments", key="comments", returns=Comment, problemId=problems[0].problem_id))
    say("\nEach conversation is now tested at the reply that was at fault:")
    show_conversation(project.get("comments", example.comment_id, returns=CommentDetails))


def _write(document: Proofreading, has_model: bool) -> None:
    analysis = _ask_model(document.analyze) if has_model else None
    if analysis and analysis.suggestions:
        _review(document, analysis)
        _remark("The model reads the result. What has settled stays settled.")
        if analysis := _ask_model(document.analyze):
            _show_remaining(document, analysis)
        return

    if analysis:
        show_withheld(analysis)
    if has_model:
        _remark("The model gave no usable suggestion, so the tour goes on with the sample's written candidates.")
    _review(document, document.analyze(sample.candidates()))
    _remark("Three more candidates: a rewrite of the rewrite, a fix undone, and the dismissed idea in other words.")
    _show_remaining(document, document.analyze(sample.second_thoughts()))


def _review(document: Proofreading, analysis: Analysis) -> None:
    def decide_for_user(text: str, suggestion: Suggestion) -> Decision:
        show_suggestion(text, suggestion)
        is_wanted = suggestion.type != "engagement"
        say("Accepted." if is_wanted else "Dismissed.")
        return "accept" if is_wanted else "dismiss"

    document.step_through(decide_for_user)
    show_withheld(analysis)


def _show_remaining(document: Proofreading, analysis: Analysis) -> None:
    for suggestion in analysis.suggestions:
        show_suggestion(document.text, suggestion)
    show_withheld(analysis)
    say(f"That leaves {counted(len(analysis.suggestions), 'suggestion')}.", "green")


def _ask_model(call: Callable[[], T], *, spinner: bool = True) -> T | None:
    """A model's failure is reported, and does not end the tour."""
    try:
        with step("Waiting for the model") if spinner else nullcontext():
            return call()
    except ApiError as error:
        if not (error.reason or "").startswith("model"):
            raise
        _remark(f"{error} ({error.reason})")
        return None


def _chapter(title: str) -> None:
    out.print()
    out.rule(plain(title, "bold"), align="left", style="dim")


def _remark(message: str) -> None:
    say(message, "yellow")
