"""Tidying a project's profile, within one request. What does not fit its time or its allowance stays `untested`."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from stet.chat.models import SystemRules
from stet.chat.store import SYSTEM_RULES
from stet.core.analysis.tidy.tidying import Tidying
from stet.core.analysis.tidy.trials import Runner
from stet.core.profile.edits.models import RecommendationSet
from stet.core.profile.edits.sets import EditSet
from stet.core.profile.profile import Profile
from stet.core.runs.case import Case
from stet.core.runs.judging import Grading
from stet.core.runs.models import AgentReply
from stet.llm import calls
from stet.platform.allowances import Allowance
from stet.platform.context import Caller, Context
from stet.platform.transactions import Transaction, transact
from stet.profiles.comments.store import comment_path, conversation_path
from stet.profiles.recommendations.models import Generate
from stet.profiles.recommendations.tested_agent import agent_identity
from stet.profiles.store import ProfileRoot, read_set, set_fields, set_path, set_view
from stet.projects.access import authorize, read_authorized
from stet.projects.store import profile_path, project_path
from stet.runs import store
from stet.runs.models import CaseComment
from stet.runs.prompts import Prompts
from stet.runs.selection import select

MOST_MODEL_CALLS = 500
_MOST_CASES_READ = 100
"""Those calls could run no more."""
_READ_AT_ONCE = 25
_SECONDS_TO_STORE = 30


def tidy(ctx: Context, caller: Caller, request: Generate) -> RecommendationSet:
    project_id, set_id, started = request.project_id, ctx.new_id("set"), ctx.now()
    paths = profile_path(project_id), set_path(project_id, set_id), SYSTEM_RULES
    access, (stored, earlier, rules) = read_authorized(ctx, caller, project_id, "editor", *paths)
    root, config = ProfileRoot.of(stored), access.project.config
    if earlier.exists:
        return set_view(read_set(earlier, root), root)
    profile = root.load(ctx, access, started)
    tidying = _with_cases(ctx, request, profile)
    calls_for_a_reply = 1 if all(case.expect for case in tidying.cases.values()) else 2
    tidying.budget = min(tidying.budget, (MOST_MODEL_CALLS - 1) // calls_for_a_reply)
    if request.dry_run:
        return tidying.planned(set_id).view()

    calls.require_model(ctx.settings)
    admin_rules = SystemRules.model_validate(rules.data).rules
    prompts = Prompts(baseline=profile.texts, candidate=profile.texts, config=config, admin_rules=admin_rules)
    if tidying.budget:
        prompts.require_sendable({case.prompt_name for case in tidying.cases.values()}, ctx.settings)
    agent = prompts.agents(ctx.settings)[0]
    seconds = ctx.settings.function_timeout_seconds - 2 * ctx.settings.model_timeout_seconds - _SECONDS_TO_STORE

    def has_time(share: float) -> bool:
        return (ctx.now() - started).total_seconds() < share * seconds

    with Allowance(ctx, caller.uid, "recommendations", ctx.request_key) as allowance:
        tidying.budget = (allowance.reserve_up_to(1 + calls_for_a_reply * tidying.budget) - 1) // calls_for_a_reply

        def answer(texts: Mapping[str, str], case: Case) -> AgentReply:
            return replace(agent, texts=dict(texts)).reply(allowance, case)

        with ThreadPoolExecutor(ctx.settings.run_concurrency) as pool:
            runner = Runner(answer, partial(calls.ask, allowance, shape=Grading), pool.map, has_time)
            edit_set = tidying.run(partial(calls.ask, allowance), runner, set_id)
        if edit_set.tidy and edit_set.tidy.agent_calls:
            edit_set.tidy.model, edit_set.tidy.config_key = agent_identity(config, profile.texts, ctx.settings)
        return _store(ctx, caller, project_id, edit_set, allowance)


def _with_cases(ctx: Context, request: Generate, profile: Profile) -> Tidying:
    """An edit that was pushed from a file names its comments by what are their `externalId`s here."""
    asked = {key for edit in profile.history.edits for key in edit.asked_for_by}
    selection = select(ctx.db, request.project_id, [])
    by_id = {
        str(each.external_id) if each.external_id in asked else each.comment_id: each for each, _ in selection.cases
    }
    chosen = sorted(by_id, key=lambda key: (not by_id[key].pinned, key not in asked))[:_MOST_CASES_READ]
    found = _cases(ctx, request, [by_id[key] for key in chosen])
    cases = [replace(case, id=key, pinned=by_id[key].pinned) for key, case in zip(chosen, found, strict=True) if case]
    tidying = Tidying.of(profile, cases, {key: each.wanted for key, each in by_id.items()}, request.budget)
    tidying.cases_left_out = selection.left_out + len(by_id) - len(chosen)
    return tidying


def _cases(ctx: Context, request: Generate, comments: Sequence[CaseComment]) -> Iterator[Case | None]:
    """A dry run only counts them, so it reads no conversation."""
    if request.dry_run:
        yield from (store.as_case(each, None) for each in comments)
        return
    for start in range(0, len(comments), _READ_AT_ONCE):
        some = {comment_path(request.project_id, each.comment_id): each for each in comments[start:][:_READ_AT_ONCE]}
        for (path, comment), logged in zip(some.items(), ctx.db.get(*map(conversation_path, some)), strict=True):
            yield store.corrected_case(ctx, comment, logged, path)


def _store(ctx: Context, caller: Caller, project_id: str, edit_set: EditSet, allowance: Allowance) -> RecommendationSet:
    """If the profile has changed meanwhile, the set is kept as it was tested, and shows as out of date."""
    project, path = project_path(project_id), set_path(project_id, edit_set.set_id)

    def decide(transaction: Transaction) -> RecommendationSet:
        authorize(transaction.get(project), caller, "editor")
        root = ProfileRoot.of(transaction.root)
        if transaction.get(path).exists:
            return set_view(read_set(transaction.get(path), root), root)
        allowance.record_tokens(transaction)
        transaction.set(path, set_fields(edit_set, root))
        return set_view(edit_set, root)

    return transact(ctx, profile_path(project_id), decide, read=[project, path])
