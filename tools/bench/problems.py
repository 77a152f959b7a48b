"""Fresh problems, built and graded as a training loop does it. Each count runs in a process of its own."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import prbench
from prbench.benchmarks import CATALOG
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


COUNTY_AT_HAND = """
import pathlib, pickle, time
import prbench

problem = prbench.problem("county_public", seed="bench", index=0)
times = []
for _ in range(2):
    start = time.perf_counter()
    with problem.episode() as episode:
        episode.call("sql", {"query": "SELECT avg(price) FROM sales"})
    times.append(time.perf_counter() - start)
listed = [row.partition(",")[0] for row in problem.item.files["sales.csv"].splitlines()[1:61]]
reply = {"estimate": 200000, "p10": 190000, "p90": 210000, "distrusted": listed}
pickled = pickle.dumps(problem)
start = time.perf_counter()
for _ in range(2000):
    problem.grade(reply)
times.append((time.perf_counter() - start) / 2000)
start = time.perf_counter()
pickle.loads(pickled).grade(reply)
pathlib.Path("times").write_text(" ".join(map(str, [*times, time.perf_counter() - start])))
"""
SPLITS = ("public", "public_hard", "public_frontier", "strata_public", "county_public")
REWARD_ITEMS = {"strata_public": 108, "county_public": 18}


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


def episodes(folder: Path) -> Iterator[str]:
    measure(folder, "-c", COUNTY_AT_HAND.replace('"times"', repr(str(folder / "times"))))
    loading, first, grade, unpickled = map(float, (folder / "times").read_text().split())
    yield f"a county's very first query, which loads its tables: {loading:.2f} s"
    yield f"a later episode's first query: {first:.3f} s {target(first, 0.1)}"
    yield f"a county grade with 60 records listed: {1000 * grade:.2f} ms {target(1000 * grade, 1)}"
    yield f"loading a pickle and grading it: {1000 * unpickled:.1f} ms"


def rewards(folder: Path) -> Iterator[str]:
    for split in SPLITS:
        benchmark, recipe = CATALOG.recipe(split)
        baselines = benchmark.baselines(recipe.tier)
        totals = dict.fromkeys(baselines, 0.0)
        count = REWARD_ITEMS.get(split, FEW)
        for index in range(count):
            problem = prbench.problem(split, seed="bench", index=index)
            for name, solve in baselines.items():
                totals[name] += problem.grade(solve(problem.item)).reward
        yield f"{split}, {count} problems: " + ", ".join(
            f"{name} {total / count:.2f}" for name, total in totals.items()
        )


SECTIONS = {"problems": problems, "episodes": episodes, "rewards": rewards}
