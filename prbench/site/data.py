"""The downloads: results as JSON and CSV, and the ledger in parts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from benchcore.base import codec, files, jsontext, markup
from benchcore.receipts.ledger import stored_lines
from benchcore.receipts.ranking import Entry
from benchcore.running import report
from benchcore.schema import JsonObject
from prbench.site.publication import Publication
from prbench.standings.standing import Standing

RESULTS = "results.json"
# With one more line of the largest size, a part stays under the host's limit of 25 MiB.
LEDGER_PART_BYTES = 16 * files.MIB


def _entry_json(standing: Standing, entry: Entry) -> JsonObject:
    run, start = entry.run, entry.run.start
    assert run.end
    return {
        "run": run.number,
        "solver": start.solver,
        "kind": start.kind,
        "settings": start.settings,
        "custom_endpoint": start.custom_endpoint,
        "ended": run.ended,
        "replaces_retracted": entry.replaces,
        **report.summary_json(standing.benchmark, entry.summary),
        "usage": report.usage_json(run.end.usage, run.end.price),
    }


def boards_json(standings: Sequence[Standing]) -> list[JsonObject]:
    """From the ledger alone."""
    return [
        {
            "split": standing.split,
            "dataset": standing.state.id,
            "state": standing.state.state,
            "ranked": [_entry_json(standing, entry) for entry in standing.ranked],
            "unranked": [
                {"run": u.run.number, "solver": u.run.start.solver, "reason": u.reason} for u in standing.unranked
            ],
        }
        for standing in standings
    ]


def results_json(publication: Publication) -> str:
    head = {"format": 1, "checkpoint": vars(publication.checkpoint), "settings": codec.encode(publication.settings)}
    return jsontext.pretty({**head, "boards": boards_json(publication.standings)})


def results_csv(publication: Publication) -> str:
    counts = ("items", "unparsed", "truncated", "refused", "rejected")
    rows: list[Sequence[object]] = [
        ("split", "dataset", "run", "solver", "kind", "settings", "composite", "low", "high", *counts, "cost_usd")
    ]
    for standing in publication.standings:
        for entry in standing.ranked:
            run, data = entry.run, _entry_json(standing, entry)
            names = (standing.split, standing.state.id, run.number, run.start.solver, run.start.kind, run.settings_text)
            scores = (data["composite"], *(data["interval"] or (None, None)))
            rows.append((*names, *scores, *(data["counts"][name] for name in counts), data["usage"]["cost_usd"]))
    return markup.csv_text(rows)


def ledger_parts(publication: Publication) -> Iterator[tuple[str, bytes]]:
    number, part = 1, bytearray()
    for line in islice(stored_lines(publication.root), publication.checkpoint.size):
        if len(part) >= LEDGER_PART_BYTES:
            yield f"ledger/{number:04d}.jsonl", bytes(part)
            number, part = number + 1, bytearray()
        part += line
    yield f"ledger/{number:04d}.jsonl", bytes(part)
