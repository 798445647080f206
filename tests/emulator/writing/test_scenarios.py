"""What a writer meets, on a backend and with the library alike."""

import random
import unicodedata
from functools import partial

import pytest

from stet import StetError
from tests.support.library_writer import LibraryWriter
from tests.support.users import Refused
from tests.support.writing import candidate, material, proofreader, quoted, reply

WORDY, PLAIN = "At this point in time we are of the opinion that it works.", "We now think that it works."


def changes(analysis):
    return [(each["originalText"], each["suggestedText"]) for each in analysis["suggestions"]]


def test_a_fix_may_be_reversed_once_the_word_beside_it_changes(either):
    writer = either("I ate a apple today.")
    writer.take("grammar", "a apple", "an apple")
    assert writer.verdict("grammar", "an", "a") == "reversal"
    writer.saveDocument(text="I ate an pear today.")
    assert writer.verdict("grammar", "an", "a") == "offered"


def test_a_dismissed_fix_returns_once_the_word_beside_it_changes(either):
    writer = either("The data is ready.")
    writer.dismissSuggestion(suggestionId=writer.offer("grammar", "is", "are"))
    writer.saveDocument(text="Good news. The data is ready at last.")
    assert writer.verdict("grammar", "is", "are") == "dismissed"
    writer.saveDocument(text="Good news. The reports is ready at last.")
    assert writer.verdict("grammar", "is", "are") == "offered"


def test_rewrites_past_the_cap_come_in_later_rounds_and_then_end(either, model):
    wordy = [f"Item {nth} is, at this point in time, in stock." for nth in range(10)]

    def obeying_the_cap(request):
        shown = material(request)
        unsettled = [each for each in wordy if each in shown["text"] and each not in shown["settled"]]
        return reply(*(candidate("clarity", each, f"We have item {each[5]}.") for each in unsettled[:3]))

    model.default = obeying_the_cap
    writer, rounds = either("\n\n".join(wordy)), []
    while suggestions := (analysis := writer.analyze())["suggestions"]:
        rounds.append((len(suggestions), "laterRound" in analysis["skipped"]))
        for suggestion in suggestions:
            writer.acceptSuggestion(suggestionId=suggestion["id"])
    assert rounds == [(3, True), (3, True), (3, True), (1, False)]
    assert "point in time" not in writer.text
    model.requests.clear()
    assert (writer.analyze()["suggestions"], model.requests) == ([], [])


def test_a_sentence_that_is_there_twice_is_corrected_twice(either, model):
    model.default = proofreader(candidate("spelling", "teh", "the", sentence="We saw teh sea."))
    for text in ("We saw teh sea.\n\nWe saw teh sea.", "One. We saw teh sea.\n\nTwo. We saw teh sea."):
        assert changes(either(text).analyze()) == [("teh", "the")] * 2


@pytest.mark.parametrize("edit", [("clarity", WORDY, PLAIN), ("spelling", "opinion", "onion")])
def test_undoing_an_accepted_suggestion_dismisses_it(either, edit):
    text = f"Hello. {WORDY} Goodbye."
    writer = either(text)
    writer.take(*edit)
    writer.saveDocument(text=text)
    assert writer.verdict(*edit) == "dismissed"
    assert [quoted(text, each) for each in writer.listDismissals()["dismissals"]] == [edit[1]]


@pytest.mark.parametrize(
    ("original", "rewrite"),
    [
        ("We stayed at home due to the fact that it rained.", "We stayed at home because it rained."),
        ("It was really very good.", "It was good."),
        ("It was good.", "It was good, and we loved it."),
        ("very ", ""),
    ],
)
def test_undoing_a_rewrite_leaves_nothing_settled_until_it_is_redone(either, original, rewrite):
    text = f"Hello. So {original}fine. Goodbye." if rewrite == "" else f"Hello. {original} Goodbye."
    writer = either(text)
    writer.take("clarity", original, rewrite)
    rewritten, settled = writer.text, writer.settled
    writer.saveDocument(text=text)
    assert writer.settled == []
    writer.saveDocument(text=rewritten)
    assert writer.settled == settled != []


