"""A verbatim profile in memory. Each method does what the operation of the same name does on a backend."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from pydantic import Field

from stet.core.errors import StetError
from stet.core.guard.limits import ProfilePolicy
from stet.core.ids import random_id
from stet.core.profile.edits.models import Outcome, Proposal, Recommendation, RecommendationSet
from stet.core.profile.edits.outcomes import NEEDS_NO_EDIT
from stet.core.profile.edits.sets import EditSet
from stet.core.profile.history.blame import BlameSpan, blame
from stet.core.profile.preset import MAX_EDITS, Preset
from stet.core.profile.saved_profile import SavedProfile
from stet.core.profile.saved_sets import SavedSet
from stet.core.profile.texts import PROMPT, ProfileText, TextName, Texts
from stet.core.profile.valid_texts import require_savable
from stet.core.runs.models import MAX_SAMPLES
from stet.core.schema import Input, validated

if TYPE_CHECKING:
    import openai

    from stet.core.improving.presenting import Progress
    from stet.core.runs.report import Report
    from stet.library.checking import OwnAgent
    from stet.library.comments import Comment
    from stet.library.improving import Improvement
    from stet.library.rounds import Round
    from stet.llm.meter import Tokens, Unlimited

    Comments = Iterable[Comment | Mapping[str, Any] | str] | str

Edit = Recommendation | str
"""An edit, or its id."""
Given = TypeVar("Given", str, Mapping[str, str])
"""One prompt, or texts by name. Methods that return the text give it in the same form."""


class _Text(Input):
    text: ProfileText


class _Texts(Input):
    texts: dict[TextName, ProfileText]


class _Proposals(Input):
    proposals: list[Proposal] = Field(max_length=MAX_EDITS)


class _CheckOptions(Input):
    samples: int = Field(ge=1, le=MAX_SAMPLES)
    jobs: int = Field(ge=1, le=64)
    budget: int | None = None


class Profile(Generic[Given]):
    """A prompt, or several named texts, with the memory that keeps their edits from going round in circles.

        profile = Profile(text, state, client=OpenAI(), model="gpt-6-luna")
        found = profile.recommend(["Returns take 30 days now."])
        profile.apply(found)
        text, state = profile.text, profile.state

    Every refusal is a `StetError` with the API's `reason`, and changes nothing. Use an object in one thread at a time.
    """

    def __init__(
        self,
        text: Given,
        state: str | Mapping[str, str] | None = None,
        *,
        client: "openai.OpenAI | None" = None,
        model: str | None = None,
        author: str = "",
        policy: ProfilePolicy | None = None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        """`text` may have changed since `state` was saved. `client` and `model` default to the environment's."""
        self._client, self._model, self._clock = client, model, clock
        self._is_one_prompt: bool = not isinstance(text, Mapping)
        require_savable(texts := _checked_texts(text, PROMPT), Preset())
        self._saved = SavedProfile.read(state or "", texts, author, clock, policy or ProfilePolicy())
        self._profile = self._saved.profile
        self.usage: list[Tokens] = []
        """The tokens of each model call that this object has made."""

    @property
    def text(self) -> str:
        """The first of `texts`."""
        return self._profile.preset.system_prompt(self._profile.texts)

    @property
    def texts(self) -> Texts:
        return dict(self._profile.texts)

    @property
    def version(self) -> int:
        return self._profile.version

    @property
    def state(self) -> str:
        """What to pass next time. It holds the texts and the comments' words, but none of their conversations."""
        return self._saved.state()

    @property
    def states(self) -> dict[str, str]:
        """The same in parts, for keeping beside each text. Any of them can be passed as `state`, by name."""
        return self._saved.states()

    @property
    def sets(self) -> list[RecommendationSet]:
        """Newest first."""
        return [self.get_set(set_id) for set_id in reversed(self._saved.sets)]

    @property
    def comments(self) -> dict[str, str]:
        """The words of the comments that the sets name, by id."""
        return {key: text for each in self._saved.sets.values() for key, text in each.comments.items()}

    @property
    def addressed(self) -> set[str]:
        """The ids of the comments that an edit in effect answers."""
        return {key for edit in self._profile.history.in_effect.values() for key in edit.comment_ids}

    @property
    def last_saved(self) -> tuple[Texts, datetime] | None:
        """The texts that `state` held when it was read, and when it was saved."""
        saved = self._saved.remembered
        texts = {name: each.text for name, each in saved.items()}
        return (texts, max(each.saved_at for each in saved.values())) if saved else None

    def get_set(self, set_id: str) -> RecommendationSet:
        """A set as it is now. Those that the other methods return are copies, which later steps leave alone."""
        found = self._profile.view(self._set(set_id))
        if found.tidy and found.tidy.model:
            from stet.library.models import agent_model, meter_for

            found.tidy = found.tidy.under(agent_model(self.texts, meter_for(self._client, self._model)))
        return found

    def recommend(self, comments: "Comments") -> RecommendationSet:
        """Has the model turn comments into edits. If not all fit in one call, those that it has never read go first.

        Of comments that `Triage` has filed, it reads a few from each of the largest problems.
        """
        with self._meter() as meter:
            read = self._round(meter, _comments(comments))
            return self._keep(read.propose(), read.words)

    def improve(
        self,
        comments: "Comments",
        agent: "OwnAgent | None" = None,
        *,
        budget: int | None = None,
        cases: "Comments" = (),
        samples: int = 1,
        jobs: int = 1,
        on_progress: "Callable[[Progress], None]" = lambda _: None,
    ) -> "Improvement":
        """Proposes edits, tries them, revises them and checks the best, in at most `budget` calls to the agent.

        Nothing is applied. If no attempt helps, the edits are held. `cases` are further comments that are only
        run, such as those that earlier edits settled. `agent` is as in `check`. If the loop is cut short, the best
        attempt so far is the first of `sets`.
        """
        from stet.library.checking import Answerer, choose_cases, own_agent
        from stet.library.improving import Improvement, Loop

        options = validated(_CheckOptions, {"samples": samples, "jobs": jobs, "budget": budget})
        given = {each.id: each for each in _comments(comments)}
        known: dict[str, Comment] = given | {each.id: each for each in _comments(cases)}
        to_answer = {each.id for each in self.unsettled(given.values())}
        if given and not to_answer:
            raise StetError("noComments", "There is nothing to improve. Every comment is settled, or is only praise.")
        shown = [each for key, each in known.items() if key in to_answer or each.is_bare_praise]
        selection = choose_cases([*known.values()], {key for key in to_answer if known[key].rating != "up"})
        with self._meter() as meter:
            loop = Loop(
                self.texts,
                selection,
                Answerer(meter, own_agent(agent) if agent else None),
                lambda unseen: self._round(meter, [each for each in shown if each.id not in unseen]),
                options.budget,
                options.samples,
            )
            try:
                progress, report = loop.run(options.jobs, on_progress)
            finally:
                if best := loop.best_set:
                    best.remaining_comments += len(to_answer & loop.search.plan.unseen_ids)
                    found = self._keep(best, loop.round.words)
        return Improvement(**dict(found), **dict(progress), run=report)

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
        known = self.comments | ({each.id: each.text for each in _comments(comments)} if comments else {})
        replaced = self._set(supersedes.set_id) if supersedes else None
        edit_set = self._profile.propose([each.naming_only(known) for each in checked], random_id(), replaced)
        if replaced:
            self._keep(replaced)
        named = [each.comment_id for each in edit_set.outcomes]
        named += [key for edit in edit_set.edits for key in edit.related_comment_ids]
        return self._keep(edit_set, {key: known[key] for key in named if key in known})

    def unsettled(self, comments: "Comments") -> "list[Comment]":
        """Those that no edit in effect answers, and that the model has not found to need none.

        A problem's comments are settled together, until a later triage files another under it.
        """
        from stet.core.analysis.triage.rounds import solved_problems

        outcomes = {outcome.comment_id: outcome.outcome for each in self._outcomes for outcome in each}
        edits = self._profile.history.in_effect.values()
        addressed = {key for edit in edits for key in edit.comment_ids}
        needless = {key for key, outcome in outcomes.items() if outcome in NEEDS_NO_EDIT}
        given = [each for each in _comments(comments) if not each.is_bare_praise]
        solved = solved_problems({each.id: each.problem for each in given if each.problem}, edits, needless)
        left = (each for each in given if each.id not in addressed and each.id not in needless)
        return [each for each in left if not (each.problem and each.problem.problem_id in solved)]

    def check(
        self,
        found: RecommendationSet,
        comments: "Comments",
        agent: "OwnAgent | None" = None,
        *,
        samples: int = 1,
        jobs: int = 1,
    ) -> "Report":
        """Runs the comments that are about a reply, with and without a set's pending edits. Nothing is applied.

        `agent` takes a case as `--command` does, and returns the reply. With none, the model answers.
        """
        from stet.library.checking import Answerer, Check, choose_cases, own_agent

        options = validated(_CheckOptions, {"samples": samples, "jobs": jobs})
        edit_set = self._set(found.set_id)
        named = {key for edit in edit_set.pending() for key in edit.related_comment_ids}
        cases, candidate = choose_cases(_comments(comments), named), self._profile.preview(edit_set, None)
        with self._meter() as meter:
            answerer = Answerer(meter, own_agent(agent) if agent else None)
            run = Check(self.texts, candidate, cases, answerer, options.samples)
            list(run.steps(options.jobs))
        return run.report()

    def tidy(
        self,
        comments: "Comments" = (),
        agent: "OwnAgent | None" = None,
        *,
        budget: int | None = None,
        jobs: int = 1,
        dry_run: bool = False,
    ) -> RecommendationSet:
        """Proposes edits that merge repeats, resolve contradictions, and remove rules that their cases do without.

        `comments` are the cases, and `budget` is the most agent calls. A `dry_run` makes no call, and only states it.
        If it is cut short, what it has shown of the sentences is the first of `sets`.
        """
        from stet.library.checking import Answerer, own_agent
        from stet.library.tidying import TidyOptions, tidy

        options = validated(TidyOptions, {"budget": budget, "jobs": jobs, "dry_run": dry_run})
        keep = partial(self._keep, comments={})
        with self._meter() as meter:
            answerer = Answerer(meter, own_agent(agent) if agent else None)
            edit_set = tidy(self._profile, _comments(comments), self.comments, answerer, options, keep)
        return edit_set.view() if dry_run else keep(edit_set)

    def preview(self, found: RecommendationSet, edits: Iterable[Edit] | None = None) -> Given:
        """The text as `apply` would leave it."""
        return self._as_given(self._profile.preview(self._set(found.set_id), _ids_of(edits)))

    def before(self, found: RecommendationSet) -> Given:
        """The text as it would be without the edits of this set that are in effect."""
        return self._as_given(self._profile.history.without(found.set_id))

    def apply(self, found: RecommendationSet, edits: Iterable[Edit] | None = None) -> Given:
        """Applies a set's pending edits, or those in `edits`, whole or not at all. Returns the new text."""
        self._profile.apply(edit_set := self._set(found.set_id), _ids_of(edits))
        self._keep(edit_set)
        return self._as_given(self.texts)

    def dismiss(self, edit: Edit) -> RecommendationSet:
        """Leaves an edit out. The same edit is held if it is proposed again."""
        return self._decide(self._profile.dismiss, edit)

    def include(self, edit: Edit) -> RecommendationSet:
        """Makes a held or dismissed edit pending."""
        return self._decide(self._profile.include, edit)

    def undo(self, edit: Edit) -> Given:
        """Reverses one applied edit and keeps all since. It counts as dismissed. Returns the new text."""
        self._decide(self._profile.undo, edit)
        return self._as_given(self.texts)

    def edit(self, text: str | Mapping[str, str | None]) -> None:
        """Takes texts that were changed by hand, or removes one with None. A string alone is the first text.

        Pending edits still apply unless their own words changed.
        """
        removed = {name: None for name, each in text.items() if each is None} if isinstance(text, Mapping) else {}
        kept = {name: each for name, each in text.items() if each is not None} if isinstance(text, Mapping) else text
        self._profile.save(_checked_texts(kept, next(iter(self._profile.texts))) | removed)

    def blame(self) -> list[BlameSpan]:
        """For every part of the texts: the version that wrote it, and the edit and comments behind it."""
        return blame(self._profile.history)

    @property
    def _outcomes(self) -> list[list[Outcome]]:
        """Of each set, oldest first."""
        return [each.edits.outcomes for each in self._saved.sets.values()]

    @contextmanager
    def _meter(self) -> "Iterator[Unlimited]":
        """What it counts is added to `usage`, whatever happens."""
        from stet.library.models import meter_for

        meter = meter_for(self._client, self._model)
        try:
            yield meter
        finally:
            self.usage += meter.calls

    def _round(self, meter: "Unlimited", comments: "list[Comment]") -> "Round":
        from stet.library.rounds import Round

        read_at = {outcome.comment_id: age for age, outcomes in enumerate(self._outcomes, 1) for outcome in outcomes}
        return Round.of(self._profile, meter, comments, read_at)

    def _as_given(self, texts: Texts) -> Given:
        return cast(Any, next(iter(texts.values())) if self._is_one_prompt else texts)  # type: ignore[no-any-return]

    def _set(self, set_id: str) -> EditSet:
        """A copy, so that a step which fails half-way leaves no trace."""
        if set_id not in self._saved.sets:
            raise StetError("notFound", f"This profile's state has no set {set_id}.")
        edit_set = self._saved.sets[set_id].edits.model_copy(deep=True)
        edit_set.read_effects(self._profile.history)
        return edit_set

    def _decide(self, step: Callable[[EditSet, str], None], edit: Edit) -> RecommendationSet:
        step(edit_set := self._set(_id_of(edit).rpartition("-")[0]), _id_of(edit))
        return self._keep(edit_set)

    def _keep(self, edit_set: EditSet, comments: dict[str, str] | None = None) -> RecommendationSet:
        comments = self._saved.sets[edit_set.set_id].comments if comments is None else comments
        self._saved.sets[edit_set.set_id] = SavedSet(changed_at=self._clock(), edits=edit_set, comments=comments)
        return self.get_set(edit_set.set_id)


def _checked_texts(text: str | Mapping[str, str], name: str) -> Texts:
    if isinstance(text, Mapping):
        return validated(_Texts, {"texts": dict(text)}).texts
    return {name: validated(_Text, {"text": text}).text}


def _id_of(edit: Edit) -> str:
    return edit if isinstance(edit, str) else edit.id


def _ids_of(edits: Iterable[Edit] | None) -> list[str] | None:
    return None if edits is None else [*map(_id_of, edits)]


def _comments(comments: "Comments") -> "list[Comment]":
    from stet.library.comments import comments_from

    return comments_from(comments)
