"""Edits of files in each format, through the planner: proposed, held, applied and undone."""

import json
import re
from itertools import permutations
from random import Random

import pytest

from stet.core.analysis.recommend import analyse
from stet.core.formats.parsed_text import parsed
from stet.core.profile.history.history import History, Stamp
from stet.core.profile.preset import Preset
from stet.core.profile.profile import Profile
from tests.support.edits import add, modify, remove
from tests.support.formats import SAMPLES, awkward_words, standard_values
from tests.support.prompts import NOW, File

SKILL = "---\nname: refunds\ndescription: Handles refunds.\n---\n\n# Refunds\n\nAsk for the order.\n"
AGENTS = """\
researcher:
  backstory: |
    You find sources.
    Be brief.
writer:
  backstory: |
    You write about {topic}.
    Be brief.
"""


def test_a_plain_scalar_that_gains_a_colon_is_quoted():
    skill = File("SKILL.md", SKILL)
    (edit,) = skill.change(modify("Handles refunds.", "Handles refunds. Use for: returns."))
    assert skill.text == SKILL.replace("Handles refunds.", '"Handles refunds. Use for: returns."')
    assert skill.undo(edit) == SKILL


@pytest.mark.parametrize(
    ("proposal", "old", "new"),
    [
        (add("Cite them.", after="You find sources."), "Be brief.\nw", "Be brief.\n\n    Cite them.\nw"),
        (modify("You find sources.", "You find sources.\nNote: cite."), "sources.", "sources.\n    Note: cite."),
        (modify("brief", "thorough", heading="researcher.backstory"), "brief.\nw", "thorough.\nw"),
        (remove("Be brief.", heading="researcher.backstory"), "    Be brief.\nw", "w"),
        (add("Cite them.", heading="researcher.backstory"), "Be brief.\nw", "Be brief.\n\n    Cite them.\nw"),
    ],
)
def test_an_edit_stays_in_its_own_agents_block(proposal, old, new):
    assert File("agents.yaml", AGENTS).outcome(proposal) == AGENTS.replace(old, new)


@pytest.mark.parametrize(
    ("proposal", "reason"),
    [
        (modify("brief", "thorough"), "quoteAmbiguous"),
        (add("Cite them."), "quoteAmbiguous"),
        (modify("researcher", "analyst"), "quoteNotFound"),
        (modify("You find", "You list", heading="writer.backstory"), "quoteNotFound"),
    ],
)
def test_an_edit_names_one_string_and_never_a_key(proposal, reason):
    assert File("agents.yaml", AGENTS).outcome(proposal) == reason


def test_an_edit_sent_back_as_it_came_names_the_same_string():
    agents = File("agents.yaml", AGENTS)
    (edit,) = agents.propose(modify("brief", "clear", heading="writer.backstory")).edits
    (again,) = agents.propose(edit.model_dump(by_alias=True, mode="json")).edits
    assert (again.heading, again.start) == ("writer.backstory", AGENTS.rindex("brief"))


def test_json_is_quoted_and_shown_as_prose_and_written_with_escapes():
    text = '{"😀": 1, "prompt": "Be kind.\\nRefunds take 14 days."}'
    file = File("prompt.json", text)
    (edit,) = file.change(modify("kind.\nRefunds take 14 days.", 'kind.\nSay "sorry".'))
    assert file.text == '{"😀": 1, "prompt": "Be kind.\\nSay \\"sorry\\"."}'
    assert (edit.modified_from, edit.preview_after) == ("kind.\nRefunds take 14 days.", 'Be kind.\nSay "sorry".')
    assert text[: edit.start - 1] + edit.replacement + text[edit.end - 1 :] == file.text


