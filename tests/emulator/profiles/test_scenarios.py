"""Each scenario runs on the library and on the functions, and the two must agree."""

import random

import openai
import pytest

from stet import Profile, StetError
from tests.support import edits
from tests.support.model_server import Scripted
from tests.support.remote_profile import RemoteProfile

PROMPT = (
    "# Shop 🚲\r\n\r\n## Returns\r\n\r\n- Returns take 14 days. \r\n- Ask {{name}} for the receipt.\r\n"
    "- Refunds go to the card.\r\n\r\n<tone>\r\nBe kind. Use puns.\r\n</tone>"
)


def modify(old, new, **fields):
    return edits.modify(old, new, None, **fields)


DAYS, PUNS = modify("14 days", "30 days"), edits.remove("Use puns.", None)
BOX = edits.add("Ask for the box.", None, after="the receipt")


class Reopened:
    """A `Profile` that is made afresh from its saved state for every step, as the command makes one for every run."""

    def __init__(self, text, **options):
        self._options, self._profile = options, Profile(text, **options)

    def __getattr__(self, name):
        def step(*arguments, **options):
            self._profile = Profile(self._profile.text, self._profile.state, **self._options)
            return getattr(self._profile, name)(*arguments, **options)

        found = getattr(self._profile, name)
        return step if callable(found) else found


@pytest.fixture
def shells(app, model):
    client = openai.OpenAI(base_url=model.url, api_key="test-key")
    return {
        "library": lambda text: Reopened(text, client=client, clock=app.clock),
        "functions": lambda text: RemoteProfile(app.user(), text),
    }


@pytest.fixture(params=["library", "functions"])
def profile(request, shells):
    return shells[request.param](PROMPT)


def reason(step, *arguments, **options):
    with pytest.raises(StetError) as raised:
        step(*arguments, **options)
    return raised.value.reason


def held(profile, *proposals):
    return [edit.held_reason for edit in profile.propose(proposals).held]


def test_comments_become_edits_and_each_gets_an_answer(profile, model):
    praise = {"commentId": "c3", "outcome": "noEditNeeded", "why": "It is praise."}
    first = [DAYS | {"relatedCommentIds": ["c1"]}, BOX | {"after": "the invoice", "relatedCommentIds": ["c2"]}]
    model.script(
        {"recommendations": first, "outcomes": [praise]}, {"recommendations": [BOX | {"relatedCommentIds": ["c2"]}]}
    )
    found = profile.recommend(["It is 30 days.", "We need the box.", "Lovely.", "Other."])
    assert [each.outcome for each in found.outcomes] == ["edited", "edited", "noEditNeeded", "unanswered"]
    assert profile.apply(found) == PROMPT.replace("14", "30").replace("- Refunds", "- Ask for the box.\r\n- Refunds")
    asked_by = [span.comment_ids for span in profile.blame() if span.version == 2]
    assert asked_by == [[each.comment_id] for each in found.outcomes[:2]]


def test_a_model_that_fails_changes_nothing(profile, model):
    model.default = Scripted("Not JSON")
    assert reason(profile.recommend, ["Wrong."]) == "modelBadReply"
    assert (profile.text, profile.version) == (PROMPT, 1)


def test_bad_edits_are_rejected_or_held_and_bad_requests_refused(profile):
    found = profile.propose([modify("15 days", "x"), modify("the", "a"), DAYS, modify("take 14", "need 14")])
    assert [each.reason for each in found.rejected] == ["quoteNotFound", "quoteAmbiguous", "overlap"]
    risky = modify("{{name}}", "them"), edits.remove("</tone>", None)
    assert held(profile, *risky) == ["placeholderChanged", "structureChanged"]
    assert reason(profile.propose, [{"type": "modify"}]) == "invalidInput"
    assert reason(profile.propose, [DAYS] * 51) == reason(profile.edit, "x" * 300_001) == "tooLarge"
    assert reason(profile.get_set, "absent") == "notFound"


