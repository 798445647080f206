import pytest

from tests.support.guarded import Guarded

WORDY = "Due to the fact that it was raining, we made the decision to stay home."
REWORDINGS = ["clarity", "engagement"]
FIXES = ["spelling", "grammar"]


@pytest.mark.parametrize("first", REWORDINGS)
@pytest.mark.parametrize("second", REWORDINGS)
def test_clarity_and_engagement_share_one_iteration(first, second):
    page = Guarded("We utilize many tools. They help.")
    page.take(first, "utilize many", "use lots of")
    page.wait(days=1)
    assert page.verdict(second, "of tools", "of gear") == "iterationLimit"
    assert page.verdict(second, " tools", " gear") == "offered"


@pytest.mark.parametrize("kind", REWORDINGS)
def test_a_raised_limit_grows_the_same_area_until_it_is_used_up(kind):
    page = Guarded("We utilize many tools daily.", **{f"{kind}_max_iterations": 2})
    page.take(kind, "utilize many", "use lots of")
    page.wait(seconds=180)
    page.take(kind, "lots of tools", "our kit")
    page.wait(seconds=180)
    assert [(area.id, area.iteration_count) for area in page.memory.areas] == [("area1", 2)]
    assert page.settled == ["use our kit"]
    assert page.verdict(kind, "use", "wield") == "iterationLimit"


def test_an_edit_across_two_areas_joins_them():
    page = Guarded("one two three four", clarity_max_iterations=3, clarity_cooldown_seconds=0)
    page.take("clarity", "one", "a b")
    page.take("clarity", "three", "c d")
    page.take("clarity", "b two c", "x")
    assert [(area.id, area.iteration_count) for area in page.memory.areas] == [("area1", 2)]
    assert page.settled == ["a x d"]


@pytest.mark.parametrize("kind", REWORDINGS)
@pytest.mark.parametrize("cause", [*FIXES, *REWORDINGS])
def test_any_accepted_suggestion_rests_its_text_for_180_seconds(kind, cause):
    page = Guarded("We utilze tools.", clarity_max_iterations=2, engagement_max_iterations=2)
    page.take(cause, "utilze", "utilize")
    page.wait(seconds=179, milliseconds=999)
    assert page.verdict(kind, "utilize", "use") == "cooldown"
    page.wait(milliseconds=1)
    assert page.verdict(kind, "utilize", "use") == "offered"


@pytest.mark.parametrize("kind", REWORDINGS)
@pytest.mark.parametrize(("confidence", "verdict"), [(0.8, "offered"), (0.7999, "lowConfidence")])
def test_a_rewording_needs_a_confidence_of_080(kind, confidence, verdict):
    assert Guarded("We utilize tools.").verdict(kind, "utilize", "use", confidence) == verdict


@pytest.mark.parametrize(("kind", "cap"), [("clarity", 3), ("engagement", 2), ("spelling", 200), ("grammar", 200)])
@pytest.mark.parametrize("extra", [0, 1])
def test_an_analysis_offers_only_the_best_of_each_type(kind, cap, extra):
    words = [f"word{nth}" for nth in range(cap + extra)]
    page = Guarded(" ".join(words))
    offered, filtered = page.guard.select(page.candidate(kind, w, "x", 0.8 + n / 2000) for n, w in enumerate(words))
    assert [each.edit.span.of(page.text) for each in offered] == words[extra:]
    assert filtered == ({"analysisLimit": 1} if extra else {})


@pytest.mark.parametrize("kind", FIXES)
def test_fixes_have_no_iteration_limit_cooldown_or_threshold(kind):
    page = Guarded("Go now.")
    page.take("clarity", "Go", "Take0")
    for nth in range(5):
        page.take(kind, f"Take{nth}", f"Take{nth + 1}", confidence=0)
    assert [area.iteration_count for area in page.memory.areas] == [1]
    assert page.settled == ["Take5"]


