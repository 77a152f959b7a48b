"""From stored replies to grades and totals. Pure: the same replies and key give the same integers."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from benchcore import stats
from benchcore.schema import Counts, Grade, Outcome, Reply, Summary, Tally, TrapResult, group_of
from benchcore.scoring.extract import Extracted, extract_answer
from benchcore.scoring.scorer import Scorer

_UNFINISHED: dict[str, Outcome] = {"length": "truncated", "refusal": "refused", "rejected": "rejected"}
_WHY_NO_ANSWER: dict[Outcome, str] = {
    "unparsed": "it has no readable JSON object with the fields of the prompt's answer format",
    "truncated": "it was cut off before its answer was complete",
    "refused": "the model declined to answer",
    "rejected": "the provider would not accept the prompt",
}


def read_answer(benchmark: Scorer, reply: Reply) -> tuple[Outcome, Extracted]:
    if reply.finish != "stop":
        return _UNFINISHED[reply.finish], Extracted(None)
    found = extract_answer(reply.response, benchmark.answer_fields)
    if found.answer is None:
        return ("truncated" if found.cut_off else "unparsed"), found
    return "answered", found


def grade_reply(benchmark: Scorer, key: Any, item_id: str, reply: Reply) -> Grade:
    return grade_with_reasons(benchmark, key, item_id, reply)[0]


def explain_reply(benchmark: Scorer, key: Any, item_id: str, reply: Reply) -> list[str]:
    return list(grade_with_reasons(benchmark, key, item_id, reply)[1])


def grade_with_reasons(benchmark: Scorer, key: Any, item_id: str, reply: Reply) -> tuple[Grade, Iterable[str]]:
    outcome, found = read_answer(benchmark, reply)
    marks = benchmark.mark(key, item_id, found.answer)
    score = weighted(marks.parts, benchmark.weights)
    grade = Grade(item_id, outcome, score, marks.parts, marks.traps, marks.facts, found.repaired)
    if found.answer is None:
        return grade, [f"The reply counts as {outcome}: {_WHY_NO_ANSWER[outcome]}, so every part scores zero."]
    return grade, marks.reasons


def weighted(parts: Mapping[str, int], weights: Mapping[str, int]) -> int:
    """The weighted mean of the parts that apply."""
    points = sum(weights[name] * value for name, value in parts.items())
    total = sum(weights[name] for name in parts)
    return stats.divide(points, total) if total else 0


def component_means(parts: Sequence[Mapping[str, int]], weights: Mapping[str, int]) -> dict[str, int]:
    """Each part's mean over the items that it applies to."""
    columns = {name: [each[name] for each in parts if name in each] for name in weights}
    return {name: stats.mean(values) for name, values in columns.items() if values}


def composite_of(parts: Sequence[Mapping[str, int]], weights: Mapping[str, int], *, are_lone: bool) -> int:
    """Of a run. Where its items `are_lone`, a part that applies to few of them must not carry its whole weight."""
    components = component_means(parts, weights)
    if are_lone and any(len(each) < len(components) for each in parts):
        return stats.mean([weighted(each, weights) for each in parts])
    return weighted(components, weights)


def cluster_scores(grades: Sequence[Grade], weights: Mapping[str, int]) -> dict[str, int]:
    """The composite of each independent unit: a lone item, or a group of items that share their luck."""
    clusters = defaultdict(list)
    for grade in grades:
        clusters[group_of(grade.id)].append(grade.parts)
    means = {name: component_means(parts, weights) if len(parts) > 1 else parts[0] for name, parts in clusters.items()}
    return {name: weighted(parts, weights) for name, parts in means.items()}


def count_outcomes(items: int, grades: Sequence[Grade]) -> Counts:
    outcomes = Counter(grade.outcome for grade in grades)
    return Counts(
        items=items,
        unparsed=outcomes["unparsed"],
        truncated=outcomes["truncated"],
        refused=outcomes["refused"],
        rejected=outcomes["rejected"],
        repaired=sum(grade.repaired for grade in grades),
    )


def tally_traps(grades: Sequence[Grade]) -> dict[str, Tally]:
    by_trap: dict[str, Counter[TrapResult]] = defaultdict(Counter)
    for grade in grades:
        for trap, result in grade.traps.items():
            by_trap[trap][result] += 1
    return {trap: _tally(results) for trap, results in sorted(by_trap.items())}


def _tally(results: Counter[TrapResult]) -> Tally:
    with_the_trap = results["handled"] + results["missed"] + results["unanswered"]
    return Tally(with_the_trap, results["handled"], results["false_alarm"], results["unanswered"])


def summarise(benchmark: Scorer, grades: Sequence[Grade]) -> Summary:
    components = component_means([grade.parts for grade in grades], benchmark.weights)
    clusters = list(cluster_scores(grades, benchmark.weights).values())
    are_lone = all("/" not in grade.id for grade in grades)
    return Summary(
        composite=composite_of([grade.parts for grade in grades], benchmark.weights, are_lone=are_lone),
        stderr=stats.standard_error(clusters),
        clusters=len(clusters),
        components=components,
        traps=tally_traps(grades),
        counts=count_outcomes(len(grades), grades),
        measures=benchmark.measure(grades),
    )
