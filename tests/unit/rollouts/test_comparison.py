import pytest

from bench.rollouts import first_conclusion, looks
from stet.core.rollouts.comparison import Stage, Votes, conclude, interval


def test_equal_arms_are_seldom_told_apart_however_often_one_looks():
    assert sum(bool(first_conclusion(looks([(0.5, 0.7, 0.7)], seed))) for seed in range(200)) <= 10


@pytest.mark.parametrize(("rate", "conclusion"), [(0.8, "better"), (0.6, "worse")])
def test_a_difference_of_ten_points_is_seen(rate, conclusion):
    assert {first_conclusion(looks([(0.5, 0.7, rate)], seed))[1] for seed in range(30)} == {conclusion}


def test_a_good_week_that_began_as_the_rollout_was_widened_is_not_the_versions_merit():
    stages = [Stage(Votes(540, 360), Votes(60, 40)), Stage(Votes(450, 50), Votes(450, 50))]
    assert conclude(stages) == "unclear"
    assert conclude([Stage(Votes(990, 410), Votes(510, 90))]) == "better"


def test_few_ratings_or_an_empty_arm_conclude_nothing():
    for own, rollout in [((0, 0), (0, 0)), ((900, 0), (0, 0)), ((900, 0), (0, 2)), ((0, 5), (5, 0)), ((9, 0), (9, 0))]:
        assert conclude([Stage(Votes(*own), Votes(*rollout))]) == "unclear"


def test_an_interval_is_wilsons():
    assert interval(Votes(7, 3)) == pytest.approx((0.397, 0.892), abs=0.001)
    assert interval(Votes()) == (0, 1)
