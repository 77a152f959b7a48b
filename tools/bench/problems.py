"""Fresh problems, built and graded as a training loop does it. Each count runs in a process of its own."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from tools.bench.speed import Cost, measure, target

FEW = 1_000
MANY = 20_000
FAR_INDEX = 10**12
MOST_MILLISECONDS_EACH = 2  # That is 500 a second.
MOST_MIB_GAINED = 2
BUILD_AND_GRADE = """
import sys
import prbench

reply = '''My answer: {"estimate_usd": 250000, "p10_usd": 200000, "p90_usd": 300000,
"jurisdiction": {"state": "IN", "county": "Elkhart"}, "excluded_comps": ["C01", "C04"], "flags": []}'''
first, count = map(int, sys.argv[1:])
for index in range(first, first + count):
    assert prbench.problem("public_hard", seed="bench", index=index).grade(reply).outcome == "answered"
"""


def _rates(cost: Cost) -> str:
    """The target is on processor time, which other work on the machine hardly changes."""
    milliseconds_each = 1000 * cost.processor_seconds / MANY
    return (
        f"{MANY / cost.seconds:,.0f} a second by the clock, {MANY / cost.processor_seconds:,.0f} by processor time; "
        f"{milliseconds_each:.2f} ms each {target(milliseconds_each, MOST_MILLISECONDS_EACH)}"
    )


def problems(folder: Path) -> Iterator[str]:
    # Compiling takes memory too, so the bytecode is cached before anything is measured.
    measure(folder, "-c", BUILD_AND_GRADE, 0, 1)
    few = measure(folder, "-c", BUILD_AND_GRADE, 0, FEW)
    many = measure(folder, "-c", BUILD_AND_GRADE, 0, MANY)
    yield f"{MANY:,} hard packets, built and graded: {_rates(many)}"
    far = measure(folder, "-c", BUILD_AND_GRADE, FAR_INDEX, MANY)
    yield f"from index {FAR_INDEX:,}: {_rates(far)}"
    gained = many.mib - few.mib
    yield f"{many.mib:.0f} MiB, {gained:+.1f} MiB against {FEW:,} packets {target(gained, MOST_MIB_GAINED)}"


SECTIONS = {"problems": problems}
