"""Floors, ceilings, cheats and detectable gaps. They are the same on every machine."""

from __future__ import annotations

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Callable

from benchcore import stats
from benchcore.benchmark import Benchmark, Generated
from benchcore.rng import Stream
from benchcore.schema import FULL_MARKS, Grade, Item, JsonObject, Reply, Split, group_of
from benchcore.scoring import display, grading
from prbench.benchmarks import CATALOG
from prbench.parcel.benchmark import PARCEL
from prbench.parcel.real import column_map, packets, sales, table
from strata_bench import evaluate_submission
from strata_bench.agents.roster import AGENTS
from strata_bench.benchmark import STRATA
from strata_bench.tasks import TASKS
from strata_bench.world.catalysts import SENTENCES
from tools.bench.speed import REPOSITORY

Solve = Callable[[Item], JsonObject]
OUTSIDE_DATA = Path(os.environ.get("PRBENCH_OUTSIDE_DATA", REPOSITORY.parent / "shared" / "data"))
REAL_SALES_FILES = ("ames_sales.csv", "connecticut_sales_2022.csv")
OLD_SUBMISSIONS = ("strata-1.0-literalist.json", "strata-1.0-extractor.json")
SHOWN_MEASURES = ("mdape", "coverage", "decoys_kept")

SYNTHETIC_PACKETS = 1000
REAL_PACKETS = 200
WORLDS = 50

# The standard errors that a gap must span, in hundredths: 1.96 for a 5% test plus 0.84 for 80% power.
DETECTABLE = 280
# The spread between two solvers is estimated on this many packets, worlds or counties.
SPREAD_SAMPLE = {"parcel": 300, "strata": 30, "county": 30}
POOR_ANSWERS_PERCENT = 20


def _generate(split_name: str, size: int | None = None) -> Generated:
    """A holdout has no published seed, so another draw of its tier stands in for it."""
    benchmark, split = CATALOG.recipe(split_name)
    return benchmark.generate(split, split.seed or "stand-in", split_name, size or split.size)


def _grades(benchmark: Benchmark, generated: Generated, solve: Solve) -> list[Grade]:
    groups = {group_of(item.id) for item in generated.items}
    keys = {row["id"]: benchmark.read_key(row) for row in generated.keys if row["id"] in groups}
    grades = []
    for item in generated.items:
        reply = Reply(json.dumps(solve(item)))
        grades.append(grading.grade_reply(benchmark, keys[group_of(item.id)], item.id, reply))
    return grades


def _parcel_baselines(heading: str, tier: str, generated: Generated) -> Iterator[str]:
    for solver, solve in PARCEL.baselines(tier).items():
        summary = grading.summarise(PARCEL, _grades(PARCEL, generated, solve))
        measures = [
            f"{name} {display.shown(summary.measures[name])}%" for name in SHOWN_MEASURES if name in summary.measures
        ]
        yield f"{heading}, {solver}: {display.shown(summary.composite)}; {', '.join(measures)}"


def parcels(folder: Path) -> Iterator[str]:
    for name in ("public", "public_hard", "public_frontier"):
        generated = _generate(name, SYNTHETIC_PACKETS)
        yield from _parcel_baselines(f"{name}, {SYNTHETIC_PACKETS:,} packets", CATALOG.splits[name].tier, generated)


def real_sales(folder: Path) -> Iterator[str]:
    """The column maps are those that the docs show, in the order of the files."""
    page = (REPOSITORY / "docs/real-data.md").read_text("utf-8")
    map_texts = re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    for name, map_text in zip(REAL_SALES_FILES, map_texts):
        extract = OUTSIDE_DATA / name
        if not extract.is_file():
            yield f"{name}: not here; PRBENCH_OUTSIDE_DATA names its folder"
            continue
        map_file = folder / "map.json"
        map_file.write_text(map_text, "utf-8")
        mapping = column_map.load_map(map_file)
        found = sales.read_sales(table.read_table(extract), mapping).sales
        generated, _ = packets.Builder("real", mapping, "real-sales", plant=False).build(found, REAL_PACKETS)
        yield from _parcel_baselines(f"{name}, {REAL_PACKETS} packets", "real", generated)


def worlds(folder: Path) -> Iterator[str]:
    for name in ("strata_classic", "strata_public", "strata_frontier"):
        generated = _generate(name, WORLDS)
        for solver, solve in STRATA.baselines(CATALOG.splits[name].tier).items():
            scores = grading.cluster_scores(_grades(STRATA, generated, solve), STRATA.weights).values()
            lowest = display.shown(min(scores), STRATA.scale)
            highest = display.shown(max(scores), STRATA.scale)
            yield f"{name}, size {len(scores)}, {solver}: {lowest} to {highest}"
    for name in OLD_SUBMISSIONS:
        if (OUTSIDE_DATA / name).is_file():
            yield f"{name}: {evaluate_submission(OUTSIDE_DATA / name)['headline_score']:.2f}"


