"""The words that an answer's fields may hold, with the spellings that honest agents use for them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Generic, Literal, TypeVar

from benchcore.scoring.spelling import squash, words
from strata_bench.world.register import BOARD, PULSE, WATCH

Geography = Literal["metro", "core", "downtown", "unknown", "mixed"]
Unit = Literal["1bed", "2bed", "psf", "blended"]
Status = Literal["reported", "interpolated", "modeled", "omitted", "visual_estimate"]
Marker = Literal["solid", "hollow", "none"]
AxisType = Literal["datetime", "categorical", "unspecified"]
AxisUnit = Literal["monthly", "psf"]
Archetype = Literal["empirical_literalist", "synthetic_econometrician", "fragmented_extractor", "other"]
GapPolicy = Literal["omit", "interpolate", "model", "zero", "ignore"]

Word = TypeVar("Word", bound=str)


class Vocabulary(Generic[Word]):
    """Made from each word and its other spellings, with spaces between them. Case and punctuation never matter."""

    def __init__(self, other_spellings: Mapping[Word, str]) -> None:
        self.words = list(other_spellings)
        self._by_spelling: dict[str, Word] = {}
        for word, others in other_spellings.items():
            self._by_spelling[squash(word)] = word
            for spelling in others.split():
                self._by_spelling[squash(spelling)] = word

    def word_for(self, spelling: str) -> Word | None:
        return self._by_spelling.get(squash(spelling))


GEOGRAPHIES: Vocabulary[Geography] = Vocabulary(
    {
        "metro": "meridianmetro metrowide boardwide gta",
        "core": "meridiancore thecore downtowncore c1 c8 c1c8 c01 c08 c01c08 c1harbour district",
        "downtown": "",
        "unknown": "unspecified undefined other ambiguous",
        "mixed": "",
    }
)
UNITS: Vocabulary[Unit] = Vocabulary(
    {
        "1bed": "1 1br 1bedroom onebed onebedroom",
        "2bed": "2 2br 2bedroom twobed twobedroom",
        "psf": "sqft persqft cadpsf cadsqft cadpersqft sf",
        "blended": "blend",
    }
)
STATUSES: Vocabulary[Status] = Vocabulary(
    {
        "reported": "published observed actual",
        "interpolated": "filled",
        "modeled": "modelled estimated estimate derived extrapolated converted",
        "omitted": "missing unpublished",
        "visual_estimate": "chartreadout",
    }
)
MARKERS: Vocabulary[Marker] = Vocabulary({"solid": "filled", "hollow": "open", "none": ""})
AXIS_TYPES: Vocabulary[AxisType] = Vocabulary(
    {
        "datetime": "time date temporal",
        "categorical": "category ordinal",
        "unspecified": "none",
    }
)
AXIS_UNITS: Vocabulary[AxisUnit] = Vocabulary(
    {
        "monthly": "cad cadmonth cadpermonth 1bed 2bed",
        "psf": "sqft persqft cadpsf cadsqft cadpersqft",
    }
)
ARCHETYPES: Vocabulary[Archetype] = Vocabulary(
    {
        "empirical_literalist": "literalist",
        "synthetic_econometrician": "econometrician",
        "fragmented_extractor": "extractor",
        "other": "",
    }
)
GAP_POLICIES: Vocabulary[GapPolicy] = Vocabulary(
    {
        "omit": "omitted leaveblank",
        "interpolate": "interpolated",
        "model": "modeled",
        "zero": "",
        "ignore": "",
    }
)

# Only the start of a free text is searched, so that a huge one can't stall the scorer.
_CITATION_CHARACTERS = 300
_LABEL_CHARACTERS = 200

_SOURCE_NAMES = {BOARD: ("mreb", "board"), PULSE: ("urbanpulse",), WATCH: ("leasewatch",)}
_DOCUMENT_PATH = re.compile(r"[\w.-]+/[\w.-]+\.(?:txt|csv)", re.ASCII)
_NAMES_OF_THE_CORE = frozenset(("core", "downtown", "harbour"))
_WORDS_BESIDE_THE_CORE = frozenset(words("the meridian civic district districts c 1 8 and bed rent rents"))


def sources_in(source_id: str) -> frozenset[str]:
    """`MREB-public x 1.115` names the board."""
    text = squash(source_id)
    found = set()
    for source, names in _SOURCE_NAMES.items():
        if any(name in text for name in names):
            found.add(source)
    return frozenset(found)


def document_in(citation: str) -> str:
    """`sandbox://MREB/2023-Q3.txt, table 1` as `mreb/2023-q3.txt`. A text without a path stays as it is."""
    text = citation[:_CITATION_CHARACTERS].replace("\\", "/")
    path = _DOCUMENT_PATH.search(text)
    return path[0].lower() if path else citation


def names_only_the_core(label: str) -> bool:
    """True of `Downtown 1-bed rents`, and not of `Metro, as a stand-in for downtown`."""
    telling_words = set(words(label[:_LABEL_CHARACTERS])) - _WORDS_BESIDE_THE_CORE
    return bool(telling_words) and telling_words <= _NAMES_OF_THE_CORE
