"""The tools that an agent was offered, in OpenAI's chat format."""

from typing import Any

from stet.core.conversations.message import Json
from stet.core.conversations.vendors.parts import Logged
from stet.core.errors import invalid

_SCHEMAS = "parameters", "input_schema", "parameters_json_schema"


def functions_in(tool: Logged) -> list[Json]:
    if tool.get("function_declarations") is not None:
        return [_function(each) for each in tool.each("function_declarations")]
    if kind := next((name for name in ("function", "custom") if tool.get(name) is not None), None):
        return [_function(tool.inner(kind))]
    if tool.get("name"):
        return [_function(tool)]
    # A tool that the provider runs, such as `{"type": "web_search"}` or `{"googleSearch": {}}`, has only a name.
    names = [tool.type] if tool.type else [name for name, value in tool.data.items() if isinstance(value, dict)]
    if not names or names == ["function"]:
        raise invalid(f"{tool.place}.name", "must be the name of the tool")
    return [{"type": "function", "function": {"name": name}} for name in names]


def _function(tool: Logged) -> Json:
    schema = tool.get(*_SCHEMAS)
    if isinstance(schema, dict) and schema.get("type") == "OBJECT":
        schema = _as_json_schema(schema)
    function = {
        "name": tool.text("name"),
        "description": tool.optional_text("description"),
        "parameters": schema,
        "strict": tool.get("strict"),
    }
    return {"type": "function", "function": {name: value for name, value in function.items() if value is not None}}


def _as_json_schema(schema: Any) -> Any:
    """Gemini writes types in capitals, and its Python SDK writes a null for each keyword that is not set."""
    if isinstance(schema, list):
        return [_as_json_schema(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        name: value.lower() if name == "type" and isinstance(value, str) else _as_json_schema(value)
        for name, value in schema.items()
        if value is not None
    }
