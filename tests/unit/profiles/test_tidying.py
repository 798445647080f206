"""Tidying, through the library. The agent follows whatever its prompt says."""

import random

import openai
import pytest

from stet import Profile, StetError
from stet.core.analysis.tidy.trials import Runner, Trials
from stet.core.runs.models import AgentReply
from stet.library.comments import comments_from
from tests.support.model_server import Scripted
from tests.support.tidying import contradiction, findings, numbered, repeat

RETURNS, SHIPPING = "Returns take 30 days.", "Shipping costs 5 euros."
TEXT = f"# Shop\n\n- {RETURNS}\n- {SHIPPING}\n"
SIGN, GREET = "Sign off as Ada.", "Greet the customer."


class Shop:
    def __init__(self, model, text=TEXT):
        self.model, self.comments, self.calls = model, [], 0
        self.client = openai.OpenAI(base_url=model.url, api_key="none")
        self.profile = Profile(text, client=self.client, model="old")

    def case(self, wanted):
        exchange = {"user": f"Question {len(self.comments)}", "assistant": "No."}
        key = f"c{len(self.comments)}"
        self.comments.append(
            {"externalId": key, "text": "Wrong.", "exchange": exchange, "expect": {"contains": [wanted]}}
        )
        return key

    def edit(self, wanted, **edit):
        found = self.profile.propose([edit | {"relatedCommentIds": [self.case(wanted)]}], self.comments)
        self.profile.apply(self.profile.include(found.held[0]) if found.held else found)

    def add(self, rule, wanted, **more):
        self.edit(wanted, type="add", addedContent=rule, **more)

    def agent(self, case):
        self.calls += 1
        return f"Hello. {case['prompt']}"

    def tidy(self, *found, agent=None, **options):
        self.model.default = findings(*found)
        return self.profile.tidy(self.comments, agent or self.agent, **options)


@pytest.fixture
def shop(model):
    return Shop(model)


def needs(found):
    return {each.text: each.need for each in found.tidy.sentences}


def removed(found):
    return [edit.old_text.removeprefix("- ") for edit in [*found.recommendations, *found.held] if edit.type == "remove"]


def test_only_a_rule_that_its_cases_do_without_is_removed_and_it_is_not_held_as_a_reversal(shop):
    shop.add(SIGN, "Ada")
    shop.add(GREET, "Hello")
    before, found = shop.profile.text, shop.tidy()
    assert needs(found) == {RETURNS: "untested", SHIPPING: "untested", SIGN: "needed", GREET: "notNeeded"}
    assert (found.purpose, found.held, found.tidy.agent_calls) == ("tidy", [], shop.calls)
    assert shop.profile.apply(found) == before.replace(f"\n{GREET}\n", "")
    assert shop.profile.undo(found.recommendations[0]) == before


def test_it_needs_no_comments_and_takes_out_the_very_copy_that_was_named(model):
    shop = Shop(model, f"{RETURNS} {RETURNS}\n\n{SHIPPING}\nBe kind.\n{SHIPPING}\n")
    found = shop.tidy(repeat(RETURNS, RETURNS), repeat(SHIPPING, SHIPPING))
    assert found.tidy.notes == []
    assert shop.profile.apply(found) == f"{RETURNS}\n\n{SHIPPING}\nBe kind.\n"
    assert (shop.calls, len(model.requests)) == (0, 1)


def test_a_needed_sentence_stays_whatever_the_model_says(shop):
    shop.add("Returns by Ada take 30 days.", "Ada")
    needed = "Returns by Ada take 30 days."
    for finding in repeat(needed, RETURNS), contradiction(needed, RETURNS, "Returns are quick."):
        found = shop.tidy(finding)
        assert found.recommendations == found.held == []
        assert "a case needs it" in found.tidy.notes[0]


