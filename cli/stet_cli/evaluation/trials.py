"""Running a case through the API, as someone would who takes every edit that is offered."""

import time
from collections import Counter
from dataclasses import dataclass, field

from stet.core.profile.edits.models import RecommendationSet
from stet.core.prose.models import Analysis
from stet.profiles.recommendations.models import Applied
from stet.writing.models import Accepted, DocumentView
from stet_cli.api.client import Client, route
from stet_cli.errors import ApiError
from stet_cli.evaluation.cases import TEXT, Case
from stet_cli.output import Json
from stet_cli.projects.choosing import create_project

# These are the model's own doing. Any other error, such as a wrong key, says nothing about it and ends the run.
MODEL_FAILURES = ("modelBadReply", "modelTimeout")


@dataclass
class Trial:
    case: Case
    result: dict[str, str]
    faults: list[str] = field(default_factory=list)
    rejections: Counter[str] = field(default_factory=Counter)
    """Why Stet rejected, held or withheld what the model proposed."""
    answer: RecommendationSet | Analysis | None = None
    error: str | None = None
    """The reason, if the model gave no readable answer."""
    seconds: float = 0

    def to_json(self) -> Json:
        return {
            "name": self.case.name,
            "passed": not self.faults,
            "needsEdit": self.case.needs_edit,
            "faults": self.faults,
            "rejections": self.rejections,
            "error": self.error,
            "seconds": round(self.seconds, 1),
            "answer": self.answer,
        }


def run_trial(client: Client, case: Case) -> Trial:
    trial = Trial(case, case.texts)
    started = time.monotonic()
    try:
        (_edit_text if TEXT in case.texts else _edit_profile)(client, trial)
        trial.faults = case.faults(trial.result)
    except ApiError as error:
        if error.reason not in MODEL_FAILURES:
            raise
        trial.error, trial.faults = error.reason, [f"{error} ({error.reason})"]
    trial.seconds = time.monotonic() - started
    return trial


def rejections_in(found: RecommendationSet) -> Counter[str]:
    return Counter([*(edit.reason for edit in found.rejected), *(str(edit.held_reason) for edit in found.held)])


def summarize(trials: list[Trial]) -> Json:
    """A model that never edits passes every case that needs no edit, so those are also counted apart."""

    def score(chosen: list[Trial]) -> Json:
        return {"passed": sum(not trial.faults for trial in chosen), "total": len(chosen)}

    return {
        **score(trials),
        "share": sum(not trial.faults for trial in trials) / max(1, len(trials)),
        "needingEdit": score([trial for trial in trials if trial.case.needs_edit]),
        "needingNone": score([trial for trial in trials if not trial.case.needs_edit]),
        "rejections": sum((trial.rejections for trial in trials), Counter()),
        "unanswered": Counter(trial.error for trial in trials if trial.error),
        "cases": [trial.to_json() for trial in trials],
    }


def _edit_profile(client: Client, trial: Trial) -> None:
    project, _ = create_project(client, {"name": trial.case.name, "sections": trial.case.texts})
    for comment in trial.case.comments:
        project.post("comments", **comment)
    found = trial.answer = project.post("recommendations", returns=RecommendationSet)
    trial.rejections = rejections_in(found)
    if found.recommendations:
        trial.result = project.post("recommendations", "apply-all", setId=found.set_id, returns=Applied).profile.texts


def _edit_text(client: Client, trial: Trial) -> None:
    created = client.post("/documents", {"text": trial.case.texts[TEXT]}, returns=DocumentView)
    document = route("documents", created.document_id)
    analysis = trial.answer = client.post(f"{document}/analyze", returns=Analysis)
    trial.rejections.update(analysis.filtered)
    for suggestion in analysis.suggestions:
        if trial.case.quiet and suggestion.type not in trial.case.quiet:
            continue
        try:
            accepted = client.post(document + route("suggestions", suggestion.id, "accept"), returns=Accepted)
            trial.result = {TEXT: accepted.text}
        except ApiError as error:
            if error.reason not in ("stale", "withheld"):
                raise
            trial.rejections[error.reason] += 1
