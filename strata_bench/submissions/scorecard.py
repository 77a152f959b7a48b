"""A submission's scores, as data, text and Markdown."""

from __future__ import annotations

from dataclasses import dataclass

from benchcore import stats
from benchcore.base import console
from benchcore.base.errors import BenchError
from benchcore.schema import JsonObject
from benchcore.scoring import grading
from strata_bench.answers.answer import Answer
from strata_bench.scoring import score
from strata_bench.scoring.task import WEIGHTS, Task
from strata_bench.submissions.submission import TRACKS, Submission
from strata_bench.tasks import PROBES, TASKS
from strata_bench.world.facts import World
from strata_bench.world.register import Register


@dataclass(eq=False, repr=False)
class Line:
    task: Task
    answered: bool
    marked: score.Marked

    @property
    def composite(self) -> int:
        return grading.weighted(self.marked.parts, WEIGHTS)

    @property
    def notes(self) -> list[str]:
        return self.marked.notes if self.answered else ["no answer"]


@dataclass(eq=False, repr=False)
class Scorecard:
    """`lines` are the track's tasks. The live probes have no gold, so their track has no headline."""

    submission: Submission
    world: World
    track: str
    lines: list[Line]
    probes: list[Line]

    @property
    def dimensions(self) -> dict[str, int]:
        return grading.component_means([line.marked.parts for line in self.lines], WEIGHTS)

    @property
    def headline(self) -> int | None:
        return None if self.track == "live" else grading.weighted(self.dimensions, WEIGHTS)

    @property
    def hard_fails(self) -> list[str]:
        """One entry for each task that shows one."""
        return sorted(code for line in self.lines for code in line.marked.hard_fails)

    @property
    def missing(self) -> list[str]:
        return [line.task.id for line in self.lines if not line.answered]

    @property
    def verdict(self) -> str:
        headline = (
            "No headline: live probes have no gold" if self.headline is None else f"{tenths(self.headline)} of 10"
        )
        codes = ", ".join(dict.fromkeys(self.hard_fails))
        fails = f"{console.plural(len(self.hard_fails), 'hard fail')} ({codes})" if codes else "no hard fail"
        return f"{headline}; {len(self.lines) - len(self.missing)} of {len(self.lines)} tasks answered; {fails}"


def evaluate(submission: Submission, world: World, track: str | None = None) -> Scorecard:
    register, track = Register(world), track or submission.track
    if track not in TRACKS:
        raise BenchError(f"track {track!r}", "no such track", f"Choose {' or '.join(TRACKS)}.")

    def line(task: Task) -> Line:
        answer = submission.answers.get(task.id)
        marked = score.mark(task, answer or Answer(), register)
        marked.notes.extend(e for e in submission.remarks.errors[:200] if e.startswith(f"tasks.{task.id}"))
        return Line(task, answer is not None, marked)

    if track == "live":
        return Scorecard(submission, world, track, [line(task) for task in PROBES.values()], [])
    probes = [line(task) for task in PROBES.values() if task.id in submission.answers]
    return Scorecard(submission, world, track, [line(task) for task in TASKS.values()], probes)


def _number(millionths: int) -> float:
    return stats.divide(millionths, 1000) / 100


def tenths(millionths: int) -> str:
    return f"{_number(millionths):.2f}"


def _line_json(line: Line) -> JsonObject:
    return {
        "id": line.task.id,
        "composite": _number(line.composite),
        "scores": {name: _number(value) for name, value in line.marked.parts.items()},
        "hard_fails": line.marked.hard_fails,
        "notes": line.notes,
    }


def as_json(card: Scorecard) -> JsonObject:
    return {
        "model": card.submission.model,
        "track": card.track,
        "world": card.world.id,
        "scorer_version": score.SCORER_VERSION,
        "headline_score": None if card.headline is None else _number(card.headline),
        "dimension_scores": {name: _number(value) for name, value in card.dimensions.items()},
        "hard_fails": sorted(set(card.hard_fails)),
        "n_hard_fails": len(card.hard_fails),
        "n_tasks": len(card.lines),
        "n_answered": len(card.lines) - len(card.missing),
        "n_missing": len(card.missing),
        "missing_tasks": card.missing,
        "tasks": [_line_json(line) for line in card.lines],
        "live_probes": [_line_json(line) for line in card.probes],
        "errors": card.submission.remarks.errors,
        "warnings": card.submission.remarks.warnings,
    }


def _dimension_rows(card: Scorecard) -> list[tuple[str, str, str]]:
    rows = [(name, f"{WEIGHTS[name]}%", tenths(value)) for name, value in card.dimensions.items()]
    return [("dimension", "weight", "score"), *rows]


def as_text(card: Scorecard) -> str:
    lines = []
    for line in card.lines + card.probes:
        lines.append(f"{line.task.id:<8}{tenths(line.composite):>6}  {line.task.title}")
        lines += [f"{'':16}- {note}" for note in line.notes]
    title = f"{' '.join(card.submission.model.split())} on STRATA-Bench, world {card.world.id}"
    return "\n".join([*lines, "", title, console.table(_dimension_rows(card)), card.verdict])


def as_markdown(card: Scorecard) -> str:
    from benchcore.base import markup

    rows = [(line.task.id, tenths(line.composite), "; ".join(line.notes)) for line in card.lines + card.probes]
    blocks = [
        f"# STRATA-Bench scorecard: {markup.markdown(card.submission.model)}",
        f"**{card.verdict}.** World `{card.world.id}`, scorer {score.SCORER_VERSION}.",
        markup.markdown_table(_dimension_rows(card)),
        markup.markdown_table([("task", "score", "why points were lost"), *rows]),
    ]
    return "\n\n".join(blocks)
