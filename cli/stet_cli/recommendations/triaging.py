"""Triage for `improve`. What it finds is kept in `.stet/triage/`, out of git, since it may repeat what users said."""

from stet.core.analysis.triage.models import UNSOLVED
from stet.core.analysis.triage.planning import DEFAULT_LIMIT
from stet.core.errors import StetError
from stet.library.comments import Comment
from stet.library.triage import Triage
from stet_cli.errors import CommandError
from stet_cli.files.text import read_text, replace_file
from stet_cli.output import status, step
from stet_cli.recommendations.improving import PromptFiles
from stet_cli.render.problems import planned, show_failures, show_largest


def unsettled_after_triage(prompts: PromptFiles, comments: list[Comment], *, has_others: bool) -> list[Comment]:
    """Comments that have words and fit in one call get no triage. Earlier findings are used either way.

    Once a log has problems, the rest of it joins them. What triage could not read is left out, since it might
    stop the round. `has_others` says that the round has comments besides these.
    """
    path = prompts.chosen.root / ".stet" / "triage" / "findings.jsonl"
    try:
        triage = Triage(prompts.profile.texts, read_text(path) if path.exists() else None)
    except StetError as error:
        raise CommandError(f"{path}: {error.message} Delete it to triage afresh.") from None

    def save(_: int = 0) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path.with_name(".gitignore"), b"*\n")
        replace_file(path, triage.state.encode(), mode=0o600)

    def filed() -> list[Comment]:
        return prompts.profile.unsettled(triage.run(comments, limit=0))

    waiting = filed()
    plan = triage.plan(waiting, DEFAULT_LIMIT)
    if plan.is_needed or (plan.total and triage.problems):
        status(planned(plan))
        try:
            with step("Triaging"):
                triage.run(waiting, limit=DEFAULT_LIMIT, on_progress=save)
        finally:
            save()
        show_failures(triage.failed, len(triage.failed))
        failed = {each.comment_id for each in triage.failed}
        waiting = [each for each in filed() if each.id not in failed]
        if failed and not has_others and not any(each.problem for each in waiting):
            raise CommandError("Triage could not read the comments that are left, so there is nothing to answer.")
    left = {each.problem.problem_id for each in waiting if each.problem}
    if triage.problems:
        show_largest([each for each in triage.problems if each.problem_id in left and each.status in UNSOLVED])
    return waiting
