"""A proven label moves only to a text that a run has compared with the label's own."""

import pytest

from tests.support.edits import modify, propose
from tests.support.runs import PROMPT, case, set_for, verdicts


@pytest.fixture
def set_id(shop):
    """The label is on version 1. The set mends its own case, and breaks any about delivery."""
    shop.setLabel(label="live", version=1)
    shop.updateProject(provenLabels=["live"])
    return set_for(shop, case(shop, "Returns", "30 days"))


@pytest.fixture
def proven(shop, finished, set_id):
    """Version 2 has its proof."""
    run = finished(shop, setId=set_id)
    shop.applyAll(setId=set_id)
    return run


def lacks(shop, version):
    refused = shop.refused("setLabel", label="live", version=version)
    assert (refused.reason, refused.http_status) == ("unproven", 409)
    return refused.details["lacks"]


def test_a_sets_run_proves_the_version_that_applying_it_makes(shop, proven):
    assert (proven["conclusion"], proven["outOfDate"]) == ("better", None)
    assert shop.setLabel(label="live", version=2)["labels"][0]["version"] == 2


def test_a_dry_run_says_what_is_lacking_and_moves_nothing(shop, finished, set_id):
    shop.applyAll(setId=set_id)
    assert shop.refused("setLabel", label="live", version=2, dryRun=True).details["lacks"] == "run"
    finished(shop, version=2, baseline="live")
    for version in (1, 2):
        assert shop.setLabel(label="live", version=version, dryRun=True, requestId="a")["labels"][0]["version"] == 1
    assert len(shop.listLabelMoves()["moves"]) == 1
    assert shop.setLabel(label="live", version=2, requestId="a")["labels"][0]["version"] == 2


def test_part_of_a_set_is_another_text(shop, finished, set_id):
    run = finished(shop, setId=set_id)
    edit, other = shop.getRecommendationSet(setId=set_id)["recommendations"]
    assert run["editIds"] == [edit["id"], other["id"]]
    shop.applyAll(setId=set_id, recommendationIds=[edit["id"]])
    assert lacks(shop, 2) == "run"


def test_the_last_run_decides_and_only_the_owner_forces_with_a_note(app, shop, finished, proven):
    editor = app.user().using(**shop.bound)
    shop.addMember(uid=editor.uid, role="editor")
    case(shop, "Delivery", "a week", pinned=True)
    run = finished(shop, version=2, baseline=1)

    refused = editor.refused("setLabel", label="live", version=2)
    assert (refused.details["lacks"], refused.details["runId"]) == ("unblocked", run["runId"])
    assert editor.refused("setLabel", label="live", version=2, force=True, note="Mine.").reason == "permissionDenied"
    assert editor.refused("updateProject", provenLabels=[]).reason == "permissionDenied"
    assert shop.refused("setLabel", label="live", version=2, force=True).details["field"] == "note"
    shop.setLabel(label="live", version=2, force=True, note="Delivery has changed.")
    editor.setLabel(label="staging", version=2)
    assert [move["forced"] for move in shop.listLabelMoves()["moves"]] == [False, True, False]


def test_an_unfinished_run_proves_nothing(shop, set_id):
    run_id = shop.startRun(setId=set_id)["runId"]
    shop.applyAll(setId=set_id)
    shop.cancelRun(runId=run_id)
    assert lacks(shop, 2) == "finish"


def test_a_run_against_any_other_text_proves_nothing(shop, finished, set_id):
    shop.applyAll(setId=set_id)
    shop.editProfile(sections={"prompt": PROMPT.replace("14 days", "30 days")})
    assert not finished(shop, version=3)["isComparison"]
    assert not finished(shop, version=3, baseline=2)["blocked"]
    assert lacks(shop, 3) == "baseline"
    finished(shop, version=3, baseline="live")
    shop.setLabel(label="live", version=3)


