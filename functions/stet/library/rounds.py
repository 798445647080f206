"""The comments that one round reads, and asking the model for their edits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from stet.core.analysis.feedback import Feedback, how_many_fit
from stet.core.analysis.overall import MOST_LIKED, Overall, needs_overall
from stet.core.analysis.recommend import analyse
from stet.core.analysis.revision import Revision
from stet.core.analysis.triage.rounds import in_round_order
from stet.core.conversations.comments import Exchange
from stet.core.errors import StetError
from stet.core.ids import random_id
from stet.core.profile.edits.sets import EditSet
from stet.core.profile.profile import Profile
from stet.library.comments import Comment
from stet.llm import calls
from stet.llm.meter import Unlimited


@dataclass(frozen=True)
class Round:
    profile: Profile
    meter: Unlimited
    batch: list[Feedback]
    remaining: int
    overall: Overall | None

    @classmethod
    def of(cls, profile: Profile, meter: Unlimited, comments: Sequence[Comment], read_at: Mapping[str, int]) -> "Round":
        """`read_at` is higher for a comment that a later round has read. Those that none has go first."""
        now = profile.clock()
        given = sorted((each for each in comments if not each.is_bare_praise), key=lambda each: read_at.get(each.id, 0))
        queue = in_round_order([each.feedback(now) for each in given])
        if not queue:
            raise StetError("noComments", "There are no comments to analyse. Give one, or give proposals.")
        batch = queue[: how_many_fit(each.size for each in queue)]
        overall = _overall(comments) if needs_overall(batch, profile.preset) else None
        return cls(profile, meter, batch, len(queue) - len(batch), overall)

    @property
    def words(self) -> dict[str, str]:
        """What to remember of each comment. One that has no words goes by its problem's title."""
        return {each.id: each.problem.title if each.problem and not each.words else each.text for each in self.batch}

    def propose(self, revision: Revision = ()) -> EditSet:
        proposed = analyse(partial(calls.ask, self.meter), self.profile, self.batch, {}, self.overall, revision)
        edit_set = self.profile.check(proposed, random_id())
        edit_set.remaining_comments = self.remaining
        edit_set.name_problems({each.id: each.problem_id for each in self.batch})
        return edit_set


def _overall(comments: Sequence[Comment]) -> Overall:
    praise = [each for each in reversed(comments) if each.rating == "up"]
    cases = [each.case("thumbsUp") for each in praise[:MOST_LIKED] if each.is_case]
    liked = [Exchange.at(case.conversation, case.reply_index) for case in cases]
    return Overall(len(praise), sum(each.rating == "down" for each in comments), liked)
