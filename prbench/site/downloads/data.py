"""The downloads: results as JSON and CSV, and the ledger in parts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from benchcore.base import codec, files, jsontext, markup
from benchcore.receipts import samples
from benchcore.receipts.ledger import stored_lines
from benchcore.receipts.ranking import Entry, Unranked
from benchcore.reports import totals
from benchcore.schema import JsonObject
from benchcore.scoring import display
from prbench.site.publication import Publication, SelfReported, Settings
from prbench.site.words import wording
from prbench.standings.entries import mean_usage
from prbench.standings.standing import Standing

RESULTS = "results.json"
RESULTS_FORMAT = 1
RESULTS_CSV = "results.csv"
CSV_COLUMNS = (
    "split",
    "dataset",
    "run",
    "solver",
    "kind",
    "settings",
    "composite",
    "low",
    "high",
    "items",
    "unparsed",
    "truncated",
    "refused",
    "rejected",
    "cost_usd",
    "tries",
    "price_added_later",
    "name",
    "score",
    "scale",
    "score_low",
    "score_high",
    "rank",
    "worst_rank",
    "tied_with",
    "samples",
    "repaired",
    "cost_per",
    "track",
    "marks",
    "resumed",
    "adopted",
)
PLACE_FIELDS = ("rank", "worst_rank", "tied_with")
# With one more line of the largest size, a part stays under the host's limit of 25 MiB.
LEDGER_PART_BYTES = 16 * files.MIB


def results_json(publication: Publication) -> str:
    results = {
        "format": RESULTS_FORMAT,
        "checkpoint": publication.checkpoint.to_json(),
        "settings": _settings_json(publication.settings),
        "boards": boards_json(publication.standings),
    }
    return jsontext.pretty(results)


def _settings_json(settings: Settings) -> JsonObject:
    """`verify` decodes this into `Settings`, so the keys are the names of its fields."""
    return {
        "release": settings.release,
        "scorers": settings.scorers,
        "title": settings.title,
        "url": settings.url,
        "splits": None if settings.splits is None else list(settings.splits),
        "saturation_threshold": settings.saturation_threshold,
        "self_reported": [_self_reported_json(entry) for entry in settings.self_reported],
        "later_prices": {solver: codec.encode(price) for solver, price in settings.later_prices.items()},
        "bundle_url": settings.bundle_url,
        "sealed_submissions": settings.sealed_submissions,
    }


def _self_reported_json(entry: SelfReported) -> JsonObject:
    return {
        "file": entry.file,
        "sha256": entry.sha256,
        "model": entry.model,
        "score": entry.score,
        "answered": entry.answered,
        "hard_fails": entry.hard_fails,
    }


def boards_json(standings: Sequence[Standing]) -> list[JsonObject]:
    return [_board_json(standing) for standing in standings]


def _board_json(standing: Standing) -> JsonObject:
    return {
        "split": standing.split,
        "dataset": standing.state.id,
        "state": standing.state.state,
        "level": standing.top_level,
        "queries": standing.dataset.queries,
        "tracks": [each.track.name for each in standing.tracks if each.track],
        "ranked": [_entry_json(standing, entry) for entry in standing.ranked],
        "unranked": [_unranked_json(unranked) for unranked in standing.unranked],
        "retired_before": [
            {"dataset": each.state.id, "revealed": each.state.reveal is not None, "runs": each.runs}
            for each in standing.retired_before
        ],
        "corrections": [correction.to_json() for correction in standing.corrections],
    }


def _entry_json(standing: Standing, entry: Entry) -> JsonObject:
    run = entry.run
    bounds = display.interval(entry.summary)
    usage = mean_usage(entry)
    cost = standing.cost(entry)
    return {
        "run": run.number,
        "solver": run.start.solver,
        "name": run.start.name,
        "kind": run.start.kind,
        "settings": run.start.settings,
        "samples": totals.spread_json(samples.spread_of(run)),
        "custom_endpoint": run.start.custom_endpoint,
        "ended": run.ended,
        "replaces_retracted": entry.replaces,
        "tries": entry.tries,
        "try": entry.try_number,
        "resumed": sum(each.resumed for each in entry.runs),
        "adopted": sum(each.adopted for each in entry.runs),
        "marks": standing.marks(entry),
        **display.summary_json(standing.benchmark, entry.summary),
        "hard_fails": _hard_fails_json(standing, entry),
        "score": float(display.shown(entry.summary.composite, standing.scale)),
        "scale": standing.scale,
        "score_interval": bounds and [float(display.shown(bound, standing.scale)) for bound in bounds],
        "track": _track_name(standing, entry),
        **_place_json(standing, entry),
        "repaired": entry.summary.counts.repaired,
        "usage": {
            **totals.usage_json(usage, cost),
            "cost_per": wording.one_run(standing) if cost else None,
            # The counts of tokens have always been numbers, so this tells an unknown count from none.
            "tokens_reported": usage.tokens.total > 0,
        },
    }


def _hard_fails_json(standing: Standing, entry: Entry) -> dict[str, int] | None:
    """How often each was committed, as the pages show it."""
    if not wording.counts_hard_fails(standing):
        return None
    return {name: tally.missed for name, tally in entry.summary.traps.items()}


def _track_name(standing: Standing, entry: Entry) -> str | None:
    track = standing.track_of(entry)
    return track.name if track else None


def _place_json(standing: Standing, entry: Entry) -> JsonObject:
    """The best and worst place that the data allow, and the runs that can't be told from this one."""
    place = standing.ranked_place(entry)
    if place is None:
        return dict.fromkeys(PLACE_FIELDS)
    tied_runs = [rival.run.number for rival in place.tied_with]
    return {"rank": place.rank, "worst_rank": place.worst_rank, "tied_with": tied_runs}


