"""A run's totals, for people and for programs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict

from benchcore.base import codec, console
from benchcore.base.tokens import Tokens
from benchcore.benchmark import Benchmark
from benchcore.receipts.records import Price, Usage
from benchcore.receipts.samples import Spread
from benchcore.running.budget import Cost, Spend
from benchcore.schema import Counts, Grade, JsonObject, Summary
from benchcore.scoring import display
from benchcore.scoring.comparison import Difference

PRICE_ADDED_LATER = "price added later"
NO_PRICE = "no price set"


def difference_text(difference: Difference, scale: int) -> str:
    def signed(millionths: int) -> str:
        return ("-" if millionths < 0 else "+") + display.shown(abs(millionths), scale)

    bounds = " to ".join(map(signed, difference.bounds)) if difference.bounds else "no interval"
    return f"{signed(difference.value)} ({bounds})"


def grades_json(grades: Sequence[Grade]) -> list[JsonObject]:
    return [
        {
            "id": grade.id,
            "composite": grade.composite,
            "outcome": grade.outcome,
            "components": {name: display.points(value) for name, value in grade.parts.items()},
            "traps": grade.traps,
            **({"repaired": True} if grade.repaired else {}),
        }
        for grade in grades
    ]


def spread_json(spread: Spread | None) -> JsonObject | None:
    if spread is None:
        return None
    return {
        "runs": spread.runs,
        "composites": [display.points(score) for score in spread.scores],
        "standard_deviation": display.points(spread.deviation),
        "worst": display.points(spread.worst),
    }


def spread_text(spread: Spread, scale: int) -> str:
    scores = ", ".join(display.shown(score, scale) for score in spread.scores)
    return (
        f"{len(spread.scores)} samples: {scores}; standard deviation {display.shown(spread.deviation, scale)}; "
        f"with each item's worst sample: {display.shown(spread.worst, scale)}"
    )


def usage_json(usage: Usage, cost: Cost | None) -> JsonObject:
    return {
        **codec.encode(usage),
        **asdict(usage.tokens),
        "cost_usd": cost.usd if cost else None,
        "price_added_later": bool(cost and cost.price_added_later),
    }


def summary_text(benchmark: Benchmark, summary: Summary) -> str:
    blocks = [
        _scores_text(benchmark, summary),
        _traps_text(summary),
        _measures_text(benchmark, summary),
        _counts_text(summary.counts),
    ]
    return "\n\n".join(block for block in blocks if block)


def _scores_text(benchmark: Benchmark, summary: Summary) -> str:
    scale = benchmark.scale
    headline = f"composite {display.shown(summary.composite, scale)} of {scale}"
    if summary.stderr is not None:
        headline += f" (95% interval {display.interval_text(summary, scale)})"
    parts = [name for name in benchmark.weights if name in summary.components]
    rows = [(name, display.shown(summary.components[name], scale).rjust(5)) for name in parts]
    return f"{headline}\n{console.table(rows)}"


def _traps_text(summary: Summary) -> str:
    head = ["trap", "handled", "95% interval", "false alarms"]
    rows = [
        [name, f"{tally.handled}/{tally.n}", display.wilson_text(tally), str(tally.false_alarms)]
        for name, tally in summary.traps.items()
    ]
    if any(tally.unanswered for tally in summary.traps.values()):
        head += ["missed", "unanswered"]
        for row, tally in zip(rows, summary.traps.values()):
            row += [str(tally.missed), str(tally.unanswered)]
    return console.table([head, *rows]) if rows else ""


def _measures_text(benchmark: Benchmark, summary: Summary) -> str:
    rows = [
        (measure.label, display.measure_text(measure, summary.measures[name]))
        for name, measure in benchmark.measures.items()
        if name in summary.measures
    ]
    return console.table(rows)


def _counts_text(counts: Counts) -> str:
    repairs = f"; {counts.repaired} repaired" if counts.repaired else ""
    return (
        f"{console.plural(counts.items, 'item')}: {counts.unparsed} unparsed, {counts.truncated} truncated, "
        f"{counts.refused} refused, {counts.rejected} rejected{repairs}"
    )


def tokens_text(tokens: Tokens) -> str:
    def with_parts(total: str, parts: dict[str, int]) -> str:
        named = ", ".join(f"{count:,} {name}" for name, count in parts.items() if count)
        return f"{total} ({named})" if named else total

    of_the_cache = {"read from the cache": tokens.cache_read_tokens, "written to the cache": tokens.cache_write_tokens}
    sent = with_parts(f"{tokens.input_tokens:,} in", of_the_cache)
    written = with_parts(f"{tokens.output_tokens:,} out", {"of reasoning": tokens.reasoning_tokens})
    return f"{sent}, {written}"


def dollars(amount: float) -> str:
    """To the cent, or to two significant digits where that is finer."""
    decimals = 2
    while 0 < amount < 10 ** (1 - decimals):
        decimals += 1
    return f"${amount:,.{decimals}f}"


def usage_text(usage: Usage, cost: Cost | None) -> str:
    latency = f"median latency: {usage.median_latency_ms / 1000:.2f} s"
    if not usage.tokens.total:
        return f"tokens: not reported; {latency}"
    cost_text = dollars(cost.usd) if cost else NO_PRICE
    if cost and cost.price_added_later:
        cost_text += f" ({PRICE_ADDED_LATER})"
    return f"tokens: {tokens_text(usage.tokens)}; cost: {cost_text}; {latency}"


def forecast_json(spend: Spend, price: Price | None) -> JsonObject:
    return {
        "calls": spend.calls,
        "input_tokens": spend.tokens.input_tokens,
        "output_tokens": spend.tokens.output_tokens,
        "cache_read_tokens": spend.tokens.cache_read_tokens,
        "cost_usd": spend.usd(price),
    }


def forecast_text(spend: Spend, price: Price | None) -> str:
    cost = spend.usd(price)
    cost_text = NO_PRICE if cost is None else f"about {dollars(cost)}"
    cached = f" ({spend.tokens.cache_read_tokens:,} from the cache)" if spend.tokens.cache_read_tokens else ""
    return (
        f"{console.plural(spend.calls, 'call')}, about {spend.tokens.input_tokens:,} tokens in{cached} and "
        f"{spend.tokens.output_tokens:,} out, {cost_text}"
    )
