"""One solver's page: its ranked run on each split."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchcore.base import markup
from benchcore.base.markup import Content, headings, tag
from benchcore.receipts.history import RunState
from benchcore.receipts.ranking import Entry
from benchcore.running import report
from prbench.site import charts, tables
from prbench.site.layout import MAX_ITEM_PAGES, badges, item_path, section_path, shows_items
from prbench.standings.standing import Standing

ORIGINS = {
    "baseline": "A program that ships with the benchmark, not a model.",
    "submitted": "These answers were made elsewhere and handed in. The name is the sender's word.",
    "command": "An outside program, run by the operator.",
    "function": "A Python function, run by the operator.",
}
NAMED_TIES = 6


def model_page(run: RunState, standings: Sequence[Standing]) -> Iterator[Content]:
    yield tag("h1", run.start.solver, badges(run))
    if about := " ".join(
        filter(None, [ORIGINS.get(run.start.kind), run.settings_text and f"Settings: {run.settings_text}."])
    ):
        yield tag("p.lead", about)
    current = [standing for standing in standings if standing.is_current and run.label in standing.by_label]
    yield tag("nav.jump", [tag("a", each.split, href=f"#{each.split}") for each in current], aria_label="Splits")
    if not current:
        yield tag("p", "It has run on earlier data sets only. The pages of the tiers list them.")
    for standing in current:
        yield tag(
            "h2", tag("a", standing.split, href=f"../{section_path(standing)}#{standing.state.id}"), id=standing.split
        )
        yield _result(standing, standing.by_label[run.label])


def _result(standing: Standing, entry: Entry) -> Iterator[Content]:
    summary, benchmark, scale = entry.summary, standing.benchmark, standing.scale
    score = tag("strong", f"{report.shown(summary.composite, scale)} of {scale}")
    tied = [rival.run.label for rival in standing.place(entry).tied_with if standing.separates]
    ties = f" Tied with {', '.join(tied[:NAMED_TIES])}{' and others' if tied[NAMED_TIES:] else ''}." if tied else ""
    yield tag(
        "p", score, f" ({report.interval_text(summary, scale)}), run {entry.run.number}, {entry.run.ended[:10]}.{ties}"
    )
    parts = [name for name in benchmark.weights if name in summary.components]
    yield markup.cards((name.replace("_", " "), report.shown(summary.components[name], scale)) for name in parts)
    rows = [
        tag("tr", tag("th", name, scope="row"), tag("td.number", value)) for name, value in _figures(standing, entry)
    ]
    figures = markup.table(f"Figures on {standing.split}", headings("Figure", "#Value"), rows)
    plot = charts.estimates_against_truth(standing.grades(entry)) if shows_items(standing) else None
    yield tag("div.columns", figures, _traps(standing, entry), plot)
    if shows_items(standing):
        yield [tag("h3", "Items, lowest score first"), _items(standing, entry)]


def _figures(standing: Standing, entry: Entry) -> Iterator[tuple[str, str]]:
    summary, end = entry.summary, entry.run.end
    for name, measure in standing.benchmark.measures.items():
        if name in summary.measures:
            yield measure.label, report.measure_text(measure, summary.measures[name])
    counts = summary.counts
    yield "cut off / unparsed", f"{counts.truncated} / {counts.unparsed}"
    yield "refused / rejected", f"{counts.refused} / {counts.rejected}"
    if end and entry.run.start.kind != "baseline":
        yield "tokens in / out", f"{end.usage.input_tokens:,} / {end.usage.output_tokens:,}"
        yield "median latency", f"{end.usage.median_latency_ms / 1000:.1f} s"
        yield "cost", tables.cost_text(entry)


def _traps(standing: Standing, entry: Entry) -> Content:
    rows = [
        tag(
            "tr",
            tag("th", name.replace("_", " ").lower(), tag("span.settings", report.wilson_text(tally)), scope="row"),
            tables.heat_cell(tally),
            tag("td.number", tally.false_alarms),
        )
        for name in standing.benchmark.traps
        if (tally := entry.summary.traps.get(name))
    ]
    head = [*headings("Trap, 95% interval"), tag("th.heat", "Handled", scope="col"), *headings("#False alarms")]
    return markup.table(f"Traps on {standing.split}", head, rows) if rows else None


def _items(standing: Standing, entry: Entry) -> Content:
    links = []
    for grade in sorted(standing.grades(entry)[:MAX_ITEM_PAGES], key=lambda grade: grade.score):
        text = [
            report.shown(grade.score, standing.scale),
            tag("span.settings", grade.id.removeprefix(f"{standing.split}-")),
        ]
        target = f"../{item_path(standing, grade.id)}#run-{entry.run.number}"
        links.append(tag(f"a.{tables.heat_class(grade.score)}", text, href=target))
    return tag("div.items", links)
