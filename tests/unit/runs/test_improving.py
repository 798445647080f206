"""`Profile.improve`, with an agent that knows a topic just when its prompt names it."""

import json
import random

import pytest
from openai import OpenAI

from stet import Profile, StetError
from stet.core.improving.attempts import Attempt, Trial
from stet.core.improving.plan import Plan
from stet.core.improving.search import Propose, Search
from stet.core.runs.scoreboard import CaseRow, Scoreboard
from tests.support.edits import add
from tests.support.model_server import Scripted, prompt_of

PROMPT = "You answer questions about plants.\n\nKnow about ferns.\n"
TOPICS = ["oaks", "roses", "cacti", "mosses"]


def comment(topic, number=0, **fields):
    exchange = {"user": f"{topic} question {number:03}", "assistant": "No idea."}
    return {"text": f"Explain {topic}.", "exchange": exchange, "expect": {"contains": ["known"]}, **fields}


def comments(count):
    return [comment(TOPICS[number % 4], number) for number in range(count)]


def teaching(*topics, also=()):
    """The model's answer, which settles every comment that it is shown."""

    def answer(request):
        data, _ = json.JSONDecoder().raw_decode(request["messages"][1]["content"])
        ids = [each["id"] for each in data["comments"]]
        edits = [add(f"Learn {topic} well.", None, relatedCommentIds=ids) for topic in topics]
        return {"overview": " and ".join(topics), "recommendations": [*edits, *also]}

    return answer


class Agent:
    def __init__(self, chance=lambda knows: float(knows), seed=0):
        self.calls, self.chance, self.rng = 0, chance, random.Random(seed)

    def __call__(self, case):
        self.calls += 1
        knows = case["messages"][-1]["content"].split()[0] in case["prompt"]
        return "known" if self.rng.random() < self.chance(knows) else "No idea."


@pytest.fixture
def profile(model):
    return Profile(PROMPT, client=OpenAI(base_url=model.url, api_key="none", max_retries=0))


def test_it_revises_until_every_case_passes_and_applies_nothing(profile, model):
    model.script(teaching("oaks"), teaching(*TOPICS))
    improved = profile.improve(comments(8), Agent())
    assert [(each.passed, each.tried) for each in improved.attempts] == [(2, 8), (8, 8)]
    assert (improved.is_better, improved.chosen_attempt, improved.run.counts["fixed"]) == (True, 2, 8)
    assert (profile.text, len(profile.sets)) == (PROMPT, 1)
    profile.apply(improved)
    assert "Learn mosses well." in profile.text


def test_a_revision_sees_each_score_and_what_the_failures_have_in_common(profile, model):
    model.script(teaching("oaks", "roses"), teaching("cacti"), teaching(*TOPICS))
    profile.improve([*comments(8), comment("ferns", text="", rating="up")], Agent())
    first, _, third = map(prompt_of, model.requests)
    assert '"thumbsUp": 1, "likedReplies": [{"user": "ferns question 000"' in first
    assert '"commonWrongReplies": {"No idea.": 8}' in first
    assert '"score": "5 of 9 cases passed"' in third
    assert '"score": "3 of 9 cases passed"' in third
    assert '"commonWrongReplies": {"No idea.": 6}' in third


def test_a_few_corrections_pay_for_no_view_of_the_whole(profile, model):
    model.script(teaching("oaks"))
    profile.recommend([*comments(3), comment("ferns", text="", rating="up")])
    assert "likedReplies" not in prompt_of(model.requests[0])


def test_the_best_attempt_is_presented_and_not_the_last(profile, model):
    model.script(teaching("oaks"), teaching("oaks", "roses", "cacti"), teaching("roses"), teaching())
    model.default = teaching()
    improved = profile.improve(comments(8), Agent())
    assert (improved.chosen_attempt, len(improved.recommendations)) == (2, 3)


def test_a_higher_rate_does_not_excuse_breaking_a_pinned_case(profile, model):
    forgets = {"type": "modify", "modifiedFrom": "ferns", "modifiedTo": "soil"}
    model.script(teaching(*TOPICS, also=[forgets]), teaching("oaks"))
    model.default = teaching("oaks")
    improved = profile.improve(comments(8), Agent(), cases=[comment("ferns", pinned=True)])
    assert [each.breaks_pinned for each in improved.attempts] == [True, False]
    assert (improved.chosen_attempt, improved.is_better) == (2, True)
    assert '"verdict": "regressed"' in prompt_of(model.requests[1])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("chance", [0, 0.7])
