"""Counties with one tiny table, since real ones take seconds each. Every question has the same truth."""

from functools import lru_cache

import prbench
from prbench.county import benchmark, building, generator
from prbench.county.key import Figure, Key

TRUTH = 1.5


def use_tiny_counties(monkeypatch):
    """Gives a list that gets the level of each county that is built. `naive`, the one baseline, is 10% off."""
    levels = []

    @lru_cache(maxsize=1)
    def build(order):
        levels.append(order.level)
        figures = dict.fromkeys(("growth", "median_price", "mean_value"), Figure(TRUTH, TRUTH, (0,) * order.level))
        key = Key(order.id, order.seed, generator.FAULT_NAMES[: order.level], (), (), (0,), (0,), figures)
        items = [prbench.Item(f"{order.id}/{name}", name) for name in figures]
        return building.Built(key, items, {"sales.csv": f"seed\n{order.seed}\n"})

    monkeypatch.setattr(building, "build_county", build)
    monkeypatch.setattr(benchmark.CountyStudy, "specimens", lambda self, keys: [() for _ in keys])
    monkeypatch.setattr(benchmark, "BASELINES", {"naive": lambda item: {"estimate": 1.1 * TRUTH}})
    return levels
