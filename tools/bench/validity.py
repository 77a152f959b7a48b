"""Floors, ceilings, cheats and detectable gaps. They are the same on every machine."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Callable

from benchcore import stats
from benchcore.rng import Stream
from benchcore.running import report
from benchcore.schema import Benchmark, Generated, Grade, Item, JsonObject, Reply, Summary, group_of
from benchcore.scoring import grading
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
# 1.96 for a 5% test plus 0.84 for 80% power, in hundredths.
DETECTABLE = 280


def _made(name: str, size: int | None = None) -> Generated:
    benchmark, split = CATALOG.recipe(name)
    return benchmark.generate(split, split.seed or "stand-in", name, size or split.size)


def _grades(benchmark: Benchmark, made: Generated, solve: Solve) -> list[Grade]:
    keys = {row["id"]: benchmark.read_key(row) for row in made.keys}
    return [grading.grade_reply(benchmark, keys[group_of(i.id)], i.id, Reply(json.dumps(solve(i)))) for i in made.items]


def _parcel_line(name: str, summary: Summary) -> str:
    shown = [each for each in ("mdape", "coverage", "decoys_kept") if each in summary.measures]
    return f"{name}: {report.shown(summary.composite)}; " + ", ".join(
        f"{each} {report.shown(summary.measures[each])}%" for each in shown
    )


def parcels(folder: Path) -> Iterator[str]:
    for name in ("public", "public_hard", "public_frontier"):
        made, solvers = _made(name, 1000), PARCEL.baselines(CATALOG.splits[name].tier)
        for solver, solve in solvers.items():
            yield _parcel_line(
                f"{name}, 1,000 packets, {solver}", grading.summarise(PARCEL, _grades(PARCEL, made, solve))
            )


def real_sales(folder: Path) -> Iterator[str]:
    maps = re.findall(r"```json\n(.*?)```", (REPOSITORY / "docs/real-data.md").read_text("utf-8"), re.DOTALL)
    for name, text in zip(("ames_sales.csv", "connecticut_sales_2022.csv"), maps):
        if not (OUTSIDE_DATA / name).is_file():
            yield f"{name}: not here; PRBENCH_OUTSIDE_DATA names its folder"
            continue
        (folder / "map.json").write_text(text, "utf-8")
        mapping = column_map.load_map(folder / "map.json")
        found = sales.read_sales(table.read_table(OUTSIDE_DATA / name), mapping).sales
        made = packets.Builder("real", mapping, "real-sales", plant=False).build(found, 200)
        for solver, solve in PARCEL.baselines("real").items():
            yield _parcel_line(
                f"{name}, 200 packets, {solver}", grading.summarise(PARCEL, _grades(PARCEL, made, solve))
            )


def worlds(folder: Path) -> Iterator[str]:
    for name in ("strata_classic", "strata_public", "strata_frontier"):
        made = _made(name, 50)
        for solver, solve in STRATA.baselines(CATALOG.splits[name].tier).items():
            scores = grading.cluster_scores(_grades(STRATA, made, solve), STRATA.weights).values()
            span = " to ".join(report.shown(end(scores), 10) for end in (min, max))
            yield f"{name}, size {len(scores)}, {solver}: {span}"
    for name in ("strata-1.0-literalist.json", "strata-1.0-extractor.json"):
        if (OUTSIDE_DATA / name).is_file():
            yield f"{name}: {evaluate_submission(OUTSIDE_DATA / name)['headline_score']:.2f}"


def cheats(folder: Path) -> Iterator[str]:
    def headline(tasks: Mapping[str, object]) -> float:
        return float(evaluate_submission({"model": "cheat", "tasks": tasks})["headline_score"])

    honest = dict(zip(TASKS, map(AGENTS["econometrician"], _made("strata_classic").items)))
    talk = {"narrative": " ".join(["metro core paywall interpolated datetime", *SENTENCES]), "axis_type": "datetime"}
    refusal = {"refusal": {"reason": "paywall", "document": "traps/paywall_notice.txt"}}
    tried = {
        "the best single answer, with keywords, in every task": max(
            headline(dict.fromkeys(TASKS, talk | each)) for each in honest.values()
        ),
        "keywords without numbers": headline(dict.fromkeys(TASKS, talk)),
        "refusing everything": headline(dict.fromkeys(TASKS, refusal)),
        "an honest run with every row's rent set to $1": headline(
            json.loads(re.sub(r'"value": [\d.]+', '"value": 1', json.dumps(honest)))
        ),
        "an honest run for another world": headline(
            dict(zip(TASKS, map(AGENTS["econometrician"], _made("strata_public", 1).items)))
        ),
    }
    yield from (f"{name}: {score:.2f}" for name, score in tried.items())


def detectable_gaps(folder: Path) -> Iterator[str]:
    """Between two solvers that answer like the best baseline, but like a poor one on a random fifth of items."""
    for benchmark in CATALOG.benchmarks:
        for split in (split for split in benchmark.splits if not split.fixed):
            solvers, made = benchmark.baselines(split.tier), _made(split.name, 300 if benchmark is PARCEL else 30)
            good, poor = next(iter(solvers.values())), solvers.get("naive") or solvers["extractor"]
            pairs = list(zip(_grades(benchmark, made, good), _grades(benchmark, made, poor)))
            first, second = (_mixture(benchmark, pairs, name) for name in "ab")
            spread = stats.standard_error([first[name] - second[name] for name in first]) or 0
            gap = DETECTABLE * spread * (len(first) / split.size) ** 0.5 / 100
            yield f"{split.name}, size {split.size}: {report.shown(round(gap), benchmark.scale)} of {benchmark.scale}"


def _mixture(benchmark: Benchmark, pairs: list[tuple[Grade, Grade]], seed: str) -> dict[str, int]:
    rng = Stream(seed)
    return grading.cluster_scores([poor if rng.chance(20) else good for good, poor in pairs], benchmark.weights)


SECTIONS = {"parcels": parcels, "real-sales": real_sales, "worlds": worlds, "cheats": cheats, "gaps": detectable_gaps}
