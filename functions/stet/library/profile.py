"""A verbatim prompt in memory. Each method does what the operation of the same name does on a backend."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING, Any

from pydantic import Field

from stet.core.errors import StetError
from stet.core.guard.limits import ProfilePolicy
from stet.core.ids import random_id
from stet.core.profile.edits.applying import applied, previewed, viewed
from stet.core.profile.edits.holds import HoldContext
from stet.core.profile.edits.models import Outcome, Proposal, Recommendation, RecommendationSet
from stet.core.profile.edits.outcomes import NEEDS_NO_EDIT, carried_over
from stet.core.profile.edits.recommending import Proposed, recommend, require_sections
from stet.core.profile.edits.sets import EditSet
from stet.core.profile.history.blame import BlameSpan, blame
from stet.core.profile.history.hand_edits import saved
from stet.core.profile.history.history import History, Stamp
from stet.core.profile.history.undoing import undone
from stet.core.profile.saved_profile import Memory, SavedSet
from stet.core.profile.texts import MAX_EDITS, ProfileText, require_savable
from stet.core.schema import Input, validated

if TYPE_CHECKING:
    import openai

    from stet.library.comments import Comment
    from stet.llm.meter import Tokens

    Comments = Iterable[Comment | Mapping[str, Any] | str] | str

Edit = Recommendation | str
"""An edit, or its id."""


class _Text(Input):
    text: ProfileText


class _Proposals(Input):
    proposals: list[Proposal] = Field(max_length=MAX_EDITS)


class Profile:
    """A prompt, with the memory that keeps its edits from going round in circles.

        profile = Profile(text, state, client=OpenAI(), model="gpt-6-luna")
        found = profile.recommend(["Returns take 30 days now."])
        profile.apply(found)
        text, state = profile.text, profile.state

    Every refusal is a `StetError` with the API's `reason`, and changes nothing. Use an object in one thread at a time.
    """

    def __init__(
        self,
        text: str,
        state: str | None = None,
        *,
        client: "openai.OpenAI | None" = None,
        model: str | None = None,
        author: str = "",
        policy: ProfilePolicy | None = None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        """`text` may have changed since `state` was saved. `client` and `model` default to the environment's."""
        self._client, self._model, self._author, self._clock = client, model, author, clock
        self._policy = policy or ProfilePolicy()
        require_savable({"prompt": validated(_Text, {"text": text}).text})
        self._memory = Memory.read(state or "", text, author, clock())
        self.usage: list[Tokens] = []
        """The tokens of each model call that this object has made."""

    @property
    def text(self) -> str:
        return self._history.texts["prompt"]

    @property
    def version(self) -> int:
        return self._memory.stamp.version

    @property
    def state(self) -> str:
        """What to pass next time. It holds the prompt and the comments' words, but none of their conversations."""
        return self._memory.written(self._clock() - self._policy.lifetime)

    @property
    def sets(self) -> list[RecommendationSet]:
        """Newest first."""
        return [self.get_set(set_id) for set_id in reversed(self._memory.sets)]

    @property
    def comments(self) -> dict[str, str]:
        """The words of the comments that the sets name, by id."""
        return {key: text for each in self._memory.sets.values() for key, text in each.comments.items()}

    def get_set(self, set_id: str) -> RecommendationSet:
        """A set as it is now. Those that the other methods return are copies, which later steps leave alone."""
        return viewed(self._history, self._set(set_id), self.version)

    def recommend(self, comments: "Comments") -> RecommendationSet:
        """Has the model turn comments into edits. If not all fit in one call, those that it has never read go first."""
        from stet.core.analysis.feedback import how_many_fit
        from stet.core.analysis.recommend import analyse
        from stet.library.models import meter_for
        from stet.llm import calls

        read = {outcome.comment_id: age for age, outcomes in enumerate(self._outcomes, 1) for outcome in outcomes}
        given = [each for each in _comments(comments) if not each.is_bare_praise]
        queue = [each.feedback(self._clock()) for each in sorted(given, key=lambda each: read.get(each.id, 0))]
        if not queue:
            raise StetError("noComments", "There are no comments to analyse. Give one, or give proposals.")
        batch = queue[: how_many_fit(each.size for each in queue)]
        meter = meter_for(self._client, self._model)
        try:
            proposed = analyse(partial(calls.ask, meter), self._history, "many", batch, {})
        finally:
            self.usage += meter.calls
        edit_set = self._checked(proposed)
        edit_set.remaining_comments = len(queue) - len(batch)
        return self._keep(edit_set, {each.id: each.text for each in batch})

    def propose(
        self,
        proposals: Iterable[Proposal | Recommendation | Mapping[str, Any]],
        comments: "Comments" = (),
        *,
        supersedes: RecommendationSet | None = None,
    ) -> RecommendationSet:
        """Checks your own edits, with no model call. They may name `comments`, or earlier ones, by id."""
        fields = [each.model_dump(mode="json") if isinstance(each, Recommendation) else each for each in proposals]
        checked = validated(_Proposals, {"proposals": fields}).proposals
        require_sections(checked, "verbatim")
        known = self.comments | ({each.id: each.text for each in _comments(comments)} if comments else {})
        proposed = Proposed([each.naming_only(known) for each in checked])
        replaced = self._set(supersedes.set_id) if supersedes else None
        if replaced and replaced.outcomes:
            proposed = replace(proposed, summary=replaced.analysis_summary, outcomes=carried_over(replaced))
        edit_set = self._checked(proposed)
        if replaced:
            replaced.supersede(edit_set)
            self._keep(replaced)
        named = [each.comment_id for each in edit_set.outcomes]
        named += [key for edit in edit_set.edits for key in edit.related_comment_ids]
        return self._keep(edit_set, {key: known[key] for key in named if key in known})

    def unsettled(self, comments: "Comments") -> "list[Comment]":
        """Those that no edit in effect answers, and that the model has not found to need none."""
        outcomes = {outcome.comment_id: outcome.outcome for each in self._outcomes for outcome in each}
        addressed = {key for edit in self._history.in_effect.values() for key in edit.comment_ids}
        settled = addressed | {key for key, outcome in outcomes.items() if outcome in NEEDS_NO_EDIT}
        return [each for each in _comments(comments) if each.id not in settled and not each.is_bare_praise]

    def preview(self, found: RecommendationSet, edits: Iterable[Edit] | None = None) -> str:
        """The text as `apply` would leave it."""
        edit_set = self._set(found.set_id)
        return previewed(self._history, edit_set, _pending(edit_set, edits))["prompt"]

    def apply(self, found: RecommendationSet, edits: Iterable[Edit] | None = None) -> str:
        """Applies a set's pending edits, or those in `edits`, whole or not at all. Returns the new text."""
        edit_set, stamp = self._set(found.set_id), self._next_stamp()
        self._commit(applied(self._history, edit_set, _pending(edit_set, edits), stamp, self._policy.lifetime), stamp)
        self._keep(edit_set)
        return self.text

    def dismiss(self, edit: Edit) -> RecommendationSet:
        """Leaves an edit out. The same edit is held if it is proposed again."""
        edit_set, own = self._edit(edit)
        edit_set.mark(own, "dismissed")
        self._memory.dismissals = self._memory.dismissals.with_dismissed(own, self._clock())
        return self._keep(edit_set)

    def include(self, edit: Edit) -> RecommendationSet:
        """Makes a held or dismissed edit pending."""
        edit_set, own = self._edit(edit)
        edit_set.mark(own, "pending")
        self._memory.dismissals = self._memory.dismissals.without(own)
        return self._keep(edit_set)

    def undo(self, edit: Edit) -> str:
        """Reverses one applied edit and keeps all since. It counts as dismissed. Returns the new text."""
        (edit_set, own), stamp = self._edit(edit), self._next_stamp()
        self._commit(undone(self._history, edit_set, own, stamp), stamp)
        self._memory.dismissals = self._memory.dismissals.with_dismissed(own, stamp.created_at)
        self._keep(edit_set)
        return self.text

    def edit(self, text: str) -> None:
        """Takes a text that was changed by hand. Pending edits still apply unless their own words changed."""
        if validated(_Text, {"text": text}).text != self.text:
            stamp = self._next_stamp()
            self._commit(saved(self._history, {"prompt": text}, stamp), stamp)

    def blame(self) -> list[BlameSpan]:
        """For every part of the text: the version that wrote it, and the edit and comments behind it."""
        return blame(self._history)

    @property
    def _history(self) -> History:
        return self._memory.history

    @property
    def _outcomes(self) -> list[list[Outcome]]:
        """Of each set, oldest first."""
        return [each.edits.outcomes for each in self._memory.sets.values()]

    def _next_stamp(self) -> Stamp:
        return Stamp(self.version + 1, self._author, self._clock())

    def _commit(self, history: History, stamp: Stamp) -> None:
        require_savable(history.texts)
        self._memory.history, self._memory.stamp = history, stamp

    def _checked(self, proposed: Proposed) -> EditSet:
        guard = HoldContext(self._memory.dismissals, self._policy, self._clock())
        return recommend(proposed, self._history, "many", guard, random_id(), self.version)

    def _set(self, set_id: str) -> EditSet:
        """A copy, so that a step which fails half-way leaves no trace."""
        if set_id not in self._memory.sets:
            raise StetError("notFound", f"This profile's state has no set {set_id}.")
        edit_set = self._memory.sets[set_id].edits.model_copy(deep=True)
        edit_set.read_effects(self._history)
        return edit_set

    def _edit(self, edit: Edit) -> tuple[EditSet, Recommendation]:
        edit_set = self._set(_id_of(edit).rpartition("-")[0])
        return edit_set, edit_set.edit(_id_of(edit))

    def _keep(self, edit_set: EditSet, comments: dict[str, str] | None = None) -> RecommendationSet:
        comments = self._memory.sets[edit_set.set_id].comments if comments is None else comments
        self._memory.sets[edit_set.set_id] = SavedSet(changed_at=self._clock(), edits=edit_set, comments=comments)
        return self.get_set(edit_set.set_id)


def _id_of(edit: Edit) -> str:
    return edit if isinstance(edit, str) else edit.id


def _pending(edit_set: EditSet, edits: Iterable[Edit] | None) -> list[Recommendation]:
    return edit_set.pending(None if edits is None else [*map(_id_of, edits)])


def _comments(comments: "Comments") -> "list[Comment]":
    from stet.library.comments import Comment

    given = [comments] if isinstance(comments, str) else comments
    checked = (validated(Comment, {"text": each} if isinstance(each, str) else each) for each in given)
    return list({each.id: each for each in checked}.values())