@pytest.mark.parametrize(
    ("name", "marked", "proposal"),
    [
        ("a.py", 'P = """Be kind.\nBe brief.«\n\nSay "hi".»"""\n', add('Say "hi".', after="Be brief.")),
        ("a.py", 'def f():\n    """Finds.\n\n    - a\n«    - b\n»    """\n', add("b", after="- a")),
        ("a.py", 'P = (\n    "- Be kind.\\n"\n«    "- New.\\n"\n»    "- Be brief."\n)\n', add("New.", after="kind")),
        ("a.js", "const p = `Look it up« with \\`find_order\\`».`;", modify("it up", "it up with `find_order`")),
        ("a.js", "const p = `Say ${a}«, not \\${1 + 1}».`;", modify("Say ${a}", "Say ${a}, not ${1 + 1}")),
        ("a.py", 'P = f"Greet {name}.« Say {{\\"a\\": 1}}.»"', add('Say {"a": 1}.', after="Greet")),
        ("tools.json", '[{"description": "Finds an order.« Ask first.»"}]', add("Ask first.", after="Finds")),
        ("a.yaml", "a: >\n  One and\n  two«, or more».\n", modify("One and two.", "One and two, or more.")),
    ],
)
def test_new_text_is_written_inside_its_string_in_the_files_own_style(name, marked, proposal):
    assert File(name, re.sub("«.*»", "", marked, flags=re.DOTALL)).outcome(proposal) == re.sub("[«»]", "", marked)


def test_front_matter_that_is_not_yaml_keeps_its_own_ways():
    text = "---\ndescription: Use for: tests\nglobs: *.ts\n---\nBe kind.\n"
    assert File("a.mdc", text).outcome(modify("tests", 'tests: "all"')) == text.replace("tests", 'tests: "all"')
    assert File("a.mdc", text).outcome(modify("tests", "tests\nglobs: *")) == "structureChanged"


def test_no_edit_changes_the_models_settings():
    file = File("model.json", '{"model": "a model here"}')
    assert [file.outcome(each) for each in (modify("a model", "the model"), add("Be kind."))] == ["quoteNotFound"] * 2


@pytest.mark.parametrize("name", ["prompt", "a.py"])
@pytest.mark.parametrize(
    "proposal", [add('Answer {"answer": 1}.'), add("End with }."), modify(" up to {budget:.2f}", " freely")]
)
def test_an_edit_that_would_break_a_format_string_is_held(name, proposal):
    assert File(name, 'P = "You work at {shop}. Spend up to {budget:.2f}."').outcome(proposal) == "placeholderChanged"


def test_a_variable_that_only_another_agent_keeps_is_lost():
    text = "a: Write on {topic} daily.\nb: Read on {topic}.\n"
    assert File("a.yaml", text).outcome(modify("on {topic} daily", "daily")) == "placeholderChanged"


@pytest.mark.parametrize(
    ("part", "reason"),
    [
        *(
            (part, "structureChanged")
            for part in ("{{/if}}", "{% if vip %}", "{{else}}", '{{role "user"}}', "{{ a[0] }}")
        ),
        *((part, "placeholderChanged") for part in ("{{ name | title }}", "{{नाम}}")),
    ],
)
def test_taking_out_a_part_of_a_template_is_held(part, reason):
    assert File("prompt", f"Greet {{{{user}}}} {part} warmly.").outcome(remove(part)) == reason


def test_an_edit_that_takes_out_too_much_is_held_and_can_be_let_in():
    file = File("a.json", '{"prompt": "Be kind. Be brief."}')
    (edit,) = file.propose(modify("Be kind. Be brief.", "Shout at everyone.")).edits
    assert (edit.held_reason, file.apply(edit)) == ("tooDestructive", '{"prompt": "Shout at everyone."}')


def test_the_model_sees_labelled_prose_and_names_a_string_by_its_label():
    texts = {"AGENTS.md": "Be brief.\n", "agents.yaml": AGENTS, "model.json": '{"model": "a"}'}
    stamp, asked = Stamp(1, "first", NOW), []
    edit = modify("Be brief.", "Be clear.", "agents.yaml", label="writer.backstory", relatedCommentIds=[])

    def ask(messages, shape):
        asked.append(json.loads(messages[1]["content"]))
        return shape.model_validate({"recommendations": [edit]})

    proposed = analyse(ask, Profile(Preset(), History.of(texts, stamp), stamp, "editor", lambda: NOW), [], {})
    assert asked[0]["profile"] == {
        "AGENTS.md": "Be brief.\n",
        "agents.yaml": {
            "researcher.backstory": "You find sources.\nBe brief.",
            "writer.backstory": "You write about {topic}.\nBe brief.",
        },
    }
    assert [each.aim.passage.label for each in proposed.checker.accepted] == ["writer.backstory"]


