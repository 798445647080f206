import pytest

from tests.support.writing import quoted

TEXT = "🚀 Hello. It takes 7 dais. Goodbye."
CONFLICT = {"id": "days", "start": 10, "end": 26, "setAside": "It takes 2 days."}


@pytest.fixture
def writer(write):
    writer = write("It takes five days.")
    writer.saveDocument(text=TEXT, conflicts=[CONFLICT])
    return writer


def wordings(document):
    assert all(each["revision"] == document["revision"] for each in document["conflicts"])
    return [(quoted(document["text"], each), each["setAside"]) for each in document["conflicts"]]


def test_a_conflict_follows_its_passage_through_every_kind_of_edit(app, writer):
    writer.take("spelling", "dais", "days")
    assert wordings(app.read(writer.path)) == [("It takes 7 days.", "It takes 2 days.")]
    writer.edit_directly(app, text="Hi 🎉🎉. Mostly it takes 7 long days. Goodbye.")
    assert wordings(writer.getDocument()) == [("Mostly it takes 7 long days.", "It takes 2 days.")]
    revision = writer.analyze(candidates=[])["revision"]
    assert (wordings(app.read(writer.path)), revision) == (wordings(writer.getDocument()), 4)
    assert wordings(writer.saveDocument(text="Goodbye.", title="Short")) == [("", "It takes 2 days.")]


def test_resolving_a_conflict_is_a_revision_though_the_text_stays(app, writer):
    assert writer.saveDocument(conflicts=[CONFLICT])["revision"] == 2
    saved = writer.saveDocument(text=TEXT, conflicts=[])
    assert (saved["revision"], saved["conflicts"], app.read(writer.path)["conflicts"]) == (3, [], [])


@pytest.mark.parametrize(
    ("conflicts", "reason"),
    [
        ([CONFLICT | {"start": 1}], "invalidInput"),
        ([CONFLICT | {"end": 99}], "invalidInput"),
        ([CONFLICT | {"start": 27}], "invalidInput"),
        ([CONFLICT | {"setAside": "x" * 100_001}] * 2, "tooLarge"),
    ],
)
def test_conflicts_that_do_not_fit_are_refused_and_nothing_is_saved(writer, conflicts, reason):
    assert writer.refused("saveDocument", text=f"{TEXT} More.", conflicts=conflicts).reason == reason
    assert (writer.text, len(writer.getDocument()["conflicts"])) == (TEXT, 1)
