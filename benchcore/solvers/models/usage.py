"""The tokens that a reply's `usage` reports."""

from __future__ import annotations

from typing import Any

from benchcore.base.tokens import Tokens

MAX_TOKEN_COUNT = 10**9


def count(usage: Any, *path: str) -> int:
    """The number at this path. One that is absent or absurd counts as none."""
    for name in path:
        usage = usage.get(name) if isinstance(usage, dict) else None
    return int(usage) if type(usage) in (int, float) and 0 < usage < MAX_TOKEN_COUNT else 0


def openai_tokens(usage: Any, input_name: str, output_name: str) -> Tokens:
    """OpenAI's two formats differ only in those names, and count each detail within its total."""
    sent = count(usage, input_name)
    written = count(usage, output_name)
    reasoning = count(usage, f"{output_name}_details", "reasoning_tokens") or count(usage, "reasoning_tokens")
    # Other servers count reasoning apart. That shows in the grand total, or in a part that exceeds its whole.
    beyond_the_input = count(usage, "total_tokens") - sent if sent else 0
    billed = max(written + reasoning if reasoning > written else written, beyond_the_input)
    cached = count(usage, f"{input_name}_details", "cached_tokens") or count(usage, "prompt_cache_hit_tokens")
    cache_read = min(sent, cached)
    return Tokens(
        input_tokens=sent,
        output_tokens=billed,
        reasoning_tokens=max(reasoning, billed - written),
        cache_read_tokens=cache_read,
        cache_write_tokens=min(sent - cache_read, count(usage, f"{input_name}_details", "cache_write_tokens")),
    )
