import random
from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from stet.core.guard.areas import Area
from stet.core.guard.decisions import Dismissal
from stet.core.guard.policy import Candidate
from stet.core.guard.state import GuardState
from stet.core.guard.verdicts import Guard
from stet.core.prose.findings import MAX_CACHE_BYTES, Finding, Findings
from stet.core.prose.layout import Layout
from stet.core.prose.tracking import MAX_MARKS, MAX_STATE_BYTES, Tracking
from stet.core.text.diff import Diff
from stet.core.text.spans import Edit, Span
from stet.platform.settings import Settings

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def noise(chance, length):
    """Text that hardly compresses."""
    return "".join(chr(chance.randrange(0x20000, 0x2A000)) for _ in range(length))


def test_however_long_a_document_is_edited_its_state_fits_and_keeps_the_newest_areas():
    chance = random.Random(1)
    text = noise(chance, 50_000)
    spans = [Span(start, start + 12) for start in range(0, 49_000, 7)]
    fields = {"type": "clarity", "iteration_count": 1, "last_modified_at": NOW, "expire_at": NOW + timedelta(days=30)}
    areas = [Area.at(text, span, id=noise(chance, 24), suggestion_ids=[], **fields) for span in spans]
    dismissals = [Dismissal.at(text, span, of_fix=False, change=noise(chance, 4), made_at=NOW) for span in spans]

    state = Tracking(series="s", memory=GuardState(areas=areas, dismissals=dismissals)).encode()
    kept = Tracking.decode(state).memory
    assert len(state) <= MAX_STATE_BYTES
    assert 1_000 < kept.size < MAX_MARKS
    assert kept.areas == areas[-len(kept.areas) :]


def test_findings_that_do_not_all_fit_keep_the_start_of_the_text():
    chance = random.Random(1)
    layout = Layout("\n\n".join(f"Paragraph {nth}" for nth in range(500)), "text")
    found = {each.digest: [Finding("clarity", 0, 9, noise(chance, 1000), 1, "")] for each in layout.paragraphs}
    encoded = Findings(source="model", by_paragraph=found).encode(layout)
    kept = Findings.decode(encoded).by_paragraph
    unseen = [each for each in layout.paragraphs if each.digest not in kept]
    assert len(encoded) <= MAX_CACHE_BYTES
    assert 0 < len(unseen) < 400
    assert unseen == layout.paragraphs[-len(unseen) :]


PIECES = ["we ", "stay", " home", ". ", ",", "\n\n", "天", "🚀", "It rained all day long. ", "e\u0301", " "]
snippets = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)


@given(st.lists(st.sampled_from(PIECES), min_size=3, max_size=25).map("".join), st.data())
def test_whatever_is_typed_offered_and_accepted_pending_suggestions_quote_the_text(text, data):
    def some_edit():
        start = data.draw(st.integers(0, len(text)))
        return Edit(Span(start, min(len(text), start + data.draw(st.integers(0, 12)))), data.draw(snippets))

    tracking = Tracking(series="s")
    policy = Settings.model_construct().writing_policy
    for action in data.draw(st.lists(st.sampled_from(["offer", "type", "paste", "accept"]), max_size=12)):
        if action == "offer":
            edits = [
                edit for edit in (some_edit() for _ in range(4)) if edit.span.of(text) not in ("", edit.replacement)
            ]
            candidates = [Candidate(data.draw(st.sampled_from(["grammar", "clarity"])), edit) for edit in edits]
            offered, _ = Guard(text, tracking.memory, policy, NOW).select(candidates)
            tracking.offer(text, [(candidate, "") for candidate in offered])
        elif action == "accept" and tracking.pending:
            candidate = data.draw(st.sampled_from(tracking.pending)).candidate()
            tracking.accept(text, candidate, candidate.id, NOW, policy.lifetime)
            text = candidate.edit.apply(text)
        else:
            edit = tracking.pending[0].candidate().edit if action == "paste" and tracking.pending else some_edit()
            tracking.follow(Diff(text, edit.apply(text)), NOW)
            text = edit.apply(text)

        tracking = Tracking.decode(tracking.encode())
        assert all(offer.span.of(text) == offer.original for offer in tracking.pending)
        assert all(offer.undoing.span.of(text) == offer.suggested for offer in tracking.offers if offer.undoing)
        assert all(0 <= area.start <= area.end <= len(text) for area in tracking.memory.areas)