def test_swaps_that_are_labelled_as_fixes_end(either):
    writer = either("It is, so to say, a big problem.")
    writer.take("clarity", "It is, so to say, a big problem.", "It is a big problem.")
    writer.take("grammar", "big", "large")
    writer.take("grammar", "large", "major")
    assert writer.verdict("grammar", "major", "huge") == "iterationLimit"
    assert writer.verdict("grammar", "is", "was") == "offered"


@pytest.mark.parametrize(
    ("saves", "sentence"),
    [
        ([f"{PLAIN} Rain fell all day. {PLAIN}", f"Rain fell all day. {PLAIN}"], PLAIN),
        (["Rain fell all day.", "Rain fell all day. We now thank that it works."], "We now thank that it works."),
    ],
    ids=["copied, then deleted", "cut, then pasted with a letter changed"],
)
def test_a_settled_sentence_stays_settled_when_it_moves_in_two_saves(either, saves, sentence):
    writer = either(f"{WORDY} Rain fell all day.")
    writer.take("clarity", WORDY, PLAIN)
    for text in saves:
        writer.saveDocument(text=text)
    assert writer.verdict("clarity", sentence, "It works, in our view.") == "iterationLimit"


@pytest.mark.parametrize("kind", ["clarity", "spelling"])
def test_a_sentence_that_the_writer_replaced_has_no_cooldown(either, kind):
    writer = either(f"Hello. {WORDY} Goodbye.")
    writer.take(*((kind, WORDY, PLAIN) if kind == "clarity" else (kind, "that", "That")))
    own = "Nobody could say That the old bridge works."
    writer.saveDocument(text=f"Hello. {own} Goodbye.")
    assert writer.verdict("clarity", own, "The old bridge may fail.") == "offered"


def test_a_released_area_is_shown_to_the_model_again(either, model):
    writer = either(WORDY)
    writer.take("clarity", WORDY, PLAIN)
    model.default = lambda request: reply(
        *[candidate("clarity", PLAIN, "It works.")] * (not material(request)["settled"])
    )
    assert changes(writer.analyze()) == []
    writer.releaseArea(areaId=writer.listModifiedAreas()["areas"][0]["id"])
    assert changes(writer.analyze()) == [(PLAIN, "It works.")]


def test_a_dismissal_can_be_listed_and_released(either):
    writer = either("🚀 What a colour!")
    writer.dismissSuggestion(suggestionId=writer.offer("spelling", "colour", "color"))
    (listed,) = writer.listDismissals()["dismissals"]
    assert (listed["start"], listed["end"], listed["type"], listed["suggestedText"]) == (10, 16, "spelling", "color")
    assert writer.releaseDismissal(dismissalId=listed["id"])["dismissals"] == []
    assert writer.verdict("spelling", "colour", "color") == "offered"
    assert writer.refused("releaseDismissal", dismissalId=listed["id"]).reason == "notFound"


@pytest.mark.parametrize(
    ("markup", "word"),
    [
        (r"$$\frac{a}{b}$$", "frac"),
        ("$x + yy$", "yy"),
        ("[[Meeting nots]]", "nots"),
        ("#projct", "projct"),
        ("@jsmth", "jsmth"),
        ("{% incldue x %}", "incldue"),
        ("{{ usre }}", "usre"),
    ],
)
def test_markup_is_protected_and_prices_are_not(either, markup, word):
    writer = either(f"It costs $5 or teh full $10. See {markup} now.", format="markdown")
    analysis = writer.analyze(candidates=[candidate("spelling", word, "other"), candidate("spelling", "teh", "the")])
    assert (changes(analysis), analysis["filtered"]) == ([("teh", "the")], {"protected": 1})


def test_ignored_ranges_are_protected_for_one_analysis(either, model):
    model.default = proofreader(candidate("spelling", "teh", "the"), candidate("spelling", "wrnog", "wrong"))
    writer = either("🚀 teh wrnog one")
    analysis = writer.analyze(ignoreRanges=[{"start": 7, "end": 12}])
    assert (changes(analysis), analysis["filtered"]) == ([("teh", "the")], {"protected": 1})
    assert len(writer.analyze()["suggestions"]) == 2
    for start, end in [(1, 4), (5, 4), (0, 99)]:
        refusal = writer.refused("analyze", ignoreRanges=[{"start": start, "end": end}])
        assert refusal.details["field"] == "ignoreRanges.0"


