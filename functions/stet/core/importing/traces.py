"""Exported OpenTelemetry spans and Langfuse traces, as one row of a log for each trace.

A trace holds many calls to the model, and each repeats the conversation so far. The row has the call that was scored,
or else the one that gave the trace's own output, or else the longest. Each score is a field of the row.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from stet.core.conversations.message import Json
from stet.core.importing.calls import conversation_of, last_words, parsed
from stet.core.importing.scores import Rater, Score
from stet.core.importing.syntax import bad_file

_SAYS_NOTHING = "TOOL", "RETRIEVER", "EMBEDDING"


@dataclass(frozen=True)
class _Call:
    id: str | None
    started: str
    conversation: Json
    depth: int = 0
    """0 for the trace itself, 1 for its outermost step, and 2 for any other."""


@dataclass
class _Trace:
    calls: list[_Call] = field(default_factory=list)
    whole: list[_Call] = field(default_factory=list)
    """The input and the output of steps that are not calls to the model, for a trace that has no such call."""
    scores: list[Score] = field(default_factory=list)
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
    # An app's own log may have a trace's id or scores too, and then its other fields must not be lost.
    is_observation = "type" in item and bool(item.keys() & {"traceId", "trace_id"})
    is_step = {"id", "input", "output"} <= item.keys() and (is_observation or isinstance(item.get("scores"), list))
    return is_span or is_score or is_step or bool(item.keys() & {"resourceSpans", "resourceLogs", "observations"})


def read_traces(items: Sequence[Any], rating_field: str | None = None) -> Traces:
    export = _Export()
    for item in _objects(items):
        export.add(item)
    traces = export.finished()
    scores = [score for trace in traces.values() for score in trace.scores]
    rater = Rater(scores, rating_field)
    spoken = {key: trace for key, trace in traces.items() if trace.calls or trace.whole}
    rows = {key: _row(key, trace, rater) for key, trace in spoken.items() if trace.scores or not scores}
    return Traces(rows, [key for key in traces if key not in spoken], [key for key in spoken if key not in rows])


class _Export:
    def __init__(self) -> None:
        self._traces: dict[str, _Trace] = {}
        self._session_scores: list[tuple[str, Score]] = []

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
        trace_id, span_id = _get(ids, "traceId", "trace_id"), _get(ids, "spanId", "span_id", "id")
        trace = self._trace(trace_id)
        started = str(_get(span, "startTimeUnixNano", "timeUnixNano", "start_time", "timestamp") or "")
        for each in (span, *_objects(span.get("events"))):
            found = _attributes(each.get("attributes"))
            trace.user_id = trace.user_id or _get(found, "user.id", "enduser.id")
            if found.get("gen_ai.output.messages"):
                _require_whole(found, trace_id)
                conversation = conversation_of(found.get("gen_ai.input.messages"), found["gen_ai.output.messages"])
                beside = {"system": "gen_ai.system_instructions", "tools": "gen_ai.tool.definitions"}
                conversation |= {name: parsed(found[key]) for name, key in beside.items() if found.get(key)}
                trace.calls.append(_Call(span_id, started, conversation))
            if name := found.get("gen_ai.evaluation.name"):
                value = _get(found, "gen_ai.evaluation.score.value", "gen_ai.evaluation.score.label")
                given_at = str(_get(each, "timeUnixNano", "timestamp") or started)
                explanation = found.get("gen_ai.evaluation.explanation")
                trace.scores.append(Score(str(name), value, explanation, span_id, given_at))

    def _add_langfuse(self, item: Json, trace_id: object = None) -> None:
        trace_id = _get(item, "traceId", "trace_id") or trace_id
        if "source" in item and "input" not in item:
            self._add_langfuse_score(item, trace_id)
            return
        trace_id = trace_id or item.get("id")
        trace = self._trace(trace_id)
        trace.user_id = trace.user_id or _get(item, "userId", "user_id")
        trace.session_id = trace.session_id or _get(item, "sessionId", "session_id")
        if item.get("output") is not None and item.get("type") not in _SAYS_NOTHING:
            started = str(_get(item, "startTime", "start_time", "timestamp") or "")
            depth = bool(item.get("type")) + bool(_get(item, "parentObservationId", "parent_observation_id"))
            call = _Call(item.get("id"), started, conversation_of(item.get("input"), item["output"]), depth)
            (trace.calls if item.get("type") == "GENERATION" else trace.whole).append(call)
        for each in _objects(item.get("observations")):
            self._add_langfuse(each, trace_id)
        for each in _objects(item.get("scores")):
            self._add_langfuse_score(each, trace_id)

    def _add_langfuse_score(self, item: Json, trace_id: object) -> None:
        subject = item["subject"] if isinstance(item.get("subject"), dict) else {}
        about = {f"{subject.get('kind')}Id": subject.get("id")} | subject | {k: v for k, v in item.items() if v}
        value = _get(item, "stringValue", "string_value", "value")
        is_written = _get(item, "dataType", "data_type") == "TEXT"
        comment = item.get("comment") or (value if is_written else None)
        call_id, given_at = _get(about, "observationId", "observation_id"), str(item.get("timestamp") or "")
        score = Score(str(item.get("name")), None if is_written else value, comment, call_id, given_at)
        if trace_id := about.get("traceId") or trace_id:
            self._trace(trace_id).scores.append(score)
        elif session_id := _get(about, "sessionId", "session_id"):
            self._session_scores.append((session_id, score))


def _row(trace_id: str, trace: _Trace, rater: Rater) -> Json:
    scores = rater.rating_scores(trace.scores) or trace.scores
    worded = [*scores, *(score for score in trace.scores if score.value is None)]
    comment = "\n".join(dict.fromkeys(score.comment for score in worded if isinstance(score.comment, str)))
    about = {"conversation": _call_meant(trace, scores).conversation, "externalId": f"trace:{trace_id}"}
    return rater.fields(trace.scores) | about | {"comment": comment, "userId": trace.user_id}


def _call_meant(trace: _Trace, scores: list[Score]) -> _Call:
    """Not one that only checked the reply, or made up a title for the chat."""
    least_depth = min((step.depth for step in trace.whole), default=0)
    outermost = [step for step in trace.whole if step.depth == least_depth]
    answers = {last_words(step.conversation) for step in outermost if least_depth < 2} - {""}
    scored = [call for call in trace.calls if call.id and call.id in [score.call_id for score in scores]]
    answering = [call for call in trace.calls if answers and last_words(call.conversation) in answers]
    calls = scored or answering or trace.calls or outermost
    return max(calls, key=lambda each: (len(each.conversation["messages"]), each.started))


def _require_whole(attributes: Json, trace_id: object) -> None:
    for name in ("gen_ai.input.messages", "gen_ai.output.messages"):
        if isinstance(text := parsed(attributes.get(name)), str) and text.startswith("[{"):
            advice = "Raise your tracer's limit on an attribute's length, or leave the trace out."
            raise bad_file(f"In trace {trace_id}, {name} is cut short. {advice}")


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


def _below(item: Json, name: str, *deeper: str) -> Iterator[Json]:
    for each in _objects(item.get(name)):
        yield from _below(each, *deeper) if deeper else [each]


def _objects(items: object) -> list[Json]:
    return [each for each in items if isinstance(each, dict)] if isinstance(items, list) else []


def _get(item: Json, *names: str) -> Any:
    return next((item[name] for name in names if item.get(name) is not None), None)
