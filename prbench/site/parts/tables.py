"""The ranking, the failure map, the scores by level and the overview, and the cells that others share with them."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from benchcore import stats
from benchcore.base import markup
from benchcore.base.markup import Content, Html, headings, tag
from benchcore.receipts.ranking import Entry
from benchcore.schema import Tally
from benchcore.scoring import display
from prbench.site import links
from prbench.site.charts import bars
from prbench.site.pages.terms_page import baseline_path
from prbench.site.words import terms, wording
from prbench.standings.entries import is_baseline
from prbench.standings.levels import scored_levels, scores_by_level
from prbench.standings.standing import Standing, one_entry_per_solver
from prbench.standings.strata import tasks_that_invite

# Where each colour of the failure map begins, in millionths handled. Below the first step, the colour is heat-0.
HEAT_STEPS = (400_000, 600_000, 800_000, 950_000)
# Where each colour ends for a hard fail, in millionths committed. Few tasks invite each, so 5% is already many.
HARD_FAIL_STEPS = (0, 5_000, 20_000, 50_000)
# With more traps than this, the failure map's headings stand upright, so that it still fits a desktop's width.
MOST_ROOMY_COLUMNS = 10
# How many columns of figures fit beside the names.
COLUMNS_ON_A_PHONE = 2
COLUMNS_ON_A_TABLET = 7
MOST_TIES_NAMED = 2
MILLIONTHS_PER_DOLLAR = 1_000_000


# Cells and rows


def row_heading(*content: Content) -> Html:
    return tag("th", content, scope="row")


def sortable_cell(content: Content, sort_key: int, selector: str = "td.number") -> Html:
    """site.js sorts a column by these keys."""
    return tag(selector, content, data_sort=sort_key)


def unknown_cell(text: str = wording.UNKNOWN, selector: str = "td.number") -> Html:
    """For a figure that was never measured. site.js sorts an empty key last in either direction."""
    return tag(f"{selector}.unknown", text, data_sort="")


def split_name(standing: Standing) -> Html:
    """In small type, for the reader who needs to type it into a command."""
    return tag("span.settings", terms.link("split"), " ", tag("code", standing.split))


def wide_table(caption: str, head: Sequence[Html], rows: Sequence[Html], selector: str = "table.sortable") -> Html:
    """Its first column stays in view. On a screen that is too narrow for the others, a line says that there is more."""
    table = markup.table(caption, head, rows, f"{selector}.pinned")
    columns = len(head) - 1
    if columns <= COLUMNS_ON_A_PHONE:
        return table
    hint = "p.more.many" if columns > COLUMNS_ON_A_TABLET else "p.more"
    return tag("div", tag(hint, f"Scroll sideways for all {columns} columns →"), table)


def heat_class(millionths: int) -> str:
    steps_reached = bisect_right(HEAT_STEPS, millionths)
    return f"heat-{steps_reached}"


def heat_cell(standing: Standing, tally: Tally | None, target: str | None = None) -> Html:
    """With a `target`, the whole cell is a link to it."""
    if tally is None or tally.n == 0:
        return unknown_cell(wording.NO_VALUE, "td.heat")
    heat = _hard_fail_heat(tally) if wording.counts_hard_fails(standing) else _trap_heat(tally)
    # Silence gets neither a warning nor a clean bill.
    is_mostly_silent = 2 * tally.unanswered > tally.n and not tally.missed
    figures = [heat.figure, [tag("span.settings", remark) for remark in heat.remarks if remark]]
    return tag(
        "td.heat" if is_mostly_silent else f"td.heat.{heat.colour}",
        tag("a", figures, href=target) if target else figures,
        data_sort=heat.sort_key,
        title=heat.title,
    )


@dataclass(frozen=True)
class _Heat:
    """The colour tells how often an answer missed the trap."""

    figure: str
    remarks: Sequence[str]
    colour: str
    sort_key: int
    title: str


def _trap_heat(tally: Tally) -> _Heat:
    rate = stats.share(tally.handled, tally.n)
    colour = heat_class(stats.share(tally.handled, max(1, tally.n - tally.unanswered)))
    return _Heat(
        display.percent(rate),
        [f"{tally.handled}/{tally.n}", display.rest_text(tally)],
        colour,
        rate,
        f"Handled: 95% interval {display.wilson_text(tally)}",
    )


def _hard_fail_heat(tally: Tally) -> _Heat:
    steps_reached = bisect_left(HARD_FAIL_STEPS, stats.share(tally.missed, tally.n))
    colour = f"heat-{len(HARD_FAIL_STEPS) - steps_reached}"
    return _Heat(
        str(tally.missed), [f"in {tally.n}"], colour, tally.missed, f"Committed in {tally.missed} of {tally.n} tasks"
    )


def _entry_row(entry: Entry, *cells: Content) -> Html:
    return tag("tr.baseline" if is_baseline(entry) else "tr", cells)


def _solver_cell(standing: Standing, entry: Entry, *remarks: Content) -> Html:
    # A solver's page has a part for each current data set only.
    anchor = links.entry_anchor(standing, entry.run) if standing.is_current else ""
    return row_heading(links.solver_link(entry.run, anchor=anchor), _cautions(standing, entry), remarks)


def _cautions(standing: Standing, entry: Entry) -> list[Html]:
    texts: list[str] = [terms.link(mark) for mark in standing.marks(entry)]
    if entry.tries > 1:
        texts.append(terms.link("try", text=wording.tries_text(entry)))
    texts += [terms.link(term, text=text) for term, text in wording.restarts(entry).items()]
    texts += [terms.link("retracted run", text=f"replaces retracted run {number}") for number in entry.replaces]
    if any(
        each.run.group is entry.run.group and each.recorded_score != each.todays_score for each in standing.corrections
    ):
        texts.append(terms.link("corrected"))
    return [tag("span.badge.warn", text) for text in texts]


# The ranking


def ranking(standing: Standing) -> Html:
    """Baselines have no rank and no cost, so a board of baselines alone has neither column."""
    if not standing.ranked:
        return tag("p", wording.NO_RUN_YET)
    head = [*headings("Solver", "#Score"), tag("th.wide", f"0 to {standing.scale}", scope="col")]
    has_solvers = not all(map(is_baseline, standing.ranked))
    if has_solvers:
        cost = tag("th.number", "Cost", tag("span.settings", wording.cost_unit(standing)), scope="col")
        head = [*headings("Rank"), *head, cost]

    rows = []
    for position, entry in enumerate(standing.listed):
        solver = _solver_cell(
            standing, entry, _lost_replies(entry), _about_entry(standing, entry), _ties(standing, entry)
        )
        cells = [solver, _score_cell(standing, entry), _interval_cell(entry)]
        if has_solvers:
            cells = [_rank_cell(standing, entry, position), *cells, _cost_cell(standing, entry)]
        rows.append(_entry_row(entry, cells))
    return markup.table(f"Ranking on {wording.split_and_track(standing)}", head, rows, "table.sortable.ranking")


def _lost_replies(entry: Entry) -> list[Html]:
    """The replies that scored nothing because they gave no answer, which a score alone would hide."""
    counts = entry.summary.counts
    by_term = {
        "cut off": counts.truncated,
        "unparsed": counts.unparsed,
        "refused": counts.refused,
        "rejected": counts.rejected,
    }
    return [
        tag("span.badge.bad", f"{count} of {counts.items} ", terms.link(term))
        for term, count in by_term.items()
        if count
    ]


def _about_entry(standing: Standing, entry: Entry) -> Html | None:
    if len(entry.runs) > 1:
        return tag("span.settings", f"mean of {len(entry.runs)} ", terms.link("samples"))
    if is_baseline(entry) and (path := baseline_path(standing.benchmark, entry.run.start.solver)):
        return tag("span.settings", tag("a.term", "what it does", href=path))
    return None


def _ties(standing: Standing, entry: Entry) -> Html | None:
    text = wording.ties_text(standing, entry, MOST_TIES_NAMED)
    return tag("span.settings", text) if text else None


def _rank_cell(standing: Standing, entry: Entry, position: int) -> Html:
    place = standing.ranked_place(entry)
    if place is None:
        return unknown_cell(wording.NO_VALUE, "td.rank")
    tied = tag("span.settings", "tied") if place.tied_with else None
    return sortable_cell([place.rank_text, tied], position, "td.rank")


def _score_cell(standing: Standing, entry: Entry) -> Html:
    score = tag("strong", display.shown(entry.summary.composite, standing.scale))
    interval = tag("span.settings", display.interval_text(entry.summary, standing.scale))
    return sortable_cell([score, interval], entry.summary.composite)


def _interval_cell(entry: Entry) -> Html:
    return tag("td.chart.wide", bars.interval_bar(entry.summary))


def _cost_cell(standing: Standing, entry: Entry) -> Html:
    cost = standing.cost(entry)
    if cost is None:
        return unknown_cell(wording.NO_VALUE if is_baseline(entry) else wording.UNKNOWN)
    amount, *remarks = wording.cost_texts(cost)
    if len(entry.runs) > 1:
        remarks.append("for one sample")
    content = [amount, [tag("span.settings", remark) for remark in remarks]]
    return sortable_cell(content, round(MILLIONTHS_PER_DOLLAR * cost.usd))


# The failure map


def failure_map(standing: Standing) -> Html | None:
    """Solvers by traps."""
    if not standing.traps:
        return None
    trap_headings = [_trap_heading(standing, name) for name in standing.traps]
    rows = []
    for entry in standing.listed:
        cells = [
            heat_cell(standing, entry.summary.traps.get(name), _misses_path(standing, entry, name))
            for name in standing.traps
        ]
        zeros = tag("span.settings", wording.zeros_text(entry)) if wording.counts_hard_fails(standing) else None
        rows.append(_entry_row(entry, _solver_cell(standing, entry, zeros), cells))
    head = [*headings("Solver"), *trap_headings]
    selector = "table.sortable"
    if len(standing.traps) > MOST_ROOMY_COLUMNS:
        selector += ".dense"
    return wide_table(f"Failure map on {wording.split_and_track(standing)}", head, rows, selector)


def _trap_heading(standing: Standing, name: str) -> Html:
    link = links.trap_link(name, selector="a.term")
    if not wording.counts_hard_fails(standing):
        return tag("th.heat", link, scope="col")
    inviting, tasks = tasks_that_invite(name)
    return tag("th.heat", link, tag("span.settings", f"bait in {inviting} of {tasks}"), scope="col")


def _misses_path(standing: Standing, entry: Entry, trap: str) -> str | None:
    if not standing.is_current:
        return None
    return f"{links.model_path(entry.run)}#{links.misses_anchor(standing, entry.run, trap)}"


# The scores by level


def level_table(standing: Standing) -> Html:
    """Solvers by levels."""
    levels = scored_levels(standing)
    head = headings("Solver", *(f"#Level {level}" for level in levels))
    rows = []
    for entry in standing.listed:
        scores = scores_by_level(standing, entry)
        cells = [_level_cell(scores.get(level), standing.scale) for level in levels]
        rows.append(_entry_row(entry, _solver_cell(standing, entry), cells))
    return wide_table(f"Score by level on {wording.split_and_track(standing)}", head, rows)


def _level_cell(score: int | None, scale: int) -> Html:
    if score is None:
        return unknown_cell()
    return sortable_cell(display.shown(score, scale), score)


# The overview


def overview(standings: Sequence[Standing]) -> Html:
    """Solvers by splits, for the standings of one benchmark. Each track has a column of its own."""
    standings = [track for standing in standings for track in standing.tracks]
    head = headings("Solver")
    for standing in standings:
        link = tag("a", wording.set_subtitle(standing), href=links.board_path(standing))
        head.append(tag("th.number", link, tag("span.settings", standing.split), scope="col"))

    rows = []
    marked = {entry.run.label for standing in standings for entry in standing.ranked if standing.marks(entry)}
    for entry in sorted(one_entry_per_solver(standings), key=lambda entry: entry.run.label in marked):
        cells = [_overview_cell(standing, entry.run.label) for standing in standings]
        rows.append(_entry_row(entry, row_heading(links.solver_link(entry.run)), cells))
    return wide_table(f"Scores on {standings[0].benchmark.title}", head, rows)


def _overview_cell(standing: Standing, label: str) -> Html:
    if label not in standing.by_label:
        return unknown_cell("not ranked")
    entry = standing.by_label[label]
    tries = [f"try {entry.try_number} of {entry.tries}"] if entry.tries > 1 else []
    remarks = [tag("span.settings", remark) for remark in (*standing.marks(entry), *tries)]
    return sortable_cell([display.shown(entry.summary.composite, standing.scale), remarks], entry.summary.composite)
