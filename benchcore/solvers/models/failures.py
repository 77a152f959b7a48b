"""What an API's error means for a run: try again, give up the item, or stop altogether."""

from __future__ import annotations

import json
import re
from typing import Any

from benchcore.base.no_reply import AccountProblem, Hopeless, NoReply, Rejected
from benchcore.schema import JsonObject

_OUT_OF_FUNDS = re.compile(
    r"spend_limit_(?:reached|exceeded)|insufficient_quota|billing_(?:not_active|error|required|unavailable)"
    r"|credit_balance_exhausted|Insufficient Balance"
    r'|"quotaId": "[^"]*PerDay|prepayment credits|credit balance is too low|specified (?:\w+ )?API usage limits'
)
_MODELS_OWN_QUOTA = re.compile(r'"quotaId": "[^"]*PerDay[^"]*PerModel')
_BAD_KEY = re.compile(r"API_KEY_INVALID|API key not valid|API key expired|organization has been disabled")
_ACCOUNT_IS_BARRED = re.compile(
    r"organization_on_hold|organization_type_not_supported|parent_organization_required|inference_geo_required"
    r"|cmek_(?:key_disabled|key_network_blocked|not_approved)|data_residency_mismatch|account_deactivated"
    r"|unsupported_country_region_territory|User location is not supported"
)
# A vendor's filter declines in the model's name, as `content_filter` does in a reply.
REFUSAL_CODES = ("bio_policy", "cyber_policy", "misalignment_policy_violation")
_TOO_LONG = re.compile(
    r"context[ _](?:length|size|window|limit)|(?:prompt|input) is too long|input token count|maximum prompt length"
    r"|maximum model length|too many (?:input )?tokens|request_too_large",
    re.IGNORECASE,
)
_UNREADABLE_CALL = re.compile(r"tool_use_failed|(?:error parsing|failed to parse) (?:the )?tool call", re.IGNORECASE)
# As in "Request too large for gpt-5 on tokens per min (TPM): Limit 30000, Requested 31500."
_OVER_THE_ALLOWANCE = re.compile(r"request too large.*tokens per", re.IGNORECASE)
# As in "try again in 1m30s", "retry after 20 seconds", and Gemini's field "retryDelay": "37s".
_NAMED_WAIT = re.compile(
    r"""(?: (?:try\ again|retry)\ (?:in|after)\  | "retryDelay":\ " )
        (?: (?P<hours>\d+)h )?  (?: (?P<minutes>\d+)m(?!s) )?
        (?: (?P<milliseconds>\d+(?:\.\d+)?)\ ?ms | (?P<seconds>\d+(?:\.\d+)?)\ ?s )?""",
    re.VERBOSE | re.IGNORECASE,
)
_SECONDS_IN = {"hours": 3600, "minutes": 60, "seconds": 1, "milliseconds": 0.001}
_OVERLOADED = 529
# An error inside a stream has a type instead of a status.
_STATUS_OF_TYPE = {
    "invalid_request_error": 400,
    "invalid_prompt": 400,
    "context_length_exceeded": 400,
    "authentication_error": 401,
    "permission_error": 403,
    "not_found_error": 404,
    "exceed_context_size_error": 400,
    "rate_limit_error": 429,
    "rate_limit_exceeded": 429,
    "overloaded_error": _OVERLOADED,
}


class TemporaryFault(NoReply):
    """Worth another attempt, after at least `retry_after` seconds."""

    def __init__(self, brief: str, detail: str = "", retry_after: float = 0.0) -> None:
        super().__init__(brief, detail)
        self.retry_after = retry_after


class Refused(NoReply):
    """A refusal that came in the form of an error. It is the model's answer."""


class TooLong(Rejected):
    """The request is longer than the model's context."""


class UnreadableCall(Rejected):
    """The model wrote a tool call that the server could not read, and the server made an error of that."""


def failure_for(
    status: int, body: Any, text: str, retry_after: float | None = None, should_retry: str | None = None
) -> NoReply:
    error = (body.get("error") or body) if isinstance(body, dict) else text
    if status == 200:
        status = _status_within(error if isinstance(error, dict) else {})
    failure = _classified(status, error, retry_after, should_retry)
    failure.may_be_billed = status >= 500 and status != _OVERLOADED
    return failure


def _classified(status: int, error: Any, retry_after: float | None, should_retry: str | None) -> NoReply:
    fields = error if isinstance(error, dict) else {}
    message = str(fields.get("message") or error)
    everything = json.dumps(error)
    brief = f"HTTP {status}"
    if 300 <= status < 400:
        return Hopeless(f"{brief}, a redirect", "none is followed, as it could carry the key off; set the final URL")
    if fields.get("code") in REFUSAL_CODES:
        return Refused(brief, message)
    if barred := _ACCOUNT_IS_BARRED.search(everything):
        return AccountProblem(f"{brief}, the account can't be used ({barred[0]})", message)
    if _MODELS_OWN_QUOTA.search(everything):
        return Hopeless(f"{brief}, this model's daily quota is spent", message)
    if _OUT_OF_FUNDS.search(everything) or (status == 402 and retry_after is None):
        return AccountProblem(f"{brief}, the quota or credit is spent", message)
    if status == 401 or _BAD_KEY.search(everything):
        return AccountProblem(f"{brief}, the API key was refused", message)
    if _OVER_THE_ALLOWANCE.search(everything):
        return NoReply(f"{brief}, one request is larger than the account's whole rate limit; have it raised", message)
    if _UNREADABLE_CALL.search(everything):
        return UnreadableCall(brief, message)
    if _is_temporary(status, should_retry):
        return TemporaryFault(brief, message, retry_after or _named_wait(everything))
    if status == 413 or (status in (400, 422) and _TOO_LONG.search(everything)):
        return TooLong(brief, message)
    if status in (400, 422) or (status == 403 and re.search("moderation|flagged", everything)):
        return Rejected(brief, message)
    if status in (403, 404, 405, 407):
        return Hopeless(f"{brief}, no access to this model or address", message)
    return NoReply(brief, message)


def _named_wait(error: str) -> float:
    """In seconds. An error within a stream has no headers, so only its words can say how long to wait."""
    waits = [
        sum(float(amount) * _SECONDS_IN[unit] for unit, amount in found.groupdict().items() if amount)
        for found in _NAMED_WAIT.finditer(error)
    ]
    return max(waits, default=0.0)


def _status_within(error: JsonObject) -> int:
    """Of an error that came in a successful reply."""
    code = error.get("code")
    if type(code) is int and 400 <= code < 600:
        return code
    return _STATUS_OF_TYPE.get(str(code)) or _STATUS_OF_TYPE.get(str(error.get("type")), 500)


def _is_temporary(status: int, should_retry: str | None) -> bool:
    """The server's own `x-should-retry` header has the last word."""
    if should_retry in ("true", "false"):
        return should_retry == "true"
    return status in (402, 408, 409, 429) or status >= 500
