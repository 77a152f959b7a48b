"""What the providers list today, and which of it is new."""

from __future__ import annotations

import os
from dataclasses import dataclass, field

from benchcore.base import console, files
from benchcore.base.errors import BenchError, suggest
from benchcore.base.no_reply import AccountProblem, NoReply
from benchcore.receipts.history import History
from benchcore.receipts.records import ModelsSeen
from benchcore.solvers.by_name import is_publishable
from benchcore.solvers.models.failures import TemporaryFault
from benchcore.solvers.models.providers import Provider, provider_of, providers
from benchcore.workspace.config import Config
from prbench.autopilot import aliases

# More new models in one day than this are no releases, but a back catalogue that has come into view.
MOST_RELEASES = 20
# A provider that has listed nothing so far is far more likely to be showing its catalogue at last.
MOST_RELEASES_AFTER_EMPTY_LISTING = 2
MOST_MODELS_SHOWN = 100


@dataclass
class Discovery:
    """The receipts to append, the providers that can't be used today, and what to tell the operator."""

    seen: list[ModelsSeen] = field(default_factory=list)
    keyless: set[str] = field(default_factory=set)
    down: set[str] = field(default_factory=set)
    misconfigured: set[str] = field(default_factory=set)
    lines: list[str] = field(default_factory=list)

    @property
    def failing(self) -> set[str]:
        return self.down | self.misconfigured

    @property
    def unusable(self) -> set[str]:
        return self.keyless | self.failing


@dataclass(frozen=True)
class _Unseen:
    """The models of a listing that the ledger lacks: those that pass the filters, and hashes of the others.

    Filtered models are recorded too, so that a wider filter later doesn't queue the back catalogue.
    """

    wanted: tuple[str, ...]
    filtered: tuple[str, ...]

    @property
    def all(self) -> tuple[str, ...]:
        return self.wanted + self.filtered


def split_solver(solver: str) -> tuple[str, str]:
    """The provider and the model in a name such as `openai:gpt-5`. The model's id may hold more colons."""
    provider, _, model = solver.partition(":")
    return provider, model


def watched(config: Config) -> list[Provider]:
    """The vendors, and any other provider that the operator has named in the config or given an address."""
    named = set(config.providers)
    for pinned in config.pinned_models:
        provider, _ = provider_of(pinned, config)
        named.add(provider.name)
    return [
        provider
        for provider in providers(config).values()
        if provider.is_vendor or provider.name in named or os.environ.get(provider.url_env)
    ]


def discover(history: History, config: Config, *, bootstrap: bool) -> Discovery:
    """Ask every watched provider for its models. With `bootstrap`, none of them counts as new."""
    found = Discovery()
    for provider in watched(config):
        listed = _list_models(found, provider, config)
        if listed is None:
            continue
        if bootstrap:
            _mark_all_as_seen(found, history, provider, listed)
        else:
            _queue_releases(found, history, config, provider, listed)
        found.lines += _unlisted_pins(config, provider, listed)
    return found


def _list_models(found: Discovery, provider: Provider, config: Config) -> list[str] | None:
    """None where the provider gives no listing; the reason is then noted in `found`."""
    name = provider.name
    if provider.lacks_key:
        found.keyless.add(name)
        found.lines.append(f"{name}: skipped, as {' or '.join(provider.key_envs)} is not set")
        return None
    try:
        listed = provider.connect(config).list_models()
    except (NoReply, BenchError) as failure:
        # Other failures leave the provider usable: a server without a listing can still answer for a pinned model.
        if isinstance(failure, TemporaryFault):
            found.down.add(name)
        elif isinstance(failure, (AccountProblem, BenchError)):
            found.misconfigured.add(name)
        found.lines.append(f"{name}: can't list its models: {console.redact(str(failure))}")
        return None
    return [model for model in listed if is_publishable(f"{name}:{model}")]


def _mark_all_as_seen(found: Discovery, history: History, provider: Provider, listed: list[str]) -> None:
    """This also takes the provider's waiting models off the queue."""
    name = provider.name
    waiting = [model for owner, model in map(split_solver, history.queued_models) if owner == name]
    known = (*_unseen(history, provider, listed).all, *waiting)
    if known or name not in history.known_models:
        found.seen.append(ModelsSeen(name, known=known, queued=()))
    found.lines.append(f"{name}: {console.plural(len(listed), 'model')} marked as seen")
    wanted = [model for model in listed if provider.options.wants(model)]
    if wanted:
        found.lines.append(f"  to pin one, write {name}:ID, from: {', '.join(wanted[:MOST_MODELS_SHOWN])}")


def _queue_releases(found: Discovery, history: History, config: Config, provider: Provider, listed: list[str]) -> None:
    name = provider.name
    unseen = _unseen(history, provider, listed)
    count = console.plural(len(listed), "model")
    why_not = _why_no_releases(history.known_models.get(name), len(unseen.wanted))
    releases = () if why_not else unseen.wanted
    duplicates = aliases.duplicates(history, config, provider, releases)
    queued = tuple(model for model in releases if model not in duplicates)
    if why_not:
        known = unseen.all
        found.lines.append(f"{name}: {count} marked as seen ({why_not}; pin those that you want)")
    else:
        known = unseen.filtered
        found.lines.append(f"{name}: {count} listed, {len(queued)} new")
    for model, other_name in duplicates.items():
        found.lines.append(f"  {model} is taken for another name of {other_name}; pin it to run it all the same")
    if unseen.all or duplicates:
        # Marking a duplicate as known also takes it off the queue.
        found.seen.append(ModelsSeen(name, known=(*known, *duplicates), queued=queued))


def _why_no_releases(known: set[str] | None, new_models: int) -> str | None:
    """Why the new models are taken for a back catalogue, which is never paid for; or None if they are releases."""
    if known is None:
        return "its first listing"
    most = MOST_RELEASES if known else MOST_RELEASES_AFTER_EMPTY_LISTING
    if new_models > most:
        return f"{new_models} at once are no releases"
    return None


def _unseen(history: History, provider: Provider, listed: list[str]) -> _Unseen:
    known = history.known_models.get(provider.name, set())
    models = [model for model in sorted(set(listed)) if model not in known and _hashed(model) not in known]
    return _Unseen(
        wanted=tuple(model for model in models if provider.options.wants(model)),
        filtered=tuple(_hashed(model) for model in models if not provider.options.wants(model)),
    )


def _hashed(model: str) -> str:
    """The ledger is public, and a filtered model may be a private fine-tune with a telling name."""
    return "#" + files.sha256(model.encode())[:16]


def _unlisted_pins(config: Config, provider: Provider, listed: list[str]) -> list[str]:
    if not listed:
        return []
    lines = []
    for pinned in config.pinned_models:
        owner, model = split_solver(pinned)
        # A pin may be an alias, which the listing shows only with a date or a version after it.
        if owner == provider.name and not any(name.startswith(model) for name in listed):
            lines.append(f"  {pinned} is pinned, and not listed. {suggest(model, listed)}")
    return lines
