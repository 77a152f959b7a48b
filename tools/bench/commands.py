"""Each command and public function that needs no model, on a small workspace and on a large one."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from benchcore.base import jsontext
from tools.bench.speed import measure, prbench

SIZES = (20, 1_000)
SALT = "--salt walrus-pickles-the-ninth-harmonica"
# In an order in which each can run.
LINES = (
    "generate --split public --split holdout --public-seed bench --public-n {n} --holdout-n {n}",
    f"commit {SALT}",
    "run --solver rules --solver naive --split public",
    "export --split public -o prompts.jsonl",
    "export --split public --format harbor -o tasks",
    "score answers.jsonl --split public",
    "submit answers.jsonl --split public --name mine",
    "doctor",
    "runs",
    "table",
    "show 3 --split public --solver naive",
    "compare rules naive",
    "checkpoint",
    "verify",
    "bundle",
    "leaderboard",
    "verify --reproduce",
    "rescore",
    f"reveal {SALT}",
)
CALLS = {
    "load_items()": "prbench.load_items('public')",
    "grade() of each item": "[prbench.grade('public', item.id, '{}') for item in prbench.load_items('public')]",
    "run()": "prbench.run(lambda item: '{}', 'public', name='function')",
}


def _seconds(folder: Path, size: int) -> list[float]:
    folder.mkdir()
    rows = ({"id": f"public-{number:04d}", "estimate_usd": 200_000} for number in range(1, size + 1))
    (folder / "answers.jsonl").write_bytes(jsontext.lines(rows))
    commands = [prbench(folder, line.format(n=size)).seconds for line in LINES]
    return commands + [measure(folder, "-c", f"import prbench; {call}").seconds for call in CALLS.values()]


def commands(folder: Path) -> Iterator[str]:
    columns = [_seconds(folder / str(size), size) for size in SIZES]
    yield f"seconds with {SIZES[0]} packets, and with {SIZES[1]:,}"
    for name, small, large in zip((*LINES, *CALLS), *columns):
        yield f"{small:6.2f} {large:6.2f}  {name.format(n='N')}"


SECTIONS = {"commands": commands}
