"""`bench.config.json`. Every key has a default; docs/config.md lists them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Literal, Optional, TypeVar

from benchcore.base import codec, files, jsontext
from benchcore.base.errors import BenchError
from benchcore.receipts.records import Price

T = TypeVar("T")
WEB_ADDRESS = re.compile(r"https?://[\w.:/~%-]+", re.ASCII)
CONFIG_FILE = "bench.config.json"
MAX_CONCURRENCY = 256
MAX_TEMPERATURE = 2
SEALED_SUBMISSIONS = 5
Api = Literal["anthropic", "responses", "gemini", "chat"]
NOT_TEXT = tuple(
    f"*{word}*"
    for word in (
        "audio", "dall-e", "embed", "image", "live", "lyria", "moderation", "nano-banana", "omni", "realtime",
        "rerank", "robotics", "sora", "speech", "transcribe", "tts", "veo", "whisper", "computer-use",
    )
)  # fmt: skip
# An account's own fine-tunes.
PRIVATE = ("ft:*", "tunedmodels/*")
# What these vendors charge for cached input, as a share of the price of other input.
VENDORS = ("anthropic:", "openai:", "gemini:")
CACHE_READ_SHARE = 0.1
CACHE_WRITE_SHARE = 1.25
BASE_URL = re.compile(r"https?://(\[[0-9a-f:]+\]|[\w.-]+)(:\d{1,5})?(/[\w./~%:@+-]*)?", re.ASCII)


@dataclass(frozen=True)
class ProviderConfig:
    api: Optional[Api] = None
    base_url: Optional[str] = None
    key_env: Optional[str] = None
    stream: bool = True
    include: tuple[str, ...] = ("*",)
    exclude: tuple[str, ...] = ()

    def wants(self, model: str) -> bool:
        def matches(patterns: tuple[str, ...]) -> bool:
            return any(fnmatchcase(model.lower(), pattern.lower()) for pattern in patterns)

        return matches(self.include) and not matches(self.exclude + NOT_TEXT + PRIVATE)


@dataclass(frozen=True)
class ModelConfig:
    """`system` is the path of a text file. `set` has further fields of the request, by their dotted paths."""

    max_output_tokens: Optional[int] = None
    effort: Optional[str] = None
    thinking_budget: Optional[int] = None
    temperature: Optional[float] = None
    system: Optional[str] = None
    set: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class ListPrice:
    """US dollars per million tokens."""

    input: float
    output: float
    cache_read: Optional[float] = None
    cache_write: Optional[float] = None


@dataclass(frozen=True)
class SpendingCap:
    tokens: Optional[int] = None
    usd: Optional[float] = None


@dataclass(frozen=True)
class Network:
    attempts: int = 5
    backoff_seconds: float = 0.5
    idle_seconds: float = 600
    reply_seconds: float = 3600


@dataclass(frozen=True)
class SiteConfig:
    title: Optional[str] = None
    url: str = ""
    bundle_url: str = ""


@dataclass(frozen=True)
class Config:
    """Where `splits` or the site's title is None, the program's own benchmark gives it; see `Workspace`."""

    providers: dict[str, ProviderConfig] = field(default_factory=dict)
    pinned_models: tuple[str, ...] = (
        "anthropic:claude-opus-5",
        "anthropic:claude-sonnet-5",
        "anthropic:claude-haiku-4-5",
    )
    models: dict[str, ModelConfig] = field(default_factory=dict)
    splits: Optional[tuple[str, ...]] = None
    publish_splits: Optional[tuple[str, ...]] = None
    max_new_models_per_run: int = 3
    sealed_submissions: int = SEALED_SUBMISSIONS
    max_ledger_mib: Optional[float] = 100
    concurrency: int = 4
    spending_cap: SpendingCap = SpendingCap(tokens=20_000_000)
    prices: dict[str, ListPrice] = field(default_factory=dict)
    saturation_threshold: float = 95
    site: SiteConfig = SiteConfig()
    network: Network = Network()

    def settings_for(self, solver: str) -> ModelConfig:
        return _best_match(self.models, solver) or ModelConfig()

    def price_for(self, solver: str) -> Price | None:
        listed = _best_match(self.prices, solver)
        return _exact(listed, solver) if listed else None

    def highest_price(self, solver: str) -> Price | None:
        listed = self.prices.values()
        if not listed:
            return None
        return _exact(ListPrice(max(price.input for price in listed), max(price.output for price in listed)), solver)


def _exact(listed: ListPrice, solver: str) -> Price:
    """Other providers' discounts are not known, and to assume one could let a run pass its cap."""
    read_share = CACHE_READ_SHARE if solver.startswith(VENDORS) else 1
    cache_read = listed.input * read_share if listed.cache_read is None else listed.cache_read
    cache_write = listed.input * CACHE_WRITE_SHARE if listed.cache_write is None else listed.cache_write
    return Price(*(round(dollars * 1e6) for dollars in (listed.input, listed.output, cache_read, cache_write)))


