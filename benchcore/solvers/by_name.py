"""From a solver's name on the command line to something that answers items."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Callable, Literal

from benchcore.base import console, files, jsontext
from benchcore.base.errors import BenchError, excerpt, suggest
from benchcore.base.no_reply import Hopeless
from benchcore.receipts import time_limit
from benchcore.receipts.history import trimmed
from benchcore.schema import Item, JsonObject, Reply, Solver, Toolkit, group_of
from benchcore.solvers.confinement.confine import Confinement, proven_confinement
from benchcore.solvers.models.conversation import ToolLoop, converse
from benchcore.solvers.models.model import Model
from benchcore.solvers.models.providers import WIRES, provider_of
from benchcore.solvers.program import Program, words_of
from benchcore.solvers.settings import resolve
from benchcore.workspace.config import Config, ModelConfig
from benchcore.workspace.datasets import Dataset

DEFAULT_STEPS = 60
# A model that has spent its queries is told so, and has this many turns in which to answer.
TURNS_TO_ANSWER = 5
MAX_NAME_LENGTH = 200
MAX_SHORT_NAME_LENGTH = 40


@dataclass(frozen=True)
class Options:
    """A solver made for a `dry_run` needs no key, and can't answer. Without a `scaffold`, the benchmark decides.

    `queries` takes the place of the data set's budget, where that has one.
    """

    scaffold: Literal["prompt", "tools"] | None = None
    max_steps: int | None = None
    queries: int | None = None
    name: str | None = None
    timeout: int | None = None
    on_timeout: Literal["open", "zero"] | None = None
    unconfined: bool = False
    dry_run: bool = False
    settings: ModelConfig = field(default_factory=ModelConfig)


PLAIN = Options()


def baseline_names(dataset: Dataset) -> list[str]:
    """Those that may run on this set."""
    names = list(dataset.benchmark.baselines(dataset.state.record.tier))
    if not dataset.state.secret and dataset.benchmark.oracle(next(iter(dataset.keys.values()))):
        names.insert(0, "oracle")
    return names


def baseline(name: str, dataset: Dataset) -> Solver:
    benchmark = dataset.benchmark

    def oracle(item: Item) -> JsonObject:
        return benchmark.oracle(dataset.keys[group_of(item.id)]) or {}

    known = baseline_names(dataset)
    if name not in known and not (name == "oracle" and dataset.state.secret):
        remedy = f"{suggest(name, known)} A model is written provider:ID, as in local:my-model."
        raise BenchError(f"--solver {name}", f"no such baseline for {dataset.state.record.split}", remedy)
    answer = benchmark.baselines(dataset.state.record.tier).get(name, oracle)
    return Solver(name, "baseline", lambda item: Reply(jsontext.canonical(answer(item)).decode()))


def model(name: str, dataset: Dataset, config: Config, options: Options = PLAIN) -> Solver:
    name = _checked(name)
    provider, model_id = provider_of(name, config)
    wire_format = WIRES[provider.api]
    configured = config.settings_for(name)
    configured = replace(configured, max_output_tokens=configured.max_output_tokens or wire_format.default_output_cap)
    settings = resolve(configured, options.settings)
    if settings.model.thinking_budget is not None and not wire_format.takes_a_thinking_budget:
        raise BenchError(name, f"the {provider.api} format has no thinking_budget", "Use effort for this model.")
    recorded = settings.recorded
    toolkit = _toolkit_for(dataset, options)
    loop = ToolLoop(toolkit, options.max_steps or default_steps(toolkit)) if toolkit else None
    if loop:
        recorded.update(_recorded_loop(loop))
    unconnected = Solver(
        name,
        "model",
        _never_asked,
        recorded,
        provider.custom_endpoint,
        toolkit=toolkit,
        short_name=_short_name(options.name, dataset) if options.name else "",
        system=settings.system,
        bills_cache_writes=wire_format.bills_cache_writes,
    )
    if options.dry_run:
        return unconnected
    wire = provider.connect(config)
    connected = Model(wire, model_id, settings.model, settings.system, dataset.benchmark.answer_fields)
    with_tools = partial(converse, connected, loop) if loop else None
    return replace(
        unconnected, solve=connected.answer, converse=with_tools, halt=wire.transport.halt, lost=wire.transport.lost
    )


def _short_name(name: str, dataset: Dataset) -> str:
    """It must not pass for another model, or for a run's number."""
    if ":" in name or name.strip().replace("-", "").isdigit() or len(name) > MAX_SHORT_NAME_LENGTH:
        cause = f"a short name has at most {MAX_SHORT_NAME_LENGTH} characters, has no colon, and is no number"
        raise BenchError(f"--name {excerpt(console.redact(name))}", cause, "Choose another.")
    return _own_name(name, dataset)


def _requires_tools(dataset: Dataset) -> bool:
    toolkit = dataset.benchmark.toolkit
    return toolkit is not None and toolkit.required


def _toolkit_for(dataset: Dataset, options: Options) -> Toolkit | None:
    """The tools that a model gets, if any."""
    if options.scaffold == "prompt" and _requires_tools(dataset):
        cause = f"the files of {dataset.state.record.split} fit in no prompt, so a model reads them through tools"
        raise BenchError("--scaffold prompt", cause, "Leave it out.")
    toolkit = dataset.benchmark.toolkit
    if toolkit is None or not (options.scaffold == "tools" or toolkit.required):
        return None
    return replace(toolkit, queries=dataset.queries and (options.queries or dataset.queries))