def test_no_engine_changes_a_word_of_the_dictionary(either):
    writer = either("We sell Zorbix's kit and it is, all in all, good.", dictionary=["zorbix"])
    assert writer.verdict("spelling", "Zorbix's", "Zorba's") == "dictionary"
    assert writer.verdict("clarity", "We sell Zorbix's kit and it is", "Our kit is") == "dictionary"
    assert writer.verdict("clarity", "We sell Zorbix's kit and it is", "Zorbix's kit is") == "offered"


def test_a_word_that_is_added_to_the_dictionary_is_left_alone_everywhere(either):
    writer = either("Zorbix is here. We like Zorbix.")
    twice = [candidate("spelling", "Zorbix", "Zorba", start=start) for start in (0, 24)]
    first, _ = writer.analyze(candidates=twice)["suggestions"]
    assert writer.dismissSuggestion(suggestionId=first["id"], addToDictionary=True)["suggestions"] == []
    writer.saveDocument(text="A new line on Zorbix.")
    assert writer.verdict("spelling", "Zorbix", "Zorba") == "dictionary"

    rewrite = writer.offer("clarity", "A new line on Zorbix.", "More about Zorbix, for all.")
    assert writer.refused("dismissSuggestion", suggestionId=rewrite, addToDictionary=True).reason == "invalidInput"
    assert len(writer.getDocument()["suggestions"]) == 1


def test_options_reach_the_model_as_data_and_a_change_starts_afresh(either, model):
    model.default = proofreader(candidate("spelling", "teh", "the"), candidate("clarity", WORDY, PLAIN))
    writer = either(f"Zorbix is teh best. {WORDY}", language="en-GB", dictionary=["Zorbix", "Unused"])
    assert len(writer.analyze()["suggestions"]) == 2

    assert changes(writer.saveDocument(styleGuide="Say kit, not gear.", types=["spelling"])) == [("teh", "the")]
    assert writer.analyze()["filtered"] == {"typeOff": 1}
    system, shown = model.requests[1]["messages"][0]["content"], material(model.requests[1])
    assert (shown["language"], shown["dictionary"], shown["styleGuide"]) == ("en-GB", ["Zorbix"], "Say kit, not gear.")
    assert "gear" not in system
    assert "- clarity" not in system

    writer.saveDocument(types=[])
    assert (writer.analyze()["skipped"], len(model.requests)) == ({"typeOff": 1}, 2)


def test_an_alternative_can_be_accepted_and_nothing_else(either):
    writer = either("Do not tuch it.")
    offered = writer.offer("spelling", "tuch", "tech", alternatives=["touch", "tuch", "touch"])
    assert writer.getDocument()["suggestions"][0]["alternatives"] == ["touch"]
    assert writer.refused("acceptSuggestion", suggestionId=offered, suggestedText="eat").reason == "invalidInput"
    assert writer.acceptSuggestion(suggestionId=offered, suggestedText="touch")["text"] == "Do not touch it."
    assert writer.verdict("spelling", "touch", "tuch") == "reversal"


def test_a_failed_analysis_changes_no_suggestion(either, model):
    writer = either("We saw teh sea.")
    writer.offer("spelling", "teh", "the")
    model.default = "That is not JSON."
    assert writer.refused("analyze").reason == "modelBadReply"
    assert changes(writer.getDocument()) == [("teh", "the")]


def test_indented_paragraphs_are_checked_and_code_is_counted(either, model):
    model.default = reply()
    text = "\tIt was a sucess, and we all went home.\n\nThen:\n\n    total = price(item);\n"
    assert either(text, format="markdown").analyze()["skipped"] == {"code": 1}
    assert material(model.requests[0])["text"] == "It was a sucess, and we all went home.\n\nThen:"


def test_an_analysis_says_where_each_skipped_paragraph_is(write, model):
    model.default = proofreader()
    text = "🚀 Run it.\n\n```\nls\n```\n\nThen:\n\n" + "`pwd`\n\n" * 150
    analysis = write(text, format="markdown").analyze()
    assert analysis["skipped"] == {"code": 151}
    assert [quoted(text, each).strip() for each in analysis["skippedRanges"]] == ["```\nls\n```"] + ["`pwd`"] * 99


