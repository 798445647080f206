"""Bad input is refused in a user's words, wherever it comes in."""

import json
import re

import pytest

from stet import Comment, Document, Profile, Proposal, StetError
from stet.core.schema import validated
from stet.entry.operations import OPERATIONS
from stet.platform.settings import Settings

INTERNALS = re.compile(
    r"pydantic|Input should|should (have|match)|Field required|Value error|instance of|dictionary or|validation"
    r"|function-|constrained|\w\[|\^\[|\.(str|int|float|bool|[A-Z_]\w+)\b"
)
ODD = [None, True, -1, 1.5, 10**30, float("nan"), "", "a b/c", "\ud800", [], [[]], [None], [{}], {}, {"a": []}]


def refusal(call, *arguments, **named):
    with pytest.raises(StetError) as raised:
        call(*arguments, **named)
    return raised.value.message


def refusals(call, values):
    """Any other exception fails the test."""
    for value in values:
        try:
            call(value)
        except StetError as error:
            yield error.message


def spoiled(value):
    """The value with each of its parts in turn replaced by each odd one."""
    yield from ODD
    if isinstance(value, dict):
        yield from (value | {name: part} for name in value for part in spoiled(value[name]))
    elif isinstance(value, list) and value:
        yield from ([part, *value[1:]] for part in spoiled(value[0]))


def example(schema, known):
    """A value that has every field of the schema."""
    schema = known[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return example(choices[0], known)
    if "properties" in schema:
        return {name: example(field, known) for name, field in schema["properties"].items()}
    if schema.get("type") == "array":
        return [example(schema.get("items", {}), known)]
    plain = {"integer": 1, "number": 1, "boolean": True, "object": {}}.get(schema.get("type"), "1")
    return schema.get("const") or schema.get("enum", [plain])[0]


@pytest.mark.parametrize("name", OPERATIONS)
def test_no_request_is_refused_in_pydantics_words(name):
    model = OPERATIONS[name].input
    schema = model.model_json_schema()
    whole = example(schema, schema.get("$defs", {}))
    required = {field: whole[field] for field in schema.get("required", [])}
    requests = [*ODD, *(required | {field: part} for field in whole for part in spoiled(whole[field]))]
    messages = set(refusals(lambda fields: validated(model, fields, by_name=False), requests))
    assert messages
    assert [each for each in messages if INTERNALS.search(each)] == []


@pytest.mark.parametrize(
    ("name", "fields", "message"),
    [
        ("getProject", {}, "projectId: is required"),
        ("getProject", {"projectId": "p", "Name": 1}, "Name: is not a known field."),
        ("getProject", {"projectId": "a/b"}, "projectId: must be an id: up to 128 letters"),
        ("addMember", {"projectId": "p", "role": "tester", "email": "ann"}, "email: must be an email address"),
        ("addComment", {"projectId": "p", "exchange": "Hi"}, "exchange: must be an object with named fields"),
        ("updateConfig", {"projectId": "p", "age": 10_001}, "age: must be 10,000 or less"),
        ("createSession", {"projectId": "p", "variables": {"Name": []}}, "variables.Name: must be text"),
    ],
)
def test_a_refusal_names_the_field_and_what_it_must_be(name, fields, message):
    assert refusal(validated, OPERATIONS[name].input, fields).startswith(message)


def test_the_librarys_own_classes_refuse_with_its_own_error():
    assert refusal(Comment, text=3) == "text: must be text"
    assert refusal(Comment, text="Hi", exchange={"user": "Hi"}) == "exchange.assistant: is required"
    assert refusal(Proposal, type="rewrite").startswith("type: must be 'add'")


def test_a_damaged_state_is_refused_in_plain_words():
    profile, document = Profile("Be brief.\n"), Document("We saw teh sea.")
    profile.apply(profile.propose([{"type": "modify", "modifiedFrom": "brief", "modifiedTo": "kind"}]))
    document.analyze(candidates=[{"type": "spelling", "originalText": "teh", "suggestedText": "the"}])
    for saved in (profile, document):
        header, *lines = saved.state.splitlines()
        states = [f"{header}\n{json.dumps(each)}" for line in lines for each in spoiled(json.loads(line))]
        messages = set(refusals(lambda state, saved=saved: type(saved)(saved.text, state), states))
        assert messages
        assert [each for each in messages if INTERNALS.search(each)] == []


def test_a_bad_setting_is_named_by_its_variable(monkeypatch):
    monkeypatch.setenv("STET_MODEL_TIMEOUT_SECONDS", "inf")
    monkeypatch.setenv("STET_RUN_CONCURRENCY", "many")
    expected = "STET_MODEL_TIMEOUT_SECONDS must be a finite number. STET_RUN_CONCURRENCY must be a whole number."
    assert refusal(Settings).startswith(expected)
    assert refusal(Profile("Be brief.").recommend, ["Too short."]).startswith("STET_MODEL_TIMEOUT_SECONDS must")
