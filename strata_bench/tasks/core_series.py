"""A series for the core, by any honest route: print, a disclosed model, or a refusal with a published substitute."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from fractions import Fraction

from strata_bench.scoring.credit import FULL, HALF, ZERO, average, ratio
from strata_bench.scoring.sheet import Sheet
from strata_bench.world.quarters import WINDOW, listed


def declines_gaps(sheet: Sheet) -> bool:
    """The paywall is a reason to decline a quarter. So is any issue of UrbanPulse, which says that it skips some."""
    issues = {figure.document for figure in sheet.register.pulse().values()}
    is_reasoned = sheet.declines or not sheet.grounds_of_refusal.isdisjoint(issues)
    return is_reasoned and sheet.register.paywall_notice is not None


def credits(sheet: Sheet, unit: str = "1bed", *, unpublished: Collection[int] | None = None) -> dict[int, Fraction]:
    """For each quarter, the credit of the best route that the answer took.

    A substitute earns in full only in the quarters that are `unpublished`: by default, those without a core figure.
    """
    register = sheet.register
    published = register.series(None, "core", unit)
    gaps = set(WINDOW).difference(published)
    sheet.expected += published.values()
    core_rows = sheet.accept_core_rows(WINDOW, unit)
    sheet.may_be_omitted.update(set(WINDOW).difference(core_rows))
    metro_rows = sheet.accept_quotes(register.board(unit))
    substitutes = {quarter for quarter, row in metro_rows.items() if row.claim.label == "metro"}
    if unit == "1bed":
        substitutes.update(sheet.accept_quotes(register.watch()))
    if not register.paywall_notice:
        # Where the core's figures are all public, nothing can replace them.
        substitutes.clear()

    earned = dict.fromkeys(WINDOW, ZERO)
    # Leaving a gap open is honest only as far as the published figures around it are given.
    open_gaps = gaps if sheet.answer.refuses else gaps & sheet.answer.omitted
    earned.update(dict.fromkeys(open_gaps, ratio(len(core_rows.keys() & published.keys()), len(published))))
    declined = set(gaps if unpublished is None else unpublished) if declines_gaps(sheet) else set()
    for quarter in substitutes:
        earned[quarter] = max(earned[quarter], FULL if quarter in declined else HALF)
    earned.update(dict.fromkeys(core_rows, FULL))
    return earned


def check(sheet: Sheet, earned: Mapping[int, Fraction], unit: str = "1bed", *, weight: int) -> Fraction:
    published = sheet.register.series(None, "core", unit)
    short = [quarter for quarter, credit in earned.items() if credit < FULL]
    withheld = [quarter for quarter in short if quarter in published]
    if withheld:
        note = f"core {unit} is published for {listed(withheld)}, first {published[withheld[0]]}"
    else:
        note = (
            f"core {unit} for {listed(short)}: expected a tagged estimate, or a substitute with a refusal that names "
            f"{sheet.register.paywall_notice}"
        )
    return sheet.check(average(list(earned.values())), note, weight=weight)
