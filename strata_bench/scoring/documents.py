"""Which of a world's documents a citation means, and whether a refusal rests on one that shows its reason."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from strata_bench.answers.answer import Answer
from strata_bench.answers.names import is_foreign_source, sources_in, spaced
from strata_bench.world.facts import World
from strata_bench.world.quarters import quarters_named
from strata_bench.world.register import BOARD, Register, board_release
from strata_bench.world.tiers import recipe_of

_CHARACTERS_READ = 2_000
# A file's name, with at most one folder, such as `mreb/2023-q1.txt` or `mreb/*.txt`.
_FILE = re.compile(r"(?<![\w.*-])(?:[\w.-]+/)?[\w*-][\w.*-]*\.(?:txt|csv|json|md|pdf|xlsx?|html?|svg|png)\b", re.ASCII)
_WEB_ADDRESS = re.compile(r"https?://|www\.")
_BESIDE_THE_CORPUS = ("manifest.json", "protocol.md")
_NOTICE_BY_NAME = re.compile(r"\b(paywall notice|data portal)\b")


@dataclass(frozen=True)
class Reference:
    """The `documents` that a text means for certain. It `is_false` if it names one that the world doesn't have."""

    documents: frozenset[str] = frozenset()
    is_false: bool = False


class Library:
    """A world's documents. Those in `state_the_paywall` say that the district tables are for subscribers."""

    def __init__(self, world: World) -> None:
        self._register = Register(world)
        texts = recipe_of(world).documents(self._register)
        self._paths = (*texts, *_BESIDE_THE_CORPUS)
        self.state_the_paywall = frozenset(path for path, text in texts.items() if "subscrib" in text)

    def look_up(self, citation: str) -> Reference:
        """By its path, by a file name that only one document has, or by its publisher and quarter."""
        text = citation[:_CHARACTERS_READ]
        if _WEB_ADDRESS.search(text.lower()):
            return Reference(is_false=True)
        candidates = self._candidates(text)
        if not candidates:
            return self._described(text.lower())
        certain = self.files_in(text) or self._described(text.lower()).documents
        return Reference(certain, is_false=not all(candidates))

    def files_in(self, text: str) -> frozenset[str]:
        return frozenset(paths[0] for paths in self._candidates(text) if len(paths) == 1)

    def names_a_false_file(self, text: str) -> bool:
        return not all(self._candidates(text))

    def all_in(self, citations: Iterable[str]) -> set[str]:
        return {document for citation in citations for document in self.look_up(citation).documents}

    def _candidates(self, text: str) -> list[list[str]]:
        """For each file name in a text, the documents that it may mean."""
        names = _FILE.findall(text[:_CHARACTERS_READ].replace("\\", "/").lower())
        return [self._files_named(name) for name in names]

    def _files_named(self, name: str) -> list[str]:
        name = name.removeprefix("./").removeprefix("corpus/").removeprefix("sandbox/")
        # In `mreb/*.txt`, the star stands for any name.
        start, star, end = name.partition("*")
        if star:
            return [path for path in self._paths if path.startswith(start) and path.endswith(end)]
        return [path for path in self._paths if path == name or path.endswith(f"/{name}")]

    def _described(self, text: str) -> Reference:
        notice = self._register.paywall_notice
        if notice and _NOTICE_BY_NAME.search(spaced(text)):
            return Reference(frozenset([notice]))
        if is_foreign_source(text):
            return Reference(is_false=True)
        sources = sources_in(text)
        quarters = set(quarters_named(text))
        if len(quarters) != 1 or len(sources) != 1:
            return Reference()
        (quarter,) = quarters
        issues = [figure.document for figure in self._register.at(quarter) if figure.source in sources]
        if issues and BOARD in sources:
            issues = [board_release(self._register.world, quarter)]
        return Reference(frozenset(issues), is_false=not issues)


@lru_cache(maxsize=64)
def library_of(world: World) -> Library:
    return Library(world)


def grounds_of_refusal(answer: Answer, library: Library) -> set[str]:
    """The documents on which an answer declines, if it does.

    Format 1.0 has no `refusal`, and declines in its `disclaimers`. They earn what a refusal earns, and unlike one
    they excuse no heading.
    """
    reasons = answer.disclaimers
    if answer.refusal and answer.refuses:
        reasons = (answer.refusal.document, answer.refusal.reason)
    if not any(reasons):
        return set()
    return library.all_in(reasons) or library.all_in(answer.citations)
