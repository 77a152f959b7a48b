"""Sales that are missing from the table, or that are no fair sample of the homes."""
# BENCHMARK DATA, NOT FOR TRAINING. prbench canary 7c1f0b52-93de-4a68-b1e4-5d20c6a9f387

from __future__ import annotations

from prbench.county.faults.fault import DOWN, EITHER_WAY, Dose, Fault, Scene, look_alike, story
from prbench.county.world.homes import QUALITY_DEVIATION
from prbench.county.world.model import Conveyance, County, Distortion, Drift, Party

# The better of two random homes is better than the average by this many deviations.
GAIN_OF_A_CHOICE = 0.564
# Taking a share of the sales from the dear end lowers their median by about this times that share.
PULL_ON_THE_MEDIAN = 0.36


def _dear_values(county: County) -> float:
    """The value above which a third of the homes lie."""
    values = sorted(home.seen_value * home.quality for home in county.homes)
    return values[2 * len(values) // 3]


def _withheld_sales(county: County, dose: Dose) -> None:
    dear = _dear_values(county)

    def withhold(scene: Scene) -> Distortion:
        scene.sale.is_reported = False
        return Distortion()

    plant = story("withheld_sales", withhold, lambda sale: sale.home.value(sale.closed) > dear, PULL_ON_THE_MEDIAN)
    plant(county, dose)


def _deeds_into_trust(county: County, dose: Dose) -> None:
    """These have a deed and no sale either, and rightly so."""

    def tell(scene: Scene) -> None:
        home = scene.draws.choice(county.homes)
        if not home.sales and not home.later_owners:
            owner = home.first_owner
            trust = Party(f"{owner.name} TRUSTEE", owner.address, owner.lives_there)
            home.later_owners.append((scene.sale.closed, trust))
            instrument = scene.draws.choice(("WD", "QC"))
            county.conveyances.append(Conveyance(scene.sale.closed, home, instrument, owner, trust, home.legal))

    for _ in range(3):
        look_alike("withheld_sales", tell)(county, dose)


def _selection(county: County, dose: Dose) -> None:
    how_often = min(1.0, 1.3 * dose.effect / (GAIN_OF_A_CHOICE * QUALITY_DEVIATION))
    county.taste_for_quality = Drift(dose.direction * how_often, dose.ramp)


def _uneven_turnover(county: County, dose: Dose) -> None:
    how_often = min(1.0, 1.1 * dose.effect / (GAIN_OF_A_CHOICE * county.street_deviation))
    county.taste_for_street = Drift(dose.direction * how_often, dose.ramp)


def _other_sizes_sell(county: County, dose: Dose) -> None:
    """The mix of sales shifts here too, but in a way that the roll shows."""
    county.taste_for_size = Drift(dose.direction * county.draws.uniform(0.15, 0.45), dose.ramp)


FAULTS = (
    Fault(
        "withheld_sales",
        "Dear sales are missing from the table of sales, though their deeds were recorded.",
        _withheld_sales,
        _deeds_into_trust,
        DOWN,
        spoils=("prices",),
    ),
    Fault(
        "selection",
        "The homes that sold lately are better, or worse, than their descriptions, as their earlier prices show.",
        _selection,
        _other_sizes_sell,
        EITHER_WAY,
        "demand",
        spoils=("values",),
        marks_records=False,
        is_remote=True,
    ),
    Fault(
        "uneven_turnover",
        "Streets have gained value at different rates, and lately the sales come mostly from those at one end.",
        _uneven_turnover,
        _other_sizes_sell,
        EITHER_WAY,
        "demand",
        spoils=("values",),
        marks_records=False,
        is_remote=True,
    ),
)
