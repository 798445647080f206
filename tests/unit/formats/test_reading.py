import json
import subprocess
import sys

import pytest

from stet.core.errors import StetError
from stet.core.formats.parsed_text import parsed, require_parses


def prose(name, text):
    return {passage.label: passage.value for passage in parsed(name, text).prose}


@pytest.mark.parametrize("name", ["prompt", "notes.xyz", "AGENTS.md", "identityRole"])
@pytest.mark.parametrize("text", ["", 'key: "unclosed\r\n', "---\nBe kind.\n---\nBe brief.\n", "---\nname: a\n"])
def test_a_text_with_no_known_ending_and_no_front_matter_is_one_string(name, text):
    assert prose(name, text) == {"": text}


def test_front_matter_has_prose_beside_its_names():
    text = "\ufeff---\r\nname: refund helper\r\ndescription: Refunds\r\nallowed-tools: Read, Grep\r\n---\r\nAsk.\r\n"
    assert prose("SKILL.md", text) == {"description": "Refunds", "body": "Ask.\r\n"}


def test_front_matter_that_is_not_yaml_is_read_entry_by_entry():
    text = "---\ndescription: Use for: tests\nglobs: *.ts, src/**\nnote: 'It''s short.'\nalwaysApply: false\n---\nAsk."
    require_parses("rules.mdc", text)
    assert prose("rules.mdc", text) == {"description": "Use for: tests", "note": "It's short.", "body": "Ask."}


def test_only_the_body_of_a_dotprompt_is_prose():
    text = "---\nmodel: a/b\ndescription: Greets a guest.\n---\nGreet {{name}}.\n"
    assert prose("greet.prompt", text) == {"": "Greet {{name}}.\n"}


def test_tools_are_labelled_by_name_and_their_names_and_enums_are_not_prose():
    properties = {
        "name": {"type": "string", "description": "The full name."},
        "reason": {"enum": ["no longer needed", "Ordered by mistake."], "default": "no longer needed"},
    }
    parameters = {"type": "object", "properties": properties, "required": ["first name"]}
    function = {"name": "cancel", "description": "Cancels an order.", "parameters": parameters}
    assert prose("tools.json", json.dumps([{"type": "function", "function": function}])) == {
        "[cancel].function.description": "Cancels an order.",
        "[cancel].function.parameters.properties.name.description": "The full name.",
    }


def test_the_models_settings_have_no_prose():
    assert prose("config/model.json", '{"model": "a", "note": "Be kind to all."}') == {}


def test_yaml_strings_are_labelled_by_their_keys():
    text = """\
researcher:
  role: Senior researcher  # A comment is no string.
  backstory: &story 会社の調査員です
  llm: openai/gpt-4o
  when: 2024-01-01 10:00:00
? a key with words
: - {role: user, content: Hello}
  - {role: user, content: *story}
  - !custom Some words here
"""
    assert prose("agents.yml", text) == {
        "researcher.role": "Senior researcher",
        "researcher.backstory": "会社の調査員です",
        "a key with words[user].content": "Hello",
    }


def test_toml_tables_are_labelled_by_name():
    text = '\ufeff[[agents]]\nname = "a"\nprompt = "Be kind."\n[[agents]]\n"the rules".all = ["Be brief.", 1]\n'
    assert prose("a.toml", text) == {"agents[a].prompt": "Be kind.", "agents[1].the rules.all[0]": "Be brief."}


def test_python_that_is_code_is_not_prose():
    text = '''\ufeff
type Reason = Literal["no longer needed"]
billing = Agent(name="Billing agent", instructions=f"Greet {user["name"]!r:>{width}} first.")
if status == "not found yet" or table["a key here"] or re.match("a pattern here", b"some bytes here"):
    rows = run("SELECT name FROM users WHERE id = 1", {"a key here": "Say so."})
logger.info("A line for the log.")
class Tools:
    def find(self):
        """Finds an order."""
'''
    assert prose("agent.py", text) == {
        "billing.instructions": 'Greet {user["name"]!r:>{width}} first.',
        "rows.a key here": "Say so.",
        "Tools.find().__doc__": "Finds an order.",
    }