def test_both_copies_never_go_in_one_set_or_in_two(model):
    shop = Shop(model, f"{TEXT}- A return takes 30 days.\n")
    first = shop.tidy(repeat("A return takes 30 days.", RETURNS), repeat(RETURNS, "A return takes 30 days."))
    second = shop.tidy(repeat(RETURNS, "A return takes 30 days."))
    assert shop.profile.apply(first) == TEXT
    assert shop.profile.get_set(second.set_id).stale_ids == [second.recommendations[0].id]
    for step in shop.profile.apply, lambda found: shop.profile.propose(found.recommendations, supersedes=found):
        with pytest.raises(StetError, match="Tidy again"):
            step(second)


def test_the_copy_that_is_kept_stays_although_its_cases_pass_without_it(shop):
    shop.add("Say that returns take 30 days.", "30 days")
    found = shop.tidy(repeat(RETURNS, "Say that returns take 30 days."))
    assert needs(found)["Say that returns take 30 days."] == "notNeeded"
    assert removed(found) == [RETURNS]


def test_two_rules_that_cover_for_each_other_do_not_both_go(shop):
    shop.add(SIGN, "Ada")
    shop.add("Your name is Ada.", "Ada")
    shop.add(GREET, "Hello")
    found = shop.tidy()
    assert removed(found) == ["Your name is Ada.", GREET]
    assert "if the other edits are made too" in found.tidy.notes[0]


def test_a_rule_is_needed_by_a_case_that_never_asked_for_it(shop):
    shop.add(SIGN, "Hello")
    shop.case("Ada")
    found = shop.tidy()
    assert (needs(found)[SIGN], removed(found)) == ("needed", [])


def test_cases_about_a_few_words_do_not_show_that_their_sentence_can_go(shop):
    shop.edit("Hello", type="modify", modifiedFrom="5 euros", modifiedTo="6 euros")
    found = shop.tidy()
    assert (needs(found)["Shipping costs 6 euros."], removed(found)) == ("untested", [])


def test_a_sentence_that_was_moved_keeps_the_cases_that_asked_for_its_words_and_gains_none(shop):
    shop.add(SIGN, "Ada")
    shop.edit("Hello", type="move", movedContent=f"- {RETURNS}", after=SHIPPING)
    shop.edit("Hello", type="move", movedContent=SIGN, after="# Shop")
    found = shop.tidy()
    assert (needs(found), removed(found)) == ({SIGN: "needed", SHIPPING: "untested", RETURNS: "untested"}, [])


def test_a_sentence_that_is_corrected_to_agree_is_not_held_for_repeating_the_other(model):
    shop = Shop(model, f"{TEXT}\n# Help\n\nAll returns take 14 days.\n")
    found = shop.tidy(contradiction("All returns take 14 days.", RETURNS, "All returns take 30 days."))
    assert [(edit.status, edit.confidence) for edit in found.recommendations] == [("pending", "low")]


@pytest.mark.parametrize("finding", [repeat(SHIPPING, RETURNS), contradiction(SHIPPING, RETURNS, "")])
def test_an_untested_sentence_that_is_no_repeat_is_not_removed(shop, finding):
    found = shop.tidy(finding)
    assert (removed(found), len(found.tidy.notes)) == ([], 1)


def test_a_contradictions_edit_quotes_both_sides_and_says_why_one_is_kept(shop):
    shop.add("Sale returns take 14 days.", "14 days")
    narrowed = "Other returns take 30 days."
    (edit,) = shop.tidy(contradiction(RETURNS, "Sale returns take 14 days.", narrowed)).recommendations
    assert (edit.modified_from, edit.modified_to, edit.status) == (RETURNS, narrowed, "pending")
    assert edit.summary_bullets == [
        f"“{RETURNS}” contradicts “Sale returns take 14 days.”",
        "The second stays, at line 6.",
    ]
    assert edit.rationale == "It is newer. A case needs the sentence that is kept."


