"""From a seed and a level to one county: first as it truly was, then with its faults."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from prbench.county.faults import FAULTS
from prbench.county.faults.fault import TYPICAL_SIZE, Dose, Fault, Stage
from prbench.county.questions import QUESTIONS, Question
from prbench.county.tier import FAULT_NAMES, QUESTION_NAMES
from prbench.county.world import background, homes, rolls, trade
from prbench.county.world.draws import Draws
from prbench.county.world.market import draw_market
from prbench.county.world.model import County, Drift, Ramp
from prbench.county.years import FIRST_YEAR, STUDY_YEAR, day_of

WITNESSES = ("asking prices", "loan sizes", "appraisals", "rents")
QUESTIONS_PER_COUNTY = 3
# More stories than this would leave too few plain sales. Each then takes fewer sales, and moves them further.
ROOM_FOR_STORIES = 8
LARGEST_STRETCH = 1.7
LOUD_DECOYS = 3
# Which of a county's faults are remote ones, counted from 0. Higher levels go deeper, not only wider.
REMOTE_POSITIONS = (2, 3, 5, 6, 7)


@dataclass(frozen=True)
class Study:
    """A county, with the faults that were planted in it, the witnesses that mislead, and what it is asked."""

    county: County
    faults: list[Fault]
    misleading: list[str]
    questions: list[Question]


def build(seed: str, level: int) -> Study:
    draws = Draws(seed, "county")
    lean = draws.sign()
    directions = _choose_faults(draws, level, lean)
    faults = [FAULTS[name] for name in FAULT_NAMES if name in directions]
    misleading = draws.sample(WITNESSES, min(len(WITNESSES), (level + 1) // 2))
    drifts = {name: _drift(draws, lean if name in misleading else 0) for name in WITNESSES}
    # Honest prices scatter more in some markets, so a wider scatter is no sign of a fault.
    drifts["spread of prices"] = Drift(draws.uniform(0.1, 0.7), _ramp(draws))
    market = draw_market(draws, booms=draws.happens(0.4) or any(fault.needs_boom for fault in faults))
    county = homes.found_county(draws, market, drifts)

    stories = sum(fault.stage == "deals" for fault in faults)
    doses = {fault.name: _dose(county, fault, directions[fault.name], stories) for fault in faults}
    absent = [name for name in FAULT_NAMES if name not in doses]
    loud = draws.sample(absent, min(LOUD_DECOYS, len(absent)))

    def plant(stage: Stage) -> None:
        for fault in faults:
            if fault.stage == stage:
                fault.plant(county, doses[fault.name])
        for name in FAULT_NAMES:
            if FAULTS[name].stage == stage:
                FAULTS[name].decoy(county, _decoy_dose(county, is_loud=name in loud or FAULTS[name].is_remote))

    plant("demand")
    trade.sell_homes(county)
    plant("deals")
    trade.close_sales(county)
    plant("offices")
    background.pile_up_paper(county)
    rolls.keep_rolls(county)
    plant("rolls")
    rolls.hear_appeals(county)
    return Study(county, faults, misleading, _choose_questions(draws, faults))


def _choose_faults(draws: Draws, level: int, lean: int) -> dict[str, int]:
    """Each with its direction. Most lean one way, or they would cancel. A few don't, so no sign can be assumed."""
    left = draws.shuffled(FAULT_NAMES)
    chosen = {}
    for position in range(level):
        wanted = -lean if position % 5 == 4 else lean
        fitting = [name for name in left if wanted in FAULTS[name].directions] or left
        is_remote = position in REMOTE_POSITIONS
        name = next((name for name in fitting if FAULTS[name].is_remote == is_remote), fitting[0])
        left.remove(name)
        chosen[name] = wanted if wanted in FAULTS[name].directions else -wanted
    return chosen


def _choose_questions(draws: Draws, faults: Sequence[Fault]) -> list[Question]:
    """Every fault bears on at least one of them."""
    offered = [QUESTIONS[name] for name in draws.shuffled(QUESTION_NAMES)]
    chosen: list[Question] = []
    for fault in faults:
        bearing = [question for question in offered if set(question.rests_on) & set(fault.spoils)]
        if not any(question in chosen for question in bearing) and len(fault.spoils) == 1:
            chosen.append(bearing[0])
    others = [question for question in offered if question not in chosen]
    chosen += others[: QUESTIONS_PER_COUNTY - len(chosen)]
    return sorted(chosen, key=lambda question: QUESTION_NAMES.index(question.name))


def _ramp(draws: Draws) -> Ramp:
    """No step, and hardly a clean year to compare with."""
    start = draws.between(day_of(FIRST_YEAR, 7), day_of(STUDY_YEAR - 2))
    full = draws.between(day_of(STUDY_YEAR - 1, 7), day_of(STUDY_YEAR, 2))
    return Ramp(start, full, floor=draws.uniform(0.03, 0.15))


def _drift(draws: Draws, direction: int) -> Drift:
    """A misleading witness drifts the way that the faults lean, and so seems to confirm them."""
    size = direction * draws.uniform(0.03, 0.055) if direction else draws.normal(0.006)
    return Drift(size, _ramp(draws))


def _scope(county: County) -> list[str]:
    return county.draws.sample(county.townships, county.draws.between(6, len(county.townships)))


def _dose(county: County, fault: Fault, direction: int, stories: int) -> Dose:
    draws = county.draws
    # A story's effect is among the sales that are left when the other stories are dropped, so it comes out larger.
    effect = draws.uniform(0.013, 0.016) if fault.stage == "deals" else draws.uniform(0.018, 0.024)
    size = draws.uniform(*fault.sizes)
    crowding = stories / ROOM_FOR_STORIES
    if fault.stage == "deals" and crowding > 1:
        stretch = min(crowding, LARGEST_STRETCH)
        size *= stretch
        effect *= stretch / crowding
    return Dose(effect, size, direction, _ramp(draws), _scope(county))


def _decoy_dose(county: County, *, is_loud: bool) -> Dose:
    """A loud decoy is as common as a fault, so that a kind of paper which has become common proves nothing."""
    draws = county.draws
    share = draws.uniform(0.07, 0.12) if is_loud else draws.uniform(0.015, 0.05)
    return Dose(share * TYPICAL_SIZE, TYPICAL_SIZE, draws.sign(), _ramp(draws), county.townships)