def _best_match(table: Mapping[str, T], solver: str) -> T | None:
    """The entry under the solver's own name, else under the longest pattern that fits it."""
    if solver in table:
        return table[solver]
    patterns = [pattern for pattern in table if fnmatchcase(solver, pattern)]
    return table[max(patterns, key=len)] if patterns else None


def load_config(root: Path) -> Config:
    path = root / CONFIG_FILE
    if not path.exists():
        return Config()
    fields = jsontext.parse(files.read_text(path, files.MIB), path, by_hand=True)
    config = codec.decode(Config, fields, path)
    _check_ranges(config, path)
    for key, cause in _malformed(config):
        raise BenchError(f"{path}: {key}", cause, "Correct that value.")
    return replace(config, models={name: _found_in(root, model) for name, model in config.models.items()})


def _found_in(root: Path, model: ModelConfig) -> ModelConfig:
    """A path in the config starts at the workspace, wherever the command is run."""
    return replace(model, system=str(root / Path(model.system).expanduser())) if model.system else model


def _check_ranges(config: Config, path: Path) -> None:
    def check(key: str, value: float | None, low: float, high: float) -> None:
        if value is not None and not low <= value <= high:
            raise BenchError(f"{path}: {key}", f"{value} is outside {low:g} to {high:g}", "Correct that value.")

    check("concurrency", config.concurrency, 1, MAX_CONCURRENCY)
    check("max_new_models_per_run", config.max_new_models_per_run, 0, 1000)
    check("sealed_submissions", config.sealed_submissions, 0, 1e6)
    check("max_ledger_mib", config.max_ledger_mib, 0.001, 1e6)
    check("saturation_threshold", config.saturation_threshold, 2, 100)
    check("spending_cap.tokens", config.spending_cap.tokens, 0, 1e12)
    check("spending_cap.usd", config.spending_cap.usd, 0, 1e7)
    check("network.attempts", config.network.attempts, 1, 20)
    check("network.backoff_seconds", config.network.backoff_seconds, 0, 60)
    check("network.idle_seconds", config.network.idle_seconds, 0.01, 86_400)
    check("network.reply_seconds", config.network.reply_seconds, 0.01, 86_400)
    for name, model in config.models.items():
        check(f"models.{name}.max_output_tokens", model.max_output_tokens, 1, 1e7)
        check(f"models.{name}.thinking_budget", model.thinking_budget, 0, 1e7)
        check(f"models.{name}.temperature", model.temperature, 0, MAX_TEMPERATURE)
    for name, price in config.prices.items():
        for kind, dollars in asdict(price).items():
            check(f"prices.{name}.{kind}", dollars, 0, 1e5)


def _malformed(config: Config) -> Iterator[tuple[str, str]]:
    """Each key that has a wrong form, with the cause."""
    for name, provider in config.providers.items():
        if name == "cmd" or not re.fullmatch(r"[a-z][a-z0-9_-]{0,30}", name):
            yield f"providers.{name}", "a provider's name is a lowercase word other than cmd"
        if provider.base_url and not BASE_URL.fullmatch(provider.base_url):
            yield f"providers.{name}.base_url", "not a plain address, without a key, such as http://127.0.0.1:8080/v1"
        if provider.key_env is not None and not re.fullmatch(r"[A-Z][A-Z0-9_]{0,60}", provider.key_env):
            yield f"providers.{name}.key_env", "this takes the name of a variable, such as MY_API_KEY, never the key"
    if config.spending_cap.usd is not None and not config.prices:
        yield "spending_cap.usd", 'a cap in dollars needs "prices", such as {"*": {"input": 5, "output": 25}}'
    for name in config.pinned_models:
        if not re.fullmatch(r"(?!cmd:)[a-z][a-z0-9_-]*:.+", name):
            yield "pinned_models", f"{name!r} is not of the form provider:model"
    for setting, address in (("site.url", config.site.url), ("site.bundle_url", config.site.bundle_url)):
        if address and not WEB_ADDRESS.fullmatch(address):
            yield setting, "not a plain web address such as https://bench.example.org"
