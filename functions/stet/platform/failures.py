"""How a call to Firestore can fail, and what a caller is told when trying again here will not do."""

from stet.core.errors import StetError
from stet.platform.logs import describe, log


class FirestoreError(Exception):
    """Its message is the name of Google's own exception, which is its cause."""


class ConflictError(FirestoreError):
    """A precondition failed, or the commit met contention. Nothing was written."""


class MissingError(ConflictError):
    """A document that was to be updated does not exist, or the database does not."""


class OutageError(FirestoreError):
    """Whether a commit was carried out is unknown."""


class DeniedError(FirestoreError):
    """The functions' service account may not do this."""


class UnfitRequestError(FirestoreError):
    """Firestore will not take the request as it is, for example because it is too large."""


def unavailable(error: FirestoreError) -> StetError:
    log("Firestore call failed", "ERROR", **describe(error.__cause__ or error))
    if isinstance(error, DeniedError):
        return StetError(
            "databaseDenied",
            "Firestore refused the functions' service account, and trying again will not help. Give that account the "
            "role Cloud Datastore User, and check that billing and the Firestore API are on.",
        )
    if isinstance(error, MissingError):
        advice = "The database may not exist: check STET_DATABASE."
    elif str(error) == "FailedPrecondition":
        advice = "An index may be missing or still building: deploy firestore.indexes.json."
    else:
        advice = "Try again, with the same requestId if the request had one."
    return StetError("databaseUnavailable", f"Firestore did not answer ({error}). {advice}")