def _unranked_json(unranked: Unranked) -> JsonObject:
    return {"run": unranked.run.number, "solver": unranked.run.start.solver, "reason": unranked.reason}


def results_csv(publication: Publication) -> str:
    rows: list[Sequence[object]] = [CSV_COLUMNS]
    for standing in publication.standings:
        for entry in standing.ranked:
            cells = _csv_cells(standing, entry)
            rows.append([cells[column] for column in CSV_COLUMNS])
    return markup.csv_text(rows)


def _csv_cells(standing: Standing, entry: Entry) -> dict[str, object]:
    run = entry.run
    counts = entry.summary.counts
    bounds = display.interval(entry.summary)
    cost = standing.cost(entry)
    place = _place_json(standing, entry)
    return {
        "split": standing.split,
        "dataset": standing.state.id,
        "run": run.number,
        "solver": run.start.solver,
        "kind": run.start.kind,
        "settings": run.settings_text,
        "composite": display.points(entry.summary.composite),
        "low": display.points(bounds[0]) if bounds else None,
        "high": display.points(bounds[1]) if bounds else None,
        "items": counts.items,
        "unparsed": counts.unparsed,
        "truncated": counts.truncated,
        "refused": counts.refused,
        "rejected": counts.rejected,
        "cost_usd": cost.usd if cost else None,
        "price_added_later": "yes" if cost and cost.price_added_later else "",
        "tries": entry.tries,
        "name": run.start.name,
        "score": display.shown(entry.summary.composite, standing.scale),
        "scale": standing.scale,
        "score_low": display.shown(bounds[0], standing.scale) if bounds else None,
        "score_high": display.shown(bounds[1], standing.scale) if bounds else None,
        "rank": place["rank"],
        "worst_rank": place["worst_rank"],
        "tied_with": " ".join(str(number) for number in place["tied_with"] or ()),
        "samples": len(entry.runs),
        "repaired": counts.repaired,
        "cost_per": wording.one_run(standing) if cost else None,
        "track": _track_name(standing, entry),
        "marks": " ".join(standing.marks(entry)),
        "resumed": sum(each.resumed for each in entry.runs),
        "adopted": sum(each.adopted for each in entry.runs),
    }


def ledger_parts(publication: Publication) -> Iterator[tuple[str, bytes]]:
    """The path and content of each part. Joined, they are the ledger up to the checkpoint."""
    lines = islice(stored_lines(publication.root), publication.checkpoint.size)
    for number, part in enumerate(_joined_into_parts(lines), start=1):
        yield f"ledger/{number:04d}.jsonl", part


def _joined_into_parts(lines: Iterator[bytes]) -> Iterator[bytes]:
    part = bytearray()
    for line in lines:
        if len(part) >= LEDGER_PART_BYTES:
            yield bytes(part)
            part.clear()
        part += line
    yield bytes(part)
