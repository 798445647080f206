"""Exported OpenTelemetry spans and Langfuse traces, as one row of a log for each trace.

A trace holds many calls to the model, and each repeats the conversation so far. The row has the call that was scored,
or else the longest. Each score is a field of the row, under `SCORE` and its name.
"""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from stet.core.conversations.conversation import SYSTEM_FIELDS
from stet.core.conversations.message import Json

SCORE = "score "
# Only these surely mean that 1 is good. For a score such as `toxicity`, it is bad.
_RATES_THE_REPLY = re.compile(r"(?<![a-z])(feedback|thumb|rating|vote|like|helpful|correct|success|solved|pass)")


@dataclass(frozen=True)
class _Call:
    id: str | None
    started: str
    conversation: Json


@dataclass(frozen=True)
class _Score:
    name: str
    value: object
    comment: str | None
    call_id: str | None


@dataclass
class _Trace:
    calls: list[_Call] = field(default_factory=list)
    whole: list[_Call] = field(default_factory=list)
    """The input and the output of steps that are not calls to the model, for a trace that has no such call."""
    scores: list[_Score] = field(default_factory=list)
    user_id: str | None = None
    session_id: str | None = None


@dataclass(frozen=True)
class Traces:
    rows: dict[str, Json]
    """By the trace's id."""
    empty: list[str]
    """Traces that hold no messages."""
    unscored: list[str]
    """Traces with no score, in an export where others have one."""


def is_export(item: object) -> bool:
    if not isinstance(item, dict) or item.keys() & {"messages", "conversation"}:
        return False
    if isinstance(page := item.get("data"), list):
        return any(map(is_export, page))
    is_span = "attributes" in item and bool(item.keys() & {"context", "traceId", "trace_id"})
    is_score = {"name", "source"} <= item.keys() and bool(item.keys() & {"traceId", "trace_id", "subject"})
    is_step = {"input", "output"} <= item.keys() and bool(item.keys() & {"traceId", "trace_id", "scores"})
    return is_span or is_score or is_step or bool(item.keys() & {"resourceSpans", "resourceLogs", "observations"})


def read_traces(items: Sequence[Any], rating_field: str | None = None) -> Traces:
    export = _Export()
    for item in _objects(items):
        export.add(item)
    traces = export.finished()
    names = sorted({score.name for trace in traces.values() for score in trace.scores})
    rated_by = rating_field or next((name for name in names if _RATES_THE_REPLY.search(name.lower())), None)
    spoken = {key: trace for key, trace in traces.items() if trace.calls or trace.whole}
    rows = {key: _row(key, trace, rated_by) for key, trace in spoken.items() if trace.scores or not names}
    return Traces(rows, [key for key in traces if key not in spoken], [key for key in spoken if key not in rows])


def conversation_of(given: object, answer: object) -> Json:
    """From a call's input and output, each of which may be text, a message, a list of them, or a whole request."""
    given, answer = _parsed(given), _parsed(answer)
    request = given if isinstance(given, dict) else {}
    asked = next((request[name] for name in ("messages", "contents", "input", "prompt") if request.get(name)), given)
    messages = [*_messages(asked, "user"), *_messages(answer, "assistant")]
    if isinstance(answer, dict) and isinstance(answer.get("messages"), list):  # A graph's state has every message.
        messages = answer["messages"]
    return {"messages": messages} | {name: request[name] for name in ("tools", *SYSTEM_FIELDS) if request.get(name)}


