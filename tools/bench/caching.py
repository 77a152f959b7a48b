"""What input costs with each vendor's prompt caching, as a share of its price without."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

from tools.bench.speed import prbench, target
from tools.bench.vendor_caches import MINIMUMS, TURNS, CachingServer

MOST_PERCENT = 35
PROVIDERS = {"claude": "anthropic", "gpt": "openai", "gemini": "gemini"}
JOBS = {
    "strata_public": "--split strata_public",
    f"a county conversation of {TURNS} turns": "--split county_public --limit 1",
}
# Forty rows are what a model typically asks for.
QUERIES = [("sql", {"query": f"select * from sales limit 40 offset {40 * turn}"}) for turn in range(TURNS)]


def caching(folder: Path) -> Iterator[str]:
    prbench(folder, "generate --split strata_public")
    prbench(folder, "generate --split county_public --public-n 1")
    (folder / "bench.config.json").write_text('{"prices": {"*": {"input": 1, "output": 0}}}')
    with CachingServer(QUERIES) as server:
        for name, job in JOBS.items():
            for model in MINIMUMS:
                provider = PROVIDERS[model.partition("-")[0]]
                prbench(folder, f"run --solver {provider}:{model} {job}", 1, **server.environment)
                percent = _percent_of_the_full_price(folder)
                yield f"{name}, {model}: {percent:.0f}% {target(percent, MOST_PERCENT)}"
        server.shutdown()


def _percent_of_the_full_price(folder: Path) -> float:
    """Of the run that ended last."""
    end = json.loads((folder / "receipts/ledger.jsonl").read_bytes().splitlines()[-1])
    usage = end["usage"]
    price = end["price"]
    change = sum(
        usage.get(f"{kind}_tokens", 0) * (price[kind] - price["input"]) for kind in ("cache_read", "cache_write")
    )
    return float(100 + 100 * change / (usage["input_tokens"] * price["input"]))


SECTIONS = {"caching": caching}
