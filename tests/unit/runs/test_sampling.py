"""A run tells a change from chance. The benchmark has the same table with more runs."""

import pytest

from stet.core.runs.comparison import Comparison
from stet.core.runs.judging import Grading
from stet.core.runs.models import MAX_SAMPLES, AgentReply, CaseReplies
from stet.core.runs.scoreboard import Scoreboard
from stet.core.runs.selection import MAX_CASES
from stet.core.runs.statistics import SignTest, Z
from stet.platform.settings import Settings
from tests.support.simulated_agent import cases, run_once, simulate

FIXED, BROKEN, PASSING = (0, 1), (1, 0), (1, 1)


@pytest.mark.parametrize("rewords", [True, False])
def test_a_change_that_does_nothing_is_seldom_blocked_or_praised(rewords):
    shares = simulate([(0.7, 0.7)] * 10, 60, rewords=rewords)
    assert max(shares.blocked, shares.better, shares.fixed) <= 0.05
    assert shares.replies <= 9


def test_a_real_change_shows_through_the_noise():
    assert simulate([(0.95, 0.05), *[(0.9, 0.9)] * 19], 20, rewords=True).blocked >= 0.9
    assert simulate([(0.9, 0.6)] * 30, 20, rewords=True).blocked >= 0.95
    rise = simulate([(0.7, 0.95)] * 20, 20, rewords=True)
    assert (rise.better >= 0.8, rise.blocked) == (True, 0)


def test_replies_are_asked_for_only_where_there_is_doubt_and_fewer_if_they_repeat():
    assert run_once([PASSING] * 20)[1] == 40
    assert run_once([FIXED, *[PASSING] * 19], rewords=False)[1] == 44
    assert run_once([FIXED, *[PASSING] * 19], rewords=True)[1] == 50


@pytest.mark.parametrize("rewords", [True, False])
@pytest.mark.parametrize(
    ("chances", "pinned", "conclusion", "blocked"),
    [
        ([FIXED], (), "better", False),
        ([FIXED, *[PASSING] * 19], (), "better", False),
        ([BROKEN, *[PASSING] * 19], (), "worse", True),
        ([BROKEN, FIXED, FIXED], (), "noClearDifference", True),
        ([BROKEN, *[FIXED] * 6], (), "better", False),
        ([BROKEN, *[FIXED] * 6], (0,), "better", True),
    ],
)
def test_only_a_pinned_case_blocks_a_trade(chances, pinned, conclusion, blocked, rewords):
    board, _ = run_once(chances, pinned=pinned, rewords=rewords)
    rates = board.pass_rates
    assert (board.conclusion, board.blocked) == (conclusion, blocked)
    assert rates.low <= round(rates.candidate - rates.baseline, 3) <= rates.high


def test_the_interval_leaves_out_zero_just_when_the_sign_test_is_clear():
    for gains in range(0, 31, 3):
        for losses in range(0, 31 - gains, 2):
            test = SignTest(30, gains, losses)
            low, high = test.interval()
            assert (low > 0, high < 0, -1 <= low < high <= 1) == (test.z > Z, test.z < -Z, True)


def judged(number, grades, samples=1):
    """A steady agent, and a judge that gives each side one grade. Returns the run and the number of calls."""
    calls = []

    def agent(texts, case):
        calls.append(case)
        return AgentReply(content=texts["prompt"])

    def judge(messages):
        calls.append(messages)
        return Grading(grade=grades["after" in messages[-1]["content"]])

    run = Comparison.of({"prompt": "before"}, {"prompt": "after"}, cases(number, expect=None), samples)
    list(run.rounds(agent, judge))
    return run.board, len(calls)


@pytest.mark.parametrize(
    ("grades", "verdict"),
    [(("PASS", "unclear"), "regressed"), (("fail", "unclear"), "inconclusive"), (("unclear", "Pass."), "fixed")],
)
def test_unclear_is_not_a_pass(grades, verdict):
    assert judged(1, grades)[0].results[0].verdict == verdict


def test_the_default_allowance_covers_the_largest_run_of_a_steady_agent():
    assert MAX_CASES * judged(1, ("fail", "pass"), MAX_SAMPLES)[1] <= Settings().user_calls_per_day


def test_a_run_that_is_stored_after_each_step_ends_as_one_that_never_stopped():
    def agent(texts, case):
        return AgentReply(content="yes" if (texts["prompt"], case.id) != ("0", "1") else "no")

    whole, stepped = (Comparison.of({"prompt": "0"}, {"prompt": "1"}, cases(3)) for _ in range(2))
    list(whole.rounds(agent, None))
    for steps in range(1, 100):
        work = stepped.rounds(agent, None)
        list(zip(range(steps), work, strict=False))
        work.close()
        board = Scoreboard.model_validate_json(stepped.board.model_dump_json())
        replies = {
            key: CaseReplies.model_validate_json(each.model_dump_json()) for key, each in stepped.replies.items()
        }
        stepped = Comparison(stepped.baseline, stepped.candidate, stepped.cases, board, replies)
    assert (stepped.board, whole.board.counts["fixed"]) == (whole.board, 1)
