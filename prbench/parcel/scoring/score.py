"""A packet's five parts and failure map, and a run's measures, in integers. docs/scoring.md has the formulas."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from benchcore import stats
from benchcore.schema import FULL_MARKS, Grade, Marks, Measure, TrapResult
from benchcore.scoring.credit import Interval, linear_credit, winkler_score
from benchcore.scoring.spelling import squash
from prbench.parcel.key import Key
from prbench.parcel.scoring.answer import Answer, place_name
from prbench.parcel.scoring.screening import Screening, screen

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

# An error of this percent of the truth, or more, earns nothing.
VALUATION_TOLERANCE_PERCENT = 25
CALIBRATION_TOLERANCE_PERCENT = 60
# On real sales, an estimate that is off by more than this factor earns nothing in any part.
WILD_FACTOR = 2
# An answer that suspects more than this share of what is sound has not told a trap from it.
MOST_SUSPECTED_PERCENT = 34
# Wild estimates are stored as this multiple of the truth, which keeps totals within the ledger's integers.
WILDEST_RATIO = 1000
PPE10_LARGEST_ERROR = FULL_MARKS // 10
CENTS_PER_DOLLAR = 100


def truth_cents(key: Key) -> int:
    return round(key.truth_value * CENTS_PER_DOLLAR)


def stated_interval(answer: Answer) -> Interval | None:
    if answer.p10 is None or answer.p90 is None or not 0 < answer.p10 <= answer.p90:
        return None
    return Interval(answer.p10, answer.p90)


def raised_flags(key: Key, answer: Answer) -> set[str]:
    """Those that the key knows, as it spells them."""
    known = _by_spelling(key.flag_names)
    return {known[flag] for flag in answer.flags or () if flag in known}


@cache
def _by_spelling(flag_names: tuple[str, ...]) -> dict[str, str]:
    return {squash(name): name for name in flag_names}


# One packet


def mark(key: Key, answer: Answer) -> Marks:
    screening = screen(key, answer)
    raised = raised_flags(key, answer)
    parts = {
        "valuation": _valuation(key, answer),
        "calibration": _calibration(key, answer),
        "exclusion": 0 if answer.excluded is None else _exclusion(screening),
        "flags": 0 if answer.flags is None else _flags(key, raised),
        "jurisdiction": FULL_MARKS if _place_is_right(key, answer) else 0,
    }
    if key.is_of_real_sales:
        parts = _parts_to_judge(key, answer, screening, raised, parts)
    return Marks(parts, _failure_map(key, answer, screening, raised), _facts(key, answer, screening))


def is_wild(key: Key, answer: Answer) -> bool:
    truth = truth_cents(key)
    return answer.estimate is None or not truth <= WILD_FACTOR * answer.estimate <= WILD_FACTOR**2 * truth


def _parts_to_judge(
    key: Key, answer: Answer, screening: Screening, raised: set[str], parts: dict[str, int]
) -> dict[str, int]:
    """Most real packets have no trap, and all state their place, so those parts would be free."""
    judged = ["valuation", "calibration"]
    if key.excluded or screening.wrong:
        judged.append("exclusion")
    if key.traps or raised:
        judged.append("flags")
    return {name: 0 if is_wild(key, answer) else parts[name] for name in judged}


def _valuation(key: Key, answer: Answer) -> int:
    if answer.estimate is None:
        return 0
    truth = truth_cents(key)
    return linear_credit(abs(answer.estimate - truth), truth, VALUATION_TOLERANCE_PERCENT)


def _calibration(key: Key, answer: Answer) -> int:
    interval = stated_interval(answer)
    if interval is None:
        return 0
    truth = truth_cents(key)
    return linear_credit(winkler_score(interval, truth), truth, CALIBRATION_TOLERANCE_PERCENT)


def _exclusion(screening: Screening) -> int:
    hits = len(screening.hits)
    return stats.f1(hits, given=hits + len(screening.wrong), wanted=hits + len(screening.missed))


def _flags(key: Key, raised: set[str]) -> int:
    hits = len(raised.intersection(key.traps))
    return stats.f1(hits, given=len(raised), wanted=len(key.traps))


def _place_is_right(key: Key, answer: Answer) -> bool:
    return answer.place == place_name(key.jurisdiction.state, key.jurisdiction.county)


def _failure_map(key: Key, answer: Answer, screening: Screening, raised: set[str]) -> dict[str, TrapResult]:
    # A raised flag stays a false alarm unless the packet has its trap.
    results: dict[str, TrapResult] = dict.fromkeys(sorted(raised), "false_alarm")
    kept_the_sound = answer.excluded is not None and _keeps_most_sound_comps(key, answer.excluded, screening)
    absent_flags = set(key.flag_names).difference(key.traps)
    for trap in key.traps:
        comps = key.trap_comps.get(trap, ())
        if trap == "jurisdiction_mismatch":
            handled = _place_is_right(key, answer)
        elif trap == "price_scale":
            # A price in cents belongs to a valid sale, which is to be flagged and kept.
            handled = trap in raised and screening.wrong.isdisjoint(comps)
            handled = handled and _are_few(len(raised & absent_flags), len(absent_flags))
        else:
            handled = kept_the_sound and screening.missed.isdisjoint(comps)
        results[trap] = "handled" if handled else "missed"
    return results


def _keeps_most_sound_comps(key: Key, excluded: set[str], screening: Screening) -> bool:
    """Throwing everything out catches every trap, and tells none from a sound comp."""
    if key.comps is None:
        return len(screening.wrong) <= len(screening.hits)
    sound = key.comps - len({*key.excluded, *key.corrections, *key.unscored})
    if len(key.unscored) > sound:  # As in a file without labels. Those comps must then stand in for sound ones.
        return 2 * len(excluded - screening.hits) <= sound + len(key.unscored)
    return _are_few(len(screening.wrong - screening.missed), sound)


def _are_few(suspected: int, sound: int) -> bool:
    return 100 * suspected <= MOST_SUSPECTED_PERCENT * sound


def _facts(key: Key, answer: Answer, screening: Screening) -> dict[str, int]:
    """What `measure` needs to know of one packet. Money is in dollars."""
    truth = truth_cents(key)
    interval = stated_interval(answer)
    is_covered = interval is not None and interval.holds(truth)
    facts = {"truth": stats.divide(truth, CENTS_PER_DOLLAR), "covered": 1 if is_covered else 0}
    if answer.estimate is not None and answer.estimate >= CENTS_PER_DOLLAR:
        estimate = min(answer.estimate, WILDEST_RATIO * truth)
        facts["estimate"] = stats.divide(estimate, CENTS_PER_DOLLAR)
    if answer.excluded is None:
        return facts
    if key.comps is not None:
        valid_excluded = [comp for comp in screening.wrong & answer.excluded if _is_in_packet(comp, key.comps)]
        facts["valid"] = key.comps - len(key.excluded) - len(key.unscored)
        facts["valid_excluded"] = len(valid_excluded)
    if key.decoys:
        kept = [decoy for decoy, comps in key.decoys.items() if screening.wrong.isdisjoint(comps)]
        facts["decoys"] = len(key.decoys)
        facts["decoys_kept"] = len(kept)
    return facts


def _is_in_packet(comp: str, comp_count: int) -> bool:
    """An answer may name a comp that does not exist."""
    number = comp[1:]
    return comp.startswith("C") and number.isdigit() and 1 <= int(number) <= comp_count


# A whole run


def measure(grades: Sequence[Grade]) -> dict[str, int]:
    """Coverage and PPE10 count a missing estimate as a miss; the ratio figures leave it out."""
    figures = {"coverage": stats.share(_total(grades, "covered"), len(grades))}
    for part, whole in (("valid_excluded", "valid"), ("decoys_kept", "decoys")):
        if _total(grades, whole):
            figures[part] = stats.share(_total(grades, part), _total(grades, whole))

    estimated = [grade for grade in grades if "estimate" in grade.facts]
    ratios = [_ratio_to_truth(grade) for grade in estimated]
    errors = [abs(ratio - FULL_MARKS) for ratio in ratios]
    small_errors = [error for error in errors if error <= PPE10_LARGEST_ERROR]
    figures["ppe10"] = stats.share(len(small_errors), len(grades))
    if estimated:
        figures["mdape"] = stats.median(errors)
        figures["cod"] = _coefficient_of_dispersion(ratios)
        figures["prd"] = _price_related_differential(estimated, ratios)
    return figures


def _total(grades: Sequence[Grade], fact: str) -> int:
    return sum(grade.facts.get(fact, 0) for grade in grades)


def _ratio_to_truth(grade: Grade) -> int:
    """In millionths, and never zero, because the dispersion divides by the median ratio."""
    return max(1, stats.share(grade.facts["estimate"], grade.facts["truth"]))


def _coefficient_of_dispersion(ratios: Sequence[int]) -> int:
    middle = stats.median(ratios)
    mean_deviation = stats.mean([abs(ratio - middle) for ratio in ratios])
    return stats.share(mean_deviation, middle)


def _price_related_differential(grades: Sequence[Grade], ratios: Sequence[int]) -> int:
    """The mean ratio over the ratio of the totals. Above 1, cheap houses are overvalued against dear ones."""
    return stats.divide(stats.mean(ratios) * _total(grades, "truth"), _total(grades, "estimate"))
