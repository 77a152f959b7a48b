"""`generate --level`, and the level in the ledger."""

import dataclasses

import pytest
from dial import GENERATE, HIGHEST, add_dial, level_of
from helpers import rows

from prbench.parcel.benchmark import PARCEL


@pytest.fixture(autouse=True)
def dial(monkeypatch):
    add_dial(monkeypatch)


@pytest.mark.parametrize(("flag", "level"), [("", 8), ("--level 0", 0), (f"--level {HIGHEST}", HIGHEST)])
def test_the_level_is_recorded_only_where_there_is_a_dial_and_reproduces(empty, flag, level):
    made = empty.json(f"{GENERATE} --split public_hard {flag}")["datasets"]
    assert [dataset["level"] for dataset in made] == [level, level, None]
    assert [record.get("level", "absent") for record in empty.receipts("dataset")] == [level, level, "absent"]
    assert max(level_of(row["id"]) for row in rows(empty / "data/public/items.jsonl")) == level
    empty.commit()
    empty.ok("verify --reproduce --strict")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (f"--level {HIGHEST + 1} --split public_hard --split public", f"from 0 to {HIGHEST}"),
        ("--level 3 --split public_hard", "add --split public or --split holdout"),
        ("--level -1", "not a level"),
        ("--level high", "not a level"),
    ],
)
def test_a_level_that_cannot_be_had_is_refused_before_anything_is_written(empty, flags, said):
    assert said in empty.refused(f"generate {flags}")
    assert not list(empty.root.iterdir())


def test_a_kept_set_of_another_level_says_how_to_replace_it(empty):
    empty.ok(GENERATE)
    assert "--replace" not in empty.ok(f"{GENERATE} --level 8").out
    assert "For level 0, add: --replace --split public" in empty.ok(f"{GENERATE} --level 0").out
    assert "wrote data/public: 6 items up to level 0" in empty.ok(f"{GENERATE} --level 0 --replace").out


@pytest.mark.parametrize(("split", "level"), [("public", 12), ("public", 99), ("public", None), ("public_hard", 8)])
def test_a_level_that_the_set_does_not_have_fails_to_reproduce(empty, split, level):
    empty.ok(f"generate --split {split} --public-n 3")
    genesis, dataset = empty.receipts()
    dataset.pop("level", None)
    empty.rechain([genesis, dataset if level is None else {**dataset, "level": level}])
    assert dataset["id"] in empty.refused("verify --reproduce", status=1)


def test_a_holdout_is_called_small_only_below_its_default_size(empty, monkeypatch):
    monkeypatch.setattr(PARCEL, "splits", [dataclasses.replace(split, size=4) for split in PARCEL.splits])
    assert "fewer than" not in empty.ok("generate --split holdout").err
    assert "fewer than" in empty.ok("generate --split holdout_hard --holdout-n 3").err
