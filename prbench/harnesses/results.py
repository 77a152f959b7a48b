"""Read what another harness made of a split's items: a Harbor job's folder, or an Inspect log in JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchcore.base import codec, console, files, jsontext
from benchcore.base.errors import BenchError, excerpt
from benchcore.schema import JsonObject, Reply, Step
from benchcore.solvers import own_report
from benchcore.workspace.datasets import Dataset
from prbench.harnesses.harbor_tasks import ANSWER, ITEM
from prbench.harnesses.harbor_verifier import reply_in

_TRIALS = "*/result.json"
_LONGEST_SETTING = 100
_SAME_SET = "Run the harness on this split's own items, from this workspace."


@dataclass(frozen=True)
class Results:
    """`settings` name the harness, and the means that its solver had. An item that failed there stays open."""

    replies: dict[str, Reply]
    settings: dict[str, str]


@dataclass(frozen=True)
class _Attempt:
    item: str
    reply: Reply
    settings: dict[str, str]


def read_results(paths: Sequence[Path], dataset: Dataset) -> Results | None:
    """None unless the first path is a harness's."""
    if paths[0].suffix == ".eval":
        raise BenchError(paths[0], "this Inspect log is a zip", "Use `inspect log convert --to json` first.")
    if not _is_of_a_harness(paths[0]):
        return None
    attempts: dict[str, _Attempt] = {}
    for path in paths:
        try:
            for attempt in _harbor_job(path, dataset) if path.is_dir() else _inspect_log(path, dataset):
                if attempts.setdefault(attempt.item, attempt) is not attempt:
                    raise BenchError(path, f"a second answer for {attempt.item}", "Make one attempt at each item.")
        except (LookupError, TypeError, AttributeError) as error:
            cause = f"is no Harbor job or Inspect log of our tasks ({excerpt(error)})"
            raise BenchError(path, cause, _SAME_SET) from None
    if not attempts:
        raise BenchError(paths[0], "holds no answer, as every attempt failed", "Mend that, and run the harness again.")
    settings = next(iter(attempts.values())).settings
    if any(attempt.settings != settings for attempt in attempts.values()):
        raise BenchError(paths[0], "holds the answers of several agents, models or budgets", "Submit each apart.")
    shown = {name: " ".join(console.redact(value).split())[:_LONGEST_SETTING] for name, value in settings.items()}
    return Results({item: attempt.reply for item, attempt in attempts.items()}, shown)


def _is_of_a_harness(path: Path) -> bool:
    if path.is_dir():
        return any(path.glob(_TRIALS))
    if not path.is_file():  # A pipe can be read only once.
        return False
    with path.open("rb") as file:
        start = file.read(200)
    return all(key in start for key in (b'"version"', b'"status"', b'"eval"'))


def _read_object(path: Path) -> JsonObject:
    return codec.decode(dict, jsontext.parse(files.read_text(path), path), path)


def _reply(text: str, place: Path, **tokens: Any) -> Reply:
    counts = {name: count for name, count in tokens.items() if count}
    return own_report.checked(counts, str(place)).reply(text)


def _harbor_job(folder: Path, dataset: Dataset) -> Iterator[_Attempt]:
    for path in sorted(folder.glob(_TRIALS)):
        collected = path.parent / "verifier"
        trial = _read_object(path)
        failure = (trial.get("exception_info") or {}).get("exception_type")
        # An agent that ran out of time has had its try. Any other failure may be the machine's or the account's.
        if failure not in (None, "AgentTimeoutError") or not (collected / ITEM).is_file():
            console.warn(f"{path.parent.name} ended with {excerpt(failure)}, so its item stays open.")
            continue
        item = _read_object(collected / ITEM)
        if item["dataset"] != dataset.state.id or item["id"] not in dataset.items:
            raise BenchError(path.parent, f"is of {excerpt(item['dataset'])}, and not of {dataset.state.id}", _SAME_SET)
        agent = trial["agent_info"]
        used = trial.get("agent_result") or {}
        reply = _reply(
            "" if (collected / ANSWER).is_symlink() else reply_in(collected / ANSWER),
            path,
            input_tokens=used.get("n_input_tokens"),
            output_tokens=used.get("n_output_tokens"),
            cache_read_tokens=used.get("n_cache_tokens"),
        )
        model = {"model": str(agent["model_info"]["name"])} if agent.get("model_info") else {}
        yield _Attempt(item["id"], reply, {"harness": "harbor", "agent": str(agent["name"]), **model})


def _inspect_log(path: Path, dataset: Dataset) -> Iterator[_Attempt]:
    log = _read_object(path)
    settings = {"harness": "inspect", "model": str(log["eval"]["model"]), **_means(log, dataset)}
    for sample in log.get("samples") or ():
        item = dataset.items.get(sample["id"])
        if item is None or _whole(sample["input"], sample) != item.prompt:
            raise BenchError(path, f"{excerpt(sample['id'])} is no item of {dataset.state.id}", _SAME_SET)
        if sample.get("error") or not sample.get("scores"):
            console.warn(f"{item.id} has no score in the log, so it stays open.")
            continue
        score = sample["scores"]["prbench"]
        usages = list(sample.get("model_usage", {}).values())
        # Inspect counts cached tokens apart from the other input.
        plain, read, written, output, reasoning = (
            sum(usage.get(name) or 0 for usage in usages)
            for name in (
                "input_tokens",
                "input_tokens_cache_read",
                "input_tokens_cache_write",
                "output_tokens",
                "reasoning_tokens",
            )
        )
        reply = _reply(
            _whole(score.get("answer") or "", sample),
            path,
            input_tokens=plain + read + written,
            cache_read_tokens=read,
            cache_write_tokens=written,
            output_tokens=output,
            reasoning_tokens=reasoning,
        )
        calls = [
            Step("call", jsontext.canonical(call["arguments"]).decode())
            for message in sample["messages"]
            for call in message.get("tool_calls") or ()
        ]
        ending = {**codec.encode(reply), "finish": score["metadata"]["finish"], "transcript": codec.encode(calls)}
        yield _Attempt(item.id, codec.decode(Reply, ending, path), settings)


def _whole(text: str, sample: JsonObject) -> str:
    """Inspect may keep a long text apart, as an attachment."""
    whole: str = sample.get("attachments", {}).get(text.removeprefix("attachment://"), text)
    return whole


def _means(log: JsonObject, dataset: Dataset) -> dict[str, str]:
    """Our tools and their budget count only where our own solver ran. Any other may have had the files."""
    ours = log["eval"]["metadata"]["prbench"]
    toolkit = dataset.benchmark.toolkit
    solvers = [step["solver"].rpartition("/")[2] for step in log["plan"]["steps"]]
    if not (toolkit and ours["tools"] and solvers == ["prbench_episode"]):
        return {}
    if not toolkit.required:
        return {"scaffold": "tools"}
    return {"tools": "+".join(tool.name for tool in toolkit.tools), "queries": str(ours["queries"])}
