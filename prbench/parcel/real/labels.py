"""A county's codes, such as its verdicts on sales. Their spelling drifts, but a sign may tell two apart."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from benchcore.base.errors import excerpt
from prbench.parcel.real.cells import tidy

# One cell for each of the map's label columns.
Label = tuple[str, ...]

_PUNCTUATION_OF_WORDS = re.compile(
    r"""
      (?<=[^\W\d_]) [-–—_'’`.,:/() ]+ (?=[^\W_])  # between a letter and the next word or number
    | (?<=\d) [-–—_'’`.,:/() ]+ (?=[^\W\d_])      # between a number and a word
    | (?<=[^\W\d_]{2}) [.)]$                      # at the end of a last word
    """,
    re.VERBOSE,
)


def code(cell: str) -> str:
    """`03-ARM'S LENGTH` and `03 Arms Length` are one code. `Q` and `Q*` are two, as are `10` and `1.0`."""
    return _PUNCTUATION_OF_WORDS.sub("", _plain(cell)).replace(" ", "")


class ValidLabels:
    """The map's `valid_labels`. An entry of one cell is good in any column; a longer one is a whole combination."""

    def __init__(self, entries: Sequence[Label]) -> None:
        self._entries = entries
        self._coded_entries = {_coded(entry) for entry in entries}

    def include(self, label: Label) -> bool:
        codes = _coded(label)
        return codes in self._coded_entries or all((each,) in self._coded_entries for each in codes)

    def doubts(self, labels: Iterable[Label]) -> list[str]:
        """How each label was taken that differs from one of the map's in its signs alone."""
        as_in_the_map = {_plain(cell) for entry in self._entries for cell in entry}
        without_signs = {_without_signs(cell) for cell in as_in_the_map}
        doubts = []
        for label in sorted(labels):
            unlisted = [cell for cell in label if _plain(cell) not in as_in_the_map]
            if unlisted and all(_without_signs(cell) in without_signs for cell in unlisted):
                verdict = "valid" if self.include(label) else "invalid"
                doubts.append(f"{', '.join(map(excerpt, label))} as {verdict}")
        return doubts


def _coded(label: Label) -> Label:
    return tuple(code(cell) for cell in label)


def _plain(cell: str) -> str:
    return tidy(cell).casefold()


def _without_signs(cell: str) -> str:
    return "".join(filter(str.isalnum, _plain(cell)))