def test_when_nothing_helps_nothing_is_recommended(profile, model, chance, seed):
    model.script(*(teaching(f"topic {number}") for number in range(6)))
    improved = profile.improve(comments(16), Agent(lambda _: chance, seed))
    assert (improved.is_better, improved.recommendations) == (False, [])
    assert {each.held_reason for each in improved.held} == {"notBetter"}
    assert improved.summary.startswith("Nothing is recommended")
    with pytest.raises(StetError, match="pending"):
        profile.apply(improved)


def test_an_edit_that_no_case_can_test_is_still_recommended(profile, model):
    model.script(teaching("oaks"))
    improved = profile.improve(["Mention oaks."], Agent(), cases=[comment("ferns", pinned=True)])
    assert (improved.is_better, len(improved.recommendations)) == (False, 1)


@pytest.mark.parametrize("seed", range(12))
def test_no_noise_or_failure_takes_it_past_its_budget(profile, model, seed):
    rng = random.Random(seed)
    model.default = lambda request: teaching(*rng.sample(TOPICS, 2), f"topic {len(model.requests)}")(request)
    agent, budget = Agent(lambda knows: 0.9 if knows else 0.2, seed), rng.choice([36, 60, 200, 500])

    def flaky(case):
        reply = agent(case)
        return None if rng.random() < 0.03 * (seed % 2) else reply

    given = [*comments(rng.choice([2, 12, 60])), comment("ferns", pinned=True)]
    improved = profile.improve(given, flaky, budget=budget, samples=1 + (seed % 3 == 0))
    assert improved.trying_calls + improved.check_calls == agent.calls <= budget


def test_the_budget_is_stated_before_anything_is_spent(profile, model):
    model.script(teaching(*TOPICS))
    agent, told = Agent(), []
    profile.improve(comments(4), agent, budget=50, on_progress=lambda now: told.append((now.plan, len(model.requests))))
    assert told[0] == (
        "At most 50 calls to the agent: up to 25 to try edits, and the rest for a final check. There are 4 cases.",
        0,
    )
    with pytest.raises(StetError, match="budget: must be from 12"):
        profile.improve(comments(4), agent, budget=3)


def test_with_many_cases_some_never_reach_the_model_and_are_counted_apart(profile, model):
    model.script(teaching("oaks"), teaching(*TOPICS))
    improved = profile.improve(comments(60), Agent())
    unseen = [case.question for case in improved.run.cases if case.unseen]
    assert len(unseen) == improved.run.unseen_counts["fixed"] == improved.remaining_comments == 12
    assert not any(question in prompt_of(request) for request in model.requests for question in unseen)
    assert "On the 12 cases kept from the editing model, 100% and 0% do." in improved.summary


def test_a_model_that_fails_later_loses_no_attempt(profile, model):
    model.script(teaching("oaks"))
    model.default = Scripted(status=400)
    improved = profile.improve(comments(8), Agent())
    assert improved.is_better
    assert "No further attempt was made" in improved.summary


def test_an_interrupted_loop_keeps_the_edits_that_were_paid_for(profile, model):
    def agent(_):
        raise KeyboardInterrupt

    model.script(teaching("oaks"))
    with pytest.raises(KeyboardInterrupt):
        profile.improve(comments(8), agent)
    assert profile.sets[0].recommendations[0].added_content == "Learn oaks well."


def test_an_interrupted_loop_holds_edits_that_are_known_to_break_a_pinned_case(profile, model):
    def interrupt(now):
        if any(each.breaks_pinned for each in now.attempts):
            raise KeyboardInterrupt

    model.script(teaching("oaks", also=[{"type": "modify", "modifiedFrom": "ferns", "modifiedTo": "soil"}]))
    with pytest.raises(KeyboardInterrupt):
        profile.improve(comments(2), Agent(), cases=[comment("ferns", pinned=True)], on_progress=interrupt)
    assert (profile.sets[0].recommendations, len(profile.sets[0].held)) == ([], 2)