class _Export:
    def __init__(self) -> None:
        self._traces: dict[str, _Trace] = {}
        self._session_scores: list[tuple[str, _Score]] = []

    def add(self, item: Json) -> None:
        if isinstance(item.get("data"), list):
            for each in _objects(item["data"]):
                self.add(each)
        elif item.keys() & {"resourceSpans", "resourceLogs"}:
            for span in _below(item, "resourceSpans", "scopeSpans", "spans"):
                self._add_span(span)
            for record in _below(item, "resourceLogs", "scopeLogs", "logRecords"):
                self._add_span(record)
        elif "attributes" in item:
            self._add_span(item)
        else:
            self._add_langfuse(item | item["trace"] if isinstance(item.get("trace"), dict) else item)

    def finished(self) -> dict[str, _Trace]:
        """A session's score goes to its last trace."""
        by_start = sorted(self._traces.values(), key=lambda t: max((c.started for c in t.calls + t.whole), default=""))
        last = {trace.session_id: trace for trace in by_start}
        for session_id, score in self._session_scores:
            if session_id in last:
                last[session_id].scores.append(score)
        return self._traces

    def _trace(self, trace_id: object) -> _Trace:
        return self._traces.setdefault(str(trace_id).removeprefix("0x"), _Trace())

    def _add_span(self, span: Json) -> None:
        ids = span | span["context"] if isinstance(span.get("context"), dict) else span
        trace, span_id = self._trace(_get(ids, "traceId", "trace_id")), _get(ids, "spanId", "span_id", "id")
        started = str(_get(span, "startTimeUnixNano", "timeUnixNano", "start_time", "timestamp") or "")
        for each in (span, *_objects(span.get("events"))):
            found = _attributes(each.get("attributes"))
            trace.user_id = trace.user_id or _get(found, "user.id", "enduser.id")
            if found.get("gen_ai.output.messages"):
                conversation = conversation_of(found.get("gen_ai.input.messages"), found["gen_ai.output.messages"])
                beside = {"system": "gen_ai.system_instructions", "tools": "gen_ai.tool.definitions"}
                conversation |= {name: _parsed(found[key]) for name, key in beside.items() if found.get(key)}
                trace.calls.append(_Call(span_id, started, conversation))
            if name := found.get("gen_ai.evaluation.name"):
                value = _get(found, "gen_ai.evaluation.score.value", "gen_ai.evaluation.score.label")
                trace.scores.append(_Score(str(name), value, found.get("gen_ai.evaluation.explanation"), span_id))

    def _add_langfuse(self, item: Json, trace_id: object = None) -> None:
        trace_id = _get(item, "traceId", "trace_id") or trace_id
        if "source" in item and "input" not in item:
            self._add_langfuse_score(item, trace_id)
            return
        trace_id = trace_id or item.get("id")
        trace = self._trace(trace_id)
        trace.user_id = trace.user_id or _get(item, "userId", "user_id")
        trace.session_id = trace.session_id or _get(item, "sessionId", "session_id")
        if item.get("output") is not None:
            started = str(_get(item, "startTime", "start_time", "timestamp") or "")
            call = _Call(item.get("id"), started, conversation_of(item.get("input"), item["output"]))
            (trace.calls if item.get("type") == "GENERATION" else trace.whole).append(call)
        for each in _objects(item.get("observations")):
            self._add_langfuse(each, trace_id)
        for each in _objects(item.get("scores")):
            self._add_langfuse_score(each, trace_id)

    def _add_langfuse_score(self, item: Json, trace_id: object) -> None:
        subject = item["subject"] if isinstance(item.get("subject"), dict) else {}
        about = {f"{subject.get('kind')}Id": subject.get("id")} | subject | {k: v for k, v in item.items() if v}
        value = _get(item, "stringValue", "string_value", "value")
        score = _Score(
            str(item.get("name")), value, item.get("comment"), _get(about, "observationId", "observation_id")
        )
        if trace_id := about.get("traceId") or trace_id:
            self._trace(trace_id).scores.append(score)
        elif session_id := _get(about, "sessionId", "session_id"):
            self._session_scores.append((session_id, score))


def _row(trace_id: str, trace: _Trace, rated_by: str | None) -> Json:
    rated = [score for score in trace.scores if score.name == rated_by]
    scores = rated or trace.scores
    calls = [call for call in trace.calls if call.id and call.id in [score.call_id for score in scores]]
    call = max(calls or trace.calls or trace.whole, key=lambda each: (len(each.conversation["messages"]), each.started))
    row = {SCORE + score.name: score.value for score in trace.scores if score.name != rated_by}
    row |= {"rating": rated[-1].value} if rated else {}
    row["comment"] = "\n".join(dict.fromkeys(score.comment for score in scores if isinstance(score.comment, str)))
    return row | {"conversation": call.conversation, "externalId": f"trace:{trace_id}", "userId": trace.user_id}


def _messages(value: Any, role: str) -> list[Any]:
    if isinstance(value, str):
        return [{"role": role, "content": value}]
    if isinstance(value, dict):
        lacks_role = value.keys() & {"content", "tool_calls"} and not value.keys() & {"role", "type"}
        return [value | {"role": role} if lacks_role else value]
    return value if isinstance(value, list) else []


def _attributes(given: object) -> Json:
    """OTLP writes them as a list of keys and typed values."""
    if isinstance(given, dict):
        return given
    return {str(each.get("key")): _typed_value(each.get("value")) for each in _objects(given)}


def _typed_value(typed: object) -> Any:
    kind, value = next(iter(typed.items()), ("", None)) if isinstance(typed, dict) else ("", None)
    if kind == "arrayValue":
        return [_typed_value(each) for each in _below({kind: [value]}, kind, "values")]
    if kind == "kvlistValue":
        return _attributes(list(_below({kind: [value]}, kind, "values")))
    return value


def _parsed(value: object) -> Any:
    if isinstance(value, str) and re.match(r"\s*[\[{]", value):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _below(item: Json, name: str, *deeper: str) -> Iterator[Json]:
    for each in _objects(item.get(name)):
        yield from _below(each, *deeper) if deeper else [each]


def _objects(items: object) -> list[Json]:
    return [each for each in items if isinstance(each, dict)] if isinstance(items, list) else []


def _get(item: Json, *names: str) -> Any:
    return next((item[name] for name in names if item.get(name) is not None), None)
