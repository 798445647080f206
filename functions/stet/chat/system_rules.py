"""The administrator's rules, which every agent in the deployment gets."""

from stet.chat.models import SetSystemRules, SystemRules
from stet.chat.store import SYSTEM_RULES
from stet.core.schema import Input
from stet.platform.context import Caller, Context
from stet.platform.transactions import Transaction, transact


def get_system_rules(ctx: Context, caller: Caller, request: Input) -> SystemRules:
    """The `stetAdmin` claim."""
    return SystemRules.model_validate(ctx.db.get(SYSTEM_RULES)[0].data)


def set_system_rules(ctx: Context, caller: Caller, request: SetSystemRules) -> SystemRules:
    """The `stetAdmin` claim. Replaces all of the rules."""

    def decide(transaction: Transaction) -> SystemRules:
        if transaction.receipt is not None:
            return SystemRules.model_validate(transaction.root.data)
        transaction.set(SYSTEM_RULES, {"rules": request.rules})
        return SystemRules(rules=request.rules)

    return transact(ctx, SYSTEM_RULES, decide, key=ctx.request_key)
