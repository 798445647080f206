import json
from pathlib import Path

import pytest

from stet.core.formats.templates import unrendered
from stet.core.formats.variables import fill, variables_in
from stet_client import Prompt

TABLE = json.loads((Path(__file__).parents[2] / "fixtures/variables.json").read_text())


@pytest.mark.parametrize("row", TABLE, ids=lambda row: row["template"])
def test_the_backend_and_the_client_agree_on_what_a_variable_is(row):
    assert variables_in([row["template"]]) == row["names"]
    assert fill(row["template"], {name: str(value) for name, value in row["values"].items()}) == row["filled"]
    assert Prompt(row["template"], 1).fill(row["values"]) == row["filled"]


@pytest.mark.parametrize(
    "part", ["{% if vip %}", "{%- for a in b -%}", "{{#each a}}", '{{role "user"}}', "{{> tone}}", "{{ a | join }}"]
)
def test_blocks_roles_and_unknown_filters_cannot_be_rendered(part):
    assert unrendered(f"Greet {{{{name}}}}. {part} Be kind.") == part


def test_variables_and_braces_in_examples_need_no_rendering():
    assert unrendered('{{ name | title }} {{history}} {{role}} {"a": {"b": 1}} 5{%} style={{ color: 1 }}') is None
