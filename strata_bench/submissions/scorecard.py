"""A submission's scores, and the JSON that publishes them."""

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
from strata_bench.submissions.submission import TRACKS, Submission, Track, track_named
from strata_bench.tasks import probes_of, tasks_of
from strata_bench.world.facts import World
from strata_bench.world.register import Register

# Only so many of a submission's errors are repeated beside their tasks.
_MAX_ERRORS_IN_NOTES = 200


@dataclass(frozen=True)
class Line:
    """One task on the scorecard. `errors` are those met in reading its answer."""

    task: Task
    answered: bool
    marked: score.Marked
    errors: list[str]

    @property
    def composite(self) -> int:
        return grading.weighted(self.marked.parts, WEIGHTS)

    @property
    def notes(self) -> list[str]:
        if not self.answered:
            return ["no answer"]
        return [*self.marked.notes, *self.errors]


@dataclass(frozen=True)
class Scorecard:
    """`lines` are the track's tasks. `probes` are live probes that a sandbox run answered too; they earn nothing."""

    submission: Submission
    world: World
    track: Track
    lines: list[Line]
    probes: list[Line]

    @property
    def dimensions(self) -> dict[str, int]:
        return grading.component_means([line.marked.parts for line in self.lines], WEIGHTS)

    @property
    def headline(self) -> int | None:
        """The live probes have no gold, so their track has no headline."""
        if self.track == "live":
            return None
        return grading.weighted(self.dimensions, WEIGHTS)

    @property
    def hard_fails(self) -> list[str]:
        """One entry for each task that shows one."""
        return sorted(code for line in self.lines for code in line.marked.hard_fails)

    @property
    def hard_fail_codes(self) -> list[str]:
        return sorted(set(self.hard_fails))

    @property
    def missing(self) -> list[str]:
        return [line.task.id for line in self.lines if not line.answered]

    @property
    def answered_count(self) -> int:
        return len(self.lines) - len(self.missing)

    @property
    def verdict(self) -> str:
        if self.headline is None:
            headline = "No headline: live probes have no gold"
        else:
            headline = f"{score_text(self.headline)} of 10"
        if self.hard_fails:
            fails = f"{console.plural(len(self.hard_fails), 'hard fail')} ({', '.join(self.hard_fail_codes)})"
        else:
            fails = "no hard fail"
        return f"{headline}; {self.answered_count} of {len(self.lines)} tasks answered; {fails}"


def evaluate(submission: Submission, world: World, track: str | None = None) -> Scorecard:
    """Score the track that is asked for, else the submission's own."""
    chosen_track = track_named(track or submission.track)
    if chosen_track is None:
        raise BenchError(f"track {track!r}", "no such track", f"Choose {' or '.join(TRACKS)}.")
    if chosen_track == "live":
        tasks = probes_of(world)
        probes = []
    else:
        tasks = tasks_of(world)
        probes = [probe for probe in probes_of(world) if probe.id in submission.answers]
    register = Register(world)
    return Scorecard(
        submission,
        world,
        chosen_track,
        lines=[_mark_line(task, submission, register) for task in tasks],
        probes=[_mark_line(probe, submission, register) for probe in probes],
    )


def _mark_line(task: Task, submission: Submission, register: Register) -> Line:
    answer = submission.answers.get(task.id)
    errors = submission.remarks.errors[:_MAX_ERRORS_IN_NOTES]
    return Line(
        task,
        answered=answer is not None,
        marked=score.mark(task, answer or Answer(), register),
        errors=[error for error in errors if error.startswith(f"tasks.{task.id}")],
    )


def _out_of_ten(millionths: int) -> float:
    """To two decimals. A thousandth of full marks is a hundredth of a point."""
    hundredths = stats.divide(millionths, 1000)
    return hundredths / 100


def score_text(millionths: int) -> str:
    return f"{_out_of_ten(millionths):.2f}"


def as_json(card: Scorecard) -> JsonObject:
    return {
        "model": card.submission.model,
        "track": card.track,
        "world": card.world.id,
        "scorer_version": score.SCORER_VERSION,
        "headline_score": None if card.headline is None else _out_of_ten(card.headline),
        "dimension_scores": {name: _out_of_ten(value) for name, value in card.dimensions.items()},
        "hard_fails": card.hard_fail_codes,
        "n_hard_fails": len(card.hard_fails),
        "n_tasks": len(card.lines),
        "n_answered": card.answered_count,
        "n_missing": len(card.missing),
        "missing_tasks": card.missing,
        "tasks": [_line_as_json(line) for line in card.lines],
        "live_probes": [_line_as_json(line) for line in card.probes],
        "not_checked": score.UNCHECKED_PROSE,
        "errors": card.submission.remarks.errors,
        "warnings": card.submission.remarks.warnings,
    }


def _line_as_json(line: Line) -> JsonObject:
    return {
        "id": line.task.id,
        "composite": _out_of_ten(line.composite),
        "scores": {name: _out_of_ten(value) for name, value in line.marked.parts.items()},
        "hard_fails": line.marked.hard_fails,
        "notes": line.notes,
    }
