"""The front page's first table: each model once, with its score on each benchmark and what those runs cost."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchcore.base import markup
from benchcore.base.markup import Content, Html, headings, tag
from benchcore.receipts.ranking import Entry
from benchcore.reports import totals
from benchcore.scoring import display
from prbench.site import links
from prbench.site.parts import tables
from prbench.site.words import terms, wording
from prbench.standings.standing import Standing

ABOUT = (
    "Each score is the model's first ranked try on the data set that best separates the models, and there is no "
    "combined score. Where a model is tied with others, its range of ranks stands below. Follow a heading for more."
)


def all_models(standings: Sequence[Standing]) -> Iterator[Content]:
    """`standings` has one for each benchmark. The first sets the order."""
    standings = [standing for standing in standings if standing.rivals]
    if not standings:
        return
    head = headings("Model")
    for standing in standings:
        title = standing.benchmark.words.short_title or standing.benchmark.title
        link = tag("a", title, href=links.board_path(standing), title=wording.set_title(standing))
        head.append(tag("th.number", link, tag("span.settings", f"of {standing.scale}"), scope="col"))
    columns = [_first_tries(standing) for standing in standings]
    solvers = dict.fromkeys(solver for column in columns for solver in column)
    rows = [_row(standings, [column.get(solver) for column in columns]) for solver in solvers]
    cost = tag("th.number", "Cost", tag("span.settings", "of these runs"), scope="col")
    yield markup.table("Every model", [*head, cost], rows, "table.sortable.models")
    yield terms.note(ABOUT)


def _first_tries(standing: Standing) -> dict[str, Entry]:
    """By solver, the best first. Showing each solver's best try would reward trying often."""
    first: dict[str, Entry] = {}
    for entry in sorted(standing.rivals, key=lambda entry: entry.run.number):
        first.setdefault(entry.run.start.solver, entry)
    return dict(sorted(first.items(), key=lambda pair: -pair[1].summary.composite))


def _row(standings: Sequence[Standing], entries: Sequence[Entry | None]) -> Html:
    shown = [(standing, entry) for standing, entry in zip(standings, entries) if entry]
    runs = [entry.run for _, entry in shown]
    # A warning about any of the runs must show.
    run = next((run for run in runs if run.start.custom_endpoint), runs[0])
    name = tables.row_heading(tag("a", run.start.solver, href=links.model_path(run)), links.badges(run, ""))
    return tag("tr", name, [_score_cell(*pair) for pair in zip(standings, entries)], _cost_cell(shown, len(standings)))


def _score_cell(standing: Standing, entry: Entry | None) -> Html:
    if entry is None:
        return tables.unknown_cell("not ranked")
    target = f"{links.model_path(entry.run)}#{links.entry_anchor(standing, entry.run)}"
    score = tag("a", display.shown(entry.summary.composite, standing.scale), href=target)
    place = standing.ranked_place(entry)
    tie = tag("span.settings", f"tied {place.rank_text}") if place and place.tied_with else None
    return tables.sortable_cell([score, tie], entry.summary.composite)


def _cost_cell(shown: Sequence[tuple[Standing, Entry]], benchmarks: int) -> Html:
    costs = [cost.usd for standing, entry in shown if (cost := standing.cost(entry))]
    if len(costs) < len(shown):
        return tables.unknown_cell()
    partly = tag("span.settings", f"for {len(shown)} of {benchmarks}") if len(shown) < benchmarks else None
    return tables.sortable_cell([totals.dollars(sum(costs)), partly], round(tables.MILLIONTHS_PER_DOLLAR * sum(costs)))
