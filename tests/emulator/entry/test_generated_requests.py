"""Requests generated from the OpenAPI document, valid and not, against things that exist."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.specs.openapi.checks import response_schema_conformance

from stet.entry.openapi import openapi_document
from stet.entry.operations import OPERATIONS
from tests.support.saved_world import copy_world
from tests.support.users import User
from tests.support.world import any_reply

SCHEMA = schemathesis.openapi.from_dict(openapi_document())


@pytest.mark.parametrize("name", OPERATIONS)
def test_no_request_ends_in_a_server_fault_and_answers_fit_the_document(served, model, name):
    model.default = any_reply
    owner, _ = copy_world(served.app, User(served.api, admin=True))
    operation = SCHEMA[OPERATIONS[name].path][OPERATIONS[name].method]
    ids = {field: owner.bound[field] for field in OPERATIONS[name].path_fields}
    cases = st.one_of(operation.as_strategy(mode) for mode in schemathesis.GenerationMode)

    @settings(max_examples=25, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(cases, st.integers(0, 4))
    def check(case, choice):
        if choice:
            case.path_parameters = ids
        request = case.as_transport_kwargs(base_url=str(served.api.base_url))
        sent = {"params": request["params"], "json": request.get("json"), "headers": owner.headers}
        response = served.api.request(request["method"], request["url"], **sent)
        assert response.status_code < 500, response.text
        case.validate_response(response, checks=[response_schema_conformance])

    check()
