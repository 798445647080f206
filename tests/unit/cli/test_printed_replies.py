"""What `--command` may print."""

import json

import pytest

from stet.core.runs.failures import AgentFailedError
from stet_cli.runs.printed import reply_in

CALL = {"name": "refund", "arguments": "{}"}
MESSAGE = {"role": "assistant", "content": None, "tool_calls": [{"id": "1", "type": "function", "function": CALL}]}


@pytest.mark.parametrize("message", [MESSAGE, [MESSAGE], {"choices": [{"message": MESSAGE}]}, {"function_call": CALL}])
def test_a_message_keeps_its_calls(message):
    assert reply_in(json.dumps(message)).text == "refund({})"


@pytest.mark.parametrize("around", ["INFO loading\n%s", "%s\nDone in 2 s", '{"level": "info"}\n%s\n[INFO] done'])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_message_among_logs_is_not_graded_as_text(around, indent):
    with pytest.raises(AgentFailedError, match="logs to stderr"):
        reply_in(around % json.dumps(MESSAGE, indent=indent))


@pytest.mark.parametrize(
    "printed",
    [
        '{"queue": "billing", "content": "A refund."}',
        '[{"title": "Returns", "content": "30 days."}]',
        f"Send this:\n```json\n{json.dumps(MESSAGE)}\n```",
    ],
)
def test_an_answer_in_the_agents_own_json_keeps_every_field(printed):
    assert reply_in(printed).content == printed
