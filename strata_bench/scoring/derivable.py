"""The amounts that an answer may truthfully state: those that the corpus prints, and those that follow from figures.

Any two of the answer's own figures may be compared, if they share a series or a quarter. Of the corpus's other figures,
only the usual comparisons are allowed, and those between quarters that the text names. If every pair were, almost any
invented number would follow from one. For the same reason a whole percentage needs a usual or a named comparison.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from benchcore.stats import divide, mean
from strata_bench.answers.amounts import PARTS, Amount
from strata_bench.answers.answer import Asides, Stated
from strata_bench.scoring import recompute
from strata_bench.scoring.audit import Audited
from strata_bench.scoring.claims import is_psf_sized
from strata_bench.scoring.true_amounts import Sizes
from strata_bench.world.facts import World
from strata_bench.world.quarters import LAST, QUARTERS_A_YEAR, WINDOW
from strata_bench.world.register import DOLLAR, Register

Series = Mapping[int, int]
"""Cents by quarter."""

_MONTHS_A_YEAR = 12
# LeaseWatch rounds to $50, and so is off by up to $25. The rows of its chart are $100 apart.
_DOLLARS_IN_THE_TEXTS = (0, 1, 25, 50, 100)
# One prompt speaks of two points.
_PERCENTS_IN_THE_TEXTS = (0, 2, 100)
_CHART_ROW = 100 * DOLLAR


def unfounded(
    doubtful: Iterable[Stated[Amount]], asides: Asides, rows: Sequence[Audited], register: Register
) -> list[Stated[Amount]]:
    """Each step is slower than the one before, and is taken only if an amount is left."""
    left = [each for each in doubtful if not _from_the_corpus(register.world).has(each.what)]
    if not left:
        return []
    own = _own_series(rows, asides, register)
    usual = _from_the_answer(own, rows, asides, register)
    left = [each for each in left if not usual.has(each.what)]
    if not left:
        return []
    any_pair = Sizes()
    for series in own:
        _add_changes(any_pair, series, combinations(sorted(series), 2))
    return [each for each in left if _is_a_whole_percentage(each.what) or not any_pair.has(each.what)]


def _is_a_whole_percentage(amount: Amount) -> bool:
    return amount.kind != "dollars" and amount.slack >= PARTS // 2 and amount.size < 100 * PARTS


# The corpus


@lru_cache(maxsize=64)
def _from_the_corpus(world: World) -> Sizes:
    register = Register(world)
    sizes = Sizes()
    sizes.add_cents(dollars * DOLLAR for dollars in _DOLLARS_IN_THE_TEXTS)
    for percent in _PERCENTS_IN_THE_TEXTS:
        sizes.add_percent(percent, 100)
    read_outs = [figure.cents for figure in register.watch().values()]
    sizes.add_cents(range(min(read_outs) // _CHART_ROW * _CHART_ROW, max(read_outs) + 1, _CHART_ROW))

    sizes.add_change(read_outs[0], read_outs[1])
    for series in register.every_series():
        sizes.add_cents(series.values())
        turns = sorted({min(series), max(series), world.peak, world.trough} & series.keys())
        _add_changes(sizes, series, [*combinations(turns, 2), (LAST - 1, LAST), (world.trough, world.trough + 1)])
    _add_premiums(sizes, register)
    _add_revisions(sizes, register)
    return sizes


def _add_premiums(sizes: Sizes, register: Register) -> None:
    ratios = recompute.core_ratios(register)
    for ratio in (*ratios.values(), mean(list(ratios.values()))):
        sizes.add_percent(ratio, recompute.MILLION)
        sizes.add_movement(ratio - recompute.MILLION, recompute.MILLION)
        sizes.add_percent(ratio - recompute.MILLION, ratio)
    sizes.add_percent(ratios[max(ratios)] - ratios[min(ratios)], recompute.MILLION)


def _add_revisions(sizes: Sizes, register: Register) -> None:
    world = register.world
    for quarter, _ in world.misprints:
        first = register.as_first_printed(quarter).cents
        sizes.add_cents([first])
        sizes.add_change(first, register.board()[quarter].cents)
    if world.misprints:
        # The fall as a reader would have it who missed the revisions.
        unrevised = [register.as_first_printed(quarter).cents for quarter in WINDOW]
        peak = unrevised.index(max(unrevised))
        sizes.add_change(unrevised[peak], min(unrevised[peak:]))
        sizes.add_change(unrevised[world.peak], unrevised[world.trough])


# The answer


def _from_the_answer(own: Sequence[Series], rows: Sequence[Audited], asides: Asides, register: Register) -> Sizes:
    sizes = Sizes()
    # A wrong row is charged as a row, and not again where the prose repeats it.
    sizes.add_cents(row.claim.cents for row in rows)
    for series in (*own, *register.every_series()):
        _add_changes(sizes, series, asides.spans)
    quoted = _quoted_cents(asides)
    for series in own:
        _add_levels(sizes, series, register.world.suite_sqft)
        _add_coverage(sizes, series)
        _add_changes(sizes, series, _usual_spans(series, quoted))
        _add_cycle(sizes, series)
    _add_earlier_quarters(sizes, rows, quoted, register)
    _add_other_estimates(sizes, rows, register)
    for first, second in combinations(own, 2):
        _add_contrasts(sizes, first, second)
    for quarter in WINDOW:
        rents = [series[quarter] for series in own if quarter in series and not is_psf_sized(series[quarter])]
        sizes.add_cents([mean(rents)] if rents else [])
    return sizes


def _own_series(rows: Sequence[Audited], asides: Asides, register: Register) -> list[Series]:
    """An answer's own figures are its right rows, and the printed figures that its other fields quote."""
    own: dict[tuple[str | None, str], dict[int, int]] = defaultdict(dict)
    for row in rows:
        if row.is_right:
            own[row.geography, row.claim.row.unit].setdefault(row.claim.quarter, row.claim.cents)
    quoted = _quoted_cents(asides)
    for figure in register.figures:
        if figure.cents in quoted:
            own[figure.geography, figure.unit].setdefault(figure.quarter, figure.cents)
    return list(own.values())


