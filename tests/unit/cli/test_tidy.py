"""`stet tidy`, with no stack."""

import json
import sys

from tests.support.edits import analysis
from tests.support.tidying import contradiction, findings, repeat
from tests.unit.cli.test_improve import PROMPT, Repository

ECHO = "--command", f"'{sys.executable}' -S -c 'import json; print(json.loads(input())[\"prompt\"])'"


def test_it_runs_the_kept_cases_and_yes_leaves_an_unsettled_contradiction_to_a_person(tmp_path, model):
    repo = Repository(tmp_path, model)
    row = {"comment": "Be kind.", "user": "Hello", "assistant": "Go away.", "expect": {"contains": ["kind"]}}
    (tmp_path / "rows.json").write_text(json.dumps([row]))
    model.script(analysis({"type": "add", "after": "receipt", "addedContent": "Smile.", "relatedCommentIds": ["c1"]}))
    repo.improve("--comments", "rows.json", "--yes")
    repo.file.write_text(f"{repo.file.read_text()}\nAsk for the receipt.\nReturns take 7 days.")

    def tidy(*arguments, **options):
        return repo.stet("tidy", "docs/agent.md", *arguments, env={"OPENAI_BASE_URL": model.url}, **options)

    receipt, days = "Ask for the receipt.", "Returns take 7 days."
    model.script(
        findings(repeat(receipt, receipt), contradiction(days, "Returns take 14 days.", "So returns take 14."))
    )
    done = tidy(*ECHO, "--yes")
    assert "at most 28 to the agent" in done.stderr
    assert "Left 1 contradiction" in done.stderr
    assert repo.file.read_text() == f"{PROMPT}\n{days}"
    assert "Out of date" in tidy("--last", input="a\n").stdout
    assert repo.file.read_text() == f"{PROMPT}\nSo returns take 14."