@pytest.mark.parametrize(
    ("text", "proposal", "reason"),
    [
        ("Greet %(name)s warmly.", modify("%(name)s", "them"), "placeholderChanged"),
        ("Greet %s warmly.", modify("warmly", "100% of the time"), "placeholderChanged"),
        ("Give %s 5%% off.", modify("5%% off", "10% off"), "placeholderChanged"),
        ("Greet {} warmly.", modify("{} warmly", "them"), "placeholderChanged"),
        ("Greet {{ user | title }} warmly.", modify("title", "upper"), "placeholderChanged"),
        ("{% if vip and new %}Greet them.{% endif %}", modify("and", "or"), "structureChanged"),
    ],
)
def test_a_change_of_a_field_or_inside_a_marker_is_held(text, proposal, reason):
    assert File("a.py", f'P = "{text}"').outcome(proposal) == reason


@pytest.mark.parametrize(("text", "new"), [("Give %s more.", "5%% off"), ("Give them more.", "5% off")])
def test_a_percent_sign_that_breaks_nothing_is_not_held(text, new):
    assert File("a.py", f'P = "{text}"').outcome(modify("more", new)) == f'P = "{text}"'.replace("more", new)


@pytest.mark.parametrize(
    ("name", "text", "proposal"),
    [
        ("a.py", 'P = f"Greet {name} warmly."', modify("{name}", "{full_name}")),
        ("a.py", "P = f\"Be {'very kind' if vip else 'brief'} now.\"", modify("very kind", "warm")),
        ("a.py", 'P = "Greet " + name + " warmly."', modify("{name}", "{name.title()}")),
        ("a.js", "p = `Offer up to ${limit * 2} ideas.`", modify("* 2", "* 3")),
    ],
)
def test_a_change_inside_a_strings_code_never_turns_it_into_text(name, text, proposal):
    file = File(name, text)
    (edit,) = file.propose(proposal).edits
    assert (edit.held_reason, file.tried("apply", edit), file.text) == ("structureChanged", "withheld", text)


CHOOSING = """\
const p = `Be kind.
${vip ? `Greet ${name}. Offer a suite.` : "Offer nothing."}
Be brief.${tools && `

- Search first.
${(isLate ? 'Say sorry.' : '')}
`}`;
"""


@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("proposal", "old", "new"),
    [
        (modify("a suite", "a `suite`"), "a suite", "a \\`suite\\`"),
        (modify("nothing", '"tea"'), "nothing", '\\"tea\\"'),
        (modify("Say sorry", "Say it's late"), "sorry", "it\\'s late"),
        (remove("Offer nothing."), "Offer nothing.", ""),
        (add("Smile.", after="Greet"), "suite.", "suite. Smile."),
        (add("Smile.", after="Offer nothing."), "nothing.", "nothing. Smile."),
        (add("Smile.", after="Be brief."), "brief.", "brief. Smile."),
        (add("Smile.", after="Search first."), "first.\n", "first.\n- Smile.\n"),
    ],
)
def test_a_string_that_a_template_chooses_is_edited_in_its_own_quotes(proposal, old, new, line_break):
    file = File("a.ts", text := CHOOSING.replace("\n", line_break))
    (edit,) = file.change(proposal)
    assert (edit.held_reason, file.text) == (None, CHOOSING.replace(old, new).replace("\n", line_break))
    assert file.undo(edit) == text


@pytest.mark.parametrize(
    "proposal", [modify("vip ?", "gold ?"), {"type": "move", "movedContent": "Be kind.", "after": "Offer a suite."}]
)
def test_a_change_of_when_a_chosen_string_is_sent_is_held(proposal):
    assert File("a.ts", CHOOSING).outcome(proposal) == "structureChanged"


def test_taking_code_out_of_a_string_is_held():
    assert File("a.js", "p = `Greet ${a ? b : c} warmly.`").outcome(remove("${a ? b : c}")) == "placeholderChanged"


@pytest.mark.parametrize(
    ("marked", "after"),
    [
        ('---\nmodel: a\n---\n{{role "system"}}\nBe kind.\n«\nNew.\n»{{role "user"}}\n{{question}}\n', "Be kind."),
        ('{{role "system"}}\nBe kind.\n«\nNew.\n»{{history}}\n{{role "user"}}\n{{question}}\n', None),
        ('{{role "system"}} Be kind.« New.» {{role "user"}} {{question}}', "Be kind."),
        ("{% if vip %}\nBe kind.\n«\nNew.\n»{% endif %}\nBe brief.\n", "Be kind."),
        ("{% if vip %}\n- Be kind.\n«- New.\n»  {% else %}\n- Be brief.\n{% endif %}", "Be kind."),
        ("Hi. {{#if vip}}Be kind.« New.»{{else}}Be brief.{{/if}} Bye.", "Be kind."),
        ("Be kind.« New.» {% if vip %}\nBe brief.\n{% endif %}", "Be kind."),
        ("Be kind{% if vip %} and warm{% endif %}.\n«\nNew.\n»", "Be kind"),
    ],
)
def test_an_addition_stays_in_its_block_and_its_role(marked, after):
    file = File("a.prompt", re.sub("«.*»", "", marked, flags=re.DOTALL))
    assert file.outcome(add("New.", after=after)) == re.sub("[«»]", "", marked)


