"""Why each point was lost, in words."""

from __future__ import annotations

from benchcore.schema import FULL_MARKS
from benchcore.scoring.spelling import squash
from prbench.parcel.key import Key
from prbench.parcel.scoring import score
from prbench.parcel.scoring.answer import Answer

LISTED = 12


def explain(key: Key, answer: Answer) -> list[str]:
    reasons = {
        "valuation": _valuation,
        "calibration": _calibration,
        "exclusion": _exclusion,
        "flags": _flags,
        "jurisdiction": _jurisdiction,
    }
    return [
        f"{part}: lost {score.WEIGHTS[part] * (FULL_MARKS - earned) / FULL_MARKS:.1f} of {score.WEIGHTS[part]}. "
        f"{reasons[part](key, answer)}"
        for part, earned in score.mark(key, answer).parts.items()
        if earned < FULL_MARKS
    ]


def annotate(key: Key, prompt: str) -> dict[str, str]:
    """The rows that hold a trap or a decoy."""
    labels = {comp: name for name, comps in key.trap_comps.items() for comp in comps}
    labels.update({comp: f"valid: {name}" for name, comps in key.decoys.items() for comp in comps})
    marks = {line: labels[line[:3]] for line in prompt.split("\n") if line[:3] in labels and line[3:4] in " |"}
    if "jurisdiction_mismatch" in key.traps:
        marks.update(
            {line: "jurisdiction_mismatch" for line in prompt.split("\n") if line.startswith("mailing address")}
        )
    return marks


def _dollars(cents: int) -> str:
    return f"${cents / 100:,.0f}"


def _valuation(key: Key, answer: Answer) -> str:
    truth = score.truth_cents(key)
    if answer.estimate is None:
        return "estimate_usd is missing or not a usable number."
    side = "above" if answer.estimate > truth else "below"
    return f"{_dollars(answer.estimate)} is {abs(answer.estimate / truth - 1):.1%} {side} the true {_dollars(truth)}."


def _calibration(key: Key, answer: Answer) -> str:
    truth, interval = score.truth_cents(key), score.bounds(answer)
    if interval is None:
        return "The interval needs two numbers with 0 < p10_usd <= p90_usd."
    low, high = interval
    verdict = "holds" if low <= truth <= high else "misses"
    return f"{_dollars(low)} to {_dollars(high)} {verdict} the true value and is {(high - low) / truth:.1%} of it wide."


def _exclusion(key: Key, answer: Answer) -> str:
    if answer.excluded is None:
        return "excluded_comps is missing or not a list of comp ids."
    screening = score.screen(key, answer)
    kinds = {comp: name for name, comps in {**key.trap_comps, **key.decoys}.items() for comp in comps}
    sentences = []
    for comp in sorted(screening.missed):
        wanted = f"corrected to ${key.corrections[comp]:,}" if comp in key.corrections else "excluded"
        sentences.append(f"{comp} should be {wanted} ({kinds.get(comp, 'invalid')}).")
    for comp in sorted(screening.wrong - screening.missed)[:LISTED]:
        if any(comp in pair for pair in key.dup_pairs):
            sentences.append(f"{comp} should be kept: one copy of a duplicate stays.")
        elif comp in key.excluded:
            sentences.append(f"{comp} can't be mended by a correction.")
        else:
            sentences.append(f"{comp} should be kept{f' ({kinds[comp]})' if comp in kinds else ''}.")
    return " ".join(sentences)


def _flags(key: Key, answer: Answer) -> str:
    if answer.flags is None:
        return "flags is missing or not a list of names."
    raised = score.raised_flags(key, answer)
    groups = {"Not raised": set(key.traps) - raised, "Raised but absent": raised - set(key.traps)}
    groups["Unknown, so ignored"] = set(sorted(answer.flags.difference(map(squash, key.flag_names)))[:LISTED])
    return " ".join(f"{title}: {', '.join(sorted(names))}." for title, names in groups.items() if names)


def _jurisdiction(key: Key, answer: Answer) -> str:
    given = f"county {answer.place[1]!r}, state {answer.place[0]!r}" if answer.place else "no state and county"
    return f"The parcel lies in {key.jurisdiction.county}, {key.jurisdiction.state}; the answer gives {given}."
