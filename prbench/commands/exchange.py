"""`export` and `submit`: prompts go out, and answers made elsewhere come back."""

from __future__ import annotations

import os
from argparse import Namespace
from pathlib import Path

from benchcore.base import console, files, jsontext
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.commands import public_splits
from benchcore.commands.run import report_attempt
from benchcore.receipts.writer import writing
from benchcore.running import runs
from benchcore.schema import Item, JsonObject
from benchcore.solvers import by_name
from benchcore.solvers.answers import read_answers
from benchcore.solvers.models.wire import present, with_fields
from benchcore.solvers.settings import Settings, resolve
from benchcore.workspace import lifecycle
from benchcore.workspace.config import ModelConfig
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.export import PROMPTS, FolderExport
from benchcore.workspace.packing import CANARY
from prbench.harnesses import harbor_tasks
from prbench.harnesses.results import Results, read_results


def export(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    if (arguments.format == "openai-batch") != bool(arguments.model):
        raise BenchError("--model", "it goes with --format openai-batch", "Give both or neither.")
    target = workspace.output_path(arguments.output) if arguments.output else None
    dataset = workspace.open(workspace.history().find(arguments.split))
    if arguments.format == "harbor":
        return _export_to_harbor(dataset, target, arguments)
    if dataset.meta.on_demand or (target and (target.is_dir() or arguments.output.endswith(("/", os.sep)))):
        return _export_folders(dataset, target, arguments)
    if arguments.model:
        settings = resolve(workspace.config.settings_for(f"openai:{arguments.model}"), ModelConfig())
        rows = [_batch_request(item, arguments.model, settings) for item in dataset.items.values()]
    else:
        rows = [{"id": item.id, "prompt": item.prompt, "canary": CANARY} for item in dataset.items.values()]
    lifecycle.record_export(dataset, allowed=arguments.sealed)
    text = jsontext.pretty(rows) if context.as_json else jsontext.lines(rows).decode()
    if target:
        files.replace(target, text)
        console.note(f"Wrote {console.plural(len(rows), 'prompt')} to {target}. Bring the answers back with `submit`.")
    else:
        console.say(text.rstrip())
    return 0


def _export_folders(dataset: Dataset, target: Path | None, arguments: Namespace) -> int:
    split = dataset.state.record.split
    if arguments.model and not dataset.meta.on_demand:
        raise BenchError(arguments.output, "a batch is one file", "Name a file with -o.")
    if arguments.model:
        remedy = f"Use `run --solver openai:{arguments.model}`, or export the files with -o FOLDER alone."
        raise BenchError(split, "its items come with files, which a batch can't hold", remedy)
    if target is None:
        raise BenchError(split, "its items come with files", "Name a folder for them with -o FOLDER.")
    folders = FolderExport(dataset, target)
    folders.require_free()
    lifecycle.record_export(dataset, allowed=arguments.sealed)
    folders.write()
    console.note(
        f"Wrote {console.plural(len(dataset.items), 'prompt')} to {target}, each as a text file that {PROMPTS} lists. "
        "Save each reply under the same name in another folder, and give that folder to `submit`."
    )
    return 0


def _export_to_harbor(dataset: Dataset, target: Path | None, arguments: Namespace) -> int:
    if target is None:
        raise BenchError("--format harbor", "each task is a folder", "Name a folder for them with -o FOLDER.")
    harbor_tasks.require_free(target)
    lifecycle.record_export(dataset, allowed=arguments.sealed)
    harbor_tasks.write_tasks(dataset, target)
    console.note(
        f"Wrote {console.plural(len(dataset.items), 'task')} to {target}. "
        "Run them with `harbor run -p`, and give the job's folder to `submit`."
    )
    return 0


def _batch_request(item: Item, model: str, settings: Settings) -> JsonObject:
    system = [{"role": "system", "content": settings.system}] if settings.system else []
    body = present(
        model=model,
        messages=[*system, {"role": "user", "content": item.prompt}],
        max_completion_tokens=settings.model.max_output_tokens,
        reasoning_effort=settings.model.effort,
        temperature=settings.model.temperature,
        store=False,  # Else the provider may keep a holdout's prompts.
    )
    body = with_fields(body, settings.model.set)
    return {"custom_id": item.id, "method": "POST", "url": "/v1/chat/completions", "body": body}


def submit(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    with writing(workspace.root) as writer:
        missing = public_splits.missing(writer.history, workspace.catalog, [arguments.split])
        public_splits.generate(writer, workspace, missing)
        dataset = workspace.open(writer.history.find(arguments.split))
        paths = [Path(name) for name in arguments.files]
        results = read_results(paths, dataset) or Results(
            read_answers(paths, dataset.items, dataset.benchmark).replies, {}
        )
        job = runs.Job(dataset, by_name.submitted(arguments.name, dataset, results.settings), again=arguments.again)
        attempt = runs.take_in(writer, job, results.replies, workspace.config)
    return report_attempt(context, writer.history, dataset, attempt)
