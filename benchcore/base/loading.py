"""Load code by its name, so that a command pays only for what it uses, and an auditor reads only that."""

from __future__ import annotations

import importlib
from typing import Any


def load(reference: str) -> Any:
    """What `module:name` stands for."""
    module, _, name = reference.partition(":")
    return getattr(importlib.import_module(module), name)
