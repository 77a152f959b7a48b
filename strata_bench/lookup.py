"""Find the worlds of a split: in the workspace where it has them, else from the published seed."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from benchcore.base import invocation
from benchcore.base.errors import BenchError, excerpt, suggest
from benchcore.receipts.ledger import read_chain
from benchcore.workspace.datasets import Dataset
from strata_bench.benchmark import STRATA, draw_worlds
from strata_bench.submissions.submission import Submission
from strata_bench.world.facts import CLASSIC, World

CLASSIC_SPLIT = "strata_classic"


def worlds_of(root: Path, split_name: str) -> list[World]:
    """A holdout that is still secret is refused."""
    if split_name == CLASSIC_SPLIT:
        return [CLASSIC]
    history = read_chain(root).require_sound().history
    state = history.get(split_name)
    if state is None or state.record.benchmark != STRATA.name:
        return _published_worlds(split_name)
    if state.secret:
        remedy = (
            f"Hand in the answers to all its worlds with `{invocation.program()} submit`, which records the totals."
        )
        raise BenchError(split_name, "a scorecard would give away this holdout's key", remedy)
    return worlds_in(Dataset(root, state, STRATA))


def worlds_in(dataset: Dataset) -> list[World]:
    return [register.world for register in dataset.keys.values()]


def _published_worlds(split_name: str) -> list[World]:
    splits = {split.name: split for split in STRATA.splits}
    if split_name not in splits:
        raise BenchError(f"--split {split_name}", "no such STRATA split", suggest(split_name, splits))
    split = splits[split_name]
    if split.seed is None:
        raise BenchError(f"--split {split_name}", "this workspace has no such data set", "Run `generate` to make it.")
    return draw_worlds(split, split.seed, split.name, split.size)


def world_named(name: str, worlds: Sequence[World]) -> World:
    """The world with this id, or with this number from 1."""
    wanted = name.lower().lstrip("0")
    for number, world in enumerate(worlds, start=1):
        if wanted in (world.id, str(number)):
            return world
    ids = [world.id for world in worlds]
    raise BenchError(f"--world {name}", "no such world in this split", suggest(name, ids))


def choose_world(root: Path, split: str | None, name: str | None, submission: Submission) -> World:
    """The one that is asked for, else the one that the submission names, else the split's first.

    Where the choice may not be what the author meant, the submission gets a warning.
    """
    claimed = submission.world
    worlds = worlds_of(root, split or _split_of(name or claimed))
    if name:
        world = world_named(name, worlds)
    else:
        worlds_by_id = {each.id: each for each in worlds}
        world = worlds_by_id.get(claimed, worlds[0])

    warnings = submission.remarks.warnings
    if claimed and claimed != world.id:
        warnings.append(f"world: the run is for {excerpt(claimed)}, and is scored on {world.id}.")
    elif len(worlds) > 1 and not name and not claimed:
        warnings.append(f"world: none is named, so {world.id} is taken. Choose with --world.")
    return world


def _split_of(world_id: str) -> str:
    """The id of a seeded world starts with the name of its split, as in `strata_public-02`."""
    for split in STRATA.splits:
        if world_id.startswith(f"{split.name}-"):
            return split.name
    return CLASSIC_SPLIT
