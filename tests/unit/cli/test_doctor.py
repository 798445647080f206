from functools import partial

import pytest

from stet.llm.settings import ModelSettings
from stet_cli.doctor.probe import Probe
from stet_cli.local.project import write_project
from tests.support import stand_ins
from tests.support.model_server import Scripted, prompt_of, shape_of


def findings(report, check):
    return [(finding["status"], finding["detail"]) for finding in report["findings"] if finding["check"] == check]


def test_having_no_model_and_no_stack_is_no_problem(stet):
    report = stet.json("doctor")

    assert report["ok"]
    assert [status for status, _ in findings(report, "Model") + findings(report, "Backend")] == ["note", "note"]


def obedient(request):
    """A model that answers in any of the schemas, and repeats what it was told."""
    if "nothing to edit" in prompt_of(request):
        is_told = "response_format" in request or "JSON Schema" in prompt_of(request)
        return {"recommendations": [], "edits": [], "suggestions": [], "reply": "Hello."} if is_told else "Fine."
    return prompt_of(request)[:100]


def probed(model, stand_in, /, **settings):
    model.stand_in, model.default = stand_in, obedient
    return list(Probe(ModelSettings(OPENAI_BASE_URL=model.url, **settings)).findings())


def test_the_model_gets_real_schemas_a_late_system_message_and_a_long_prompt(stet, model):
    model.default = obedient

    report = stet.json("doctor", env={"OPENAI_BASE_URL": model.url, "STET_MODEL": "small"})

    assert [findings(report, check)[0][0] for check in ("Model", "System messages", "Long prompt")] == ["ok"] * 3
    *structured, _, late, long = model.requests
    assert [shape_of(each) for each in structured[1:]] == ["WritingSuggestions", "ReplyWithWords"]
    assert [message["role"] for message in late["messages"]] == ["system", "system", "user"]
    assert len(prompt_of(long)) > 4 * 4096


@pytest.mark.parametrize(("stand_in", "name"), stand_ins.STAND_INS)
def test_a_known_server_needs_no_other_setting(model, stand_in, name):
    assert [each.status for each in probed(model, stand_in, provider=stand_in.__name__, model=name)] == ["ok"] * 3


@pytest.mark.parametrize(
    ("stand_in", "name", "needed"),
    [
        (stand_ins.deepseek, "any", {"STET_STRUCTURED_OUTPUT": "json"}),
        (stand_ins.anthropic, "any", {"STET_STRUCTURED_OUTPUT": "json"}),
        (stand_ins.ollama, "any", {"STET_MESSAGE_LAYOUT": "merged"}),
        (stand_ins.azure, "gpt-6-luna", {"STET_PROVIDER": "azure"}),
    ],
)
def test_a_server_at_an_unknown_address_gets_settings_that_work(model, stand_in, name, needed):
    assert probed(model, stand_in, model=name)[-1].settings == needed
    cured = {variable.removeprefix("STET_").lower(): value for variable, value in needed.items()}
    assert [each.status for each in probed(model, stand_in, model=name, **cured)] == ["ok"] * 3


def test_a_server_that_drops_a_system_message_in_silence_is_found(model):
    assert probed(model, stand_ins.gemini, model="gemini-3.8-flash")[-1].settings["STET_MESSAGE_LAYOUT"] == "merged"


def test_a_context_that_is_too_small_is_named(model):
    last = probed(model, partial(stand_ins.ollama, context=4096), provider="ollama")[-1]
    assert (last.status, "OLLAMA_CONTEXT_LENGTH" in last.detail) == ("problem", True)


@pytest.mark.parametrize(
    ("reply", "advice", "calls"),
    [
        (Scripted(status=401), "OPENAI_API_KEY", 1),
        (Scripted(status=400, raw=b'{"error": {"message": "API key not valid."}}'), "OPENAI_API_KEY", 1),
        (Scripted(status=400, raw=b'{"error": {"message": "Your credit balance is too low."}}'), "billing", 1),
        ("Five.", "stronger model", 3),
    ],
)
def test_a_failing_model_is_a_problem_with_advice(stet, model, reply, advice, calls):
    model.default = reply
    assert advice in stet("doctor", status=1, env={"OPENAI_BASE_URL": model.url}).stdout
    assert len(model.requests) == calls


def test_a_misspelt_setting_is_named_with_what_was_meant(stet):
    [(status, detail)] = findings(stet.json("doctor", status=1, env={"STET_MAX_VERSION": "3"}), "Settings")
    assert (status, detail.endswith("Did you mean STET_MAX_VERSIONS?")) == ("problem", True)


def test_a_projects_own_settings_are_checked_as_an_editor_on_windows_saves_them(stet, tmp_path):
    (tmp_path / "functions").mkdir()
    (tmp_path / "functions/.env").write_bytes(b"\xef\xbb\xbfSTET_PROJECT_CREATORS=everybody\r\n")

    [(_, detail)] = findings(stet.json("doctor", "--from", ".", status=1), "Settings")

    assert detail.startswith("STET_PROJECT_CREATORS must be 'claim', 'signedIn' or 'anyone'.")


@pytest.mark.parametrize(
    ("settings", "status", "advice"),
    [
        ("STET_DATABASE=stet", 0, "agree"),
        ("", 1, "STET_DATABASE in functions/.env is not stet"),
        ("STET_DATABASE=stet\nOPENAI_API_KEY=unset", 1, "Take OPENAI_API_KEY out"),
    ],
)
def test_settings_that_would_fail_only_when_deployed_are_found(stet, tmp_path, settings, status, advice):
    write_project(tmp_path, region="us-central1", database="stet", console=None)
    (tmp_path / "functions/.env").write_text(settings)

    assert advice in stet("doctor", "--from", ".", status=status).stdout
