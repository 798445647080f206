"""Taking in the memory of files that are pushed to a project."""

from stet.core.profile.edits.dismissals import Dismissals
from stet.core.profile.history.branches import as_imported
from stet.core.profile.history.history import History
from stet.core.profile.saved_profile import SavedProfile
from stet.core.profile.texts import Texts
from stet.platform.transactions import Transaction


def pushed_memory(
    transaction: Transaction, state: str | None, texts: Texts, project_id: str, version: int
) -> tuple[History | None, Dismissals]:
    """What a saved state knows of these texts, which the project is about to save as `version`."""
    if not state:
        return None, Dismissals()
    saved = SavedProfile.read(state, texts, "", lambda: transaction.now, transaction.ctx.settings.profile_policy)
    return as_imported(saved.known_history, project_id, version), saved.profile.dismissals