def _quoted_cents(asides: Asides) -> set[int]:
    return {each.what.size * DOLLAR // PARTS for each in asides.amounts if each.what.kind in ("dollars", "any")}


def _usual_spans(series: Series, quoted: set[int]) -> Iterator[tuple[int, int]]:
    """From one figure to the next, over a year, and between any that are turning points or are quoted."""
    quarters = sorted(series)
    yield from zip(quarters, quarters[1:])
    yield from ((quarter - QUARTERS_A_YEAR, quarter) for quarter in quarters)
    marked = {*_turns(series), *(quarter for quarter in quarters if series[quarter] in quoted)}
    yield from combinations(sorted(marked), 2)


def _add_earlier_quarters(sizes: Sizes, rows: Sequence[Audited], quoted: set[int], register: Register) -> None:
    """A row's change over a quarter and over a year. One that the text quotes is set against the turns too."""
    for figure in {row.figure for row in rows if row.figure}:
        series = register.series(figure.source, figure.geography, figure.unit)
        quarters = {figure.quarter - 1, figure.quarter - QUARTERS_A_YEAR}
        if figure.cents in quoted:
            quarters.update((WINDOW[0], register.world.peak, register.world.trough))
        for earlier in series.keys() & {quarter for quarter in quarters if quarter < figure.quarter}:
            sizes.add_cents([figure.cents - series[earlier].cents])
            sizes.add_movement(figure.cents - series[earlier].cents, series[earlier].cents)


def _add_other_estimates(sizes: Sizes, rows: Sequence[Audited], register: Register) -> None:
    """What the usual methods give for the core, which an answer may set against its own rows."""
    latest = max(register.pulse())
    latest_ratio = recompute.core_ratios(register)[latest]
    core = {row.claim.quarter: row.claim.cents for row in rows if row.geography == "core" and _is_one_bed(row)}
    for quarter, cents in core.items():
        at_latest_premium = divide(register.board()[quarter].cents * latest_ratio, recompute.MILLION)
        for other in (at_latest_premium, *recompute.estimates(register, quarter, "core", "1bed")):
            sizes.add_cents([other, other - cents])
            sizes.add_percent(other - cents, cents)


def _is_one_bed(row: Audited) -> bool:
    return row.is_right and row.claim.row.unit == "1bed"


def _add_levels(sizes: Sizes, series: Series, suite_sqft: int) -> None:
    """Its mean, and each figure in another unit."""
    sizes.add_cents([mean(list(series.values()))])
    for cents in series.values():
        if is_psf_sized(cents):
            sizes.add_cents([cents * suite_sqft])
        else:
            sizes.add_cents([divide(cents, suite_sqft), cents * _MONTHS_A_YEAR])


def _add_coverage(sizes: Sizes, series: Series) -> None:
    sizes.add_percent(len(series), len(WINDOW))
    sizes.add_percent(len(WINDOW) - len(series), len(WINDOW))


def _add_changes(sizes: Sizes, series: Series, spans: Iterable[tuple[int, int]]) -> None:
    for start, end in spans:
        if start in series and end in series:
            sizes.add_change(series[start], series[end])


def _turns(series: Series) -> tuple[int, int, int, int]:
    """The first quarter, the peak, the lowest quarter after it, and the last quarter."""
    peak = max(sorted(series), key=lambda quarter: series[quarter])
    trough = min(sorted(quarter for quarter in series if quarter >= peak), key=lambda quarter: series[quarter])
    return min(series), peak, trough, max(series)


def _add_cycle(sizes: Sizes, series: Series) -> None:
    """The pace of each leg, and how much of one leg the next undoes."""
    turns = _turns(series)
    for start, end in combinations(sorted(set(turns)), 2):
        change = series[end] - series[start]
        sizes.add_cents([change * _MONTHS_A_YEAR])
        sizes.add_percent(series[end], series[start])
        for quarters in (1, QUARTERS_A_YEAR):
            sizes.add_cents([divide(change * quarters, end - start)])
            sizes.add_movement(change * quarters, series[start] * (end - start))
            sizes.add_movement(_compound_rate(series[start], series[end], end - start, quarters), recompute.MILLION)
    first, peak, trough, last = (series[quarter] for quarter in turns)
    sizes.add_percent(peak - trough, peak - first)
    sizes.add_percent(last - trough, peak - trough)


def _compound_rate(first: int, last: int, span: int, quarters: int) -> int:
    """The growth in so many quarters, in millionths. It is found by halving, since roots differ between machines."""
    low = 0
    high = 10 * recompute.MILLION
    while high - low > 1:
        middle = (low + high) // 2
        if first**quarters * middle**span <= last**quarters * recompute.MILLION**span:
            low = middle
        else:
            high = middle
    return low - recompute.MILLION


def _add_contrasts(sizes: Sizes, first: Series, second: Series) -> None:
    """Two series in the same quarter, and by how many points their falls differ."""
    if is_psf_sized(max(first.values())) == is_psf_sized(max(second.values())):
        for quarter in first.keys() & second.keys():
            sizes.compare(first[quarter], second[quarter])
            sizes.add_cents([mean([first[quarter], second[quarter]])])
    falls = [_fall_in_millionths(series) for series in (first, second)]
    sizes.add_percent(falls[0] - falls[1], recompute.MILLION)
    # Whoever subtracts the falls as given, to one decimal, may differ in the last place.
    sizes.add_percent(divide(falls[0], 1000) - divide(falls[1], 1000), 1000)


def _fall_in_millionths(series: Series) -> int:
    _, peak, trough, _ = _turns(series)
    return divide(recompute.MILLION * (series[peak] - series[trough]), series[peak])
