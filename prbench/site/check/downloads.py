"""Check an older site's downloads. They may lack what was added after release 1.0.0, and nothing else."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Callable

from benchcore.base.errors import excerpt
from benchcore.receipts.ledger import Problem
from benchcore.receipts.ranking import Entry
from benchcore.running import budget
from benchcore.schema import JsonObject
from prbench.site import links
from prbench.site.check import corrections, origin
from prbench.site.downloads import data
from prbench.site.publication import Publication
from prbench.standings.standing import Standing

# From a file's content to all that is wrong with it.
Check = Callable[[bytes], Iterable[str]]

_ANY_VALUE = object()

# What release 1.0.0 wrote. These lists never grow.
FIRST_FIELDS = {
    "results": "format checkpoint boards",
    "boards": "split dataset state ranked unranked",
    "ranked": (
        "run solver kind settings custom_endpoint ended replaces_retracted "
        "composite stderr interval components traps counts measures usage"
    ),
    "unranked": "run solver reason",
    "usage": "input_tokens output_tokens median_latency_ms served_models cost_usd",
}
FIRST_COLUMNS = (
    "split dataset run solver kind settings composite low high items unparsed truncated refused rejected cost_usd"
)


def check(folder: Path, publication: Publication, results: JsonObject) -> Iterator[Problem]:
    """`results` is the site's results.json, which is parsed already."""
    checks: dict[str, Check] = {
        data.RESULTS: lambda _: _check_results(publication, results),
        data.RESULTS_CSV: partial(_check_csv, publication),
        links.CHECKPOINT_FILE: partial(_check_bytes, str(publication.checkpoint).encode()),
        **{path: partial(_check_bytes, content) for path, content in data.ledger_parts(publication)},
    }
    for name, causes_in in checks.items():
        causes = causes_in((folder / name).read_bytes()) if (folder / name).is_file() else ["is missing"]
        yield from (Problem(name, cause) for cause in causes)


def _first_cost(entry: Entry) -> float | None:
    """As the first release gave it: only the receipt's price counted, and a run without tokens cost 0.0."""
    end = entry.run.end
    return budget.usd(end.usage.tokens, end.price) if end and end.price else None


def _check_bytes(expected: bytes, content: bytes) -> Iterator[str]:
    if content != expected:
        yield "is not what the ledger gives"


def _check_results(publication: Publication, results: JsonObject) -> Iterator[str]:
    todays = json.loads(data.results_json(publication))
    beyond_checking = corrections.beyond_checking(publication)
    for standing, board in zip(publication.standings, todays["boards"]):
        if standing in beyond_checking:
            board["corrections"] = _ANY_VALUE
        for entry, fields in zip(standing.ranked, board["ranked"]):
            if publication.settings.release == origin.FIRST_RELEASE:
                fields["usage"]["cost_usd"] = _first_cost(entry)
            elif _has_ranks_beyond_checking(publication, standing):
                fields.update(dict.fromkeys(data.PLACE_FIELDS, _ANY_VALUE))
    # The settings don't follow from the ledger: the publication was made from them.
    figures = {name: value for name, value in results.items() if name != "settings"}
    return _compare_object(figures, todays, "results", path="")


def _has_ranks_beyond_checking(publication: Publication, standing: Standing) -> bool:
    """On a set that is not secret they come from grades, item by item, and the scorer that gave those may be gone.

    A site from before there were tracks and marks ranked all its entries together.
    """
    is_divided = len(standing.tracks) > 1 or any(map(standing.marks, standing.ranked))
    if is_divided and not origin.has_tracks(publication.settings.release):
        return True
    sites_scorer = publication.settings.scorers.get(standing.benchmark.name)
    return not standing.state.secret and sites_scorer != standing.benchmark.scorer_version


def _compare_object(stored: JsonObject, todays: JsonObject, kind: str, path: str) -> Iterator[str]:
    for name in FIRST_FIELDS[kind].split():
        if name not in stored:
            yield f"{path}{name} is missing"
    for name, value in stored.items():
        if name not in todays:
            yield f"has the unknown field {excerpt(path + name)}"
        elif name in FIRST_FIELDS and isinstance(value, dict) and isinstance(todays[name], dict):
            yield from _compare_object(value, todays[name], name, f"{path}{name}.")
        elif name in FIRST_FIELDS and _are_as_many_objects(value, todays[name]):
            for index, (theirs, ours) in enumerate(zip(value, todays[name])):
                yield from _compare_object(theirs, ours, name, f"{path}{name}.{index}.")
        elif todays[name] is not _ANY_VALUE and value != todays[name]:
            yield f"{path}{name} is not what the ledger gives"


def _are_as_many_objects(stored: Any, todays: list[JsonObject]) -> bool:
    return isinstance(stored, list) and len(stored) == len(todays) and all(isinstance(each, dict) for each in stored)


def _check_csv(publication: Publication, content: bytes) -> Iterator[str]:
    todays = _columns(data.results_csv(publication))
    if publication.settings.release == origin.FIRST_RELEASE:
        costs = [_first_cost(entry) for standing in publication.standings for entry in standing.ranked]
        todays["cost_usd"] = ["" if cost is None else str(cost) for cost in costs]
    try:
        stored = _columns(content.decode())
    except (csv.Error, ValueError):
        yield "is not a table"
        return
    for name in FIRST_COLUMNS.split():
        if name not in stored:
            yield f"the column {name} is missing"
    row_standings = [standing for standing in publication.standings for _ in standing.ranked]
    for name, cells in stored.items():
        if name in data.PLACE_FIELDS and len(cells) == len(row_standings):
            cells = [
                ours if _has_ranks_beyond_checking(publication, standing) else theirs
                for standing, theirs, ours in zip(row_standings, cells, todays[name])
            ]
        if cells != todays.get(name):
            yield f"the column {excerpt(name)} is not what the ledger gives"


def _columns(text: str) -> dict[str, list[str]]:
    head, *rows = csv.reader(io.StringIO(text, newline=""))
    if len(set(head)) < len(head) or any(len(row) != len(head) for row in rows):
        raise ValueError("a cell has no column of its own")
    return {name: [row[position] for row in rows] for position, name in enumerate(head)}
