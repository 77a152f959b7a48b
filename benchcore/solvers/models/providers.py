"""The providers: which wire format each speaks, and where its address and key come from."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, replace

from benchcore.base.errors import BenchError, suggest
from benchcore.solvers.models.anthropic import Anthropic
from benchcore.solvers.models.chat import Chat
from benchcore.solvers.models.gemini import Gemini
from benchcore.solvers.models.responses import Responses
from benchcore.solvers.models.transport import Transport
from benchcore.solvers.models.wire import Wire
from benchcore.workspace.config import BASE_URL, CONFIG_FILE, Api, Config, ProviderConfig

WIRES: dict[Api, type[Wire]] = {"anthropic": Anthropic, "responses": Responses, "gemini": Gemini, "chat": Chat}


@dataclass(frozen=True)
class Provider:
    name: str
    api: Api
    base_url: str
    url_env: str = ""
    key_envs: tuple[str, ...] = ()
    needs_key: bool = True
    is_vendor: bool = False
    options: ProviderConfig = ProviderConfig()  # noqa: RUF009 (frozen)

    @property
    def key_env(self) -> str | None:
        """The variable that holds the key, if one is set."""
        return next((name for name in self.key_envs if os.environ.get(name, "").strip()), None)

    @property
    def lacks_key(self) -> bool:
        return self.needs_key and self.key_env is None

    @property
    def url(self) -> str:
        return (os.environ.get(self.url_env, "").strip() or self.base_url).rstrip("/")

    @property
    def custom_endpoint(self) -> bool:
        """True where a vendor's name stands for some other server, which the site then says."""
        return self.is_vendor and self.url != BUILT_IN[self.name].base_url

    def connect(self, config: Config) -> Wire:
        if self.lacks_key:
            raise BenchError(self.name, "no API key is set", f"Set it with `export {self.key_envs[0]}=...`.")
        key = os.environ[self.key_env].strip() if self.key_env else ""
        if not re.fullmatch(r"[!-~]*", key):
            raise BenchError(self.key_env, "the key holds a space, a line break or an odd character", "Paste it again.")
        if not BASE_URL.fullmatch(self.url):
            raise BenchError(
                self.url_env, "not a plain http or https address", "Write it like http://127.0.0.1:8080/v1."
            )
        wire = WIRES[self.api]
        return wire(Transport(self.url, wire.headers(key), key, config.network), self.options.stream)


BUILT_IN = {
    provider.name: provider
    for provider in (
        Provider(
            "anthropic",
            "anthropic",
            "https://api.anthropic.com",
            "ANTHROPIC_BASE_URL",
            ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"),
            is_vendor=True,
        ),
        Provider(
            "openai", "responses", "https://api.openai.com/v1", "OPENAI_BASE_URL", ("OPENAI_API_KEY",), is_vendor=True
        ),
        Provider(
            "gemini",
            "gemini",
            "https://generativelanguage.googleapis.com",
            "GOOGLE_GEMINI_BASE_URL",
            ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
            is_vendor=True,
        ),
        Provider("local", "chat", "http://127.0.0.1:8080/v1", "LOCAL_BASE_URL", ("LOCAL_API_KEY",), needs_key=False),
    )
}


def providers(config: Config) -> dict[str, Provider]:
    known = dict(BUILT_IN)
    for name, options in config.providers.items():
        if name not in BUILT_IN and not options.base_url:
            remedy = f"Give its base_url, or use a built-in one. {suggest(name, BUILT_IN)}"
            raise BenchError(f"{CONFIG_FILE}: providers.{name}", "unknown provider", remedy)
        base = BUILT_IN.get(name) or Provider(name, "chat", "", needs_key=False)
        known[name] = replace(
            base,
            api=options.api or base.api,
            base_url=options.base_url or base.base_url,
            key_envs=(options.key_env,) if options.key_env else base.key_envs,
            needs_key=base.needs_key or options.key_env is not None,
            options=options,
        )
    return known


def provider_of(solver: str, config: Config) -> tuple[Provider, str]:
    """The provider and the model id in `provider:model`."""
    name, _, model = solver.partition(":")
    known = providers(config)
    if name not in known:
        raise BenchError(solver, f"unknown provider {name!r}", suggest(name, [*known, "cmd"]))
    if not model.strip():
        raise BenchError(solver, "no model is named", f"Write {name}:MODEL_ID.")
    return known[name], model
