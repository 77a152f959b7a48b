"""What calls cost, and the cap on it."""

from __future__ import annotations

from dataclasses import dataclass

from benchcore import stats
from benchcore.base.tokens import NO_TOKENS, Tokens
from benchcore.receipts.history import RunState
from benchcore.receipts.records import Price, Usage
from benchcore.schema import Item, LostCall
from benchcore.workspace.config import Config

# Records full of digits make more tokens than prose does.
CHARACTERS_PER_TOKEN = 3
TYPICAL_OUTPUT_TOKENS = 2_000
MILLION = 1_000_000


@dataclass(frozen=True)
class Spend:
    calls: int = 0
    tokens: Tokens = NO_TOKENS

    def __add__(self, other: Spend) -> Spend:
        return Spend(self.calls + other.calls, self.tokens + other.tokens)

    def scaled_to(self, calls: int) -> Spend:
        """What so many calls would take at this rate."""
        return Spend(calls, self.tokens.scaled(calls, per=self.calls))

    def usd(self, price: Price | None) -> float | None:
        return None if price is None else usd(self.tokens, price)


def usd(tokens: Tokens, price: Price) -> float:
    uncached = tokens.input_tokens - tokens.cache_read_tokens - tokens.cache_write_tokens
    cost = uncached * price.input + tokens.output_tokens * price.output
    cost += tokens.cache_read_tokens * (price.input if price.cache_read is None else price.cache_read)
    cost += tokens.cache_write_tokens * (price.input if price.cache_write is None else price.cache_write)
    return stats.divide(cost, MILLION) / MILLION


@dataclass(frozen=True)
class Cost:
    """`price_added_later` is true where the run's receipt has no price, and the config's stands in for it."""

    usd: float
    price_added_later: bool = False


def cost_of(run: RunState, usage: Usage, listed_price: Price | None) -> Cost | None:
    """None where there is no price, or where the run has ended and its server reported no tokens."""
    if run.end is None:
        return Cost(usd(usage.tokens, listed_price)) if listed_price else None
    if not usage.tokens.total:
        return None
    if run.end.price:
        return Cost(usd(usage.tokens, run.end.price))
    if listed_price and run.start.kind == "model":
        return Cost(usd(usage.tokens, listed_price), price_added_later=True)
    return None


def one_call(input_tokens: int, output_tokens: int) -> Spend:
    return Spend(1, Tokens(input_tokens, output_tokens))


def guess_tokens(text: str) -> int:
    return len(text) // CHARACTERS_PER_TOKEN + 1


def estimate(item: Item, output_cap: int | None) -> Spend:
    """For one call that answers the item."""
    return one_call(guess_tokens(item.prompt), min(output_cap or TYPICAL_OUTPUT_TOKENS, TYPICAL_OUTPUT_TOKENS))


def estimate_lost(call: LostCall) -> Spend:
    if call.tokens.total:
        return Spend(1, call.tokens)
    return one_call(call.request_bytes // CHARACTERS_PER_TOKEN, TYPICAL_OUTPUT_TOKENS)


class Budget:
    """One command's spending, over all the runs that it makes."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._cap = config.spending_cap
        self.tokens = 0
        self.usd = 0.0

    def _usd(self, solver: str, spend: Spend) -> float:
        # A model that came out today has no price yet, and must not escape the cap for that.
        return spend.usd(self._config.price_for(solver) or self._config.highest_price(solver)) or 0.0

    def charge(self, solver: str, spend: Spend) -> None:
        self.tokens += spend.tokens.total
        self.usd += self._usd(solver, spend)

    def cap_reached(self, solver: str, in_flight: Spend) -> str | None:
        """Which cap is used up first, counting what the calls under way are likely to cost."""
        caps = self._shares_within_caps(solver, in_flight)
        return f"the spending cap of {min(caps)[1]} is reached" if caps else None

    def _shares_within_caps(self, solver: str, spend: Spend) -> list[tuple[float, str]]:
        """For each cap that this spending would reach: the share of it that fits, and the cap in words."""
        shares = []
        tokens = spend.tokens.total
        if self._cap.tokens is not None and self.tokens + tokens >= self._cap.tokens:
            shares.append(((self._cap.tokens - self.tokens) / (tokens or 1), f"{self._cap.tokens:,} tokens"))
        dollars = self._usd(solver, spend)
        if self._cap.usd is not None and self.usd + dollars >= self._cap.usd:
            shares.append(((self._cap.usd - self.usd) / (dollars or 1), f"${self._cap.usd:,.2f}"))
        return shares
