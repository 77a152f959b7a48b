"""What input costs with each vendor's prompt caching, as a share of its price without."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tools.bench.speed import prbench, target
from tools.bench.vendor_caches import MINIMUMS, CachingServer, Pace

PROVIDERS = {"claude": "anthropic", "gpt": "openai", "gemini": "gemini"}
COUNTY = "--split county_public --limit 1"
# Forty rows are what a model typically asks for.
QUERIES = [("sql", {"query": f"select * from sales limit 40 offset {40 * number}"}) for number in range(100)]


@dataclass(frozen=True)
class Job:
    flags: str
    pace: Pace
    most_percent: int | None = None


JOBS = {
    "strata_public": Job("--split strata_public", Pace(1, 1, 60), most_percent=35),
    "a county item, 10 queries": Job(COUNTY, Pace(11, 1, 60)),
    "a county item, 20 queries": Job(f"{COUNTY} --queries 20", Pace(21, 1, 60), most_percent=35),
    "a county item, 96 queries, 12 to a turn": Job(f"{COUNTY} --queries 96", Pace(9, 12, 60)),
    "a county item, 10 queries, six minutes apart": Job(COUNTY, Pace(11, 1, 360)),
}


def caching(folder: Path) -> Iterator[str]:
    prbench(folder, "generate --split strata_public")
    prbench(folder, "generate --split county_public --public-n 1")
    (folder / "bench.config.json").write_text('{"prices": {"*": {"input": 1, "output": 0}}}')
    for name, job in JOBS.items():
        with CachingServer(QUERIES, job.pace) as server:
            for model in MINIMUMS:
                provider = PROVIDERS[model.partition("-")[0]]
                prbench(folder, f"run --again --solver {provider}:{model} {job.flags}", 1, **server.environment)
                percent = _percent_of_the_full_price(folder)
                yield f"{name}, {model}: {percent:.0f}% {target(percent, job.most_percent) if job.most_percent else ''}"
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