def test_a_dismissal_holds_the_same_edit_until_it_is_included_or_expires(app, profile):
    found = profile.propose([DAYS, PUNS])
    for edit in found.recommendations:
        profile.dismiss(edit)
    profile.include(found.recommendations[0])
    assert held(profile, DAYS, PUNS) == ["previouslyDismissed"]
    app.clock.advance(days=31)
    assert held(profile, DAYS, PUNS) == []


def test_a_phrase_cannot_go_back_or_be_reworded_for_ever(app, profile):
    profile.apply(profile.propose([modify("kind", "warm")]))
    assert held(profile, modify("warm", "kind"), modify("puns", "jokes")) == ["reversal"]
    assert held(profile, modify("warm", "gentle")) == ["cooldown"]
    for old, new in [("warm", "gentle"), ("gentle", "polite")]:
        app.clock.advance(days=1)
        profile.apply(profile.propose([modify(old, new)]))
    app.clock.advance(days=1)
    assert held(profile, modify("polite", "civil")) == ["iterationLimit"]


def test_only_an_edit_whose_own_words_changed_goes_stale(profile):
    found = profile.propose([DAYS, PUNS])
    days, puns = found.recommendations
    profile.edit("Hello.\r\n" + PROMPT.replace("14", "21"))
    assert profile.get_set(found.set_id).stale_ids == [days.id]
    assert reason(profile.apply, found) == "stale"
    assert profile.apply(found, [puns]) == "Hello.\r\n" + PROMPT.replace("14", "21").replace(" Use puns.", "")


def test_an_edit_comes_off_alone_and_a_new_set_takes_over_from_an_old_one(profile):
    old = profile.propose([DAYS, BOX, PUNS])
    days, box, _ = old.recommendations
    profile.apply(old, [days, box])
    assert profile.undo(box) == PROMPT.replace("14", "30")
    new = profile.propose([DAYS, BOX, PUNS], supersedes=old)
    assert [each.reason for each in new.rejected] == ["duplicate"]
    assert [each.status for each in profile.get_set(old.set_id).recommendations] == [
        "applied",
        "dismissed",
        "superseded",
    ]
    assert reason(profile.apply, old) == "stale"


def session(profile, seed):
    """What a random session shows, without the ids and times that the two are free to choose."""
    generator, sets, seen = random.Random(seed), [], []
    own = {"id", "set_id", "applied_at", "undone_at"}
    for number in range(25):
        word = generator.choice(profile.text.split())
        proposals = [modify(word, f"w{number}"), edits.remove(word, None), BOX | {"after": word}, DAYS, PUNS]
        step = generator.choice(["propose", "apply", "apply", "undo", "dismiss", "include", "edit"])
        try:
            if step == "propose" or not sets:
                found = profile.propose(generator.sample(proposals, 3))
                sets += [found] if found.recommendations or found.held else []
                seen.append([each.reason for each in found.rejected])
            elif step == "edit":
                profile.edit(profile.text.replace(word, f"typed{number}", 1))
            elif step == "apply":
                profile.apply(sets[-1])
            else:
                found = generator.choice(sets[-2:])
                getattr(profile, step)(generator.choice(found.recommendations + found.held))
        except StetError as error:
            seen.append(error.reason)
        seen.append((step, profile.text, profile.version))
    for found in map(profile.get_set, (each.set_id for each in sets)):
        seen += [edit.model_dump(exclude=own) for edit in found.recommendations + found.held] + [len(found.stale_ids)]
    return seen + [(span.start, span.end, span.version, bool(span.set_id)) for span in profile.blame()]


@pytest.mark.parametrize("seed", range(4))
def test_a_random_session_goes_the_same_way_on_both(shells, seed):
    assert session(shells["library"](PROMPT), seed) == session(shells["functions"](PROMPT), seed)
