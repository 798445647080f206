"""Creating a project with its first profile."""

from stet.core.analysis import sort_into_sections
from stet.core.errors import too_large
from stet.core.profile.history.branches import with_texts
from stet.core.profile.history.history import History, Stamp
from stet.core.profile.history.stored_history import pack
from stet.core.profile.preset import MAX_SECTIONS_BYTES, Preset
from stet.core.profile.texts import PROMPT, ProfileTexts, Texts, size_of
from stet.core.profile.valid_texts import require_savable
from stet.llm import calls
from stet.platform.allowances import Allowance
from stet.platform.context import Caller, Context
from stet.platform.transactions import Transaction, transact
from stet.profiles import store
from stet.profiles.interview import FirstProfile, interview_messages
from stet.profiles.models import CreatedProject, CreateProject
from stet.profiles.pushed_state import pushed_memory
from stet.profiles.store import ProfileRoot, StoredVersion
from stet.profiles.versions.write import update_area_records
from stet.profiles.view import ProfileSource
from stet.projects.members import new_member
from stet.projects.models import Project
from stet.projects.store import member_fields, profile_path, project_path

_UNSORTED = "No model is configured, so the whole prompt is in identityRole. Nothing was lost."


def create_project(ctx: Context, caller: Caller, request: CreateProject) -> CreatedProject:
    """Creators. Starts from a `prompt` or several `texts`, kept verbatim, or from `sections` or an `interview`."""
    caller.require_creator(ctx.settings.project_creators, "projects")
    project_id = ctx.new_id("project")
    first_version = store.version_path(project_id, 1)
    notice = (
        _UNSORTED if request.prompt and request.layout == "sections" and not ctx.settings.model_configured else None
    )

    def created(version: StoredVersion) -> CreatedProject:
        return CreatedProject(**dict(version), current_version=1, project_id=project_id, notice=notice)

    if ctx.request_key and (earlier := ctx.db.get(first_version)[0]).exists:
        return created(StoredVersion.of(earlier))

    with Allowance(ctx, caller.uid, "recommendations", ctx.request_key) as allowance:
        texts = _first_texts(allowance, request)

        def decide(transaction: Transaction) -> CreatedProject:
            if transaction.root.exists:
                return created(StoredVersion.of(transaction.get(first_version)))
            allowance.record_tokens(transaction)
            return created(_write(transaction, caller, project_id, request, texts))

        return transact(ctx, project_path(project_id), decide)


def _first_texts(allowance: Allowance, request: CreateProject) -> Texts:
    if request.chosen_layout == "verbatim":
        texts = {PROMPT: request.prompt} if request.prompt else request.texts or {}
        require_savable(texts, Preset())
        return texts
    texts = {"identityRole": request.prompt} if request.prompt else request.sections or {}
    if size_of(texts) > MAX_SECTIONS_BYTES:
        raise too_large("prompt" if request.prompt else "sections", MAX_SECTIONS_BYTES)
    if request.interview:
        return calls.ask(allowance, interview_messages(request.interview), FirstProfile).texts()
    if request.prompt and allowance.ctx.settings.model_configured:
        blocks = sort_into_sections.split_blocks(request.prompt)
        sorting = calls.ask(allowance, sort_into_sections.sorting_messages(blocks), sort_into_sections.BlockSorting)
        return sort_into_sections.sorted_sections(blocks, sorting)
    return texts


def _write(
    transaction: Transaction, caller: Caller, project_id: str, request: CreateProject, texts: Texts
) -> StoredVersion:
    now, owner = transaction.now, new_member("owner", caller.uid, caller.verified_email)
    source: ProfileSource = "interview" if request.interview else "manual"
    layout = request.chosen_layout
    profile = ProfileTexts.of(layout, texts)
    stamp = Stamp(1, caller.uid, now)
    oldest, plain = now - transaction.ctx.settings.lifetime, History.of(profile.texts, stamp)
    remembered, dismissals = pushed_memory(transaction, request.state, profile.texts, project_id, 1)
    history = with_texts(plain, profile.texts, stamp, remembered)
    packed = pack(history, stamp, oldest)
    project = Project(
        project_id=project_id,
        name=request.name,
        owner_id=caller.uid,
        layout=layout,
        edits_per_section=Preset.of_layout(layout, request.edits_per_section).edits_per_section,
        keep_versions=request.keep_versions,
        members=[owner],
        created_at=now,
    )
    root = ProfileRoot(
        project_id=project_id,
        owner_id=caller.uid,
        profile=profile,
        current_version=1,
        profile_source=source,
        packed_history=packed,
        dismissals_json=dismissals.since(oldest).model_dump_json(),
        updated_at=now,
    )
    version = StoredVersion(
        **stamp._asdict(), source=source, profile=profile, profile_source=source, packed_history=packed
    )
    transaction.set(project_path(project_id), project.model_dump() | member_fields(project))
    transaction.set(profile_path(project_id), root.model_dump())
    transaction.set(store.version_path(project_id, 1), version.fields(caller.uid))
    update_area_records(transaction, root, plain, history)
    return version
