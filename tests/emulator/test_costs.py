"""What each operation is billed for. The figures are pinned in costs.md, beside this file."""

from collections import Counter
from functools import partial

import pytest
from google.cloud.firestore_v1 import types

from bench.billing import LONG, SHORT, Bill, bill_of, bills, documented
from stet.entry.operations import OPERATIONS
from tests.support.firestore_proxy import firestore_proxy

UNASKED = {"autoAnalyze", "autoTriage", "updateMemory", "workOnJob", "cleanup"}


def billed_reads(answers):
    """Each document of a query is one read, and a query that finds none is one too."""
    return max(1, sum("document" in types.RunQueryResponse.deserialize(answer) for answer in answers))


BILLING = {
    "BatchGetDocuments": lambda answers: Counter(reads=len(answers)),
    "RunQuery": lambda answers: Counter(reads=billed_reads(answers)),
    "RunAggregationQuery": lambda answers: Counter(reads=1),
    "BeginTransaction": lambda answers: Counter(),
    "Commit": lambda answers: Counter(writes=len(types.CommitResponse.deserialize(answers[0]).write_results)),
}


@pytest.fixture
def wire(emulator, app, monkeypatch):
    """Firestore's answers, counted by a proxy under the number of the log line that their request will write."""
    counted = {}

    def count(billing, forward, context):
        answers = forward()
        counted.setdefault(len(app.logs), Counter()).update(billing(answers), roundTrips=1)
        return answers

    with firestore_proxy(emulator) as proxy:
        monkeypatch.setenv("FIRESTORE_EMULATOR_HOST", proxy.host)
        for method, billing in BILLING.items():
            proxy.inject(method, *[partial(count, billing)] * 10_000)
        yield counted


def test_every_operation_has_its_bill_in_the_table():
    assert documented().keys() == OPERATIONS.keys() | UNASKED


def test_each_operation_costs_what_the_table_says_and_its_log_line_agrees_with_the_wire(app, model, tasks, wire):
    assert bills(app, model, tasks, SHORT) == documented()
    for number, line in enumerate(app.logs):
        assert bill_of(line) == bill_of(wire.get(number, {})), line["operation"]


def test_ten_times_the_history_costs_the_same(app, model, tasks):
    assert LONG == 10 * SHORT
    assert bills(app, model, tasks, LONG) == documented()


def test_a_repeated_request_writes_nothing(app, owner):
    chat = owner.using(sessionId=owner.createSession()["sessionId"])
    chat.sendMessage(text="Hi", requestId="turn")
    assert bill_of(app.cost) == documented()["sendMessage"]._replace(reads=8)
    chat.sendMessage(text="Hi", requestId="turn")
    assert bill_of(app.cost) == Bill(reads=7, writes=0, round_trips=1)


def test_allowances_expire_at_scattered_times_that_a_days_requests_do_not_move(app, join):
    users = [join("tester", uid=uid) for uid in ("first", "second")]
    chats = [user.using(sessionId=user.createSession()["sessionId"]) for user in users]
    expiries = []
    for _ in range(2):
        for chat in chats:
            chat.sendMessage(text="Hi")
        expiries.append([allowance["expireAt"] for allowance in app.documents("allowances").values()])
        app.clock.advance(hours=1)
    assert expiries[0] == expiries[1]
    assert len(set(expiries[0])) == 2
