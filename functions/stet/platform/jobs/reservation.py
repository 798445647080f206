"""The model calls that a job holds. It outlasts any request, so they are stored with it, and settled at its end."""

from datetime import datetime

from stet.core.schema import ApiModel
from stet.platform.ledger import Kind, Ledger, calls_left
from stet.platform.transactions import Transaction


class Reservation(ApiModel):
    calls: int = 0
    """Those that are still unspent."""
    input_tokens: int = 0
    output_tokens: int = 0
    shard_path: str
    taken_at: datetime

    @property
    def is_settled(self) -> bool:
        return not (self.calls or self.input_tokens or self.output_tokens)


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
