"""Where an improvement is kept. Its search and its attempts may repeat users' words, so they go when it ends."""

from stet.core.improving.presenting import progress_of
from stet.core.improving.search import Search, Try
from stet.core.profile.edits.sets import EditSet
from stet.platform.database import Stored
from stet.platform.transactions import Transaction
from stet.projects.store import improvements_path
from stet.runs.improving.models import Improvement, WaitingTrial
from stet.runs.prompts import Prompts


def improvement_path(project_id: str) -> str:
    return f"{improvements_path(project_id)}/latest"


def search_path(project_id: str) -> str:
    return f"{improvement_path(project_id)}/private/search"


def attempt_paths(project_id: str, number: int) -> tuple[str, str]:
    """Of its set, and of the two prompts. The first attempt's also serve for number 0, which has no edits."""
    private = f"{improvement_path(project_id)}/private"
    return f"{private}/set-{max(1, number)}", f"{private}/prompts-{max(1, number)}"


def search_in(stored: Stored) -> Search:
    return Search.model_validate_json(stored.data["json"])


def set_in(stored: Stored) -> EditSet:
    return EditSet.model_validate_json(stored.data["json"])


def save_search(transaction: Transaction, job: Improvement, search: Search) -> None:
    """With the progress that listeners see, and once a step's replies are all in, the next step's."""
    if not job.waiting and isinstance(step := search.next_step(), Try):
        job.waiting = [WaitingTrial(attempt=number, comment_id=key) for number, key in step.pairs]
    job.show(progress_of(search))
    transaction.set(search_path(job.project_id), {"json": search.model_dump_json(exclude_defaults=True)})


def save_attempt(transaction: Transaction, job: Improvement, number: int, edit_set: EditSet, prompts: Prompts) -> None:
    set_path, prompts_path = attempt_paths(job.project_id, number)
    transaction.set(set_path, {"json": edit_set.model_dump_json()})
    transaction.set(prompts_path, prompts.model_dump())
