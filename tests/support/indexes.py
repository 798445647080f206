"""Whether production Firestore could serve a query from firestore.indexes.json. The emulator never checks."""

import json
from pathlib import Path

DECLARED = json.loads((Path(__file__).parents[2] / "firestore.indexes.json").read_text())


def is_indexed(query, summed=()):
    group = query.collection.rpartition("/")[2]
    scope = "COLLECTION_GROUP" if query.scope == "group" else "COLLECTION"
    direction = "DESCENDING" if query.descending else "ASCENDING"
    equal = {(field, "ASCENDING") for field, operator, _ in query.where if operator in ("==", "in")}
    equal |= {(field, "CONTAINS") for field, operator, _ in query.where if operator.startswith("array_contains")}
    ranged = [field for field, operator, _ in query.where if operator[0] in "<>"]
    ordered = [(field, direction) for field in dict.fromkeys([query.order_by, *ranged, *summed]) if field]
    if not ordered or (not equal and len(ordered) == 1):
        return all(_has_single(group, scope, field, mode) for field, mode in [*equal, *ordered])
    # Firestore merges indexes that end in the same order, so each equality may come from another.
    usable = []
    for index in DECLARED["indexes"]:
        fields = [(field["fieldPath"], _mode(field)) for field in index["fields"]]
        fits = set(fields[: -len(ordered)]) <= equal and fields[-len(ordered) :] == ordered
        if fits and (index["collectionGroup"], index["queryScope"]) == (group, scope):
            usable.append(set(fields[: -len(ordered)]))
    return equal in usable or (not ranged and not summed and bool(usable) and set().union(*usable) == equal)


def _has_single(group, scope, field, mode):
    overrides = {each["fieldPath"]: each for each in DECLARED["fieldOverrides"] if each["collectionGroup"] == group}
    override = overrides.get(field) or overrides.get("*")
    if override is None:
        return scope == "COLLECTION"
    return any((_mode(each), each.get("queryScope", "COLLECTION")) == (mode, scope) for each in override["indexes"])


def _mode(entry):
    return entry.get("order") or entry["arrayConfig"]
