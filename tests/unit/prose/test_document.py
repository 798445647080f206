"""What is particular to `stet.Document`. Its rules are in the scenarios that it shares with the functions."""

import subprocess
import sys
from datetime import UTC, datetime

import pytest

from stet import Document, StetError
from tests.support.command import ROOT, Command
from tests.support.manual import examples
from tests.support.writing import candidate, proofreader

SAVED = (ROOT / "tests/fixtures/document-state-v1.jsonl").read_text()
TEXT = "A title\n\n🚀 It works now. We saw the colour of Zorbix, and a sucess."


def test_a_state_of_the_first_format_opens_whole():
    document = Document(TEXT, SAVED, clock=lambda: datetime(2030, 1, 2, tzinfo=UTC))
    assert [TEXT[document.slice_of(each)] for each in [*document.areas, *document.suggestions]] == [
        "It works now.",
        "sucess",
    ]
    again = [("clarity", "It works now.", "It runs."), ("spelling", "the", "teh"), ("spelling", "colour", "color")]
    analysis = document.analyze([*(candidate(*each) for each in again), candidate("spelling", "Zorbix", "Zorba")])
    assert analysis.filtered == {"iterationLimit": 1, "reversal": 1, "dismissed": 1, "dictionary": 1}


@pytest.mark.parametrize("state", [SAVED[:-40], SAVED.replace("It works now. ", "", 1), SAVED.replace("1}", "2}", 1)])
def test_a_damaged_or_newer_state_is_refused(state):
    with pytest.raises(StetError, match="saved state"):
        Document(TEXT, state)


def test_the_example_in_the_guide_runs_and_loads_no_backend_and_no_offline_checker(tmp_path, model):
    (example,) = examples("docs/library.md", "python", start="Proofread a document")
    loaded = "import sys; assert not {'grpc', 'flask', 'harper', 'py3langid', 'numpy'} & set(sys.modules)"
    (tmp_path / "notes.md").write_text("A sucess.")
    model.default = proofreader(candidate("spelling", "sucess", "success"))
    env = Command(tmp_path, tmp_path).env | {"OPENAI_BASE_URL": model.url}
    subprocess.run([sys.executable, "-c", example + loaded], cwd=tmp_path, env=env, check=True)
    assert (tmp_path / "notes.md").read_text() == "A success."
