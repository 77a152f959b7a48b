"""Find the worlds of a split: in the workspace where it has them, else from the published seed."""

from __future__ import annotations

from pathlib import Path

from benchcore.base.errors import BenchError, excerpt, suggest
from strata_bench.benchmark import STRATA, draw_worlds
from strata_bench.submissions.submission import Submission
from strata_bench.world.facts import CLASSIC, World

CLASSIC_SPLIT = "strata_classic"


def worlds_of(root: Path, name: str) -> list[World]:
    if name == CLASSIC_SPLIT:
        return [CLASSIC]
    from benchcore.receipts.ledger import read_chain
    from benchcore.workspace.datasets import Dataset  # The classic world needs no workspace, and starts faster so.

    history, recipes = read_chain(root).require_sound().history, {split.name: split for split in STRATA.splits}
    state = history.get(name)
    if state and state.record.benchmark == STRATA.name:
        if state.secret:
            remedy = "Hand in the answers to all its worlds with `prbench submit`, which records the totals."
            raise BenchError(name, "a scorecard would give away this holdout's key", remedy)
        return [register.world for register in Dataset(root, state, STRATA).keys.values()]
    if name not in recipes:
        raise BenchError(f"--split {name}", "no such STRATA split", suggest(name, recipes))
    split = recipes[name]
    if split.seed is None:
        raise BenchError(f"--split {name}", "this workspace has no such data set", "Run `generate` to make it.")
    return draw_worlds(split, split.seed, split.name, split.size)


def position_of(name: str, ids: list[str]) -> int:
    """Of the world with this id, or with this number from 1."""
    for position, world_id in enumerate(ids):
        if name.lower().lstrip("0") in (world_id, str(position + 1)):
            return position
    raise BenchError(f"--world {name}", "no such world in this split", suggest(name, ids))


def choose_world(root: Path, split: str | None, name: str | None, submission: Submission) -> World:
    """The one that is asked for, else the one that the submission names, else the split's first."""
    claimed = submission.world
    own_split = next((each.name for each in STRATA.splits if (name or claimed).startswith(f"{each.name}-")), None)
    worlds = worlds_of(root, split or own_split or CLASSIC_SPLIT)
    ids = [world.id for world in worlds]
    world = worlds[position_of(name, ids) if name else ids.index(claimed) if claimed in ids else 0]
    if claimed and claimed != world.id:
        submission.remarks.warnings.append(f"world: the run is for {excerpt(claimed)}, and is scored on {world.id}.")
    elif len(ids) > 1 and not name and not claimed:
        submission.remarks.warnings.append(f"world: none is named, so {world.id} is taken. Choose with --world.")
    return world
