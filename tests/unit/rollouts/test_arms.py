from stet.core.rollouts.arms import is_in_rollout

USERS = [f"user-{number}" for number in range(10_000)]


def chosen(version, percent):
    return {user for user in USERS if is_in_rollout(user, version, percent)}


def test_the_documented_users_are_in_their_buckets():
    for user, bucket in [("ann", 11), ("bo", 68), ("Zoë", 95)]:
        assert (is_in_rollout(user, 2, bucket), is_in_rollout(user, 2, bucket + 1)) == (False, True)


def test_a_rollout_takes_its_share_and_keeps_it_when_widened():
    few, half = chosen(2, 10), chosen(2, 50)
    assert (round(len(few), -2), round(len(half), -3)) == (1_000, 5_000)
    assert few < half < chosen(2, 100) == set(USERS)


def test_the_next_version_is_tried_on_other_users():
    assert len(chosen(2, 10) & chosen(3, 10)) < 150
