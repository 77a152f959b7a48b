"""The tables that release 1.0.0 put on the top-level pages, from recorded totals alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchcore import stats
from benchcore.receipts.ranking import Entry
from benchcore.running import report
from benchcore.schema import Tally
from prbench.site.check import first_release
from prbench.site.check.reader import Passage, as_read
from prbench.site.publication import Publication, SelfReported
from prbench.standings.entries import is_baseline
from prbench.standings.standing import Standing, gaps, one_entry_per_solver

RANKING = "Ranking on"
FAILURE_MAP = "Failure map on"
OVERVIEW = "Scores on"
GAPS = "Public minus holdout"
COMMUNITY = "Community entries"
COMMITMENTS = "Commitments"
# A table whose caption starts in any other way is read as prose.
CAPTIONS = (RANKING, FAILURE_MAP, OVERVIEW, GAPS, COMMUNITY, COMMITMENTS)


@dataclass(frozen=True)
class Cell:
    """The pieces of text in a cell. An open cell may have more after its first, such as badges."""

    pieces: list[str]
    link: str = ""
    is_open: bool = False

    def matches(self, found: Passage) -> bool:
        if not self.is_open:
            return found.pieces == self.pieces
        if self.pieces and found.pieces[:1] != self.pieces[:1]:
            return False
        return set(self.pieces) <= set(found.pieces) and found.link.partition("#")[0] == self.link


@dataclass(frozen=True)
class Table:
    """The first row has the columns' names. `under` is a word of the heading above, where that names the data set."""

    caption: str
    rows: list[list[Cell]]
    under: str = ""


def tables_by_page(publication: Publication) -> dict[str, list[Table]]:
    """Each page's tables, in their order."""
    tables = {
        first_release.FRONT_PAGE: list(_front_page(publication)),
        first_release.AUDIT_PAGE: list(_commitments(publication)),
    }
    for path in dict.fromkeys(map(first_release.section_path, publication.standings)):
        standings = [each for each in publication.standings if first_release.section_path(each) == path]
        tables[path] = list(_section_page(standings))
    if publication.settings.self_reported:
        tables[first_release.COMMUNITY_PAGE] = [_community(publication.settings.self_reported)]
    return tables


def _front_page(publication: Publication) -> Iterator[Table]:
    standings = [standing for standing in publication.current if standing.ranked]
    if standings:
        featured = first_release.featured(standings)
        yield _ranking(featured)
        if featured.traps:
            yield _failure_map(featured)
    for benchmark in dict.fromkeys(standing.benchmark for standing in standings):
        yield _overview([standing for standing in standings if standing.benchmark is benchmark])


def _section_page(standings: Sequence[Standing]) -> Iterator[Table]:
    for standing in standings:
        if standing.is_current:
            yield from _board(standing)
    yield from _gaps(standings)
    for standing in standings:
        if not standing.is_current:
            yield from _board(standing)


def _board(standing: Standing) -> Iterator[Table]:
    if standing.ranked:
        yield _ranking(standing)
    if standing.traps:
        yield _failure_map(standing)


def _ranking(standing: Standing) -> Table:
    head = _cells("Solver", "Score", f"0 to {standing.scale}")
    rows = [[_cell("Rank"), *head, _cell("Cost")] if standing.rivals else head]
    for entry in standing.ranked:
        score = report.shown(entry.summary.composite, standing.scale)
        interval = report.interval_text(entry.summary, standing.scale)
        chart = _cell()
        row = [_ranked_solver(entry), _cell(score, interval), chart]
        if standing.rivals:
            row = [_rank(standing, entry), *row, _cell(first_release.cost_text(entry))]
        rows.append(row)
    under = standing.split if standing.is_current else standing.state.id
    return Table(f"{RANKING} {standing.split}", rows, under)


def _rank(standing: Standing, entry: Entry) -> Cell:
    if is_baseline(entry) or not standing.separates:
        return _cell(first_release.NO_VALUE)
    if not standing.state.secret:
        # These ranks come from comparing grades item by item, and the scorer that gave them may be gone.
        return Cell([], is_open=True)
    return _cell(*first_release.rank_texts(standing, entry))


def _failure_map(standing: Standing) -> Table:
    rows = [_cells("Solver", *map(first_release.trap_title, standing.traps))]
    for entry in standing.ranked:
        handled = [_handled(entry.summary.traps.get(name)) for name in standing.traps]
        rows.append([_ranked_solver(entry), *handled])
    return Table(f"{FAILURE_MAP} {standing.split}", rows)


def _handled(tally: Tally | None) -> Cell:
    if tally is None or tally.n == 0:
        return _cell(first_release.NO_VALUE)
    return _cell(report.percent(stats.share(tally.handled, tally.n)), f"{tally.handled}/{tally.n}")


def _overview(standings: Sequence[Standing]) -> Table:
    rows = [_cells("Solver", *(standing.split.replace("_", " ") for standing in standings))]
    for entry in one_entry_per_solver(standings):
        scores = [_score(standing, entry.run.label) for standing in standings]
        rows.append([_solver(entry), *scores])
    benchmark = standings[0].benchmark
    title = first_release.BENCHMARK_TITLES.get(benchmark.name, benchmark.title)
    return Table(f"{OVERVIEW} {title}", rows)


def _score(standing: Standing, label: str) -> Cell:
    if label not in standing.by_label:
        return _cell(first_release.NO_VALUE)
    score = report.shown(standing.by_label[label].summary.composite, standing.scale)
    return Cell([score], is_open=True)


def _gaps(standings: Sequence[Standing]) -> Iterator[Table]:
    rows = []
    for gap in gaps(standings):
        if not is_baseline(gap.entry):
            difference = report.difference_text(gap.difference, gap.public.scale)
            reading = first_release.CONTAMINATED if gap.difference.sign > 0 else first_release.UNCONTAMINATED
            rows.append([_solver(gap.entry), *_cells(gap.public.split, difference, reading)])
    if rows:
        yield Table(GAPS, [_cells("Solver", "Split", "Gap", "Reading"), *rows])


def _community(entries: Sequence[SelfReported]) -> Table:
    rows = [_cells("Model", "Score of 10", "Tasks", "Hard fails")]
    for entry in sorted(entries, key=lambda entry: entry.score, reverse=True):
        figures = _cells(f"{entry.score:.2f}", str(entry.answered), str(entry.hard_fails))
        rows.append([_cell(entry.model, "self-reported", entry.file), *figures])
    return Table(COMMUNITY, rows)


def _commitments(publication: Publication) -> Iterator[Table]:
    datasets = publication.history.datasets.values()
    rows = [_cells(dataset.id, dataset.state, dataset.commitment) for dataset in datasets if dataset.commitment]
    if rows:
        yield Table(COMMITMENTS, [_cells("Data set", "State", "Key commitment"), *rows])


def _ranked_solver(entry: Entry) -> Cell:
    return _solver(entry, *(f"replaces retracted run {number}" for number in entry.replaces))


def _solver(entry: Entry, *badges: str) -> Cell:
    run = entry.run
    kind = first_release.KIND_BADGES.get(run.start.kind, "")
    endpoint = "custom endpoint" if run.start.custom_endpoint else ""
    pieces = _cell(run.start.solver, kind, endpoint, run.settings_text, *badges).pieces
    return Cell(pieces, first_release.model_path(run), is_open=True)


def _cell(*pieces: str) -> Cell:
    """Empty pieces are left out."""
    return Cell([as_read(piece) for piece in pieces if as_read(piece)])


def _cells(*texts: str) -> list[Cell]:
    return [_cell(text) for text in texts]
