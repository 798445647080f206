"""A provider's refusal as a named error, with advice that fits it.

Its code and parameter are passed on. Its message never is, since that may quote the prompt or part of the key.
"""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from stet.core.errors import StetError

LARGER_CONTEXT = "Raise the model's context size (OLLAMA_CONTEXT_LENGTH on Ollama), or send less."

_NAME = re.compile(r"(?!sk-)[\w.\[\]-]{1,64}", re.ASCII)
# Several providers tell these apart from other refusals only by their words, so codes and messages are both searched.
_BAD_KEY = re.compile(
    r"invalid_api_key|authentication_error|API_KEY_INVALID|UNAUTHENTICATED"
    r"|API key (not valid|not found|expired)|(pass a valid|incorrect|invalid) API key",
    re.IGNORECASE,
)
_OUT_OF_CREDIT = re.compile(
    r"insufficient_quota|billing_(error|hard_limit|not_active)|credit_balance_exhausted|(spend|usage)_limit_exceeded"
    r"|blocked_api_access"  # Groq.
    r"|credit balance is too low|your specified (workspace )?API usage limits"  # Anthropic.
    r"|credits are depleted|BILLING_DISABLED|requires billing|spending cap"  # Gemini.
    r"|key limit exceeded",  # OpenRouter.
    re.IGNORECASE,
)
_FLAGGED = re.compile(r"requires moderation")  # OpenRouter.
_TOO_LONG = f"The prompt is past its context size. {LARGER_CONTEXT}"
_NO_SUCH_MODEL = "Check STET_MODEL and OPENAI_BASE_URL."
_TOKEN_LIMIT = "It refused the token limit. Check STET_PROVIDER, or lower STET_MAX_OUTPUT_TOKENS or maxTokens."

_ADVICE_BY_CODE = {
    "context_length_exceeded": _TOO_LONG,
    "exceed_context_size_error": _TOO_LONG,
    "model_not_found": _NO_SUCH_MODEL,
    "DeploymentNotFound": "On Azure, STET_MODEL is the name of a deployment.",
    "content_filter": "Its content filter refused the prompt.",
    "unsupported_country_region_territory": "It does not serve the country that the call came from.",
    "json_validate_failed": "The model wrote invalid JSON. Try again, or use a stronger model.",
}
_ADVICE_BY_PARAMETER = {
    "response_format": "It refused the kind of structured output. Set STET_STRUCTURED_OUTPUT to json or prompt.",
    "reasoning_effort": "It refused the reasoning effort. Set STET_REASONING_EFFORT to one that this model takes.",
    "temperature": "It refused the temperature. Take that out of the project's config.",
    "max_tokens": _TOKEN_LIMIT,
    "max_completion_tokens": _TOKEN_LIMIT,
    "messages": "It refused the messages. Set STET_MESSAGE_LAYOUT to merged, or send less.",
    "model": _NO_SUCH_MODEL,
}
_ADVICE_BY_STATUS = {
    400: "The prompt may be past its context size, or it may need other settings, which `stet doctor` finds.",
    403: "A proxy or a firewall may have stopped the call. Check OPENAI_BASE_URL.",
    404: _NO_SUCH_MODEL,
    413: "The request is too large for it. Send less, or lower STET_MAX_OUTPUT_TOKENS.",
    422: "It may need other settings, which `stet doctor` finds.",
    429: "It is limiting the rate of requests.",
}


def refusal(status: int, body: object, headers: Mapping[str, str] | None = None) -> StetError:
    """`body` is the error as the server sent it. One inside a 200 may hold its real status as its code."""
    error = _innermost(body)
    if status == 200 and isinstance(error.get("code"), int):
        status = error["code"]
    codes = [name for key in ("code", "status", "type") if (name := plain_name(error.get(key)))]
    words = str(error.get("message"))[:200]  # A message that quotes the prompt does so later.
    if status == 403 and _FLAGGED.search(words):
        codes.insert(0, "content_filter")
    parameter = plain_name(error.get("param"))
    details: dict[str, Any] = {
        "providerStatus": status,
        "providerCode": codes[0] if codes else None,
        "providerParam": parameter,
        "retryAfterSeconds": _retry_after(headers or {}),
    }
    details = {name: value for name, value in details.items() if value}
    said = " ".join([*codes, words])
    has_other_cause = "model_not_found" in codes or (
        status == 403 and (words.lstrip().startswith("<") or any(code in _ADVICE_BY_CODE for code in codes))
    )
    if status == 402 or _OUT_OF_CREDIT.search(said):
        message = "The model account is out of credit, or at its spending limit. Check its plan and billing."
        return StetError("modelQuota", message, **details)
    if (status in (401, 403) and not has_other_cause) or _BAD_KEY.search(said):
        return StetError("modelAuth", "The model's provider refused the key. Check OPENAI_API_KEY.", **details)
    answer = "with an error" if status == 200 else f"HTTP {status}"
    named = f" ({codes[0]})" if codes else ""
    advice = _advice(status, codes, parameter, details.get("retryAfterSeconds"))
    return StetError("modelUnavailable", f"The model's server answered {answer}{named}. {advice}", **details)


def plain_name(value: object) -> str | None:
    """A code as it is, and None for anything that could be a sentence."""
    return value if isinstance(value, str) and _NAME.fullmatch(value) else None


def _innermost(body: object) -> dict[str, Any]:
    if isinstance(body, list) and body:  # Gemini sends a list of one.
        body = body[0]
    if isinstance(body, dict) and isinstance(body.get("error"), dict):
        body = body["error"]
    return body if isinstance(body, dict) else {"message": body}


def _advice(status: int, codes: list[str], parameter: str | None, wait: int | None) -> str:
    fitting = [
        *(_ADVICE_BY_CODE.get(code) for code in codes),
        _ADVICE_BY_PARAMETER.get(re.split(r"\W", parameter or "")[0]),
        _ADVICE_BY_STATUS.get(status),
    ]
    advice = next(filter(None, fitting), "")
    if wait or status == 429 or not advice:
        advice += f" Try again in {wait} s." if wait else " Try again shortly."
    return advice.strip()


def _retry_after(headers: Mapping[str, str]) -> int | None:
    with suppress(ValueError, OverflowError):
        return max(0, math.ceil(float(headers.get("retry-after", ""))))
    return None
