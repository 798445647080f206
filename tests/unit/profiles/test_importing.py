from hypothesis import given
from hypothesis import strategies as st

from stet.core.analysis.sort_into_sections import MAX_BLOCKS, BlockSorting, sorted_sections, split_blocks
from stet.core.profile.preset import SECTION_KEYS


def test_headings_lead_ins_and_code_stay_with_their_text():
    blocks = [
        "# Policy\r\n\r\nYou may:\r\n\r\n- refund\r\n- exchange\r\n\r\n",
        "```json\n{}\n\n# not a heading\n```\n\n",
        "Be kind.\n",
        "## Returns\nWithin 30 days.",
    ]
    assert split_blocks("".join(blocks)) == blocks


def test_a_long_prompt_is_grouped_into_a_bounded_number_of_blocks():
    prompt = "Rule.\n\n" * 5000
    blocks = split_blocks(prompt)
    assert len(blocks) <= MAX_BLOCKS
    assert "".join(blocks) == prompt


@given(
    st.lists(st.sampled_from(["One.", "# H", "```", "Do:", "\n", "\r\n", "\n\n", " ", "字"]), min_size=1).map("".join),
    st.dictionaries(st.sampled_from([*SECTION_KEYS, "other"]), st.lists(st.integers(-1, 9))),
)
def test_every_block_is_placed_once_whole_and_in_order_whatever_the_model_says(prompt, placements):
    blocks = split_blocks(prompt)
    assert "".join(blocks) == prompt
    numbered = [f"{number}:{block}|" for number, block in enumerate(blocks)]  # So that equal blocks can be told apart.
    sections = sorted_sections(numbered, BlockSorting.model_validate({"placements": placements}))
    placed = [[numbered.index(f"{block}|") for block in text.split("|")[:-1]] for text in sections.values()]
    assert sorted(number for section in placed for number in section) == list(range(len(blocks)))
    assert all(section == sorted(section) for section in placed)


def test_an_xml_element_stays_whole():
    element = "<never_say>\nA.\n\nB.\n</never_say>\n\n"
    assert split_blocks(f"Hello.\n\n{element}Bye.") == ["Hello.\n\n", element, "Bye."]
