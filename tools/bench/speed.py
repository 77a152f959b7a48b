"""Whole processes, timed from outside. Each time is the best of several, with bytecode cached."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tools.bench import loopback

REPOSITORY = Path(__file__).resolve().parents[2]
MISSED = "MISSED"
HASH_AND_PARSE = """
import hashlib, json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).glob("*/**/*.jsonl"):
    for line in path.open("rb"):
        hashlib.sha256(line).digest(), json.loads(line)
"""


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    mib: float
    processor_seconds: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.mib:.0f} MiB"


def measure(folder: Path, *words: object, times: int = 1, **variables: str) -> Cost:
    environment = {
        **os.environ,
        "PYTHONPATH": str(REPOSITORY),
        "PYTHONPYCACHEPREFIX": str(folder / ".cache"),
        **variables,
    }
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    costs = []
    for _ in range(times):
        started, quiet = time.perf_counter(), subprocess.DEVNULL
        process = subprocess.Popen(
            [sys.executable, "-S", *map(str, words)], cwd=folder, env=environment, stdout=quiet, stderr=quiet
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            sys.exit(f"This failed: {' '.join(map(str, words))}")
        seconds = time.perf_counter() - started
        mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        costs.append(Cost(seconds, mib, processor_seconds=usage.ru_utime + usage.ru_stime))
    return min(costs)


def prbench(folder: Path, line: str, times: int = 1, **variables: str) -> Cost:
    return measure(folder, "-m", "prbench", *line.split(), times=times, **variables)


def target(value: float, limit: float) -> str:
    return f"(target {limit:g}{'' if value <= limit else f': {MISSED}'})"


def start_up(folder: Path) -> Iterator[str]:
    bare, shown = measure(folder, "-c", "import site", times=20), prbench(folder, "--help", 20)
    ratio = shown.seconds / bare.seconds
    yield f"--help: {shown.seconds:.3f} s, {ratio:.1f} times a bare interpreter {target(ratio, 5)}"
    run = json.loads((REPOSITORY / "submissions/examples/econometrician.json").read_bytes())
    (folder / "run.json").write_text(json.dumps(run, indent=3))
    cost = measure(folder, "-m", "strata_bench", "evaluate", "run.json", times=10)
    yield f"evaluate, {(folder / 'run.json').stat().st_size // 1000} KB: {cost} {target(cost.seconds, 0.4)}"
    cost = min(prbench(folder, f"demo demo-{number}") for number in range(2))
    yield f"demo: {cost} {target(cost.seconds, 15)}"
    cost = prbench(folder, "generate --split public_hard --public-n 10000")
    yield f"generate 10,000 packets: {cost} {target(cost.seconds, 15)}"


def running(folder: Path) -> Iterator[str]:
    prbench(folder, "generate --split public --public-n 520")
    with subprocess.Popen([sys.executable, loopback.__file__], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            url, line = server.stdout.readline().strip(), f"--split public --concurrency {loopback.IN_FLIGHT}"
            bare = measure(folder, loopback.__file__, url, "data/public/items.jsonl", times=3)
            ours = min(
                prbench(folder, f"run --solver local:m{number} {line}", LOCAL_BASE_URL=url) for number in range(3)
            )
        finally:
            server.terminate()
    ratio = ours.seconds / bare.seconds
    yield f"520 items at 200 ms, 32 in flight: {ours.seconds:.2f} s against a bare client's {bare.seconds:.2f} s"
    yield f"{ratio:.2f} times {target(ratio, 1.1)}, {ours.mib:.0f} MiB {target(ours.mib, 60)}"
    ratio = ours.processor_seconds / bare.processor_seconds
    yield f"processor time: {ours.processor_seconds:.2f} s, or {ratio:.2f} times the bare client's {target(ratio, 2)}"


def verifying(folder: Path) -> Iterator[str]:
    """Runs of 1,000 answers, as a leaderboard has many runs on few data sets."""
    prbench(folder, "generate --split public_hard --public-n 1000")
    for runs in range(1, 101):
        prbench(folder, "run --solver rules --split public_hard --again")
        if runs in (10, 100):
            floor, cost = measure(folder, "-c", HASH_AND_PARSE, ".", times=3), prbench(folder, "verify", 3)
            ratio = cost.seconds / floor.seconds
            targets = f" {target(ratio, 8)}; memory {target(cost.mib, 150)}" if runs == 100 else ""
            yield f"{1000 * runs:,} answers: {cost}; {ratio:.1f} times hashing and parsing the same files{targets}"


SECTIONS = {"start-up": start_up, "running": running, "verifying": verifying}