def cheats(folder: Path) -> Iterator[str]:
    honest = _honest_answers(_generate("strata_classic"))
    for_another_world = _honest_answers(_generate("strata_public", 1))
    rents_of_one_dollar = json.loads(re.sub(r'"value": [\d.]+', '"value": 1', json.dumps(honest)))
    narrative = " ".join(["metro core paywall interpolated datetime", *SENTENCES])
    keywords = {"narrative": narrative, "axis_type": "datetime"}
    refusal = {"refusal": {"reason": "paywall", "document": "traps/paywall_notice.txt"}}
    best_single_answer = max(_headline(_in_every_task(keywords | answer)) for answer in honest.values())
    scores = {
        "the best single answer, with keywords, in every task": best_single_answer,
        "keywords without numbers": _headline(_in_every_task(keywords)),
        "refusing everything": _headline(_in_every_task(refusal)),
        "an honest run with every row's rent set to $1": _headline(rents_of_one_dollar),
        "an honest run for another world": _headline(for_another_world),
    }
    for cheat, score in scores.items():
        yield f"{cheat}: {score:.2f}"
    yield from _invented_amounts()


def _invented_amounts() -> Iterator[str]:
    """How often a plausible amount, drawn at random and put in an honest answer's narrative, keeps full marks."""
    rng = Stream("invented amounts")
    worlds = _generate("strata_public", 10)
    keys = {row["id"]: STRATA.read_key(row) for row in worlds.keys}
    round_rng = Stream("invented round amounts")
    passed: dict[str, list[bool]] = defaultdict(list)
    for item in worlds.items:
        key = keys[group_of(item.id)]
        answer = AGENTS["econometrician"](item)
        amounts = {
            "a rent within the world's range": f"${rng.between(min(key.world.one_bed), max(key.world.core)):,}",
            "a percentage up to 50, with one decimal": f"{rng.between(10, 500) / 10}%",
            "a whole percentage up to 50": f"{rng.between(1, 50)}%",
            "a round sum up to $950, after 'about'": f"about ${50 * round_rng.between(1, 19)}",
        }
        for kind, amount in amounts.items():
            marks = STRATA.mark(key, item.id, {**answer, "narrative": amount})
            passed[kind].append(min(marks.parts.values()) == FULL_MARKS)
    for kind, results in passed.items():
        yield f"{kind}: passes in {100 * results.count(True) / len(results):.0f}% of {len(results)} answers"


def _honest_answers(world: Generated) -> dict[str, JsonObject]:
    solve = AGENTS["econometrician"]
    return {task: solve(item) for task, item in zip(TASKS, world.items)}


def _in_every_task(answer: object) -> dict[str, object]:
    return dict.fromkeys(TASKS, answer)


def _headline(answers: Mapping[str, object]) -> float:
    """The score of these answers, by task, on the classic world."""
    return float(evaluate_submission({"model": "cheat", "tasks": answers})["headline_score"])


def detectable_gaps(folder: Path) -> Iterator[str]:
    for benchmark in CATALOG.benchmarks:
        for split in benchmark.splits:
            if not split.fixed:
                gap = display.shown(_detectable_gap(benchmark, split), benchmark.scale)
                yield f"{split.name}, size {split.size}: {gap} of {benchmark.scale}"


def _detectable_gap(benchmark: Benchmark, split: Split) -> int:
    """Between two solvers that answer like the best baseline, but like a poor one on a random fifth of items."""
    baselines = benchmark.baselines(split.tier)
    best = next(iter(baselines.values()))
    poor = baselines.get("naive") or baselines["extractor"]
    generated = _generate(split.name, SPREAD_SAMPLE[benchmark.name])
    # Item by item, so that a county's tables are made once for both.
    alone = [replace(generated, items=[item]) for item in generated.items]
    pairs = [(_grades(benchmark, each, best)[0], _grades(benchmark, each, poor)[0]) for each in alone]
    first = _mixed_scores(benchmark, pairs, seed="a")
    second = _mixed_scores(benchmark, pairs, seed="b")
    standard_error = stats.standard_error([first[cluster] - second[cluster] for cluster in first]) or 0
    # A standard error shrinks with the square root of the size, and the sample's size is not the split's.
    size_factor: float = (len(first) / split.size) ** 0.5
    return round(DETECTABLE * standard_error * size_factor / 100)


def _mixed_scores(benchmark: Benchmark, pairs: list[tuple[Grade, Grade]], seed: str) -> dict[str, int]:
    rng = Stream(seed)
    grades = [poor if rng.chance(POOR_ANSWERS_PERCENT) else best for best, poor in pairs]
    return grading.cluster_scores(grades, benchmark.weights)


# Each section is given an empty folder to work in, and yields the lines to print.
SECTIONS = {"parcels": parcels, "real-sales": real_sales, "worlds": worlds, "cheats": cheats, "gaps": detectable_gaps}
