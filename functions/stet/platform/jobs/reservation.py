"""The model calls that a job holds. It outlasts any request, so they are stored with it, and settled at its end."""

from typing import Any

from stet.platform.jobs.models import Reservation
from stet.platform.ledger import Kind, Ledger, calls_left
from stet.platform.transactions import Transaction


def reserve_up_to(transaction: Transaction, ledger: Ledger, calls: int, least: int, kind: Kind | None) -> Reservation:
    """Take as many of the calls as the day still allows. It refuses if that is fewer than `least`.

    It leaves half of its shard of the day's total, since other people's requests that pick an empty one are refused.
    """
    if calls:
        counts, _ = transaction.get_all([ledger.path, ledger.shard_path])
        calls = max(least, min(calls, calls_left(transaction.ctx, counts), ledger.left_in_shard(transaction) // 2))
        ledger.charge(transaction, ledger.counts(transaction), kind, calls)
    return Reservation(calls=calls, shard_path=ledger.shard_path, taken_at=ledger.started)


def settle(transaction: Transaction, uid: str, reservation: Reservation) -> Reservation:
    """Give back its unspent calls, and add its tokens to the usage of the day on which it was taken."""
    ledger = Ledger(uid, reservation.shard_path, reservation.taken_at)
    tokens = {"inputTokens": reservation.input_tokens, "outputTokens": reservation.output_tokens}
    ledger.refund(transaction, ledger.counts(transaction), reservation.calls, tokens)
    return Reservation(shard_path=ledger.shard_path, taken_at=ledger.started)


def new_job(
    transaction: Transaction, ledger: Ledger, kind: Kind | None, planned_calls: int, *, least_calls: int = 1
) -> dict[str, Any]:
    """The fields of a job that starts as the transaction's root. Have it read `ledger.path` and `ledger.shard_path`.

    It reserves as much of the plan as today's allowance covers, and refuses if that is less than `least_calls`.
    """
    return {
        "path": transaction.root.path,
        "planned_calls": planned_calls,
        "reservation": reserve_up_to(transaction, ledger, planned_calls, least_calls, kind),
        "created_by": ledger.uid,
        "created_at": transaction.now,
        "progress_at": transaction.now,
        "queued_at": transaction.now,
    }
