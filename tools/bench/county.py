"""The county study's floors, ceiling and fairness, on counties that no baseline was tuned on."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from math import sqrt
from pathlib import Path
from statistics import NormalDist

from benchcore.rng import Stream
from benchcore.schema import FULL_MARKS, Grade, Item, JsonObject, Reply
from benchcore.scoring import display, grading
from prbench.county.baselines import BASELINES
from prbench.county.baselines.estimating import Z_80
from prbench.county.benchmark import COUNTY, DEFAULT_LEVEL, LEVEL_QUARTERS, level_of
from prbench.county.building import Order, build_here
from prbench.county.key import PER_MILLE, Figure, Key
from prbench.county.numbers import mean
from prbench.county.tier import MOST_DISTRUSTED
from prbench.county.years import STUDY_YEAR
from tools.bench import speed

COUNTIES_PER_LEVEL = 30
LEVELS = [*sorted({level_of(number, DEFAULT_LEVEL) for number in range(1, len(LEVEL_QUARTERS) + 1)}), 16, 24]
SPREADS = (0.01, 0.03, 0.06, 0.10)


@dataclass(frozen=True)
class Tried:
    """One county. `random_lists` are the grades of lists of the study year's sales, drawn blindly."""

    key: Key
    grades: dict[str, list[Grade]]
    random_lists: list[Grade]


def _try(seed: str, level: int) -> Tried:
    built = build_here(Order("county", seed, level))
    items = [replace(item, files=built.tables) for item in built.items]

    def grade(item: Item, answer: JsonObject) -> Grade:
        return grading.grade_reply(COUNTY, built.key, item.id, Reply(json.dumps(answer)))

    grades = {name: [grade(item, solve(item)) for item in items] for name, solve in BASELINES.items()}
    ids = [line.partition(",")[0] for line in built.tables["sales.csv"].splitlines()]
    recent = [each for each in ids if each.startswith(f"S{STUDY_YEAR % 100}")]
    rng = Stream(seed, "lists")
    return Tried(
        built.key, grades, [grade(item, {"distrusted": rng.sample(recent, MOST_DISTRUSTED)}) for item in items]
    )


def counties(folder: Path) -> Iterator[str]:
    for level in LEVELS:
        seeds = [f"validity-{level}-{number}" for number in range(COUNTIES_PER_LEVEL)]
        with ProcessPoolExecutor() as pool:
            tried = list(pool.map(_try, seeds, [level] * len(seeds)))
        for name in BASELINES:
            summary = grading.summarise(COUNTY, [grade for each in tried for grade in each.grades[name]])
            yield (
                f"level {level}, {name}: {display.shown(summary.composite)}; median error "
                f"{display.shown(summary.measures['mdape'])}%; covers {display.percent(summary.measures['coverage'])}"
            )
        if level:
            yield _fairness(level, tried)


def _fairness(level: int, tried: list[Tried]) -> str:
    errors = [grade.facts["error"] / FULL_MARKS for each in tried for grade in each.grades["expert"]]
    typical_error = sqrt(mean([error * error for error in errors]))
    shifts = [
        max(abs(figure.shifts[position]) for figure in each.key.figures.values()) / PER_MILLE
        for each in tried
        for position in range(level)
    ]
    by_luck = mean([grade.parts["faults"] / FULL_MARKS for each in tried for grade in each.random_lists])
    return (
        f"level {level}: faults move a figure by {min(shifts):.1%} to {max(shifts):.1%}, and expert's root mean square "
        f"error is {typical_error:.2%}; a random list earns {COUNTY.weights['faults'] * by_luck:.1f} points"
    )


def intervals(folder: Path) -> Iterator[str]:
    """What claims about its interval earn a solver whose errors are normal."""
    key = Key("c", "", (), (), (), (0,), (0,), {"growth": Figure(1.0, 1.0, ())})
    for spread in SPREADS:
        estimates = [NormalDist(1, spread).inv_cdf((rank + 0.5) / 1000) for rank in range(1000)]
        honest = Z_80 * spread
        earned = []
        for name, reach in {"honest": honest, "1%": 0.01, "half": honest / 2, "double": honest * 2}.items():
            answers = [{"p10": each * (1 - reach), "p90": each * (1 + reach)} for each in estimates]
            share = mean([COUNTY.mark(key, "c/growth", answer).parts["interval"] / FULL_MARKS for answer in answers])
            earned.append(f"{name} {COUNTY.weights['interval'] * share:.1f}")
        yield f"a spread of {spread:.0%}: {', '.join(earned)}"


def building(folder: Path) -> Iterator[str]:
    def best_of_three(counties: int, name: str) -> speed.Cost:
        line = f"generate --split county_public --public-n {counties} --root {name}"
        return min(speed.prbench(folder, f"{line}-{number}") for number in range(3))

    cost = best_of_three(1, "one")
    yield f"one county: {cost}; time {speed.target(cost.seconds, 4)}, memory {speed.target(cost.mib, 300)}"
    speed.prbench(folder, "run --solver naive --split county_public")
    yield f"leaderboard, which builds the six public counties again: {speed.prbench(folder, 'leaderboard', 2)}"
    if sys.platform == "linux" and len(cores := sorted(os.sched_getaffinity(0))) > 1:
        seconds = []
        for count in (1, 2):
            os.sched_setaffinity(0, cores[:count])
            seconds.append(best_of_three(6, f"on-{count}").seconds)
        os.sched_setaffinity(0, cores)
        gain = seconds[0] / seconds[1]
        yield f"six counties: {gain:.2f} times as fast on two cores (target 1.7{'' if gain >= 1.7 else ': MISSED'})"


SECTIONS = {"county-speed": building, "counties": counties, "intervals": intervals}
