"""A level dial on the standard parcel tier, since real counties take seconds each. An item's id carries its level."""

import dataclasses
import json

from fake_api import Say, solved

from benchcore import stats
from benchcore.base import codec
from benchcore.benchmark import Generated
from benchcore.rng import Stream
from benchcore.schema import Measure
from prbench.parcel import benchmark
from prbench.parcel.baselines import floors
from prbench.parcel.baselines.reading import read_packet
from prbench.parcel.benchmark import PARCEL
from prbench.parcel.scoring.scorer import ParcelScorer

HIGHEST = 14
GENERATE = "generate --split public --split holdout --public-n 6 --holdout-n 3"


def level_of(item_id):
    return int(item_id[-4:-2])


def add_dial(monkeypatch):
    """The splits `public` and `holdout` get the default top level 8, and mix level 0, half the top, and the top."""
    plain_generate, plain_mark, plain_measure = PARCEL.generate, PARCEL.mark, PARCEL.measure

    def generate(split, seed, prefix, size):
        if split.level is None:
            return plain_generate(split, seed, prefix, size)
        ids = [f"{prefix}-{split.level * (number % 3) // 2:02d}{number:02d}" for number in range(size)]
        made = [benchmark.GENERATORS["standard"](Stream(seed, split.name, name), name) for name in ids]
        return Generated([item for item, _ in made], [codec.encode(key) for _, key in made])

    def mark(key, item_id, answer):
        marks = plain_mark(key, item_id, answer)
        return dataclasses.replace(marks, facts={**marks.facts, "level": level_of(item_id)})

    def measure(grades):
        figures = plain_measure(grades)
        for level in {grade.facts["level"] for grade in grades}:
            figures[f"level_{level}"] = stats.mean([grade.score for grade in grades if grade.facts["level"] == level])
        return figures

    splits = [dataclasses.replace(each, level=8) if each.tier == "standard" else each for each in PARCEL.splits]
    tier = dataclasses.replace(PARCEL.tiers["standard"], highest_level=HIGHEST, ceiling="rules")
    measures = {f"level_{level}": Measure(f"score at level {level}", "points", level) for level in range(HIGHEST + 1)}
    monkeypatch.setattr(PARCEL, "splits", splits)
    monkeypatch.setattr(ParcelScorer, "tiers", {**PARCEL.tiers, "standard": tier})
    monkeypatch.setattr(ParcelScorer, "measures", {**PARCEL.measures, **measures})
    monkeypatch.setattr(PARCEL, "generate", generate)
    monkeypatch.setattr(ParcelScorer, "mark", staticmethod(mark))
    monkeypatch.setattr(ParcelScorer, "measure", staticmethod(measure))


def as_good_as_named(request):
    """The model `upto-4` answers as `rules` does up to level 4, and blindly above it."""
    if level_of(request.item) <= int(request.model.rpartition("-")[2]):
        return solved(request)
    return Say(json.dumps(floors.blind(read_packet(request.prompt))))
