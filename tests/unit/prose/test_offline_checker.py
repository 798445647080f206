"""What is suggested with no model. `python -m bench.false_alarms` measures it on real pages."""

import json

import pytest

from stet import Document
from tests.support.writing import candidate


def suggestions(text, **options):
    return Document(text, **{"format": "markdown", **options}).analyze(offline=True).suggestions


def changes(text, **options):
    return [(each.original_text, each.suggested_text) for each in suggestions(text, **options)]


def sure(text):
    return [each.original_text for each in suggestions(text) if each.is_sure]


@pytest.mark.parametrize("text_format", ["text", "markdown"])
def test_terms_names_and_correct_grammar_get_nothing(text_format):
    sentences = [
        "Run pytest with these args, then press Ctrl and C.",
        "Thanks to Mia Falk.",
        "It is in /usr/share.",
        "a&nbsp;b",
        "Done :tada:",
        "The logs are anonymizing it.",
        "It takes precedence over all flags.",
        "We know how people work.",
        "An unhashable subpath is re-created in the file system.  See notes.md or my_functon(x).",
        "The index *i* is an http header, so a [link](a.md) and a URL pass.",
        "Use isinstance or asarray there.",
        "Ask Kristen Andersson, or the cafe\u0301 about colour and color.",
    ]
    assert changes("\n\n".join(sentences), format=text_format) == []


@pytest.mark.parametrize(
    ("text", "quote", "replacement"),
    [
        ("It is in /usr/share.", "usr", "user"),
        ("Put a&nbsp;b there.", "nbsp", "tbsp"),
        ("Done :tada:", "tada", "tad"),
    ],
)
def test_no_engine_may_change_a_path_an_entity_or_an_emoji_code(text, quote, replacement):
    assert Document(text).analyze([candidate("spelling", quote, replacement)]).filtered == {"protected": 1}


def test_real_mistakes_are_found():
    mistakes = {
        "It was a suprise.": ("suprise", "surprise"),
        "Definately go.": ("Definately", "Definitely"),
        "We met on Wendesday.": ("Wendesday", "Wednesday"),
        "## Getting Startted": ("Startted", "Started"),
        "It is **neccessary** now.": ("neccessary", "necessary"),
        "That is the goverment's plan.": ("goverment", "government"),
        "It is my favorit.": ("favorit", "favorite"),
        "I dont know.": ("dont", "don't"),
        "We like it alot.": ("alot", "a lot"),
        "Most ofthe time it works.": ("ofthe", "of the"),
        "It was an big day.": ("an", "a"),
        "We could of gone.": ("could of", "could have"),
        "They was there.": ("was", "were"),
        "Yes, i think so.": ("i", "I"),
        "Open the the door.": ("the the", "the"),
    }
    assert changes("\n\n".join(mistakes)) == list(mistakes.values())


@pytest.mark.parametrize("use", ["The {} is small.", "Call `{}()`.", "See [this](https://a.org/{})."])
def test_a_doubtful_word_that_the_text_uses_again_is_meant_even_if_that_is_typed_later(use):
    document = Document("We read the tokin first.", format="markdown")
    assert [each.original_text for each in document.analyze(offline=True).suggestions] == ["tokin"]
    document.edit(f"{document.text}\n\n{use.format('tokin')}")
    assert document.analyze(offline=True).suggestions == []


def test_a_likely_slip_that_is_also_in_code_is_offered_but_is_no_longer_sure():
    text = "It is a seperate step."
    assert (sure(text), sure(f"{text} See `seperate`.")) == (["seperate"], [])
    assert changes(f"{text} See `seperate`.") == [("seperate", "separate")]


def test_a_plain_slip_is_sure_however_often_it_is_made():
    assert sure("We recieve teh mail.\n\nThey recieve teh `teh`.") == ["recieve", "teh", "recieve", "teh"]


def test_a_suggestion_is_not_sure_if_another_word_is_close_or_it_may_be_a_name_or_a_quotation():
    text = 'Keep in tuch.\n\nWe use Recieve daily.\n\nIt prints "sucess" there.\n\nThey was there.'
    assert (len(suggestions(text)), sure(text)) == (4, [])


