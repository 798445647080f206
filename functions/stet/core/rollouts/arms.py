"""Which users get a rollout's version. Both clients have this same hash, and docs/releasing.md describes it."""

import hashlib


def is_in_rollout(user_id: str | None, version: int, percent: int) -> bool:
    """A user's bucket depends on the version alone: a wider rollout keeps its users, and the next draws new ones."""
    if not user_id:
        return False
    digest = hashlib.sha256(f"{version}:{user_id}".encode()).digest()
    return int.from_bytes(digest[:4], "big") % 100 < percent
