"""A person's grade of a reply. It holds for that reply in every run, and the judge sees it as an example."""

from collections.abc import Sequence

from stet.core.runs.models import CaseReplies, Grade, Sample
from stet.core.schema import ApiModel
from stet.core.structured_output import clipped

MAX_CORRECTIONS = 100
_REPLY_CHARACTERS = 1_500


class Correction(ApiModel):
    reply_id: str
    reply: str
    """How it starts."""
    grade: Grade
    note: str = ""
    judged: Grade | None
    """What the judge had said, or None if code graded the reply."""

    @property
    def why(self) -> str:
        return self.note or "A person gave this grade."


def with_correction(
    corrections: Sequence[Correction], sample: Sample, grade: Grade, note: str, *, by_judge: bool
) -> list[Correction]:
    """The newest is last. Grading a reply again replaces its correction."""
    earlier = next((each for each in corrections if each.reply_id == sample.reply_id), None)
    judged = earlier.judged if earlier else sample.grade if by_judge else None
    reply = clipped(sample.text, _REPLY_CHARACTERS)
    new = Correction(reply_id=sample.reply_id, reply=reply, grade=grade, note=note, judged=judged)
    return [*(each for each in corrections if each is not earlier), new]


def apply_corrections(replies: CaseReplies, corrections: Sequence[Correction]) -> None:
    by_reply = {each.reply_id: each for each in corrections}
    for side in replies.sides:
        for sample in side.samples:
            if correction := by_reply.get(sample.reply_id):
                sample.grade, sample.why, sample.by_person = correction.grade, correction.why, True
        side.count_grades()
