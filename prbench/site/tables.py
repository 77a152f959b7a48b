"""The ranking, the failure map and the overview."""

from __future__ import annotations

from collections.abc import Sequence

from benchcore import stats
from benchcore.base import markup
from benchcore.base.markup import Content, Html, headings, tag
from benchcore.receipts.ranking import Entry
from benchcore.running import report
from benchcore.schema import Tally
from prbench.site import charts
from prbench.site.layout import section_path, solver_link
from prbench.standings.standing import Standing

# Where each colour of the failure map begins, in millionths handled.
HEAT_STEPS = (400_000, 600_000, 800_000, 950_000)
NO_VALUE = "–"


def number(text: Content, order: int, selector: str = "td.number") -> Html:
    return tag(selector, text, data_sort=order)


def _row(entry: Entry, *cells: Content) -> Html:
    return tag("tr.baseline" if entry.run.start.kind == "baseline" else "tr", cells)


def _name(standing: Standing, entry: Entry) -> Html:
    link = solver_link(entry.run, anchor=standing.split if standing.is_current else "")
    return tag("th", link, [tag("span.badge.warn", f"replaces retracted run {n}") for n in entry.replaces], scope="row")


def cost_text(entry: Entry) -> str:
    cost = report.cost_usd(entry.run.end.usage, entry.run.end.price) if entry.run.end else None
    return NO_VALUE if cost is None else f"${cost:,.2f}"


def ranking(standing: Standing) -> Content:
    if not standing.ranked:
        return tag("p", "No complete run yet.")
    # Baselines have no rank and no cost.
    rows, columns = [], slice(None) if standing.rivals else slice(1, -1)
    for position, entry in enumerate(standing.ranked):
        rank: Content = NO_VALUE
        if entry.run.start.kind != "baseline" and standing.separates:
            place = standing.place(entry)
            rank = [place.rank, tag("span.settings", "tied") if place.tied_with else None]
        summary, interval = entry.summary, report.interval_text(entry.summary, standing.scale)
        score = [tag("strong", report.shown(summary.composite, standing.scale)), tag("span.settings", interval)]
        cost = entry.run.end and report.cost_usd(entry.run.end.usage, entry.run.end.price)
        cells = [
            number(rank, -position, "td.rank"),
            _name(standing, entry),
            number(score, summary.composite),
            number(charts.interval_bar(summary), summary.composite, "td.chart"),
            number(cost_text(entry), round(100 * (cost or 0)), "td.number.wide"),
        ]
        rows.append(_row(entry, cells[columns]))
    head = [*headings("Rank", "Solver", "#Score", f"0 to {standing.scale}"), tag("th.number.wide", "Cost", scope="col")]
    return markup.table(f"Ranking on {standing.split}", head[columns], rows, "table.sortable.ranking")


def heat_class(millionths: int) -> str:
    return f"heat-{sum(millionths >= step for step in HEAT_STEPS)}"


def heat_cell(tally: Tally | None) -> Html:
    if not tally or not tally.n:
        return number(NO_VALUE, -1, "td.heat")
    rate = stats.share(tally.handled, tally.n)
    content = [report.percent(rate), tag("span.settings", f"{tally.handled}/{tally.n}")]
    return tag(
        f"td.heat.{heat_class(rate)}", content, data_sort=rate, title=f"95% interval {report.wilson_text(tally)}"
    )


def failure_map(standing: Standing) -> Content:
    if not standing.traps:
        return None
    head = [tag("th.heat", name.replace("_", " ").lower(), scope="col") for name in standing.traps]
    rows = [
        _row(entry, _name(standing, entry), [heat_cell(entry.summary.traps.get(name)) for name in standing.traps])
        for entry in standing.ranked
    ]
    return markup.table(f"Failure map on {standing.split}", [*headings("Solver"), *head], rows, "table.sortable")


def overview(standings: Sequence[Standing]) -> Html:
    entries = {label: entry for standing in standings for label, entry in standing.by_label.items()}
    links = [tag("a", each.split.replace("_", " "), href=f"{section_path(each)}#{each.state.id}") for each in standings]

    def cell(standing: Standing, label: str) -> Html:
        found = standing.by_label.get(label)
        return (
            number(report.shown(found.summary.composite, standing.scale), found.summary.composite)
            if found
            else number(NO_VALUE, -1)
        )

    rows = [
        _row(entry, tag("th", solver_link(entry.run), scope="row"), [cell(each, label) for each in standings])
        for label, entry in entries.items()
    ]
    head = [*headings("Solver"), *(tag("th.number", link, scope="col") for link in links)]
    return markup.table(f"Scores on {standings[0].benchmark.title}", head, rows)
