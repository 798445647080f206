"""A query as plain data, whose shape can be checked against firestore.indexes.json, and as Firestore's message."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from stet.platform.wire import encode_value

Filter = tuple[str, Literal["==", "<", "<=", ">", ">=", "in", "array_contains", "array_contains_any"], Any]

_OPERATORS = {"==": "EQUAL", "<": "LESS_THAN", "<=": "LESS_THAN_OR_EQUAL", ">": "GREATER_THAN"}
_OPERATORS[">="] = "GREATER_THAN_OR_EQUAL"
_NAME = "__name__"
_LEAST_ID = "__id-9223372036854775808__"


@dataclass(frozen=True)
class Query:
    collection: str
    where: Sequence[Filter] = ()
    order_by: str | None = None
    descending: bool = False
    after: tuple[Any, str] | None = None
    """The `order_by` value and the id of the last document already seen. For descendants, its path below."""
    limit: int | None = None
    fields: Sequence[str] | None = None
    scope: Literal["collection", "group", "descendants"] = "collection"
    read_at: datetime | None = None
    """Read documents as they were at this moment, within the last hour."""


def encode_query(request: Any, documents: str, query: Query) -> None:
    request.parent = _parent(documents, query)
    _encode(request.structured_query, documents, query)
    if query.read_at:
        request.read_time.FromDatetime(query.read_at)


def encode_totals(request: Any, documents: str, query: Query, summed: Sequence[str]) -> None:
    request.parent = _parent(documents, query)
    message = request.structured_aggregation_query
    _encode(message.structured_query, documents, query)
    message.aggregations.add(alias="count").count.SetInParent()
    for field in summed:
        message.aggregations.add(alias=field).sum.field.field_path = field


def _parent(documents: str, query: Query) -> str:
    return f"{documents}/{query.collection}".rpartition("/")[0] if query.scope == "collection" else documents


def _encode(message: Any, documents: str, query: Query) -> None:
    source = message.from_.add(all_descendants=query.scope != "collection")
    if query.scope == "descendants":
        _encode_name_range(message, f"{documents}/{query.collection}", query.after[1] if query.after else None)
    else:
        source.collection_id = query.collection.rpartition("/")[2]
    if len(query.where) == 1:
        _encode_filter(message.where, query.where[0])
    elif query.where:
        message.where.composite_filter.op = "AND"
        for each in query.where:
            _encode_filter(message.where.composite_filter.filters.add(), each)
    for field in (query.order_by, _NAME) if query.order_by else ():
        message.order_by.add(direction="DESCENDING" if query.descending else "ASCENDING").field.field_path = field
    if query.after and query.scope != "descendants":
        encode_value(message.start_at.values.add(), query.after[0])
        message.start_at.values.add(reference_value=f"{documents}/{query.collection}/{query.after[1]}")
    for field in () if query.fields is None else query.fields or [_NAME]:
        message.select.fields.add(field_path=field)
    if query.limit:
        message.limit.value = query.limit


def _encode_filter(message: Any, condition: Filter) -> None:
    field, operator, value = condition
    if operator == "==" and value is None:
        message.unary_filter.field.field_path, message.unary_filter.op = field, "IS_NULL"
    else:
        message.field_filter.field.field_path = field
        message.field_filter.op = _OPERATORS.get(operator, operator.upper())
        encode_value(message.field_filter.value, value)


def _encode_name_range(message: Any, collection: str, after: str | None) -> None:
    """Everything below a collection is named between its first possible document and that of the next collection."""
    message.order_by.add(direction="ASCENDING").field.field_path = _NAME
    message.start_at.values.add(reference_value=f"{collection}/{after or _LEAST_ID}")
    message.start_at.before = after is None
    message.end_at.values.add(reference_value=f"{collection}\0/{_LEAST_ID}")
