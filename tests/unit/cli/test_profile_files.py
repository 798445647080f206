import json

import pytest

from stet.core.profile.preset import HEADINGS, Preset
from stet_cli.errors import CommandError
from stet_cli.files.profiles import as_file, read_project, read_sections

SECTIONS = {
    "identityRole": "You sell bread.\n\n### Details\n\n- Rye",
    "communicationStyle": "    Indented, as code.",
    "contentPriorities": "```\n## Key framings\n```",
    "engagementApproach": "> ## Key framings",
    "keyFramings": "Never say “stale”.",
}
MARKDOWN = Preset.of_layout("sections").system_prompt(SECTIONS)


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="agent.md"):
        (tmp_path / name).write_bytes(content.encode())
        return tmp_path / name

    return saved


def under(heading_of):
    return "\n\n".join(f"{heading_of(key, title)}\n{SECTIONS[key]}" for key, title in HEADINGS.items())


@pytest.mark.parametrize(
    "content",
    [
        MARKDOWN,
        "\ufeff\n\n" + MARKDOWN + "\n\n",
        under(lambda key, title: f"# {key}"),
        under(lambda key, title: f"### 1. **{title.upper().replace('AND', '&')}:**"),
        under(lambda key, title: f"{title}\n-----"),
    ],
)
def test_the_five_headings_give_the_sections_however_they_are_written(saved, content):
    assert read_project(saved(content)) == ({"name": "agent", "sections": SECTIONS}, None)


def test_line_ends_inside_a_section_are_kept(saved):
    request, _ = read_project(saved(MARKDOWN.replace("\n", "\r\n")))
    assert request["sections"] == {key: text.replace("\n", "\r\n") for key, text in SECTIONS.items()}


def test_a_heading_may_have_no_break_spaces_and_a_section_keeps_its_own(saved):
    content = "##\u00a0Identity and role\nPay 5\u00a0kr.\n##\u00a0Key\u00a0framings\nBe fair."
    assert read_sections(saved(content)) == {"identityRole": "Pay 5\u00a0kr.", "keyFramings": "Be fair."}


def test_a_title_names_the_project(saved):
    assert read_project(saved("# Bakery\n\n" + MARKDOWN))[0] == {"name": "Bakery", "sections": SECTIONS}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Never swear.\n\n" + MARKDOWN, "text above the first section"),
        ("# Bakery\n\n## Never swear\n\n" + MARKDOWN, "text above the first section"),
        (MARKDOWN + "\n\n## Key framings\nAgain.", "a second time"),
        (MARKDOWN.replace("Communication style", "Comunication style"), 'no heading "Communication style"'),
    ],
)
def test_a_file_that_is_nearly_sections_is_a_prompt_and_says_why(saved, content, cause):
    request, notice = read_project(saved(content))
    assert request["prompt"] == content
    assert cause in notice


def test_any_other_file_is_a_prompt_with_every_character(saved):
    content = "\r\n# Policy\r\n\r\nBe kind.\u00a0 \r\n"
    assert read_project(saved(content)) == ({"name": "agent", "prompt": content}, None)


@pytest.mark.parametrize(
    "value",
    [
        SECTIONS,
        {"Sections": {key.upper(): text for key, text in SECTIONS.items()}},
        {"profile": {"sections": {key: {"content": text} for key, text in SECTIONS.items()}}, "currentVersion": 3},
    ],
)
def test_json_gives_sections_bare_or_as_the_api_has_them(saved, value):
    assert read_project(saved(json.dumps(value), "agent.json"))[0] == {"name": "agent", "sections": SECTIONS}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.md", " \n", "is empty"),
        ("a.json", "[]", "must hold a JSON object"),
        ("a.json", '{"tone": "Warm"}', "has no section tone"),
        ("a.json", '{"keyFramings": "a", "key_framings": "b"}', "keyFramings once"),
        ("a.json", '{"keyFramings": ["a"]}', "as text"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(saved, name, content, cause):
    with pytest.raises(CommandError, match=cause):
        read_project(saved(content, name))


def test_an_edit_may_name_only_some_sections_but_no_stray_text(saved):
    assert read_sections(saved("## Key framings\nNew.")) == {"keyFramings": "New."}
    with pytest.raises(CommandError, match="text above"):
        read_sections(saved("Stray.\n\n## Key framings\nNew."))


@pytest.mark.parametrize(
    "awkward",
    ["Reply so:\n```json\n{", "Hi.\n\n## Communication style\n\nBye.", "## Key framings <!-- section 1 -->\n```"],
)
def test_a_printed_profile_reads_back_whatever_a_section_holds(saved, awkward):
    sections = SECTIONS | {"identityRole": awkward}
    assert read_sections(saved(as_file(sections))) == sections
    assert read_sections(saved(as_file(sections).replace("Hi.", "Hello.")))["keyFramings"] == SECTIONS["keyFramings"]
    assert "<!--" not in as_file(SECTIONS)


def test_a_verbatim_project_takes_any_file_as_it_is(saved):
    for name, content in (("agent.md", MARKDOWN), ("agent.json", '{"role": "baker"}')):
        request, _ = read_project(saved(content, name), verbatim=True)
        assert request == {"name": "agent", "prompt": content}


@pytest.mark.parametrize(
    "value", [{"texts": {"a.md": "Hi."}}, {"profile": {"layout": "verbatim", "sections": {"a.md": {"content": "Hi."}}}}]
)
def test_json_gives_named_texts_as_a_request_or_as_the_api_has_them(saved, value):
    assert read_project(saved(json.dumps(value), "agent.json"))[0] == {"name": "agent", "texts": {"a.md": "Hi."}}
