"""What there is to tell the author of an answer or a submission."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from benchcore.base.errors import excerpt, nearest

# Each warning searches for a near name, which is slow in a file with a great many unknown ones.
MAX_WARNINGS = 200


@dataclass
class Remarks:
    """Messages that start with their place. An error costs the field or row that it names; a warning costs nothing."""

    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def unreadable(self, place: str, value: object, expected: str) -> None:
        self.errors.append(f"{place}: found {excerpt(value)}. Write {expected}.")

    def unknown(self, place: str, what: str, name: str, known: Iterable[str]) -> None:
        if len(self.warnings) >= MAX_WARNINGS:
            return
        warning = f"{place}: unknown {what} {excerpt(name)}, ignored."
        likely = nearest(name, known)
        if likely:
            warning += f" Did you mean {likely!r}?"
        self.warnings.append(warning)
