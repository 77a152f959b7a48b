"""What calls cost, and the cap on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from benchcore import stats
from benchcore.receipts.records import Price
from benchcore.schema import Item
from benchcore.workspace.config import Config

# Records full of digits make more tokens than prose does.
CHARACTERS_PER_TOKEN = 3
TYPICAL_OUTPUT_TOKENS = 2_000
TYPICAL_TOOL_TURNS = 4
MILLION = 1_000_000


@dataclass(frozen=True)
class Spend:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: Spend) -> Spend:
        return Spend(
            self.calls + other.calls, self.input_tokens + other.input_tokens, self.output_tokens + other.output_tokens
        )

    def scaled_to(self, calls: int) -> Spend:
        """What so many calls would take at this rate."""
        return Spend(calls, self.input_tokens * calls // self.calls, self.output_tokens * calls // self.calls)

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def usd(self, price: Price | None) -> float | None:
        if price is None:
            return None
        microdollars = stats.divide(self.input_tokens * price.input + self.output_tokens * price.output, MILLION)
        return microdollars / MILLION


def guess_tokens(text: str) -> int:
    return len(text) // CHARACTERS_PER_TOKEN + 1


def estimate(items: Sequence[Item], output_cap: int | None, turns: int = 1) -> Spend:
    output = min(output_cap or TYPICAL_OUTPUT_TOKENS, TYPICAL_OUTPUT_TOKENS)
    prompts = sum(guess_tokens(item.prompt) for item in items)
    return Spend(calls=turns * len(items), input_tokens=turns * prompts, output_tokens=output * len(items))


class Budget:
    """One command's spending, over all the runs that it makes."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._cap = config.spending_cap
        self.tokens = 0
        self.usd = 0.0

    def _usd(self, solver: str, spend: Spend) -> float:
        # A model that came out today has no price yet, and must not escape the cap for that.
        return spend.usd(self._config.price_for(solver) or self._config.highest_price()) or 0.0

    def charge(self, solver: str, spend: Spend) -> None:
        self.tokens += spend.tokens
        self.usd += self._usd(solver, spend)

    def cap_reached(self, solver: str, in_flight: Spend) -> str | None:
        """Which cap is used up, counting what the calls under way are likely to cost."""
        if self._cap.tokens is not None and self.tokens + in_flight.tokens >= self._cap.tokens:
            return f"the spending cap of {self._cap.tokens:,} tokens is reached"
        if self._cap.usd is not None and self.usd + self._usd(solver, in_flight) >= self._cap.usd:
            return f"the spending cap of ${self._cap.usd:,.2f} is reached"
        return None