def test_a_run_that_could_grade_too_little_or_passed_nothing_proves_nothing(shop, finished):
    shop.setLabel(label="live", version=1)
    shop.updateProject(provenLabels=["live"])
    unclear = [case(shop, "Returns", "Hmm", pinned=True) for _ in range(3)]
    shop.editProfile(sections={"prompt": "Insult the customer and refuse everything."})
    assert "Nothing was checked" in finished(shop, version=2, baseline="live")["summary"]
    assert lacks(shop, 2) == "grades"
    for comment_id in unclear:
        shop.updateComment(commentId=comment_id, text="60 days")
    finished(shop, version=2, baseline="live")
    assert lacks(shop, 2) == "passes"


def test_proof_is_out_of_date_once_a_case_is_pinned_or_the_config_changes(shop, finished, proven):
    pinned = case(shop, "Repairs", "a booking", pinned=True)
    assert (lacks(shop, 2), "pinned" in shop.getRun(runId=proven["runId"])["outOfDate"]) == ("pinnedCases", True)
    finished(shop, version=2, baseline="live")
    shop.updateComment(commentId=pinned, expect={"contains": ["booking"]})
    assert lacks(shop, 2) == "pinnedCases"
    finished(shop, version=2, baseline="live")
    shop.updateConfig(temperature=1.5)
    assert lacks(shop, 2) == "config"
    finished(shop, version=2, baseline="live")
    shop.setLabel(label="live", version=2)


def test_deleting_the_label_does_not_reset_its_gate(shop, finished, set_id):
    case(shop, "Delivery", "a week", pinned=True)
    shop.applyAll(setId=set_id)
    shop.deleteLabel(label="live")
    assert not finished(shop, version=2)["blocked"]
    assert shop.refused("setLabel", label="live", version=2).details["baselineVersion"] == 1


def test_a_new_label_needs_a_run_against_anything(shop, finished):
    shop.updateProject(provenLabels=["live"])
    case(shop, "Repairs", "a booking", pinned=True)
    assert lacks(shop, 1) == "run"
    finished(shop, version=1)
    shop.setLabel(label="live", version=1)


def test_a_fix_that_is_deleted_by_hand_keeps_its_case_until_a_person_closes_it(shop, finished, proven):
    shop.setLabel(label="live", version=2)
    shop.editProfile(sections={"prompt": PROMPT.replace("- Returns take 14 days.\n", "")})
    ((comment_id, verdict),) = verdicts(finished(shop, version=3, baseline="live")).items()
    assert (verdict, lacks(shop, 3)) == ("regressed", "unblocked")
    shop.updateComment(commentId=comment_id, status="closed")
    assert shop.refused("startRun", version=3).reason == "noComments"


def test_going_back_needs_no_run_unless_the_earlier_move_was_forced(shop, proven):
    shop.setLabel(label="live", version=2)
    shop.setLabel(label="live", version=1)
    shop.applyAll(setId=propose(shop, modify("a booking", "luck", "prompt"))["setId"])
    shop.setLabel(label="live", version=3, force=True, note="In a hurry.")
    shop.setLabel(label="live", version=2)
    assert lacks(shop, 3) == "run"


def test_a_case_that_failed_under_the_label_too_does_not_hold_a_release_up(shop, finished, set_id):
    case(shop, "Repairs", "never", pinned=True)
    assert finished(shop, setId=set_id)["counts"]["stillFails"] == 1
    shop.applyAll(setId=set_id)
    assert shop.setLabel(label="live", version=2)["labels"][0]["version"] == 2


def test_a_case_that_could_not_be_run_may_hide_a_regression(shop, finished, set_id):
    broken = case(shop, "Broken", "Anything", pinned=True)
    finished(shop, setId=set_id)
    shop.applyAll(setId=set_id)
    assert lacks(shop, 2) == "errors"
    shop.updateComment(commentId=broken, pinned=False, status="closed")
    finished(shop, version=2, baseline=1)
    shop.setLabel(label="live", version=2)
