"""One solver's page: its ranked runs on each split, with any settings and on any track."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchcore.base import markup
from benchcore.base.markup import Content, Html, headings, tag
from benchcore.receipts import samples
from benchcore.receipts.history import RunState
from benchcore.receipts.ranking import Entry
from benchcore.reports import totals
from benchcore.schema import SolverKind
from benchcore.scoring import display
from prbench.site import links
from prbench.site.charts import bars
from prbench.site.charts.dial_charts import score_against_level
from prbench.site.pages.terms_page import figures_path
from prbench.site.parts import misses, tables
from prbench.site.publication import Publication
from prbench.site.words import terms, wording
from prbench.standings.entries import day_ended, is_baseline, mean_usage
from prbench.standings.standing import Standing

ABOUT_KINDS: dict[SolverKind, str] = {
    "baseline": "A program that ships with the benchmark, not a model.",
    "submitted": "These answers were made elsewhere and handed in. The name is the sender's word.",
    "command": "An outside program, run by the operator.",
    "function": "A Python function, run by the operator.",
}
MAX_NAMED_TIES = 6
ABOUT_SAMPLES = "Traps and lost replies are counted over all samples. The other figures are means for one sample."


def model_page(publication: Publication, run: RunState) -> Iterator[Content]:
    """`run` is any one of the solver's runs."""
    yield tag("h1", run.start.solver)
    results = [
        (_its_track(standing, entry.run.label), entry)
        for standing in publication.current
        for entry in standing.listed
        if entry.run.start.solver == run.start.solver
    ]
    yield _about_solver(run, [standing for standing, _ in results])
    if not results:
        yield tag("p", "It has run on earlier data sets only. The pages of the tiers list them.")
        return
    head = headings("Data set and settings", "#Score")
    yield markup.table("Its runs", head, [_summary_row(standing, entry) for standing, entry in results])
    for standing, entry in results:
        board_link = tag("a", wording.set_title(standing), href=links.UP_FROM_MODEL + links.board_path(standing))
        yield tag("h2", board_link, links.settings_line(entry.run), id=links.entry_anchor(standing, entry.run))
        yield tag("h3.split", standing.split, links.badges(entry.run, links.UP_FROM_MODEL))
        if entry.run.start.system:
            yield tag("details", tag("summary", "Its system prompt"), tag("pre", entry.run.start.system))
        yield _result(standing, entry)
        yield misses.evidence(publication, standing, entry)


def _summary_row(standing: Standing, entry: Entry) -> Html:
    link = tag("a", wording.set_title(standing), href=f"#{links.entry_anchor(standing, entry.run)}")
    score = f"{display.shown(entry.summary.composite, standing.scale)} of {standing.scale}"
    marks = [tag("span.settings", mark) for mark in standing.marks(entry)]
    return tag("tr", tables.row_heading(link, links.settings_line(entry.run)), tag("td.number", score, marks))


def _its_track(standing: Standing, label: str) -> Standing:
    return next(track for track in standing.tracks if label in track.by_label)


def _about_solver(run: RunState, standings: Sequence[Standing]) -> Iterator[Html]:
    if run.start.kind in ABOUT_KINDS:
        yield tag("p.lead", ABOUT_KINDS[run.start.kind])
    if run.start.kind == "baseline":
        for benchmark in dict.fromkeys(standing.benchmark for standing in standings):
            if meaning := benchmark.words.baselines.get(run.start.solver):
                yield tag("p", tag("strong", f"{wording.benchmark_title(benchmark)}: "), meaning)


def _result(standing: Standing, entry: Entry) -> Iterator[Content]:
    yield _headline(standing, entry)
    if spread := samples.spread_of(entry.run):
        yield tag("p", f"It is the mean of {totals.spread_text(spread, standing.scale)}. {ABOUT_SAMPLES}")
    yield _component_cards(standing, entry)
    explanations = links.UP_FROM_MODEL + figures_path(standing.benchmark)
    yield tag("p.soft", tag("a", "What these parts of the score, and the figures below, mean", href=explanations))
    figures = [score_against_level(standing, [entry]), _figure_table(standing, entry), _trap_table(standing, entry)]
    if links.has_item_pages(standing):
        grades = [grade for run in entry.runs for grade in standing.grades(run)]
        figures.append(bars.estimates_against_truth(grades))
    yield tag("div.columns", figures)


