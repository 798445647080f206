"""A sample agent and document. The exchanges and edits were written as examples, and are never shown as a model's."""

from pathlib import Path

from stet.core.profile.edits.models import RecommendationSet
from stet.profiles.comments.models import Comment
from stet.writing.models import DocumentView
from stet_cli.api.client import Client, route
from stet_cli.comments.importing import import_comments
from stet_cli.errors import ApiError
from stet_cli.files.comments import read_comments
from stet_cli.files.profiles import read_project
from stet_cli.files.text import read_json_list, read_text
from stet_cli.output import Json, note, step
from stet_cli.projects.choosing import Project, create_project

FOLDER = Path(__file__).parent
DOCUMENT = FOLDER / "document.md"
QUESTION = "The station is full. How much extra time do I get?"
VARIABLES = {"riderName": "Rider"}


def load(client: Client) -> None:
    """A project with comments and a pending set, and a document with suggestions. Calls no model."""
    try:
        with step("Loading the sample"):
            project, comment_ids = add_project(client)
            propose(project, comment_ids)
            add_document(client)
    except ApiError as error:  # The user's settings may forbid it, which is no reason not to serve.
        note(f"The sample was not loaded. {error}")


def add_project(client: Client) -> tuple[Project, list[str]]:
    request, _ = read_project(FOLDER / "prompt.md", verbatim=True)
    project, _ = create_project(client, request | {"name": "Bike hire support"})
    comments = read_comments(FOLDER / "comments.csv").comments
    return project, [comment_id for comment_id, _ in import_comments(project, comments)]


def propose(project: Project, comment_ids: list[str]) -> RecommendationSet:
    """In the file, an edit names its comments by their row, from 1."""
    proposals = read_json_list(FOLDER / "proposals.json")
    for proposal in proposals:
        proposal["relatedCommentIds"] = [comment_ids[int(row) - 1] for row in proposal.get("relatedCommentIds", [])]
    return project.post("recommendations", proposals=proposals, returns=RecommendationSet)


def add_document(client: Client) -> None:
    request = {"title": "Notice to riders", "text": read_text(DOCUMENT), "format": "markdown"}
    document_id = client.post("/documents", request, returns=DocumentView).document_id
    client.post(route("documents", document_id, "analyze"), {"candidates": candidates()})


def candidates() -> list[Json]:
    return read_json_list(FOLDER / "candidates.json")


def second_thoughts() -> list[Json]:
    """What a looping assistant offers next: a rewrite of its rewrite, a fix undone, and a dismissed idea reworded."""
    return read_json_list(FOLDER / "second-candidates.json")


def add_logs(project: Project) -> list[str]:
    """Conversations that have a thumbs-down and no words."""
    return [comment_id for comment_id, _ in import_comments(project, read_comments(FOLDER / "logs.jsonl").comments)]


def file_by_hand(project: Project, comment_ids: list[str]) -> None:
    """Gives the logs their written diagnoses and problems, as an editor could."""
    problem_ids: dict[str, str | None] = {}
    for comment_id, written in zip(comment_ids, read_json_list(FOLDER / "diagnoses.json"), strict=True):
        title = written["problem"]
        under = {"problemId": problem_ids[title]} if title in problem_ids else {"newProblem": title}
        filed = project.client.patch(
            project.path("comments", comment_id), under | {"diagnosis": written["diagnosis"]}, returns=Comment
        )
        problem_ids[title] = filed.problem_id