class TestWithNoModel:
    @pytest.fixture(autouse=True)
    def _no_model(self, app):
        app.remove_model()

    @pytest.mark.parametrize(
        "text",
        [
            "Vielen Dank für Ihre Nachricht.",
            "Milch kaufen",
            "Het is laat en we gaan nu naar huis.",
            "Привет, как дела?",
        ],
    )
    def test_another_language_is_left_alone_and_counted(self, either, text):
        analysis = either(text).analyze()
        assert (changes(analysis), analysis["skipped"]) == ([], {"otherLanguage": 1})

    def test_a_declared_language_is_believed(self, either):
        assert either("Die kind is teh best.", language="af").analyze()["skipped"] == {"otherLanguage": 1}

    def test_english_that_is_mostly_mistakes_is_still_checked(self, either):
        analysis = either("Our custmers recieve thier invoces evry mnth by emial from acounting.").analyze()
        fixes = "customers receive their invoices every month email accounting"
        assert [suggested for _, suggested in changes(analysis)] == fixes.split()

    def test_english_with_no_break_spaces_is_still_english(self, either):
        text = "We recieve the parcel on Friday. It was a suprise for the café.".replace(" ", "\u00a0")
        assert changes(either(text).analyze()) == [("recieve", "receive"), ("suprise", "surprise")]

    def test_no_suggestion_splits_a_word_with_separate_accents(self, either):
        text = unicodedata.normalize("NFD", "Please send teh résumé to the café by Friday.")
        assert changes(either(text).analyze()) == [("teh", "the")]

    def test_the_common_word_comes_first(self, either):
        analysis = either("It was a suprise, so wait untill we have the adress and get in tuch with us.").analyze()
        assert [suggested for _, suggested in changes(analysis)] == ["surprise", "until", "address", "touch"]

    @pytest.mark.parametrize(
        "text",
        [
            "Read api.md, and wait for 15 s at most.",
            "We use Tiptap with a small config (files, folders, etc) and a TODO list.",
            "- provide information about the order to the user who asks for it.",
        ],
    )
    def test_names_units_and_house_style_are_no_mistakes(self, either, text):
        assert changes(either(text, format="markdown").analyze()) == []

    def test_words_that_are_like_no_other_hide_no_mistake(self, either):
        text = f"We saw teh gene {'gattaca' * 30} in the qzxwvkjqpp. It is importantbecause it is new to all of us."
        assert changes(either(text, language="en").analyze()) == [
            ("teh", "the"),
            ("importantbecause", "important because"),
        ]

    def test_a_wrapped_line_that_ends_in_a_bracket_goes_on(self, either):
        assert changes(either("We went to the shop (the new one)\nand bought some milk.").analyze()) == []

    @pytest.mark.parametrize(("language", "flagged"), [("", []), ("en-GB", ["center"]), ("en-US", ["colour"])])
    def test_the_dialect_decides_the_spelling(self, either, language, flagged):
        analysis = either("We chose a new colour for the center of the room.", language=language).analyze()
        assert [original for original, _ in changes(analysis)] == flagged


@pytest.mark.parametrize("seed", range(3))
def test_a_random_session_goes_the_same_way_in_both(app, write, seed):
    def session(create):
        chance, answers = random.Random(seed), []
        words = ["we", "stay", "home.", "rain,", "fell", "🚀", "today", "again.\n\n"]
        writer = create(" ".join(chance.choices(words, k=60)))
        for _ in range(8):
            app.clock.advance(seconds=chance.choice([1, 100]))
            parts = writer.text.split(" ")
            parts[chance.randrange(len(parts))] = chance.choice(words)
            starts = chance.sample(range(len(parts)), 5)
            kinds = chance.choices(["grammar", "clarity"], k=5)
            quotes = [" ".join(parts[start : start + 3]) for start in starts]
            given = [candidate(kind, quote, chance.choice(words)) for kind, quote in zip(kinds, quotes, strict=True)]
            analysis = writer.analyze(text=" ".join(parts), candidates=given)
            answers.append((analysis["filtered"], [(each["start"], each["end"]) for each in analysis["suggestions"]]))
            for suggestion in analysis["suggestions"]:
                try:
                    getattr(writer, chance.choice(["acceptSuggestion", "dismissSuggestion"]))(
                        suggestionId=suggestion["id"]
                    )
                except (Refused, StetError) as refusal:
                    answers.append(refusal.details)
            answers.append((writer.text, writer.settled))
        return answers

    assert session(write) == session(partial(LibraryWriter, app))
