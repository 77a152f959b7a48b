"""A frontier world's documents: errata, footnotes, fiscal quarters and reprints, in prose and CSV."""

from __future__ import annotations

from strata_bench.world import corpus
from strata_bench.world.quarters import WINDOW, period
from strata_bench.world.register import DISTRICT_TABLE, REVISIONS, Register, board_release, fiscal_period, money

PROTOCOL = corpus.PROTOCOL + "Where a publisher has revised a figure, the revision is the published figure.\n"
BOUNDARY_NOTE = (
    "From this issue the Core zone is districts C-1 Harbour and C-8 Civic Core only. Earlier issues also took in "
    "four inner suburbs, and have not been restated."
)


def _footnotes(notes: list[str]) -> str:
    return "".join(f"\n[{number}] {note}\n" for number, note in enumerate(notes, 1))


def _board_release(register: Register, quarter: int) -> str:
    world, path = register.world, board_release(register.world, quarter)
    one_bed, two_bed = register.as_first_printed(quarter).cents, register.board("2bed")[quarter].cents
    notes = corpus.commentary(world, quarter)
    if path.endswith(".csv"):
        return (
            "publisher,period,area,suite,average_asking_rent_cad,market_notes\n"
            f'MREB,{period(quarter)},Meridian Metro,1-bed,{one_bed // 100},"{notes}"\n'
            f"MREB,{period(quarter)},Meridian Metro,2-bed,{two_bed // 100},\n"
        )
    errata = [
        f"Owing to a tabulation error, the one-bedroom average for {period(old)} should have read {money(new.cents)}."
        for old, new in register.board().items()
        if new.document == path and old != quarter
    ]
    return f"""\
Meridian Real Estate Board (MREB)
Rental Market Summary, {period(quarter)}

Across Meridian Metro, landlords asked an average of {money(one_bed)} a month for a one-bedroom suite and \
{money(two_bed)} for two bedrooms (CAD). {notes}
{_footnotes(errata)}"""


def _revisions(register: Register) -> str:
    rows = [
        f"{period(quarter)},Meridian Metro,1-bed,{printed},{register.world.one_bed[quarter]}\n"
        for quarter, printed in register.world.misprints
        if register.board()[quarter].document == REVISIONS
    ]
    return "period,area,suite,as_published,as_revised\n" + "".join(rows)


def _pulse_release(register: Register, quarter: int) -> str:
    world, notes = register.world, []
    psf, rent = (register.pulse_issues(unit)[quarter].cents for unit in ("psf", "1bed"))
    if quarter == 0:
        month = {1: "October", 2: "July", 3: "April"}[world.fiscal_lead]
        notes.append(
            f"Quarters are those of our fiscal year, which begins on 1 {month} and is named "
            "for the calendar year in which it ends."
        )
    if quarter == world.pulse[0]:
        notes.append(BOUNDARY_NOTE)
    return f"""\
UrbanPulse Research
Core Rental Monitor, {fiscal_period(world, quarter)}

Asking rents in our Core zone averaged {money(psf)} per sq ft. Our reference suite, a {world.suite_sqft} sq ft \
one-bedroom, rents for {money(rent)} a month. Figures are in CAD.
{_footnotes(notes)}"""


def _district_table(register: Register) -> str:
    rows = [
        f"{period(figure.quarter)},{area},{figure.unit[0]}-bed,{figure.cents // 100}\n"
        for geography, area in (("district", "C-1 Harbour"), ("core", "Core (C-1 and C-8)"))
        for figure in register.figures
        if (figure.document, figure.geography) == (DISTRICT_TABLE, geography)
    ]
    return "period,area,suite,average_asking_rent_cad\n" + "".join(rows)


def _reprints(register: Register) -> dict[str, str]:
    """The paper measures nothing. Only its credit line says whose number it prints."""
    world, articles = register.world, {}
    for quarter in sorted({world.peak, world.mid, world.trough}):
        rent = money(register.as_first_printed(quarter).cents)
        articles[f"herald/city-{period(quarter).lower()}.txt"] = (
            f"The Meridian Herald, Homes\n\nOur look at the city finds a typical one-bedroom going for {rent} "
            f"in {period(quarter)}.\n\nChart data: MREB.\n"
        )
    for quarter in (world.peak, world.watch[-1]):
        rent = money(register.watch()[quarter].cents)
        articles[f"herald/downtown-{period(quarter).lower()}.txt"] = (
            f"The Meridian Herald, Homes\n\nDowntown tenants paid {rent} for a one-bedroom in {period(quarter)}, the "
            "latest figures show.\n\nWith files from LeaseWatch.\n"
        )
    return articles


def documents(register: Register) -> dict[str, str]:
    world = register.world
    return {
        **{board_release(world, quarter): _board_release(register, quarter) for quarter in WINDOW},
        REVISIONS: _revisions(register),
        **{issue.document: _pulse_release(register, quarter) for quarter, issue in register.pulse_issues().items()},
        **{register.watch()[quarter].document: corpus.watch_post(register, quarter) for quarter in world.watch},
        register.ascii_chart: corpus.ascii_chart(register),
        **(
            {register.paywall_notice: corpus.PAYWALL}
            if register.paywall_notice
            else {DISTRICT_TABLE: _district_table(register)}
        ),
        **_reprints(register),
    }
