"""`Profile.check`."""

import pytest
from openai import OpenAI

from stet import Profile, StetError
from tests.support.runs import EDITS, PROMPT, agent_and_judge


def comment(question, text, **fields):
    return {"text": text, "exchange": {"user": question, "assistant": "Old."}, **fields}


def test_the_model_answers_and_judges_and_nothing_is_applied(model):
    model.default = agent_and_judge
    profile = Profile(PROMPT, client=OpenAI(base_url=model.url, api_key="none"))
    comments = [comment("Returns", "30 days"), comment("Delivery", "a week", pinned=True), "In general."]
    run = profile.check(profile.propose(EDITS), comments, jobs=2)
    assert {case.comment: case.verdict for case in run.cases} == {"30 days": "fixed", "a week": "regressed"}
    assert (run.blocked, run.skipped_comments, run.agent_calls, len(profile.usage)) == (True, 1, 12, 16)
    assert profile.text == PROMPT


def test_an_own_agent_gets_every_text_and_its_failure_is_one_cases():
    def agent(case):
        return {"Returns": {"content": case["texts"]["skill.md"]}}[case["messages"][-1]["content"]]

    profile = Profile({"main.md": "Be kind.", "skill.md": PROMPT})
    found = profile.propose([EDITS[0] | {"targetSection": "skill.md"}])
    run = profile.check(
        found, [comment(each, "30", expect={"contains": ["30"]}) for each in ("Returns", "Other")], agent
    )
    assert [(case.verdict, case.error) for case in run.cases] == [("error", "runnerFailed"), ("fixed", None)]
    with pytest.raises(StetError, match="no case"):
        profile.check(found, ["In general."], agent)
