"""`make examples`: rebuild the reference runs and the JSON Schema in submissions/."""

from __future__ import annotations

import json
from pathlib import Path

from benchcore.base import files, jsontext
from strata_bench.agents.roster import AGENTS
from strata_bench.benchmark import STRATA
from strata_bench.lookup import CLASSIC_SPLIT
from strata_bench.submissions.submission import DEFAULT_TRACK, SCHEMA_VERSION
from strata_bench.tasks import TASKS
from tools.submission_schema import SUBMISSION

SUBMISSIONS = Path(__file__).resolve().parent.parent / "submissions"


def example(agent_name: str) -> str:
    """An agent's run on the classic world. Each task has a line of its own, so that a diff shows which changed."""
    header = {
        "schema_version": SCHEMA_VERSION,
        "benchmark": STRATA.title,
        "model": f"reference/{agent_name}",
        "track": DEFAULT_TRACK,
    }
    classic = next(split for split in STRATA.splits if split.name == CLASSIC_SPLIT)
    items = STRATA.generate(classic, seed="", prefix="", size=1).items
    agent = AGENTS[agent_name]
    header_fields = ", ".join(_json_field(name, value) for name, value in header.items())
    task_lines = ",\n".join(_json_field(task_id, agent(item)) for task_id, item in zip(TASKS, items))
    return "{" + header_fields + ', "tasks": {\n' + task_lines + "\n}}\n"


def _json_field(name: str, value: object) -> str:
    return f"{json.dumps(name)}: {json.dumps(value)}"


def shipped() -> dict[str, str]:
    """The content of each generated file, by its path within submissions/."""
    examples = {f"examples/{agent_name}.json": example(agent_name) for agent_name in AGENTS}
    return {"submission.schema.json": jsontext.pretty(SUBMISSION), **examples}


if __name__ == "__main__":
    for path, content in shipped().items():
        files.replace(SUBMISSIONS / path, content)
