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
_RETRY_DELAY = re.compile(r'"retryDelay": "(\d+(?:\.\d+)?)s"')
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
    "overloaded_error": 529,
}


class TemporaryFault(NoReply):
    """Worth another attempt, after at least `retry_after` seconds."""

    def __init__(self, brief: str, detail: str = "", retry_after: float = 0.0) -> None:
        super().__init__(brief, detail)
        self.retry_after = retry_after


class Refused(NoReply):
    """A refusal that came in the form of an error. It is the model's answer."""


def failure_for(
    status: int, body: Any, text: str, retry_after: float | None = None, should_retry: str | None = None
) -> NoReply:
    error = (body.get("error") or body) if isinstance(body, dict) else text
    fields = error if isinstance(error, dict) else {}
    message = str(fields.get("message") or error)
    everything = json.dumps(error)
    if status == 200:
        status = _status_within(fields)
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
    if _is_temporary(status, should_retry):
        delay = _RETRY_DELAY.search(everything)
        return TemporaryFault(brief, message, retry_after or (float(delay[1]) if delay else 0.0))
    if status in (400, 413, 422) or (status == 403 and re.search("moderation|flagged", everything)):
        return Rejected(brief, message)
    if status in (403, 404, 405, 407):
        return Hopeless(f"{brief}, no access to this model or address", message)
    return NoReply(brief, message)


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
