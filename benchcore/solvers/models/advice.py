"""The setting to change when a model's first calls all fail alike. It is in our own words, as the ledger keeps it."""

from __future__ import annotations

import re

from benchcore.base.no_reply import NoReply

# The first pattern that fits a failure gives the advice.
_ADVICE = {
    r"reasoning parser": "change that parser or turn it off: vLLM's --reasoning-parser, llama.cpp's --reasoning-format",
    r"budget": "change or remove thinking_budget",
    r"effort|thinking_?level": "change or remove effort, which not every model takes",
    r"temperature": "change or remove temperature, which not every model takes",
    r"max_?(output_?|completion_)?tokens": "change max_output_tokens",
    r"context|too long": "give the server a longer context",
    r"stream": 'set "stream": false for this provider',
    r"\btools?\b|function": "turn on tool calling in the server, or choose a model that has it",
    r"took too long": "raise network.reply_seconds",
    r"timed out": "raise network.idle_seconds",
    r"connection failed|not JSON|unexpected shape": "check the provider's base_url and api",
    r"HTTP 429": "lower concurrency",
    r"HTTP 5|broke off|empty reply|don't know": "look at the server's log or status page",
}
_OTHERWISE = "check the model's id, and its settings on the command line and under models in the config"


def setting_to_change(failure: NoReply) -> str:
    said = str(failure)
    return next((advice for sign, advice in _ADVICE.items() if re.search(sign, said, re.IGNORECASE)), _OTHERWISE)