def test_a_few_real_fixes_are_not_lost_among_noisy_cases_that_guard_old_ones(profile, model):
    model.default = teaching(*TOPICS)
    guards = [comment("ferns", number, pinned=True) for number in range(20)]
    agents = (Agent(lambda knows: 0.9 if knows else 0.1, seed) for seed in range(6))
    results = [profile.improve(comments(3), agent, cases=guards) for agent in agents]
    assert all(each.recommendations for each in results)
    unclear = next(each for each in results if each.run.conclusion == "noClearDifference")
    assert (unclear.is_better, unclear.summary.startswith("The edits are recommended, because they fix")) == (
        False,
        True,
    )


def test_many_pinned_cases_do_not_keep_the_faults_out_of_an_attempts_sample():
    rows = [CaseRow(comment_id=f"p{number}", source="pinned", pinned=True) for number in range(300)]
    search = Search(plan=Plan.of([*rows, CaseRow(comment_id="fault", source="set")], None, "seed"))
    search.attempts.append(Attempt(number=1))
    assert (1, "fault") in search.next_step().pairs


def test_edits_with_which_a_pinned_case_cannot_run_are_not_called_better(profile, model):
    def agent(case):
        return None if "ferns" in case["messages"][-1]["content"] and "oaks" in case["prompt"] else Agent()(case)

    model.script(teaching(*TOPICS))
    improved = profile.improve(comments(4), agent, cases=[comment("ferns", pinned=True)])
    assert (improved.is_better, "may break a pinned case that could not be run" in improved.summary) == (False, True)


def test_a_final_check_that_leaves_cases_out_says_so(profile, model):
    model.script(teaching(*TOPICS))
    assert "run only 1 of the 8 cases" in profile.improve(comments(8), Agent(), budget=12).summary


def test_an_agent_that_always_fails_has_its_failure_named(profile, model):
    model.script(teaching(*TOPICS))
    assert "ZeroDivisionError" in profile.improve(comments(2), lambda _: 1 / 0).summary


def test_a_second_loop_on_settled_comments_says_that_they_are(profile, model):
    model.script(teaching(*TOPICS))
    profile.apply(profile.improve(comments(2), Agent()))
    with pytest.raises(StetError, match="Every comment is settled"):
        profile.improve(comments(2), Agent())


def test_a_search_that_is_stored_after_every_trial_finds_the_better_of_two_samples():
    rows = [CaseRow(comment_id=f"c{number}", source="set") for number in range(160)]
    search, chances, rng = Search(plan=Plan.of(rows, 512, "seed")), [0, 0.4, 0.9, 0.05, 0.5, 0.5, 0.5], random.Random(0)
    while step := search.next_step():
        if isinstance(step, Propose):
            search.attempts.append(Attempt(number=step.number))
        else:
            number, key = step.pairs[0]
            search.note(number, Trial(comment_id=key, grade="pass" if rng.random() < chances[number] else "fail"))
        search = Search.model_validate_json(search.model_dump_json())
    assert (search.best.number, search.calls <= 256) == (2, True)
    assert (search.attempts[2].is_dropped, search.attempts[2].tried) == (True, 14)


@pytest.mark.parametrize("budget", [20, 24, 28])
def test_a_check_that_cannot_run_every_case_runs_the_good_replies_that_the_attempt_failed(profile, model, budget):
    model.default = teaching("oaks", also=[{"type": "modify", "modifiedFrom": "ferns", "modifiedTo": "soil"}])
    unharmed = [comment("plants", number, rating="up") for number in range(6)]
    good = [comment("ferns", number, rating="up") for number in range(2)]
    improved = profile.improve([comment("oaks")], Agent(), cases=[*good, *unharmed], budget=budget)
    assert (improved.run.blocked, improved.is_better, improved.recommendations) == (True, False, [])


def test_a_check_that_is_blocked_by_a_doubt_says_so():
    row = CaseRow(comment_id="c", source="addressed", baseline_grades="p", candidate_grades="f")
    board = Scoreboard(samples=1, budget=2, is_comparison=True, results=[row])
    board.decide()
    assert (board.blocked, board.summary.endswith("in doubt. One that looks broken blocks the change.")) == (True, True)


def test_edits_are_not_said_to_break_no_case_when_one_could_not_be_run(profile, model):
    model.default = teaching(*TOPICS)
    noisy = Agent(lambda knows: 0.9 if knows else 0.1, 1)
    guards = [comment("broken"), *(comment("ferns", number) for number in range(20))]
    improved = profile.improve(
        comments(3), lambda case: None if "broken" in str(case["messages"]) else noisy(case), cases=guards
    )
    assert "break none that was checked." in improved.summary
