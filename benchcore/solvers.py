"""From a solver's name on the command line to something that answers items."""

from __future__ import annotations

from dataclasses import replace

from benchcore import jsontext
from benchcore.config import Config
from benchcore.datasets import Dataset
from benchcore.errors import BenchError, suggest
from benchcore.schema import Item, JsonObject, Reply, Solver, group_of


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


def model(name: str, config: Config) -> Solver:
    from benchcore.models.conversation import Model  # Only runs that call out pay for importing ssl and urllib.
    from benchcore.models.providers import provider_of

    provider, model_id = provider_of(name, config)
    wire = provider.connect(config)
    settings = config.settings_for(name)
    settings = replace(settings, max_output_tokens=settings.max_output_tokens or wire.default_output_cap)
    recorded = {key: str(value) for key, value in vars(settings).items() if value is not None}
    solve = Model(wire, model_id, settings).answer
    return Solver(name, "model", solve, recorded, provider.custom_endpoint, wire.transport.halt)


def solver_named(name: str, dataset: Dataset, config: Config) -> Solver:
    return model(name, config) if ":" in name else baseline(name, dataset)
