"""The time limit among the settings of a `cmd:` run. Release 1.0.0 had a limit too, but did not record it."""

from __future__ import annotations

from benchcore.receipts.records import RunStarted

SETTING = "timeout"
DEFAULT_SECONDS = 600


def is_unrecorded(start: RunStarted) -> bool:
    return start.kind == "command" and SETTING not in start.settings


def has_settings(start: RunStarted, settings: dict[str, str]) -> bool:
    """A run that recorded no limit may have had any, so it matches every limit."""
    return start.settings == (_without_limit(settings) if is_unrecorded(start) else settings)


def labelling_settings(start: RunStarted) -> dict[str, str]:
    """The default limit is left out, so that a program has one label in the runs of every release."""
    has_the_default = start.kind == "command" and start.settings.get(SETTING) == str(DEFAULT_SECONDS)
    return _without_limit(start.settings) if has_the_default else start.settings


def _without_limit(settings: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in settings.items() if name != SETTING}
