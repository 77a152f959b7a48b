"""The tasks `prbench/parcel`, `prbench/strata` and `prbench/county`. Only Inspect loads this module.

Without a seed, a task has the split's own items, and its log can be given to `submit`. With one, it has fresh problems.
"""

from __future__ import annotations

import asyncio
import contextlib
import math
from dataclasses import replace
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageTool
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, Value, metric, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolDef, ToolParams

from benchcore.base.errors import BenchError
from benchcore.schema import Finish, Reply, Tool, group_of
from benchcore.scoring import display, grading
from benchcore.solvers.by_name import default_steps
from benchcore.solvers.episode import Episode, open_episode
from benchcore.workspace import training_items
from benchcore.workspace.exercise import Exercise, reward
from prbench.benchmarks import CATALOG
from prbench.harnesses.own_items import exercises_of

_FINISHES: dict[str, Finish] = {"max_tokens": "length", "model_length": "length", "content_filter": "refusal"}


@task
def parcel(split: str = "public", seed: str | None = None, count: int | None = None, root: str = ".") -> Task:
    """Value a house from county sales, some of which mislead."""
    return _task("parcel", _exercises(split, seed, count, root))


@task
def strata(
    split: str = "strata_public",
    seed: str | None = None,
    count: int | None = None,
    tools: bool = False,
    root: str = ".",
) -> Task:
    """Compile five years of rents. With `tools`, the documents are read through tools and not in the prompt."""
    return _task("strata", _exercises(split, seed, count, root), with_tools=tools)


@task
def county(
    split: str = "county_public",
    seed: str | None = None,
    count: int | None = None,
    level: int | None = None,
    queries: int | None = None,
    root: str = ".",
) -> Task:
    """Answer one plain question from a whole county's tables, through SQL."""
    if level is not None and seed is None:
        raise BenchError(f"level={level}", "the split's own items have their own levels", "Add -T seed=WORD.")
    if queries is not None and not (isinstance(queries, int) and queries > 0):
        raise BenchError(f"queries={queries}", "this is no budget", "Use an integer, 1 or more.")
    exercises = [replace(each, queries=queries or each.queries) for each in _exercises(split, seed, count, root, level)]
    return _task("county", exercises, with_tools=True)


def _exercises(split: str, seed: str | None, count: int | None, root: str, level: int | None = None) -> list[Exercise]:
    if seed is None:
        return list(exercises_of(split, root).values())[:count]
    benchmark, recipe = CATALOG.recipe(split)
    indices = range(count or recipe.size * benchmark.items_per_group(recipe.tier))
    return [training_items.draw(CATALOG, split, str(seed), index, level, None) for index in indices]


def _task(name: str, exercises: list[Exercise], *, with_tools: bool = False) -> Task:
    benchmark = exercises[0].benchmark
    if benchmark.name != name:
        raise BenchError(f"prbench/{name}", f"that split is of {benchmark.title}", f"Use prbench/{benchmark.name}.")
    by_id = {exercise.item.id: exercise for exercise in exercises}

    @solver(name="prbench_episode")
    def episode_solver() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            return await (_converse(by_id[str(state.sample_id)], state, generate) if with_tools else generate(state))

        return solve

    @scorer(metrics=[composite(name), standard_error()], name="prbench")
    def exercise_scorer() -> Scorer:
        async def score(state: TaskState, target: Target) -> Score:
            return _score(by_id[str(state.sample_id)], state)

        return score

    samples = [Sample(each.item.prompt, id=item, metadata={"group": group_of(item)}) for item, each in by_id.items()]
    means = {"tools": with_tools, "queries": exercises[0].queries}
    return Task(samples, solver=episode_solver(), scorer=exercise_scorer(), metadata={"prbench": means})


async def _converse(exercise: Exercise, state: TaskState, generate: Generate) -> TaskState:
    """Opening and calling may take seconds, so each runs in a thread."""
    toolkit = exercise.toolkit
    assert toolkit is not None
    with contextlib.ExitStack() as stack:
        episode = await asyncio.to_thread(stack.enter_context, open_episode(toolkit, exercise.item))
        in_turn = asyncio.Lock()
        state.user_prompt.text = episode.opening
        state.tools = [_tool(episode, tool, in_turn).as_tool() for tool in episode.tools]
        for _ in range(default_steps(toolkit)):
            state = await generate(state, tool_calls="single")
            if not isinstance(state.messages[-1], ChatMessageTool):
                break
    return state


def _tool(episode: Episode, tool: Tool, in_turn: asyncio.Lock) -> ToolDef:
    async def call(**kwargs: Any) -> str:
        async with in_turn:  # The calls of one turn share a budget.
            return await asyncio.to_thread(episode.call, tool.name, kwargs)

    # Inspect wants a description of every parameter.
    described = {name: {"description": name, **schema} for name, schema in tool.parameters["properties"].items()}
    parameters = ToolParams(properties=described, required=tool.parameters.get("required", []))
    return ToolDef(call, name=tool.name, description=tool.description, parameters=parameters)


def _score(exercise: Exercise, state: TaskState) -> Score:
    finish: Finish = "length"  # Where its turns ran out before it answered.
    if state.output.choices and not state.output.message.tool_calls:
        finish = _FINISHES.get(state.output.stop_reason, "stop")
    reply = Reply(state.output.completion, finish)
    grade, reasons = grading.grade_with_reasons(exercise.benchmark, exercise.key, exercise.item.id, reply)
    details = {
        "finish": finish,
        "parts": grade.parts,
        "traps": grade.traps,
        "reward": reward(grade.score, exercise.floor),
    }
    return Score(value=grade.composite, answer=reply.response, explanation="\n".join(reasons), metadata=details)


@metric(scores="unreduced")
def composite(benchmark: str) -> Metric:
    """The score that `run` gives. In STRATA it weights the mean of each part, and so is not the mean of the items."""
    weights = next(each.scorer.weights for each in CATALOG.listings if each.name == benchmark)

    def total(scores: list[SampleScore]) -> float:
        parts = [(each.score.metadata or {})["parts"] for each in scores]
        are_lone = all("/" not in str(each.sample_id) for each in scores)
        return display.points(grading.composite_of(parts, weights, are_lone=are_lone))

    return total


@metric(name="stderr")
def standard_error() -> Metric:
    """The items of one world or county share their luck, so they count as one. One alone shows no error, not 0."""
    clustered = stderr(cluster="group")

    def error(scores: list[SampleScore]) -> Value:
        return clustered(scores) if len({group_of(str(each.sample_id)) for each in scores}) > 1 else math.nan

    return error
