"""What the providers list today, and which of it is new."""

from __future__ import annotations

import os
from dataclasses import dataclass, field

from benchcore.base import console, files
from benchcore.base.errors import AccountProblem, BenchError, NoReply, suggest
from benchcore.receipts.history import History
from benchcore.receipts.records import ModelsSeen
from benchcore.solvers.choice import is_publishable
from benchcore.solvers.models.failures import TemporaryFault
from benchcore.solvers.models.providers import Provider, provider_of, providers
from benchcore.workspace.config import Config

# More new models in a day than this are a back catalogue come into view. The second holds after an empty listing.
MOST_RELEASES, MOST_FIRST_RELEASES = 20, 2


@dataclass
class Discovery:
    """The receipts to append, and the providers that can't be used today."""

    seen: list[ModelsSeen] = field(default_factory=list)
    keyless: set[str] = field(default_factory=set)
    down: set[str] = field(default_factory=set)
    misconfigured: set[str] = field(default_factory=set)
    lines: list[str] = field(default_factory=list)

    @property
    def failing(self) -> set[str]:
        return self.down | self.misconfigured


def watched(config: Config) -> list[Provider]:
    """The vendors, and any other provider that the operator has named."""
    named = {*config.providers, *(provider_of(name, config)[0].name for name in config.pinned_models)}
    return [p for p in providers(config).values() if p.is_vendor or p.name in named or os.environ.get(p.url_env)]


def discover(history: History, config: Config, *, bootstrap: bool) -> Discovery:
    found = Discovery()
    for provider in watched(config):
        name = provider.name
        if provider.lacks_key:
            found.keyless.add(name)
            found.lines.append(f"{name}: skipped, as {' or '.join(provider.key_envs)} is not set")
            continue
        try:
            listed = provider.connect(config).list_models()
        except (NoReply, BenchError) as failure:
            # A server that merely has no listing can still answer for a pinned model.
            if isinstance(failure, (TemporaryFault, AccountProblem, BenchError)):
                (found.down if isinstance(failure, TemporaryFault) else found.misconfigured).add(name)
            found.lines.append(f"{name}: can't list its models: {console.redact(str(failure))}")
            continue
        listed = [model for model in listed if is_publishable(f"{name}:{model}")]
        _take_in(found, history, provider, listed, bootstrap)
        if bootstrap and (wanted := list(filter(provider.options.wants, listed))):
            found.lines.append(f"  to pin one, write {name}:ID, from: {', '.join(wanted[:100])}")
        for pinned in config.pinned_models:
            owner, _, model = pinned.partition(":")
            if owner == name and listed and not any(each.startswith(model) for each in listed):
                found.lines.append(f"  {pinned} is pinned, and not listed. {suggest(model, listed)}")
    return found


def _take_in(found: Discovery, history: History, provider: Provider, listed: list[str], bootstrap: bool) -> None:
    name, known = provider.name, history.known_models.get(provider.name)
    hashes = {model: "#" + files.sha256(model.encode())[:16] for model in sorted(listed)}
    unseen = [model for model, hashed in hashes.items() if {model, hashed}.isdisjoint(known or ())]
    wanted = tuple(filter(provider.options.wants, unseen))
    # Filtered models are recorded too, so that widening a filter doesn't buy the back catalogue. The ledger is
    # public, so they stand there as hashes.
    filtered = tuple(hashes[model] for model in unseen if model not in wanted)
    is_catalogue = known is None or len(wanted) > (MOST_RELEASES if known else MOST_FIRST_RELEASES)
    if bootstrap or is_catalogue:
        waiting = [
            solver.partition(":")[2] for solver in history.queued_models if bootstrap and solver.startswith(f"{name}:")
        ]
        if unseen or waiting or (bootstrap and known is None):
            found.seen.append(ModelsSeen(name, (*wanted, *filtered, *waiting), ()))
        why = "its first listing" if known is None else f"{len(wanted)} at once are no releases"
        hint = "" if bootstrap else f" ({why}; pin those that you want)"
        found.lines.append(f"{name}: {console.plural(len(listed), 'model')} marked as seen{hint}")
        return
    if unseen:
        found.seen.append(ModelsSeen(name, filtered, wanted))
    found.lines.append(f"{name}: {console.plural(len(listed), 'model')} listed, {len(wanted)} new")
