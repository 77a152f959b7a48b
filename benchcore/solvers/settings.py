"""A model's settings, from the config and the command line, and the form in which its runs record them."""

from __future__ import annotations

import os
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from benchcore.base import console, files, jsontext
from benchcore.base.errors import BenchError, excerpt
from benchcore.receipts.records import system_digest
from benchcore.schema import JsonObject
from benchcore.workspace.config import MAX_TEMPERATURE, ModelConfig

MAX_SYSTEM_BYTES = 64 * 1024
MAX_FIELD_CHARACTERS = 2_000
# A run whose request had other content in these would not be a run of the benchmark.
_OUR_FIELDS = ("model", "messages", "input", "contents", "prompt", "tools", "stream")
_SYSTEM_FIELDS = ("system", "instructions", "systemInstruction", "system_instruction")
_PUBLISHED = "Take it out; a run's settings are published."


@dataclass(frozen=True)
class Settings:
    """`system` is the text of the file that `model` names."""

    model: ModelConfig
    system: str

    @property
    def recorded(self) -> dict[str, str]:
        """Runs with the same record are tries at one place in the ranking."""
        model = self.model
        named = {
            "max_output_tokens": model.max_output_tokens,
            "effort": model.effort,
            "thinking_budget": model.thinking_budget,
            "temperature": None if model.temperature is None else repr(float(model.temperature)).removesuffix(".0"),
            "system": system_digest(self.system) if self.system else None,
            **{f"set.{key}": jsontext.canonical(value).decode() for key, value in model.set.items()},
        }
        return {name: str(value) for name, value in named.items() if value is not None}


def resolve(configured: ModelConfig, given: ModelConfig) -> Settings:
    """What is `given` on the command line wins."""
    chosen = {name: value for name, value in asdict(given).items() if value is not None}
    model = replace(configured, **{**chosen, "set": {**configured.set, **given.set}})
    if model.temperature is not None and not 0 <= model.temperature <= MAX_TEMPERATURE:
        raise BenchError("--temperature", f"{model.temperature} is outside 0 to {MAX_TEMPERATURE}", "Correct it.")
    if model.effort is not None and not (model.effort.isascii() and model.effort.isalpha()):
        raise BenchError(f"the effort {excerpt(model.effort)}", "that is no word", "Give one such as low or high.")
    for key, value in model.set.items():
        _check_field(key, value)
    return Settings(model, _read_system(Path(model.system)) if model.system else "")


def read_fields(assignments: list[str]) -> JsonObject:
    """From `--set KEY=JSON`."""
    fields = {}
    for assignment in assignments:
        key, _, text = assignment.partition("=")
        try:
            fields[key] = jsontext.parse(text, "--set")
        except BenchError:
            remedy = """Write KEY=JSON, such as top_p=0.9, or 'service_tier="flex"' for text."""
            raise BenchError(f"--set {excerpt(console.redact(assignment))}", "its value is not JSON", remedy) from None
    return fields


def _check_field(key: str, value: object) -> None:
    place = f"the request field {excerpt(console.redact(key))}"
    steps = key.split(".")
    if not all(steps) or not key.isprintable() or any(sign in key for sign in " ,="):
        raise BenchError(place, "that is no field's name", "Write it like top_p or generationConfig.topP.")
    if steps[0] in _OUR_FIELDS:
        raise BenchError(place, "the benchmark fills it", "Leave it out.")
    if steps[0] in _SYSTEM_FIELDS:
        raise BenchError(place, "that is the system prompt", "Use --system FILE.")
    try:
        text = f"{key}={jsontext.canonical(value).decode()}"
    except ValueError:
        raise BenchError(place, "its number is not finite", "Give a plain number.") from None
    if len(text) > MAX_FIELD_CHARACTERS:
        raise BenchError(place, f"it is longer than {MAX_FIELD_CHARACTERS:,} characters", "Shorten it.")
    if console.redact(text) != text:
        raise BenchError(place, "it holds a secret", _PUBLISHED)


def _read_system(path: Path) -> str:
    if not os.path.exists(path):
        raise BenchError(path, "no such file", "A system prompt is given as the path of a text file that holds it.")
    text = files.read_text(path, MAX_SYSTEM_BYTES).strip()
    if not text:
        raise BenchError(path, "this system prompt is empty", "Write one, or leave it out.")
    if console.redact(text) != text:
        raise BenchError(path, "this system prompt holds a secret", _PUBLISHED)
    return text
