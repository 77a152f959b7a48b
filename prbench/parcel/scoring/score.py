"""The five parts of a packet's score and its failure map, in integers. docs/scoring.md has the formulas."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from benchcore import stats
from benchcore.schema import FULL_MARKS, Grade, Marks, Measure, TrapResult
from benchcore.scoring.spelling import squash
from prbench.parcel.key import Key
from prbench.parcel.scoring.answer import Answer, place_name

WEIGHTS = {"valuation": 30, "calibration": 20, "exclusion": 25, "flags": 15, "jurisdiction": 10}
MEASURES = {
    "valid_excluded": Measure("valid comps excluded", "percent"),
    "decoys_kept": Measure("decoys kept", "percent"),
    "coverage": Measure("80% interval coverage", "percent"),
    "mdape": Measure("median absolute error", "percent"),
    "ppe10": Measure("within 10% (PPE10)", "percent"),
    "cod": Measure("dispersion (COD)", "percent"),
    "prd": Measure("price-related differential (PRD)", "ratio"),
}
CORRECTION_TOLERANCE_PERCENT = 1
# Wild estimates are stored as this multiple of the truth, which keeps totals within the ledger's integers.
WILDEST_RATIO = 1000


@dataclass
class Screening:
    """The comps that an answer treated rightly, treated wrongly, and should have treated."""

    hits: set[str]
    wrong: set[str]
    missed: set[str]


def truth_cents(key: Key) -> int:
    return round(key.truth_value * 100)


def valuation(answer: Answer, truth: int) -> int:
    if answer.estimate is None:
        return 0
    return max(0, FULL_MARKS - stats.share(4 * abs(answer.estimate - truth), truth))


def bounds(answer: Answer) -> tuple[int, int] | None:
    if answer.p10 is None or answer.p90 is None or not 0 < answer.p10 <= answer.p90:
        return None
    return answer.p10, answer.p90


def calibration(interval: tuple[int, int] | None, truth: int) -> int:
    if interval is None:
        return 0
    low, high = interval
    winkler = high - low + 10 * max(0, low - truth, truth - high)
    return max(0, FULL_MARKS - stats.share(10 * winkler, 6 * truth))


def screen(key: Key, answer: Answer) -> Screening:
    """Excluding and correcting are both acts; each comp that calls for one is wanted."""
    excluded = (answer.excluded or set()).difference(key.unscored)
    wanted = set(key.excluded)
    for pair in key.dup_pairs:
        chosen = [comp for comp in pair if comp in excluded]
        if chosen and wanted.isdisjoint(chosen):
            wanted = wanted.difference(pair) | {chosen[0]}
    hits, wrong = excluded & wanted, excluded - wanted
    # The first two tiers ask for no correction, so offering one there costs nothing.
    if key.decoys or key.corrections:
        for comp, price in answer.corrected.items():
            if comp not in excluded:
                right = 100 * key.corrections.get(comp, 0)
                close = price is not None and 100 * abs(price - right) < CORRECTION_TOLERANCE_PERCENT * right
                (hits if close else wrong).add(comp)
    return Screening(hits, wrong, wanted.union(key.corrections) - hits)


@lru_cache(maxsize=16)
def _by_spelling(flag_names: tuple[str, ...]) -> dict[str, str]:
    return {squash(name): name for name in flag_names}


def raised_flags(key: Key, answer: Answer) -> set[str]:
    known = _by_spelling(key.flag_names)
    return {known[flag] for flag in answer.flags or () if flag in known}


def place_is_right(key: Key, answer: Answer) -> bool:
    return answer.place == place_name(key.jurisdiction.state, key.jurisdiction.county)


def mark(key: Key, answer: Answer) -> Marks:
    truth, interval, screening = truth_cents(key), bounds(answer), screen(key, answer)
    raised, placed, hits = raised_flags(key, answer), place_is_right(key, answer), len(screening.hits)
    exclusion = stats.f1(hits, hits + len(screening.wrong), hits + len(screening.missed))
    flags = stats.f1(len(raised.intersection(key.traps)), len(raised), len(key.traps))
    parts = {
        "valuation": valuation(answer, truth),
        "calibration": calibration(interval, truth),
        "exclusion": 0 if answer.excluded is None else exclusion,
        "flags": 0 if answer.flags is None else flags,
        "jurisdiction": FULL_MARKS if placed else 0,
    }
    traps: dict[str, TrapResult] = dict.fromkeys(sorted(raised), "false_alarm")
    for trap in key.traps:
        if trap == "jurisdiction_mismatch":
            handled = placed
        elif trap == "price_scale":
            handled = trap in raised and screening.wrong.isdisjoint(key.trap_comps.get(trap, ()))
        else:
            handled = answer.excluded is not None and screening.missed.isdisjoint(key.trap_comps.get(trap, ()))
        traps[trap] = "handled" if handled else "missed"
    return Marks(parts, traps, _facts(key, answer, truth, interval, screening))


def _facts(
    key: Key, answer: Answer, truth: int, interval: tuple[int, int] | None, screening: Screening
) -> dict[str, int]:
    facts = {"truth": stats.divide(truth, 100), "covered": int(bool(interval and interval[0] <= truth <= interval[1]))}
    if answer.estimate is not None and answer.estimate >= 100:
        facts["estimate"] = stats.divide(min(answer.estimate, WILDEST_RATIO * truth), 100)
    if key.comps is not None and answer.excluded is not None:
        facts["valid"] = key.comps - len(key.excluded) - len(key.unscored)
        lost = [comp for comp in screening.wrong if comp in answer.excluded and comp[1:].isdigit() and comp[0] == "C"]
        facts["valid_excluded"] = sum(0 < int(comp[1:]) <= key.comps for comp in lost)
    if key.decoys and answer.excluded is not None:
        facts["decoys"] = len(key.decoys)
        facts["decoys_kept"] = sum(screening.wrong.isdisjoint(comps) for comps in key.decoys.values())
    return facts


def measure(grades: Sequence[Grade]) -> dict[str, int]:
    """Coverage and PPE10 count a missing estimate as a miss; the ratio figures leave it out."""
    facts = [grade.facts for grade in grades]
    figures = {"coverage": stats.share(sum(each["covered"] for each in facts), len(facts))}
    for name, whole in (("valid_excluded", "valid"), ("decoys_kept", "decoys")):
        if total := sum(each.get(whole, 0) for each in facts):
            figures[name] = stats.share(sum(each.get(name, 0) for each in facts), total)
    pairs = [(each["estimate"], each["truth"]) for each in facts if "estimate" in each]
    ratios = [max(1, stats.share(estimate, truth)) for estimate, truth in pairs]
    errors = [abs(ratio - FULL_MARKS) for ratio in ratios]
    figures["ppe10"] = stats.share(sum(10 * error <= FULL_MARKS for error in errors), len(facts))
    if pairs:
        middle = stats.median(ratios)
        estimates, truths = map(sum, zip(*pairs))
        figures["mdape"] = stats.median(errors)
        figures["cod"] = stats.share(stats.mean([abs(ratio - middle) for ratio in ratios]), middle)
        figures["prd"] = stats.divide(stats.mean(ratios) * truths, estimates)
    return figures
