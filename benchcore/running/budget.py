"""What calls cost, and the cap on it."""

from __future__ import annotations

from dataclasses import dataclass

from benchcore import stats
from benchcore.receipts.records import Price
from benchcore.schema import Item, Toolkit
from benchcore.workspace.config import Config

# Records full of digits make more tokens than prose does.
CHARACTERS_PER_TOKEN = 3
TYPICAL_OUTPUT_TOKENS = 2_000
# A turn that only calls a tool says less than one that answers.
TYPICAL_CALL_TOKENS = 500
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


def estimate(item: Item, output_cap: int | None) -> Spend:
    """For one call that answers the item."""
    return Spend(1, guess_tokens(item.prompt), min(output_cap or TYPICAL_OUTPUT_TOKENS, TYPICAL_OUTPUT_TOKENS))


def estimate_conversation(item: Item, output_cap: int | None, toolkit: Toolkit, turns: int, turns_stored: int) -> Spend:
    """For the turns that are still to come. Each sends the prompt again, with every call and result before it."""
    answer = estimate(item, output_cap)
    call_tokens = min(TYPICAL_CALL_TOKENS, answer.output_tokens)
    growth = call_tokens + toolkit.typical_result_tokens
    last_turn = max(turns - 1, turns_stored)
    calls = [Spend(1, answer.input_tokens + turn * growth, call_tokens) for turn in range(turns_stored, last_turn)]
    return sum(calls, Spend(1, answer.input_tokens + last_turn * growth, answer.output_tokens))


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
