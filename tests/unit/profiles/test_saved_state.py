"""A profile's saved state, which every later release must open, and the guide to using one."""

import contextlib
import json
import shlex
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from stet import Profile, StetError
from tests.support.command import ROOT, Command
from tests.support.edits import modify, remove
from tests.support.manual import examples, shell
from tests.support.model_server import prompt_of

STATE = (ROOT / "tests/fixtures/profile-state-v1.jsonl").read_text(encoding="utf-8")
TEXT = "Hello.\n# Shop 🚲\n\n- Returns take 30 days.\n- Ask for the receipt.\n\nBe kind. Use puns.\n"


def opened(state):
    return Profile(TEXT, state, clock=lambda: datetime(2030, 3, 5, tzinfo=UTC))


def used(profile):
    (found,) = profile.sets
    held = profile.propose([modify("30 days", "14 days", None), remove("Use puns.", None)]).held
    asked_by = [profile.comments.get(key) for span in profile.blame() for key in span.comment_ids]
    profile.apply(found)
    return (
        [edit.held_reason for edit in held],
        asked_by,
        opened(profile.state).version,
        profile.undo(f"{found.set_id}-1"),
    )


def test_format_1_keeps_its_guard_its_blame_and_its_undecided_edit():
    expected = TEXT.replace("30", "14").replace("receipt.", "receipt.\n- Ask for the box.")
    held, asked_by, _, text = used(opened(STATE))
    assert (held, asked_by, text) == (["reversal", "previouslyDismissed"], ["It is 30 days."], expected)


def test_format_2_keeps_each_texts_guard_blame_and_undecided_edit():
    state = (ROOT / "tests/fixtures/profile-state-v2.jsonl").read_text(encoding="utf-8")
    records = (json.loads(line).get("prompt") for line in state.splitlines())
    texts = {each["name"]: each["text"] for each in records if each}
    profile = Profile(texts, state, clock=lambda: datetime(2030, 3, 5, tzinfo=UTC))
    (found,) = profile.sets
    held = profile.propose([modify("30 days", "14 days", None), remove("Delivery takes a week.", None)]).held
    assert [edit.held_reason for edit in held] == ["reversal", "previouslyDismissed"]
    assert [profile.comments[key] for span in profile.blame() for key in span.comment_ids] == ["It is 30 days."]
    assert "an appointment" in profile.apply(found)["support.md"]
    assert profile.undo(f"{found.set_id}-2")["agents/crew.yaml"] == "packer:\n  goal: Pack the boxes.\n"


def test_a_later_format_asks_for_an_upgrade():
    with pytest.raises(StetError, match="Upgrade Stet"):
        opened(STATE.replace('"format": 1', '"format": 3'))


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("junk", [None, -1, 0, 10**30, "", "x", [], [[]], {}, "0001-01-01T00:00:00Z"], ids=repr)
def test_a_state_with_any_one_value_damaged_works_or_is_refused(junk):
    for index, _ in enumerate(places([json.loads(line) for line in STATE.splitlines()])):
        records = [json.loads(line) for line in STATE.splitlines()]
        holder, key = list(places(records))[index]
        holder[key] = junk
        with contextlib.suppress(StetError):
            used(opened("\n".join(map(json.dumps, records))))


def test_every_example_about_prompts_in_the_guide_works(tmp_path, model):
    def reply(request):
        if "3 days" in prompt_of(request):
            return {"recommendations": [modify("2 days", "3 days", None, relatedCommentIds=["c1"])]}
        edits = [modify("$6", "$8", None), remove("End every reply with a baking pun.", None)]
        return {"recommendations": [edit | {"relatedCommentIds": [f"c{n}"]} for n, edit in enumerate(edits, 1)]}

    model.default, stet = reply, Command(tmp_path / "home", tmp_path)
    steps = shell("docs/improving.md", start="Improve files, with no backend")
    (python,) = examples("docs/library.md", "python", end="Proofread a document")
    env = stet.env | {"OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": "test-key"}
    script = f'stet() {{ {shlex.join(stet.argv)} "$@"; }}\n{steps}'
    for argv in (["bash", "-ec", script], [sys.executable, "-c", python]):
        subprocess.run(argv, cwd=tmp_path, env=env, input=b"", check=True)
    assert "baking pun.\nCakes need 3 days of notice. Delivery costs $8.\n" in (tmp_path / "agent.md").read_text()
