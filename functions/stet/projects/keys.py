"""Making, listing and revoking the keys with which a project's own programs call Stet."""

from stet.core.errors import not_found, too_large
from stet.core.key_secrets import new_secret, read_secret
from stet.core.schema import Done
from stet.platform.context import Caller, Context
from stet.platform.database import Query
from stet.platform.paging import read_page
from stet.platform.transactions import Transaction, transact
from stet.projects import store
from stet.projects.access import authorize, read_authorized
from stet.projects.models import CreatedKey, CreateKey, Key, Keys, ProjectPage, RevokeKey

MAX_KEYS = 50


def create_key(ctx: Context, caller: Caller, request: CreateKey) -> CreatedKey:
    """Owner. Makes a key for this project. Stet keeps only a hash of its secret."""
    project_id = request.project_id
    secret = new_secret(project_id)
    new = read_secret(secret)

    def decide(transaction: Transaction) -> CreatedKey:
        authorize(transaction.root, caller, "owner")
        if receipt := transaction.receipt:
            earlier = transaction.get(store.key_path(project_id, receipt["keyId"]))
            if not earlier.exists:
                raise not_found("key")
            return CreatedKey.model_validate(earlier.data | {"secret": secret if earlier.id == new.key_id else None})
        if ctx.db.totals(Query(store.keys_path(project_id)))["count"] >= MAX_KEYS:
            raise too_large("keys", MAX_KEYS, "keys")
        scopes = list(dict.fromkeys(request.scopes))
        key = Key(key_id=new.key_id, name=request.name, scopes=scopes, created_at=transaction.now)
        transaction.set(store.key_path(project_id, key.key_id), key.model_dump() | {"secretHash": new.secret_hash})
        transaction.remember(keyId=key.key_id)
        return CreatedKey(**dict(key), secret=secret)

    return transact(ctx, store.project_path(project_id), decide, key=ctx.request_key)


def list_keys(ctx: Context, caller: Caller, request: ProjectPage) -> Keys:
    """Owner. The keys that work, newest first, without their secrets."""
    read_authorized(ctx, caller, request.project_id, "owner")
    query = Query(store.keys_path(request.project_id), order_by="createdAt", descending=True)
    found, token = read_page(ctx.db, query, request)
    return Keys(keys=[Key.model_validate(stored.data) for stored in found], next_page_token=token)


def revoke_key(ctx: Context, caller: Caller, request: RevokeKey) -> Done:
    """Owner. The key's next request is refused. Its comments and versions stay."""
    path = store.key_path(request.project_id, request.key_id)

    def decide(transaction: Transaction) -> Done:
        authorize(transaction.root, caller, "owner")
        if transaction.receipt is None:
            if not transaction.get(path).exists:
                raise not_found("key")
            transaction.delete(path)
        return Done()

    return transact(ctx, store.project_path(request.project_id), decide, read=[path], key=ctx.request_key)
