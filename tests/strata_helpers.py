"""Worlds and honest runs to start from."""

import json
from functools import cache

from benchcore.rng import Stream
from benchcore.schema import Item
from benchcore.scoring.grading import weighted
from strata_bench.agents.roster import FRONTIER_AGENTS as AGENTS
from strata_bench.answers.reader import Remarks, read_answer
from strata_bench.benchmark import readable_files
from strata_bench.scoring.score import mark
from strata_bench.scoring.task import WEIGHTS
from strata_bench.submissions.scorecard import as_json, evaluate
from strata_bench.submissions.submission import read_submission
from strata_bench.tasks import TASKS
from strata_bench.world.facts import CLASSIC, draw_frontier_world, draw_world
from strata_bench.world.register import Register


def seeded(number):
    return draw_world(Stream("tests", number), f"world-{number}")


def frontier(number):
    return draw_frontier_world(Stream("tests", number // 2), f"frontier-{number}", second_twin=number % 2 == 1)


@cache
def _documents(world):
    return {path[8:]: text for path, text in readable_files(world).items() if path.startswith("sandbox/")}


@cache
def _run(agent, world):
    return json.dumps({task: AGENTS[agent](Item(f"w/{task}", "", _documents(world))) for task in TASKS})


def answers(agent="literalist", world=CLASSIC):
    return json.loads(_run(agent, world))


def card(tasks, world=CLASSIC):
    return as_json(evaluate(read_submission({"model": "test", "tasks": tasks}, "test"), world))


def line(task, answer, world=CLASSIC):
    return mark(TASKS[task], read_answer(answer, task, Remarks()), _register(world))


def score(task, answer, world=CLASSIC):
    """Out of 10, unrounded."""
    return weighted(line(task, answer, world).parts, WEIGHTS) / 100_000


_register = cache(Register)
