"""Tidying with no backend."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pydantic import Field

from stet.core.analysis.tidy.tidying import Tidying
from stet.core.analysis.tidy.trials import Runner
from stet.core.ids import random_id
from stet.core.profile.edits.sets import EditSet
from stet.core.profile.edits.tidy_report import MAX_BUDGET
from stet.core.profile.profile import Profile
from stet.core.schema import Input
from stet.library.checking import Answerer, choose_cases
from stet.library.comments import Comment
from stet.library.models import agent_model
from stet.library.threads import parallel_map
from stet.llm import calls


class TidyOptions(Input):
    budget: int | None = Field(ge=0, le=MAX_BUDGET)
    jobs: int = Field(ge=1, le=64)
    dry_run: bool


def tidy(
    profile: Profile,
    comments: Sequence[Comment],
    known_words: Mapping[str, str],
    answerer: Answerer,
    options: TidyOptions,
    keep_cut_short: Callable[[EditSet], object],
) -> EditSet:
    """`known_words` are those of earlier sets' comments, by id."""
    meter = answerer.meter
    asked = {key for edit in profile.history.edits for key in edit.comment_ids}
    selection = choose_cases(comments, asked)
    cases = [comment.case(source) for comment, source in selection.cases]
    tidying = Tidying.of(profile, cases, {**known_words, **{each.id: each.text for each in comments}}, options.budget)
    tidying.cases_left_out = selection.left_out
    if options.dry_run:
        return tidying.planned(random_id())
    calls.require_model(meter.settings)
    if tidying.budget:
        answerer.require_able(cases, profile.texts)
    try:
        with parallel_map(options.jobs) as each:
            runner = Runner(answerer.answer, answerer.judge, each)
            return _with_model(tidying.run(partial(calls.ask, meter), runner, random_id()), profile, answerer)
    except BaseException:
        if so_far := tidying.cut_short(random_id()):
            keep_cut_short(_with_model(so_far, profile, answerer))
        raise


def _with_model(edit_set: EditSet, profile: Profile, answerer: Answerer) -> EditSet:
    if edit_set.tidy and edit_set.tidy.agent_calls and not answerer.agent:
        edit_set.tidy.model = agent_model(profile.texts, answerer.meter)
    return edit_set
