"""The three parts of an answer's score and its failure map, in integers. docs/county.md has the formulas."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt

from benchcore import stats
from benchcore.schema import FULL_MARKS, Grade, Marks, Measure, TrapResult
from benchcore.scoring.credit import linear_credit, winkler_score
from prbench.county.answer import Answer, millionths
from prbench.county.key import PER_MILLE, Key
from prbench.county.record_ids import ROLL_LETTER, Listed
from prbench.county.tier import FAULT_NAMES
from prbench.county.years import FIRST_YEAR

WEIGHTS = {"estimate": 45, "interval": 35, "faults": 20}
ESTIMATE_TOLERANCE_PERCENT = 5
# Wide enough that an honest interval earns more than a bluff, for a solver whose errors spread by up to 10%.
INTERVAL_TOLERANCE_PERCENT = 50
EXAMPLES_THAT_SHOW_A_KIND = 2
# Where nearly every record is faulty, one slip must not wipe out a careful list.
HIGHEST_CHANCE = 850_000
WILDEST_ERROR = 10 * FULL_MARKS
MEASURES = {
    "coverage": Measure("80% interval coverage", "percent"),
    "mdape": Measure("median absolute error", "percent"),
    **{
        f"level_{level}": Measure(f"score at level {level}", "points", level=level)
        for level in range(len(FAULT_NAMES) + 1)
    },
}


@dataclass(frozen=True)
class Findings:
    """What a list of distrusted records shows. `chance` is the share of them that luck alone would make faulty."""

    faulty: int
    wrong: list[str]
    chance: int
    kinds: set[str]

    @property
    def listed(self) -> int:
        return self.faulty + len(self.wrong)

    @property
    def precision(self) -> int:
        """How far the list gets from luck towards being all right. Luck is granted one standard error."""
        if not self.faulty:
            return 0
        luck = min(HIGHEST_CHANCE, self.chance + isqrt(self.chance * (FULL_MARKS - self.chance) // self.listed))
        return max(0, stats.share(stats.share(self.faulty, self.listed) - luck, FULL_MARKS - luck))


def findings(key: Key, distrusted: Sequence[str]) -> Findings:
    """Arguable records count neither way."""
    ids = key.record_ids
    read = {text: ids.read(text) for text in distrusted}
    judged = {text: record for text, record in read.items() if not (record and record.standing.arguable)}
    records = [record for record in judged.values() if record]
    faults = [record.standing.faults for record in records if record.standing.faults]
    wrong = [text for text, record in judged.items() if not (record and record.standing.faults)]
    chance = stats.mean([_chance(key, record) for record in records]) if records else 0
    return Findings(len(faults), wrong, chance, {name for name in key.faults if _is_shown(name, faults)})


def _chance(key: Key, record: Listed) -> int:
    """Faults fade in, so a record of a late year is a likelier guess."""
    percents = key.faulty_roll if record.letter == ROLL_LETTER else key.faulty_sales
    position = record.year - FIRST_YEAR % 100
    return stats.share(percents[position] if 0 <= position < len(percents) else percents[0], 100)


def _is_shown(name: str, faults: Sequence[tuple[str, ...]]) -> bool:
    """One of the examples must have no other fault, or a kind could ride along on the examples of another."""
    examples = [each for each in faults if name in each]
    return len(examples) >= EXAMPLES_THAT_SHOW_A_KIND and (name,) in examples


def kinds_to_show(key: Key, item_id: str) -> list[str]:
    return [name for name in key.bearing_on(item_id) if name not in key.unmarked]


def _faults_part(wanted: Sequence[str], found: Findings) -> int:
    if not wanted and not found.listed:
        return FULL_MARKS
    recall = stats.share(len(found.kinds.intersection(wanted)), len(wanted)) if wanted else FULL_MARKS
    return stats.divide(2 * found.precision * recall, found.precision + recall) if recall else 0


def relative_error(answer: Answer, truth: int) -> int | None:
    if answer.estimate is None:
        return None
    return min(WILDEST_ERROR, stats.share(abs(answer.estimate - truth), truth))


def mark(key: Key, item_id: str, answer: Answer) -> Marks:
    truth = millionths(key.figure_for(item_id).truth)
    found = findings(key, answer.distrusted or ())
    parts = dict.fromkeys(WEIGHTS, 0)
    facts = {"level": key.level, "covered": 0}
    error = relative_error(answer, truth)
    if answer.estimate is not None and error is not None:
        parts["estimate"] = linear_credit(abs(answer.estimate - truth), truth, ESTIMATE_TOLERANCE_PERCENT)
        facts["error"] = error
    if answer.interval:
        parts["interval"] = linear_credit(winkler_score(answer.interval, truth), truth, INTERVAL_TOLERANCE_PERCENT)
        facts["covered"] = int(answer.interval.holds(truth))
    # Without a figure, an empty list is no finding that the county is clean.
    if answer.distrusted or error is not None:
        parts["faults"] = _faults_part(kinds_to_show(key, item_id), found)
    return Marks(parts, _failure_map(key, item_id, found, error), facts)


def _failure_map(key: Key, item_id: str, found: Findings, error: int | None) -> dict[str, TrapResult]:
    results: dict[str, TrapResult] = {}
    for name, shift in key.bearing_on(item_id).items():
        if name in key.unmarked:
            half_the_shift = stats.share(abs(shift), 2 * PER_MILLE)
            is_handled = error is not None and error < half_the_shift
        else:
            is_handled = name in found.kinds and found.precision > 0
        results[name] = "handled" if is_handled else "missed"
    return results


def measure(grades: Sequence[Grade]) -> dict[str, int]:
    figures = {"coverage": stats.share(sum(grade.facts["covered"] for grade in grades), len(grades))}
    errors = [grade.facts["error"] for grade in grades if "error" in grade.facts]
    if errors:
        figures["mdape"] = stats.median(errors)
    for level in sorted({grade.facts["level"] for grade in grades}):
        figures[f"level_{level}"] = stats.mean([grade.score for grade in grades if grade.facts["level"] == level])
    return figures