def _headline(standing: Standing, entry: Entry) -> Html:
    scale = standing.scale
    score = tag("strong", f"{display.shown(entry.summary.composite, scale)} of {scale}")
    details = f" ({display.interval_text(entry.summary, scale)}), on {day_ended(entry)}."
    details += f" In the ledger it is run no. {entry.run.numbers}."
    details += f" This solver has had {wording.tries_text(entry)}."
    if restarts := wording.restarts(entry):
        details += f" It {' and '.join(restarts.values())}."
    return tag(
        "p",
        score,
        details,
        " ",
        wording.ties_text(standing, entry, MAX_NAMED_TIES),
        " ",
        terms.linked(wording.marks_text(standing, entry), links.UP_FROM_MODEL),
    )


def _component_cards(standing: Standing, entry: Entry) -> Html:
    components = entry.summary.components
    cards = []
    for name in standing.benchmark.weights:
        if name in components:
            cards.append((name.replace("_", " "), display.shown(components[name], standing.scale)))
    return markup.cards(cards)


def _figure_table(standing: Standing, entry: Entry) -> Html:
    rows = [tag("tr", tables.row_heading(name), tag("td.number", value)) for name, value in _figures(standing, entry)]
    return markup.table(f"Figures on {standing.split}", headings("Figure", "#Value"), rows)


def _figures(standing: Standing, entry: Entry) -> Iterator[tuple[str, str]]:
    summary = entry.summary
    for name, measure in standing.benchmark.measures.items():
        if name in summary.measures:
            is_mean_count = measure.unit == "count" and len(entry.runs) > 1
            label = f"{measure.label}, in an average sample" if is_mean_count else measure.label
            yield label, display.measure_text(measure, summary.measures[name])
    yield "cut off / unparsed", f"{summary.counts.truncated} / {summary.counts.unparsed}"
    yield "refused / rejected", f"{summary.counts.refused} / {summary.counts.rejected}"
    if summary.counts.repaired:
        yield "replies repaired", str(summary.counts.repaired)
    if entry.run.end and not is_baseline(entry):
        usage = mean_usage(entry)
        yield "tokens in / out", f"{usage.input_tokens:,} / {usage.output_tokens:,}"
        if usage.cache_read_tokens or usage.cache_write_tokens:
            yield "cache reads / writes", f"{usage.cache_read_tokens:,} / {usage.cache_write_tokens:,}"
        if usage.reasoning_tokens:
            yield "reasoning tokens", f"{usage.reasoning_tokens:,}"
        yield "median latency", f"{usage.median_latency_ms / 1000:.1f} s"
        yield f"cost {wording.cost_unit(standing)}", ", ".join(wording.cost_texts(standing.cost(entry)))


def _trap_table(standing: Standing, entry: Entry) -> Html | None:
    rows = []
    for name in standing.benchmark.traps:
        tally = entry.summary.traps.get(name)
        if tally is not None:
            to_misses = f"#{links.misses_anchor(standing, entry.run, name)}"
            link = tag("a", wording.trap_title(name), href=to_misses)
            figure = tables.heat_cell(standing, tally, to_misses)
            if wording.counts_hard_fails(standing):
                rows.append(tag("tr", tables.row_heading(link), figure))
            else:
                heading = tables.row_heading(link, tag("span.settings", display.wilson_text(tally)))
                rows.append(tag("tr", heading, figure, tag("td.number", tally.false_alarms)))
    if not rows:
        return None
    if wording.counts_hard_fails(standing):
        head = [*headings("Hard fail"), tag("th.heat", "Committed", scope="col")]
    else:
        head = [*headings("Trap, 95% interval"), tag("th.heat", "Handled", scope="col"), *headings("#False alarms")]
    return markup.table(f"Traps on {standing.split}", head, rows)