def test_a_fix_beats_an_overlapping_rewording_and_then_confidence_decides():
    page = Guarded("We utilze many tools daily.")
    fix = page.candidate("spelling", "utilze", "utilize", 0.1)
    surer = page.candidate("engagement", "tools daily", "tools all day", 0.95)
    losers = [page.candidate("clarity", "utilze many", "use"), page.candidate("clarity", "daily", "often", 0.9)]
    assert page.guard.select([*losers, surer, fix]) == ([fix, surer], {"overlap": 2})


def test_a_rewrite_labelled_as_spelling_counts_as_clarity():
    page = Guarded("Old words.")
    page.take("clarity", "Old words.", f"{WORDY} I wonder wether to go.")
    assert page.verdict("spelling", WORDY, "It rained, so we stayed in.") == "iterationLimit"
    assert page.verdict("spelling", "wether", "weather") == "offered"


@pytest.mark.parametrize(
    ("original", "suggested", "kind"),
    [
        ("a b c", "x y z", "grammar"),
        ("a b c d", "w x y z", "clarity"),
        ("a b c d e f g h", "w x y z e f g h", "grammar"),
        ("a b c d e f g", "w x y z e f g", "clarity"),
        ("a", "a w x y z", "clarity"),
        ("new york stock exchange", "New York Stock Exchange", "grammar"),
    ],
)
def test_a_rewrite_changes_more_than_three_words_and_more_than_half(original, suggested, kind):
    assert Guarded(original).candidate("grammar", original, suggested).type == kind


@pytest.mark.parametrize(
    ("accepted", "undoing"),
    [
        (("e-mail", "email"), ("email", "e-mail")),
        (("e-mail", "email"), ("an email to", "an e-mail to")),
        (("Send an e-mail to me", "Send an email to me"), ("email", "e-mail")),
        (("an e-mail to me", "an email to us"), ("email", "e-mail")),
        (("e-mail", "email"), ("email to me", "e-mail to them")),
        (("me, please", "me please"), ("me", "me,")),
        (("an ", ""), ("Send", "Send an")),
        (("an ", ""), ("e-mail", "an e-mail")),
        (("e-mail", "urgent e-mail"), ("urgent ", "")),
        (("e-mail", "urgent e-mail"), (" urgent", "")),
    ],
)
def test_undoing_an_accepted_suggestion_is_a_reversal_however_it_is_quoted(accepted, undoing):
    page = Guarded("Send an e-mail to me, please.")
    page.take("spelling", *accepted)
    page.save(f"Hello.\n\n{page.text}")
    assert page.verdict("grammar", *undoing) == "reversal"


def test_going_back_two_steps_is_a_reversal_too():
    page = Guarded("aa bb cc dd", clarity_max_iterations=9, clarity_cooldown_seconds=0)
    page.take("clarity", "aa bb cc dd", "ww xx cc dd")
    page.take("clarity", "ww xx cc dd", "ww yy zz dd")
    assert page.verdict("clarity", "ww yy zz dd", "aa bb cc dd") == "reversal"


def test_the_same_wording_elsewhere_is_no_reversal():
    page = Guarded("An e-mail here, an email there.")
    page.take("spelling", "e-mail", "email")
    assert page.verdict("spelling", "email there", "e-mail there") == "offered"


def test_a_dismissed_rewording_keeps_any_rewording_off_that_text_but_no_fix():
    page = Guarded("We utilze many tools. They help.")
    page.dismiss("clarity", "utilze many tools", "use tools")
    assert page.verdict("engagement", "many", "countless") == "dismissed"
    assert page.verdict("engagement", "help", "work wonders") == "offered"
    assert page.verdict("spelling", "utilze", "utilize") == "offered"


def test_a_dismissed_fix_covers_the_same_flagged_words_in_that_place_only():
    page = Guarded("The colour is gray. Its colour fades.")
    page.dismiss("spelling", "The colour is gray", "The color is gray")
    assert page.verdict("grammar", "colour", "collar", start=4) == "dismissed"
    assert page.verdict("grammar", "The colour is gray", "A colour is gray") == "offered"
    assert page.verdict("spelling", "gray", "grey") == "offered"
    assert page.verdict("spelling", "Its colour", "Its color") == "offered"
    assert page.verdict("clarity", "The colour is gray", "It is gray") == "offered"


