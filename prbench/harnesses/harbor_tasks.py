"""Write a split as Harbor tasks, one folder for each item.

Harbor shows the agent only `instruction.md` and what `environment/` builds. It brings in `tests/` once the agent has
ended, and `solution/` only for its oracle. So the key lies in `tests/`, and a sealed set has neither key nor solution.
"""

from __future__ import annotations

import io
import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchcore.base import files, jsontext
from benchcore.base.errors import BenchError, CheckFailed, excerpt
from benchcore.schema import Item
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.exercise import Exercise
from benchcore.workspace.packing import CANARY
from benchcore.workspace.stored_set import leaves_its_folder
from prbench import release_files

ANSWER = "answer.txt"
ITEM = "item.json"
AGENT_SECONDS = 3600
_DOCKERFILE = "FROM python:3.12-slim\nWORKDIR /app\nCOPY app/ /app/\n"
_WHERE_TO_ANSWER = f"\n\nAny files that are named above are in /app. Write your final answer to /app/{ANSWER}.\n"
_TASK = """schema_version = "1.4"

[metadata]
item = {item}
canary = {canary}

[agent]
timeout_sec = {seconds}

[verifier]
timeout_sec = 120

[environment]
network_mode = "no-network"
"""
_COLLECT = f"""#!/bin/sh
set -e
# An agent's own files here, or a link to the key, must count for nothing.
rm -rf /logs/verifier/{ANSWER} /logs/verifier/{ITEM} /logs/verifier/reward.json /logs/verifier/reward.txt
cp /tests/{ITEM} /logs/verifier/{ITEM}
touch /logs/verifier/{ANSWER}
if [ -f /app/{ANSWER} ] && [ ! -L /app/{ANSWER} ]; then cp /app/{ANSWER} /logs/verifier/{ANSWER}; fi
"""
_GRADE = f"python3 -I -S /tests/scorer.zip /tests/key.json /logs/verifier/{ANSWER} > /logs/verifier/reward.json\n"
_LEAVE_UNGRADED = "echo '{\"collected\": 1}' > /logs/verifier/reward.json\n"
_SOLVE = f"#!/bin/sh\ncp /solution/{ANSWER} /app/{ANSWER}\n"


def require_free(target: Path) -> None:
    if target.exists() and (not target.is_dir() or files.walk(target)):
        raise BenchError(target, "is not empty, and Harbor would take all that is in it", "Name a new folder.")


def write_tasks(dataset: Dataset, target: Path) -> None:
    scorer = b"" if dataset.state.secret else _scorer_zip()
    with files.disposable():
        for exercise in dataset.exercises():
            item = exercise.item
            if leaves_its_folder(item.id):
                raise CheckFailed(excerpt(item.id), "this item's id leads out of the folder", "Generate the set again.")
            graded = () if dataset.state.secret else _graded_files(exercise, scorer)
            for name, content in {**dict(_task_files(item, dataset.state.id)), **dict(graded)}.items():
                data = content.encode("utf-8", "replace") if isinstance(content, str) else content
                files.append(target / item.id.replace("/", "--") / name, data)


def _task_files(item: Item, dataset_id: str) -> Iterator[tuple[str, str | bytes]]:
    yield "instruction.md", item.task + _WHERE_TO_ANSWER
    yield "task.toml", _TASK.format(item=json.dumps(item.id), canary=json.dumps(CANARY), seconds=AGENT_SECONDS)
    yield "environment/Dockerfile", _DOCKERFILE
    for name, text in {**item.documents, **item.files, ANSWER: ""}.items():
        yield f"environment/app/{name}", text
    yield f"tests/{ITEM}", jsontext.pretty({"id": item.id, "dataset": dataset_id})
    yield "tests/test.sh", _COLLECT + _LEAVE_UNGRADED


def _graded_files(exercise: Exercise, scorer: bytes) -> Iterator[tuple[str, str | bytes]]:
    item = exercise.item
    key = {"benchmark": exercise.benchmark.name, "id": item.id, "key": exercise.key_row, "floor": exercise.floor}
    yield "tests/test.sh", _COLLECT + _GRADE
    yield "tests/key.json", jsontext.pretty(key)
    yield "tests/scorer.zip", scorer
    for careful in list(exercise.benchmark.baselines(exercise.tier).values())[:1]:
        yield f"solution/{ANSWER}", json.dumps(careful(item))
        yield "solution/solve.sh", _SOLVE


def _scorer_zip() -> bytes:
    """Our code, as a program that runs `harbor_verifier.py`."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        sources = {
            name: path.read_bytes() for name, path in release_files.product_files().items() if name.endswith(".py")
        }
        sources["__main__.py"] = b"from prbench.harnesses.harbor_verifier import main\nmain()\n"
        for name, source in sources.items():
            archive.writestr(zipfile.ZipInfo(name), source, zipfile.ZIP_DEFLATED)
    return data.getvalue()