def test_an_edit_that_cannot_be_written_is_held_and_is_refused_if_included():
    text = "const p = String.raw`Look it up.`;"
    file = File("a.js", text)
    edit_set = file.propose(modify("it up", "it up with `find`"))
    (edit,) = edit_set.edits
    assert (edit.held_reason, edit.preview_after) == ("structureChanged", "Look it up with `find`.")
    edit_set.mark(edit, "pending")
    assert (file.tried("apply", edit), file.text) == ("withheld", text)


def test_edits_that_are_sound_alone_cannot_break_the_file_together():
    file = File("a.yaml", "goal: Say 12 times\n")
    first, second = file.propose(remove("Say"), remove("times")).edits
    assert file.tried("apply", first, second) == "withheld"
    assert (file.apply(first), file.tried("apply", second)) == ("goal: 12 times\n", "withheld")


@pytest.mark.parametrize("later", ["Takes: all", 'Takes "all"'])
def test_quotes_that_later_words_need_are_not_undone(later):
    skill = File("SKILL.md", SKILL)
    (first,) = skill.change(modify("refunds.", "refunds. For: returns."))
    (second,) = skill.change(modify("Handles", later))
    assert skill.tried("undo", first) == "stale"
    skill.undo(second)
    assert skill.undo(first) == SKILL


def test_an_edit_follows_its_string_through_a_change_by_hand():
    file = File("a.json", json.dumps({"a": "Be kind.\nBe brief."}))
    (edit,) = file.propose(add("Ask first.", after="Be brief.")).edits
    file.save(json.dumps({"b": "Be brief too.", "a": "Be kind.\nBe brief."}))
    assert json.loads(file.apply(edit)) == {"b": "Be brief too.", "a": "Be kind.\nBe brief.\n\nAsk first."}


def prompt_of(sample, text):
    return next(passage for passage in parsed(sample.name, text).prose if "prompt" in passage.label)


def some_proposal(random, passage):
    quote = random.choice(re.findall(r"(?<![{\w])[A-Za-z]{3,}(?: [a-z]+)?|Be kind\.|Ask first\.", passage.value))
    words, heading = awkward_words(random), {"heading": passage.label}
    return random.choice(
        [modify(quote, words, **heading), add(words, after=quote, **heading), remove(quote, **heading)]
    )


@pytest.mark.parametrize("line_ends", ["lf", "crlf"])
@pytest.mark.parametrize("style", SAMPLES)
def test_random_edits_read_as_previewed_in_any_order_and_undo_restores_the_file(style, line_ends):
    sample = SAMPLES[style].with_crlf() if line_ends == "crlf" else SAMPLES[style]
    random, passage = Random(style + line_ends), prompt_of(sample, sample.text)
    results, intended = [], []
    for _ in range(3):
        proposals = [some_proposal(random, passage) for _ in range(2)]
        together = set()
        for order in permutations(range(len(File(sample.name, sample.text).propose(*proposals).edits))):
            file = File(sample.name, sample.text)
            edits = file.propose(*proposals).edits
            for edit in (edits[index] for index in order):
                before, result = prompt_of(sample, file.text).value, file.apply(edit)
                assert result.startswith(sample.before)
                assert result.endswith(sample.after)
                value = prompt_of(sample, result).value
                if before == passage.value:
                    assert value in replacements(before, edit.preview_before, edit.preview_after)
                results.append(result)
                intended.append(value)
            together.add(file.text)
            for edit in random.sample(edits, len(edits)):
                file.undo(edit)
            assert file.text == sample.text
        assert len(together) == 1
    assert results
    assert standard_values(sample, results) == intended


def replacements(text, old, new):
    return [text[:at] + new + text[at + len(old) :] for at in range(len(text) + 1) if text.startswith(old, at)]
