"""A frontier world's documents: errata, footnotes, fiscal quarters and reprints, in prose and CSV.

Every text in this file belongs to the released frontier tier and never changes.
"""

from __future__ import annotations

from strata_bench.world import corpus
from strata_bench.world.quarters import WINDOW, period
from strata_bench.world.register import (
    DISTRICT_TABLE,
    DOLLAR,
    REVISIONS,
    Register,
    board_release,
    fiscal_period,
    is_released_as_table,
    money,
)

PROTOCOL = corpus.PROTOCOL + "Where a publisher has revised a figure, the revision is the published figure.\n"
BOUNDARY_NOTE = (
    "From this issue the Core zone is districts C-1 Harbour and C-8 Civic Core only. Earlier issues also took in "
    "four inner suburbs, and have not been restated."
)
_FIRST_MONTH_BY_FISCAL_LEAD = {1: "October", 2: "July", 3: "April"}
_DISTRICT_AREAS = {"district": "C-1 Harbour", "core": "Core (C-1 and C-8)"}
_SUITES = {"1bed": "1-bed", "2bed": "2-bed"}


def _footnotes(notes: list[str]) -> str:
    return "".join(f"\n[{number}] {note}\n" for number, note in enumerate(notes, 1))


def _errata(register: Register, quarter: int) -> list[str]:
    """The corrections to earlier quarters that this quarter's release carries."""
    release = board_release(register.world, quarter)
    return [
        f"Owing to a tabulation error, the one-bedroom average for {period(figure.quarter)} should have read "
        f"{money(figure.cents)}."
        for figure in register.board().values()
        if figure.document == release and figure.quarter != quarter
    ]


def _board_prose(register: Register, quarter: int) -> str:
    one_bed = register.as_first_printed(quarter)
    two_bed = register.board("2bed")[quarter]
    return f"""\
Meridian Real Estate Board (MREB)
Rental Market Summary, {period(quarter)}

Across Meridian Metro, landlords asked an average of {money(one_bed.cents)} a month for a one-bedroom suite and \
{money(two_bed.cents)} for two bedrooms (CAD). {corpus.commentary(register.world, quarter)}
{_footnotes(_errata(register, quarter))}"""


def _board_table(register: Register, quarter: int) -> str:
    one_bed = register.as_first_printed(quarter)
    two_bed = register.board("2bed")[quarter]
    commentary = corpus.commentary(register.world, quarter)
    return (
        "publisher,period,area,suite,average_asking_rent_cad,market_notes\n"
        f'MREB,{period(quarter)},Meridian Metro,1-bed,{one_bed.cents // DOLLAR},"{commentary}"\n'
        f"MREB,{period(quarter)},Meridian Metro,2-bed,{two_bed.cents // DOLLAR},\n"
    )


def _revisions(register: Register) -> str:
    lines = ["period,area,suite,as_published,as_revised\n"]
    for quarter, misprint in register.world.misprints:
        revised = register.board()[quarter]
        if revised.document == REVISIONS:
            lines.append(f"{period(quarter)},Meridian Metro,1-bed,{misprint},{revised.cents // DOLLAR}\n")
    return "".join(lines)


def _district_table(register: Register) -> str:
    figures = [figure for figure in register.figures if figure.document == DISTRICT_TABLE]
    lines = ["period,area,suite,average_asking_rent_cad\n"]
    for geography, area in _DISTRICT_AREAS.items():
        for figure in figures:
            if figure.geography == geography:
                lines.append(f"{period(figure.quarter)},{area},{_SUITES[figure.unit]},{figure.cents // DOLLAR}\n")
    return "".join(lines)


def _board_documents(register: Register) -> dict[str, str]:
    texts = {REVISIONS: _revisions(register)}
    for quarter in WINDOW:
        write = _board_table if is_released_as_table(register.world, quarter) else _board_prose
        texts[board_release(register.world, quarter)] = write(register, quarter)
    if register.paywall_notice:
        texts[register.paywall_notice] = corpus.PAYWALL
    else:
        texts[DISTRICT_TABLE] = _district_table(register)
    return texts


def _fiscal_year_note(fiscal_lead: int) -> str:
    return (
        f"Quarters are those of our fiscal year, which begins on 1 {_FIRST_MONTH_BY_FISCAL_LEAD[fiscal_lead]} and is "
        "named for the calendar year in which it ends."
    )


def _pulse_release(register: Register, quarter: int) -> str:
    world = register.world
    per_sqft = register.pulse_issues("psf")[quarter]
    rent = register.pulse_issues("1bed")[quarter]
    notes = []
    if quarter == 0:
        notes.append(_fiscal_year_note(world.fiscal_lead))
    if quarter == world.pulse[0]:
        notes.append(BOUNDARY_NOTE)
    return f"""\
UrbanPulse Research
Core Rental Monitor, {fiscal_period(world, quarter)}

Asking rents in our Core zone averaged {money(per_sqft.cents)} per sq ft. Our reference suite, a {world.suite_sqft} \
sq ft one-bedroom, rents for {money(rent.cents)} a month. Figures are in CAD.
{_footnotes(notes)}"""


def _pulse_documents(register: Register) -> dict[str, str]:
    return {issue.document: _pulse_release(register, quarter) for quarter, issue in register.pulse_issues().items()}


def _reprints(register: Register) -> dict[str, str]:
    """The paper measures nothing. Only its credit line says whose number it prints."""
    world = register.world
    articles = {}
    for quarter in (world.peak, world.mid, world.trough):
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
    """By path inside the corpus."""
    return {
        **_board_documents(register),
        **_pulse_documents(register),
        **corpus.watch_documents(register),
        **_reprints(register),
    }