def test_the_description_in_an_annotated_type_is_prose():
    text = """\
def find(
    name: Annotated[Literal["no one"], "The full name"],
    city: typing.Annotated[str, Field(description="Where they live", pattern="a b")] = "",
    note: Annotated[  # A comment.
        "Some type", Doc("What they said.")
    ] | None = None,
): ...
Day = Annotated[str, "A day of " "the week"]
"""
    assert prose("tools.py", text) == {
        "find().name.description": "The full name",
        "find().city.description": "Where they live",
        "find().note": "What they said.",
        "Day.description": "A day of the week",
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", 'print("The answer:", ask(system="Be kind.", end="no more"))'),
        ("a.py", 'print(ask([{"role": "system", "content": "Be kind."}]))'),
        ("a.py", 'P = os.getenv("SYSTEM_PROMPT", "Be kind."); os.system("make it all")'),
        ("a.py", 'P = os.environ.get("SYSTEM_PROMPT", "Be kind.")'),
        ("a.ts", 'console.log("The answer:", await generateText({ system: "Be kind." }));'),
    ],
)
def test_a_prompt_inside_a_call_that_takes_code_is_prose(name, text):
    assert [*prose(name, text).values()] == ["Be kind."]


def test_a_list_is_prose_under_a_key_that_usually_has_a_name():
    text = "output_format: |\n  - A short title\n  - Three points\nrun: |\n  cat <<END\n  - a b\n  END\n"
    assert prose("a.yaml", text) == {"output_format": "- A short title\n- Three points"}


def test_typescript_that_is_code_or_markup_is_not_prose():
    text = """\
"use client";
import a from "some module";
type Reason = "no longer needed";
const reason = z.enum(["no longer needed"]).describe("Why it goes back.");
server.tool("find_order", "Finds an order.", { "a key here": /it's a pattern/ });
const View = (name: string) => <p title="Some words" className={"flex grow"}>It's {name === "two words"}</p>;
export const system = `Greet ${vip ? "our dear guest" : name}.`;
"""
    assert prose("agent.tsx", text) == {
        "reason": "Why it goes back.",
        "find_order()": "Finds an order.",
        "system": 'Greet ${vip ? "our dear guest" : name}.',
    }


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.yaml", "a: b\nc: d: e\n", "a.yaml is not valid YAML, at line 2: mapping values are not allowed"),
        ("a.yaml", "é: b\nc: *d\n", "at line 2: the alias *d has no anchor"),
        ("a.yaml", "a: b\nc: \x01\n", "at line 2: control characters are not allowed"),
        ("a.yaml", "- " * 120, "nested more than 100 levels"),
        ("a/b.json", '{\n"a": "b\n"}', "a/b.json is not valid JSON, at line 2: Invalid control character"),
        ("a.json", "[" * 100_000, "nested more than 100 levels"),
        ("a.toml", 'a = "b"\na = "c"\n', "a.toml is not valid TOML, at line 2: Cannot overwrite a value"),
        ("a.py", 'a = 1\nb = "c\n', "a.py is not valid Python, at line 2"),
        ("a.py", "a = 1\n  b = 2\n", "at line 2: unexpected indent"),
        ("a.ts", "const a = 1;\nconst b = `c;\n", "a.ts is not valid TypeScript, at line 2"),
        ("a.prompt", "---\nmodel: a\nb: c: d\n---\nHi", "a.prompt is not valid Dotprompt, at line 3"),
    ],
    ids=lambda value: value[:20],
)
def test_a_text_that_does_not_parse_is_refused_with_its_name_line_and_cause(name, text, message):
    with pytest.raises(StetError) as refusal:
        require_parses(name, text)
    assert refusal.value.reason == "invalidInput"
    assert message in refusal.value.message
    assert prose(name, text) == {}


def test_a_plain_text_loads_no_parser():
    program = (
        f"import sys; sys.path = {sys.path!r}; from stet.core.formats.parsed_text import require_parses; "
        "require_parses('prompt', 'Be kind.'); print({'yaml', 'tree_sitter', 'tomllib'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