@pytest.mark.parametrize(
    ("with_it", "without", "not_needed"),
    [(0.9, 0.1, range(1)), (0.6, 0.3, range(1)), (0.9, 0.5, range(4)), (0.9, 0.9, range(80, 101))],
)
def test_a_noisy_agent_hardly_ever_makes_a_needed_rule_look_unneeded(shop, with_it, without, not_needed):
    shop.case("Ada")
    chance, cases = random.Random(1).random, [each.case("set") for each in comments_from(shop.comments)]

    def agent(texts, case):
        return AgentReply(content="Ada" if chance() < (with_it if texts["prompt"] else without) else "Bob")

    found = [Trials({"prompt": SIGN}, Runner(agent, None), 1_000).need({"prompt": ""}, cases)[0] for _ in range(100)]
    assert found.count("notNeeded") in not_needed


@pytest.mark.parametrize("budget", [0, 3, 9, 14])
def test_it_keeps_to_the_budget_that_it_states_and_removes_nothing_unchecked(shop, budget):
    shop.add(SIGN, "Hello")
    shop.case("Ada")
    plan = shop.tidy(budget=budget, dry_run=True)
    assert (plan.tidy.budget, shop.calls, shop.model.requests) == (budget, 0, [])
    assert removed(shop.tidy(budget=budget, jobs=3)) == []
    assert shop.calls <= budget


def test_an_agent_that_fails_leaves_a_sentence_untested(shop):
    shop.add(GREET, "Hello")
    (sentence,) = [each for each in shop.tidy(agent=lambda case: 1 / 0).tidy.sentences if each.text == GREET]
    assert (sentence.need, "ZeroDivisionError" in sentence.why) == ("untested", True)


def test_what_the_cases_showed_is_kept_if_the_model_then_fails(shop):
    shop.add(SIGN, "Ada")
    shop.model.script(Scripted(status=400))
    found = shop.tidy()
    assert needs(found)[SIGN] == "needed"
    assert "the model failed" in found.tidy.notes[0]


def test_a_result_says_when_the_model_or_the_text_has_changed(shop):
    shop.add(GREET, "Hello")
    shop.model.default = lambda request: {"findings": []} if "response_format" in request else "Hello."
    found, text = shop.profile.tidy(shop.comments), shop.profile.text

    def out_of_date(text, model):
        return Profile(text, shop.profile.state, client=shop.client, model=model).get_set(found.set_id).tidy.out_of_date

    assert out_of_date(text, "old") is None
    assert out_of_date(text, "new") == "These sentences were tested on old, and the model is now new."
    assert "text has changed" in out_of_date(f"{text}Be brief.", "old")


def test_several_files_keep_their_quoting_and_their_results(model):
    texts = {"a.md": TEXT, "b.yaml": f'prompt: "Be \\"kind\\" to all. {RETURNS}"\n'}
    shop = Shop(model, texts)
    found = shop.tidy(repeat(RETURNS, RETURNS))
    reopened = Profile(texts, shop.profile.states)
    assert reopened.get_set(found.set_id).tidy == found.tidy
    assert reopened.apply(found) == texts | {"b.yaml": 'prompt: "Be \\"kind\\" to all."\n'}


def test_a_sentence_may_be_wrapped_and_markup_is_none(model):
    text = "# Rules\r\n\r\nDo these:\r\n1. Ask for the\r\n   order. Wait.\r\n<a>Be kind.</a>\r\n```\r\ncode.\r\n```\r\n"
    Shop(model, text).tidy()
    assert [words for _, words in numbered(model.requests[0])] == ["Ask for the\r\n   order.", "Wait.", "Be kind."]


def test_tidying_that_is_interrupted_keeps_what_it_has_shown_and_makes_no_edit(shop):
    def agent(case):
        if GREET not in case["prompt"]:
            raise KeyboardInterrupt
        return shop.agent(case)

    shop.add(SIGN, "Ada")
    shop.add(GREET, "Hello")
    with pytest.raises(KeyboardInterrupt):
        shop.tidy(agent=agent)
    kept = Profile(shop.profile.text, shop.profile.state).sets[0]
    assert (needs(kept)[SIGN], needs(kept)[GREET], kept.recommendations) == ("needed", "untested", [])
