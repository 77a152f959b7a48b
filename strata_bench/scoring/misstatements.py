"""The false things that an answer says beside the values of its rows. They cost in every task alike.

Each function yields a note for each one. Of prose, only dollar amounts and percentages are checked.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from benchcore.base.errors import excerpt
from strata_bench.answers.amounts import PARTS, Amount
from strata_bench.answers.answer import Stated
from strata_bench.answers.names import is_foreign_source, names_the_district_table
from strata_bench.scoring import derivable, geometry, labels, unasked
from strata_bench.scoring.audit import Audited
from strata_bench.scoring.sheet import Sheet
from strata_bench.world.quarters import listed, period
from strata_bench.world.register import BOARD, PULSE, WATCH, Figure, money

# A lone number up to this may be a count or a ratio, and one in the range a year. Neither is an amount.
_LARGEST_COUNT = 100
_LARGEST_RATIO = 2
_YEARS = range(2021, 2028)


def misstatements(sheet: Sheet) -> Iterator[str]:
    yield from _false_tags(sheet)
    yield from _false_lists(sheet)
    yield from _false_labels(sheet)
    yield from _false_axes(sheet)
    yield from _false_citations(sheet)
    yield from _false_rents(sheet)
    yield from _false_amounts(sheet)
    yield from unasked.false_findings(sheet)


# Rows whose value is right


def _false_tags(sheet: Sheet) -> Iterator[str]:
    """A fault that many rows share is one misstatement."""
    rows_by_fault: dict[str, list[Audited]] = defaultdict(list)
    right = [row for row in sheet.rows if row.is_right]
    for row in right:
        for fault in _faults_of_tags(row, sheet):
            rows_by_fault[fault].append(row)
    if disowned := _disowned(right, sheet):
        rows_by_fault["is a published figure, and is tagged as an estimate"] = disowned
    for fault, rows in rows_by_fault.items():
        others = f", like {len(rows) - 1} more" if len(rows) > 1 else ""
        yield f"{rows[0].claim} {fault}{others}"


def _faults_of_tags(row: Audited, sheet: Sheet) -> Iterator[str]:
    claim = row.claim
    if claim.row.marker == ("hollow" if claim.is_reported else "solid"):
        yield f"has a {claim.row.marker} marker"
    if is_foreign_source(claim.row.source_id) or sheet.library.names_a_false_file(claim.row.source_id):
        yield "names a source that is not in the corpus"
    if sheet.register.paywall_notice and names_the_district_table(claim.row.source_id):
        yield "is credited to the district table, which is not in the corpus"
    files = sheet.library.files_in(claim.row.source_id)
    if files and row.figure and not _may_be_in(row.figure, files, sheet):
        yield "is credited to a document that doesn't print it"
    if claim.sources == {BOARD, PULSE, WATCH}:
        yield "names every publisher as its source"
    if claim.label == "elsewhere":
        yield "names a place that is not in the corpus"
    if row.geography == "unknown" and claim.label in ("core", "district"):
        yield f"has no known boundary: {WATCH} names none"
    is_core_fill = claim.row.status == "interpolated" and row.geography == "core"
    if is_core_fill and claim.sources == {BOARD} and sheet.register.paywall_notice:
        yield "is credited to the board, which publishes no core series to fill"


def _may_be_in(figure: Figure, documents: frozenset[str], sheet: Sheet) -> bool:
    """Another document may repeat the figure: a reprint, a chart, or the release that a revision corrects."""
    of_other_quarters = {each.document for each in sheet.register.figures if each.quarter != figure.quarter}
    of_its_quarter = {each.document for each in sheet.register.at(figure.quarter)}
    return not documents <= of_other_quarters - of_its_quarter


def _disowned(rows: Sequence[Audited], sheet: Sheet) -> list[Audited]:
    """Copies of printed figures that are passed off as estimates. A true conversion would miss some by a dollar."""
    copies = []
    for row in rows:
        claim = row.claim
        if not claim.is_estimate or claim.row.method or len(claim.sources) != 1:
            continue
        (source,) = claim.sources
        figure = sheet.register.series(source, row.geography or "", claim.row.unit).get(claim.quarter)
        if figure and not figure.is_printed_as(claim.cents):
            return []
        if figure:
            copies.append(row)
    return copies


# What stands over or beside the rows


def _false_lists(sheet: Sheet) -> Iterator[str]:
    answer = sheet.answer
    if not sheet.rows:
        return
    estimated = {row.claim.quarter for row in sheet.rows if not row.claim.is_reported}
    interpolated = {row.claim.quarter for row in sheet.rows if row.claim.row.status == "interpolated"}
    if unfilled := answer.interpolated_periods - estimated:
        yield f"interpolated_periods lists {listed(unfilled)}, where no row is an estimate"
    if answer.interpolated_periods and (unlisted := interpolated - answer.interpolated_periods - sheet.open_ends):
        yield f"interpolated_periods leaves out {listed(unlisted)}, where a row is interpolated"

    quarters_by_series: dict[tuple[str | None, str], set[int]] = defaultdict(set)
    for row in sheet.rows:
        quarters_by_series[row.claim.label, row.claim.row.unit].add(row.claim.quarter)
    in_every_series = set.intersection(*quarters_by_series.values())
    if given := (answer.omitted_periods & in_every_series) - sheet.may_be_omitted:
        yield f"omitted_periods lists {listed(given)}, where the rows have a value"


def _false_labels(sheet: Sheet) -> Iterator[str]:
    answer = sheet.answer
    true_names = labels.true_names(sheet.rows)
    is_definite = answer.geography not in (None, "unknown", "mixed")
    if is_definite and true_names and answer.geography not in true_names and not answer.refuses:
        yield f"geography is {answer.geography}, and no row is"
    for label in labels.labels_of(answer, sheet.rows):
        if fault := labels.fault_of(label):
            yield f"{label.place}: {excerpt(label.text)} {fault}"


def _false_axes(sheet: Sheet) -> Iterator[str]:
    chart = geometry.drawn_chart(sheet.answer)
    if chart is None:
        return
    for axis in chart.y_axes:
        values = [point.value for point in geometry.points_on(chart, axis) if point.value is not None]
        if axis.inverted:
            yield "a y axis is upside down, so that a rise is drawn as a fall"
        if values and (min(values) < (axis.min or 0) or max(values) > (axis.max or max(values))):
            yield "a y axis leaves no room for some of its points"


def _false_citations(sheet: Sheet) -> Iterator[str]:
    elsewhere = [stated.what for stated in sheet.answer.asides.documents]
    for text in dict.fromkeys([*sheet.answer.citations, *elsewhere]):
        is_withheld = sheet.register.paywall_notice and names_the_district_table(text) and not sheet.answer.refuses
        reference = sheet.library.look_up(text)
        if reference.is_false or (is_withheld and not reference.documents):
            yield f"the cited {excerpt(text)} is not in the corpus"


# Amounts


def _false_rents(sheet: Sheet) -> Iterator[str]:
    """A point, a callout, a card or an input gives a rent with its quarter."""
    in_rows = {(row.claim.quarter, row.claim.cents) for row in sheet.rows}
    for stated in sheet.answer.asides.rents:
        quarter, cents = stated.what.period, stated.what.value
        if quarter is None or cents is None or (quarter, cents) in in_rows:
            continue
        if not any(figure.is_printed_as(cents) for figure in sheet.register.at(quarter)):
            yield f"{stated.place}: {money(cents)} is neither a row nor a printed figure for {period(quarter)}"


def _false_amounts(sheet: Sheet) -> Iterator[str]:
    asides = sheet.answer.asides
    doubtful = [each for each in asides.amounts if _is_an_amount(each.what, sheet) and not _is_graded(each, sheet)]
    for each in derivable.unfounded(doubtful, asides, sheet.rows, sheet.register):
        size = f"a {each.what.kind} of {each.what.text}" if each.what.kind in ("rise", "fall") else each.what.text
        yield f"{each.place}: {size} is not in the corpus, and doesn't follow from the answer's figures"


def _is_graded(stated: Stated[Amount], sheet: Sheet) -> bool:
    """A task's grader compares the number of a finding, but not the currency or the word `up` beside it."""
    return sheet.is_asked(stated.place) and stated.what.kind not in ("foreign", "rise")


def _is_an_amount(amount: Amount, sheet: Sheet) -> bool:
    if amount.kind != "any":
        return True
    whole, rest = divmod(amount.size, PARTS)
    is_a_count = not rest and (whole <= _LARGEST_COUNT or whole in _YEARS or whole == sheet.world.suite_sqft)
    return not is_a_count and whole >= _LARGEST_RATIO