def test_dismissing_one_fix_in_a_sentence_leaves_its_other_faults_to_be_fixed():
    page = Guarded("Me and him recieve it.")
    page.dismiss("grammar", "Me and him recieve it.", "He and I recieve it.")
    assert page.verdict("spelling", "Me and him recieve it.", "Me and him receive it.") == "offered"


@pytest.mark.parametrize(("first", "second"), [("clarity", "grammar"), ("spelling", "clarity")])
def test_a_dismissed_change_stays_dismissed_under_another_type(first, second):
    page = Guarded("We utilize tools.")
    page.dismiss(first, "utilize", "use")
    assert page.verdict(second, "We utilize", "We use") == "dismissed"


def test_the_first_reason_that_applies_is_given():
    page = Guarded("We utilize tools.")
    page.take("clarity", "utilize", "use")
    assert page.verdict("clarity", "use", "utilize", 0.1) == "iterationLimit"
    page.dismiss("clarity", "use", "wield")
    assert page.verdict("clarity", "use", "utilize", 0.1) == "dismissed"

    page = Guarded("We utilize tools.")
    page.take("grammar", "utilize", "use")
    assert page.verdict("clarity", "use", "utilize", 0.1) == "reversal"
    assert page.verdict("clarity", "use", "wield", 0.1) == "cooldown"


def test_areas_and_replaced_wordings_end_after_30_days_and_a_dismissal_does_not():
    page = Guarded("We utilize e-mail daily.")
    page.take("clarity", "utilize", "use")
    page.take("spelling", "e-mail", "email")
    page.dismiss("clarity", "daily", "often")
    candidates = [("clarity", "use", "wield"), ("spelling", "email", "e-mail"), ("clarity", "daily", "a lot")]
    page.wait(days=30, microseconds=-1)
    assert [page.verdict(*each) for each in candidates] == ["iterationLimit", "reversal", "dismissed"]
    page.wait(microseconds=1)
    assert [page.verdict(*each) for each in candidates] == ["offered", "offered", "dismissed"]


def test_an_old_dismissal_follows_its_words_when_they_are_cut_and_pasted():
    page = Guarded("Intro. We stayed home all day long.")
    page.dismiss("clarity", "stayed home all day", "stayed in")
    page.wait(days=400)
    page.save("Intro.")
    page.wait(days=1)
    page.save("We stayed home all day long. Intro.")
    assert page.verdict("clarity", "stayed home all day", "stayed in") == "dismissed"


def test_a_fix_in_an_area_starts_its_30_days_again():
    page = Guarded("Old words.")
    page.take("clarity", "Old words", "I wonder wether")
    page.wait(days=20)
    page.take("spelling", "wether", "whether")
    page.wait(days=20)
    assert page.settled == ["I wonder whether"]


def test_an_area_blocks_nothing_while_its_text_is_gone():
    page = Guarded("Intro. Old words.")
    page.take("clarity", "Old words.", "We stayed home all day.")
    page.save("Intro. We went dancing until dawn.")
    assert page.verdict("clarity", "We went dancing", "We danced") == "offered"
    page.save("We stayed home all day. Intro.")
    assert page.verdict("clarity", "all day", "throughout") == "iterationLimit"


def test_a_full_memory_forgets_lost_marks_and_then_the_oldest():
    page = Guarded("alpha bravo charlie delta")
    page.take("clarity", "alpha", "first")
    for word in ("bravo", "charlie", "delta"):
        page.wait(days=1)
        page.dismiss("clarity", word, "x")
    page.save("first bravo charlie")

    def kept(size):
        return [mark.span.of(page.text) for mark in page.memory.trimmed(size).marks]

    assert kept(4) == ["bravo", "charlie", "first", "first"]
    assert kept(1) == ["charlie"]