@pytest.mark.parametrize("used", ["{recieve}", "urn:x:recieve", "?recieve&x", "*.recieve", "to recieve [sic] it"])
def test_a_misspelling_that_a_program_reads_or_a_quotation_keeps_is_not_sure(used):
    assert (len(sure("We recieve it.")), sure(f"He wrote {used} there.")) == (1, [])


def test_a_repeat_is_sure_only_if_it_cannot_be_meant():
    meant = "Try plan A a second time.\n\nJoin them with AND and stop.\n\nIt is the best I know of of its kind."
    assert sure(f"{meant}\n\nThe the door is in a a wall.") == ["The the", "a a"]


def test_a_consonant_doubled_after_another_may_be_where_the_parts_of_a_name_meet():
    text = "Both of the recordds have stopped."
    assert (changes(text), sure(text)) == ([("recordds", "records")], [])


@pytest.mark.parametrize(
    "word", ["**A**ddress", "[a]ddress", "(a)ddress", "*Addres*ses", "addres[ses]", "addres\u00adses", "mail->adress"]
)
def test_a_part_of_a_word_is_not_checked_by_itself(word):
    assert changes(f"Choose {word} from the menu.") == []


def test_a_models_fix_is_sure_if_it_is_confident_and_a_rewording_only_if_it_has_no_doubt():
    given = [("spelling", "one", 0.9), ("grammar", "two", 0.85), ("clarity", "six", 0.99), ("clarity", "ten", 1)]
    candidates = [candidate(kind, word, f"{word}s", confidence=confidence) for kind, word, confidence in given]
    document = Document("one two six ten")
    document.analyze(candidates)
    assert [each.is_sure for each in Document(document.text, document.state).suggestions] == [True, False, False, True]


def test_what_an_earlier_checker_left_pending_is_not_sure_and_goes_at_the_next_analysis():
    document = Document("Pass these args.")
    document.analyze([candidate("spelling", "args", "arts", confidence=0.9)])
    header, snapshot = map(json.loads, document.state.splitlines())
    stored = json.dumps(snapshot).replace(', "is_sure": true', "")
    reopened = Document(document.text, f"{json.dumps(header)}\n{stored}\n")
    assert [each.is_sure for each in reopened.suggestions] == [False]
    assert reopened.analyze(offline=True).suggestions == []


def test_the_checker_guesses_no_obscenity_first_or_as_an_alternative():
    found = suggestions("It is fuking late.\n\nThe shiit is blue.\n\nA bitcch came.\n\nWe cuont them.\n\nA pornn site.")
    offered = {word for each in found for word in (each.suggested_text, *each.alternatives)}
    assert "count" in offered
    assert offered.isdisjoint({"fucking", "shit", "bitch", "cunt", "porn"})


def test_no_engine_adds_an_obscenity_but_a_rewording_may_keep_the_writers_own():
    given = [
        candidate("spelling", "shiit", "shit"),
        candidate("spelling", "shrit", "shirt", alternatives=["Shit"]),
        candidate("clarity", "very fucking late", "fucking late"),
    ]
    analysis = Document("A shiit and a shrit came very fucking late.").analyze(given)
    assert (analysis.filtered, [each.alternatives for each in analysis.suggestions]) == ({"obscene": 1}, [[], []])


def test_a_dictionary_word_covers_its_possessive_its_plural_and_any_case():
    text = "Flowly's plan, two Flowlys, the Flowlies' plans, FLOWLY and flowly."
    assert changes(text, dictionary=["Flowly"]) == []
    given = [candidate("spelling", word, "Flowly") for word in ("Flowly's", "Flowlys", "Flowlies")]
    assert Document(text, dictionary=["Flowly"]).analyze(given).filtered == {"dictionary": 3}


def test_a_slip_in_a_dictionary_word_is_found():
    assert changes("We use Zorbex daily.", dictionary=["Zorbix"]) == [("Zorbex", "Zorbix")]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en-GB", [("analyze", "analyse"), ("color", "colour")]),
        ("en-US", [("centre", "center")]),
        ("en", []),
    ],
)
def test_a_region_holds_the_text_to_its_spellings(language, expected):
    text = "We analyze it. We organize the color in the centre of the Kennedy Center, as json."
    assert changes(text, language=language) == expected
