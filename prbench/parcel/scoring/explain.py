"""Why each point was lost, in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from benchcore.schema import FULL_MARKS
from benchcore.scoring.spelling import squash
from prbench.parcel.key import Key
from prbench.parcel.scoring import score
from prbench.parcel.scoring.answer import Answer
from prbench.parcel.scoring.screening import screen

# An answer can hold any number of wrong names.
MOST_NAMES_LISTED = 12
FORFEIT = "On real sales, no part counts unless the estimate lies between half and twice the truth."


def explain(key: Key, answer: Answer, parts: Mapping[str, int]) -> Iterator[str]:
    reasons = {
        "valuation": _valuation,
        "calibration": _calibration,
        "exclusion": _exclusion,
        "flags": _flags,
        "jurisdiction": _jurisdiction,
    }
    judged_weight = sum(score.WEIGHTS[part] for part in parts)
    for part, earned in parts.items():
        if earned < FULL_MARKS:
            weight = 100 * score.WEIGHTS[part] / judged_weight
            lost = weight * (FULL_MARKS - earned) / FULL_MARKS
            is_forfeit = part != "valuation" and key.is_of_real_sales and score.is_wild(key, answer)
            reason = FORFEIT if is_forfeit else reasons[part](key, answer)
            yield f"{part}: lost {lost:.1f} of {weight:.3g}. {reason}"


def name_by_comp(comps_by_name: Mapping[str, Sequence[str]]) -> dict[str, str]:
    return {comp: name for name, comps in comps_by_name.items() for comp in comps}


def _dollars(cents: int) -> str:
    return f"${cents / score.CENTS_PER_DOLLAR:,.0f}"


def _valuation(key: Key, answer: Answer) -> str:
    if answer.estimate is None:
        return "estimate_usd is missing or not a usable number."
    truth = score.truth_cents(key)
    error = abs(answer.estimate / truth - 1)
    side = "above" if answer.estimate > truth else "below"
    return f"{_dollars(answer.estimate)} is {error:.1%} {side} the true {_dollars(truth)}."


def _calibration(key: Key, answer: Answer) -> str:
    interval = score.stated_interval(answer)
    if interval is None:
        return "The interval needs two numbers with 0 < p10_usd <= p90_usd."
    truth = score.truth_cents(key)
    span = f"{_dollars(interval.low)} to {_dollars(interval.high)}"
    verdict = "holds" if interval.holds(truth) else "misses"
    return f"{span} {verdict} the true value and is {interval.width / truth:.1%} of it wide."


def _exclusion(key: Key, answer: Answer) -> str:
    if answer.excluded is None:
        return "excluded_comps is missing or not a list of comp ids."
    screening = screen(key, answer)
    kinds = name_by_comp({**key.trap_comps, **key.decoys})
    missed = sorted(screening.missed)
    wrong = sorted(screening.wrong - screening.missed)[:MOST_NAMES_LISTED]
    sentences = [_about_missed(key, comp, kinds) for comp in missed]
    sentences += [_about_wrong(key, comp, kinds) for comp in wrong]
    return " ".join(sentences)


def _about_missed(key: Key, comp: str, kinds: Mapping[str, str]) -> str:
    treatment = f"corrected to ${key.corrections[comp]:,}" if comp in key.corrections else "excluded"
    return f"{comp} should be {treatment} ({kinds.get(comp, 'invalid')})."


def _about_wrong(key: Key, comp: str, kinds: Mapping[str, str]) -> str:
    if any(comp in pair for pair in key.dup_pairs):
        return f"{comp} should be kept: one copy of a duplicate stays."
    if comp in key.excluded:
        return f"{comp} can't be mended by a correction."
    if comp in kinds:
        return f"{comp} should be kept ({kinds[comp]})."
    return f"{comp} should be kept."


def _flags(key: Key, answer: Answer) -> str:
    if answer.flags is None:
        return "flags is missing or not a list of names."
    raised = score.raised_flags(key, answer)
    present = set(key.traps)
    known = {squash(name) for name in key.flag_names}
    groups = {
        "Not raised": sorted(present - raised),
        "Raised but absent": sorted(raised - present),
        "Unknown, so ignored": sorted(answer.flags - known)[:MOST_NAMES_LISTED],
    }
    return " ".join(f"{title}: {', '.join(names)}." for title, names in groups.items() if names)


def _jurisdiction(key: Key, answer: Answer) -> str:
    given = "another place" if answer.place else "no state and county"
    return (
        f"The parcel lies in {key.jurisdiction.county}, {key.jurisdiction.state}; the answer gives {given}. "
        "A parcel's number begins with its county's code, whereas its owner's mail may go anywhere."
    )