def default_steps(toolkit: Toolkit) -> int:
    return toolkit.queries + TURNS_TO_ANSWER if toolkit.queries else DEFAULT_STEPS


def _recorded_loop(loop: ToolLoop) -> dict[str, str]:
    toolkit = loop.toolkit
    if not toolkit.required:
        return {"scaffold": "tools", "max_steps": str(loop.max_steps)}
    recorded = {"tools": "+".join(tool.name for tool in toolkit.tools)}
    if toolkit.queries:
        recorded["queries"] = str(toolkit.queries)
    if loop.max_steps != default_steps(toolkit):
        recorded["max_steps"] = str(loop.max_steps)
    return recorded


def _own_tools(dataset: Dataset) -> dict[str, str]:
    """Where models must use our tools, any other solver has the files themselves, and its label says so."""
    return {"tools": "files"} if _requires_tools(dataset) else {}


def command(line: str, dataset: Dataset, options: Options) -> Solver:
    reads_folder = options.scaffold == "tools" and not _requires_tools(dataset)
    seconds = options.timeout or time_limit.DEFAULT_SECONDS
    words = words_of(line)
    confinement = None if options.unconfined else _confinement_for(dataset)
    program = Program(words, seconds, not reads_folder, options.on_timeout == "zero", confinement)
    settings = {"scaffold": "tools"} if reads_folder else _own_tools(dataset)
    settings[time_limit.SETTING] = str(seconds)
    if options.unconfined:
        settings["unconfined"] = "yes"
    public = console.redact(" ".join(line.split()))
    shown = trimmed(options.name or "") or public[: MAX_NAME_LENGTH - 10]
    if shown != line.strip():  # Another command under the same name is another run.
        settings["command"] = files.sha256(public.encode("utf-8", "replace"))[:8]
    return Solver(_checked(f"cmd:{shown}"), "command", program.answer, settings, confined=confinement is not None)


def _confinement_for(dataset: Dataset) -> Confinement | None:
    dataset.require_intact()  # A key that is absent can't be read either.
    confinement = proven_confinement(dataset)
    cause = "this system can't keep a program from reading the key"
    if confinement is None and dataset.state.secret:
        remedy = "Add --unconfined to run it all the same. The receipt will say so, and the run gets no rank."
        raise BenchError(dataset.state.record.split, cause, remedy)
    if confinement is None:
        console.warn(f"{cause}, so the run is marked as unconfined, and gets no rank.")
    return confinement


def function(name: str, solve: Callable[[Item], Reply], dataset: Dataset) -> Solver:
    return Solver(_own_name(name, dataset), "function", solve, _own_tools(dataset))


def submitted(name: str, dataset: Dataset, settings: Mapping[str, str]) -> Solver:
    """`settings` are what a harness recorded. Unless they name our tools, the solver may have had the files."""
    return Solver(_own_name(name, dataset), "submitted", _never_asked, {**_own_tools(dataset), **settings})


def is_a_baseline(name: str) -> bool:
    return ":" not in name


def is_a_model(name: str) -> bool:
    return not is_a_baseline(name) and not name.startswith("cmd:")


def solver_named(name: str, dataset: Dataset, config: Config, options: Options = PLAIN) -> Solver:
    if options.scaffold == "tools" and (is_a_baseline(name) or dataset.benchmark.toolkit is None):
        raise BenchError(
            "--scaffold tools", "it needs a model or a command, and documents", "Use a split that has them."
        )
    is_model = is_a_model(name)
    if options.max_steps and not (is_model and _toolkit_for(dataset, options)):
        raise BenchError("--max-steps", "it is for a model with --scaffold tools", "Leave it out.")
    if options.on_timeout and not name.startswith("cmd:"):
        raise BenchError("--on-timeout", "it is for a cmd: solver", "Leave it out.")
    if options.unconfined and not name.startswith("cmd:"):
        raise BenchError("--unconfined", "it is for a cmd: solver", "Leave it out.")
    if name.startswith("cmd:"):
        return command(name.removeprefix("cmd:"), dataset, options)
    if options.name and not is_model:
        raise BenchError("--name", "it is for a model or a cmd: solver", "Leave it out.")
    if options.timeout:
        raise BenchError("--timeout", "it is for a cmd: solver", "Leave it out.")
    return model(name, dataset, config, options) if is_model else baseline(name, dataset)


def _never_asked(item: Item) -> Reply:
    raise Hopeless("this solver only names a run")


def is_publishable(name: str) -> bool:
    return bool(name.strip()) and len(name) <= MAX_NAME_LENGTH and name.isprintable() and console.redact(name) == name


def _checked(name: str) -> str:
    name = trimmed(name)
    if not is_publishable(name):
        cause = f"a name is published, so it needs 1 to {MAX_NAME_LENGTH} printable characters and no secret"
        raise BenchError(excerpt(console.redact(name)), cause, "Choose another.")
    return name


def _own_name(name: str, dataset: Dataset) -> str:
    if trimmed(name) in ("oracle", *dataset.benchmark.baselines(dataset.state.record.tier)):
        raise BenchError(name, "that is a baseline's name", "Choose another.")
    return _checked(name)
