"""The words that an answer's fields may hold, with the spellings that honest agents use for them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Generic, Literal, TypeVar

from benchcore.scoring.spelling import squash, words

Geography = Literal["metro", "core", "district", "downtown", "unknown", "mixed", "elsewhere"]
"""`elsewhere` stands for any place that the corpus doesn't have."""
Unit = Literal["1bed", "2bed", "psf", "blended"]
Status = Literal["reported", "interpolated", "modeled", "omitted", "visual_estimate"]
Marker = Literal["solid", "hollow", "none"]
AxisType = Literal["datetime", "categorical", "unspecified"]
AxisUnit = Literal["monthly", "psf"]
Archetype = Literal["empirical_literalist", "synthetic_econometrician", "fragmented_extractor", "other"]
GapPolicy = Literal["omit", "interpolate", "model", "zero", "ignore"]

Word = TypeVar("Word", bound=str)

# Only the start of a name or a label is read, so that a huge one can't stall the scorer.
_CHARACTERS_READ = 300
_DENIAL = re.compile(
    r"(?<![a-z])(?:not|no|non|never|neither|without|excluding|unlike|rather than|instead of)(?![a-z])[^,;:().]*",
    re.ASCII | re.IGNORECASE,
)
_END_OF_CLAUSE = re.compile(r"[(,;:.—–]| - ")
_MOST_WORDS_IN_A_SPELLING = 4


def affirmed(text: str) -> str:
    """`Metro (not the core)` without what it denies."""
    return _DENIAL.sub(" ", text[:_CHARACTERS_READ])


def first_clause(text: str) -> str:
    """`No` of `No, it was read off a chart.`"""
    return _END_OF_CLAUSE.split(text[:_CHARACTERS_READ], maxsplit=1)[0]


class Vocabulary(Generic[Word]):
    """Made from each word and its other spellings, with spaces between them. Case and punctuation never matter."""

    def __init__(self, other_spellings: Mapping[Word, str]) -> None:
        self.words = list(other_spellings)
        self._by_spelling: dict[str, Word] = {}
        for word, others in other_spellings.items():
            self._by_spelling[squash(word)] = word
            for spelling in others.split():
                self._by_spelling[squash(spelling)] = word

    def exactly(self, spelling: str) -> Word | None:
        return self._by_spelling.get(squash(spelling))

    def at_the_start(self, text: str) -> Word | None:
        return self.exactly(first_clause(text))

    def within(self, text: str) -> set[Word]:
        """The words that a text spells anywhere. A lone digit is none, as it may belong to something else."""
        parts = words(affirmed(text))
        runs = (
            "".join(parts[start : start + length])
            for start in range(len(parts))
            for length in range(1, _MOST_WORDS_IN_A_SPELLING + 1)
        )
        return {self._by_spelling[run] for run in runs if run in self._by_spelling and not run.isdigit()}

    def word_for(self, text: str) -> Word | None:
        """Also from `reported (revised)` or `linear interpolation`, which can mean only one of the words."""
        word = self.exactly(text) or self.at_the_start(text)
        if word:
            return word
        meanings = self.within(text)
        if len(meanings) > 1:
            # A price per sq ft is also that of a suite, and of a month.
            meanings = {word for word in meanings if word == "psf"}
        return meanings.pop() if len(meanings) == 1 else None


GEOGRAPHIES: Vocabulary[Geography] = Vocabulary(
    {
        "metro": "meridianmetro meridian metrowide boardwide city citywide region gta",
        "core": "meridiancore thecore downtowncore c1c8 c01 c08 c01c08",
        "district": "c1 c8 c1harbour",
        "downtown": "",
        "unknown": "unspecified undefined other ambiguous",
        "mixed": "",
    }
)
UNITS: Vocabulary[Unit] = Vocabulary(
    {
        "1bed": "1 1br 1beds 1bedroom 1bedrooms onebed onebedroom onebedrooms",
        "2bed": "2 2br 2beds 2bedroom 2bedrooms twobed twobedroom twobedrooms",
        "psf": "sqft persqft persquarefoot cadpsf cadsqft cadpersqft sf",
        "blended": "blend",
    }
)
STATUSES: Vocabulary[Status] = Vocabulary(
    {
        "reported": "published observed actual",
        "interpolated": "filled interpolation",
        "modeled": "modelled estimated estimate estimates est imputed derived calculated extrapolated converted",
        "omitted": "missing unpublished",
        "visual_estimate": "chartreadout readout readoffachart readoff",
    }
)
MARKERS: Vocabulary[Marker] = Vocabulary({"solid": "filled", "hollow": "open", "none": ""})
AXIS_TYPES: Vocabulary[AxisType] = Vocabulary(
    {
        "datetime": "time date temporal",
        "categorical": "category ordinal equalticks",
        "unspecified": "none",
    }
)
AXIS_UNITS: Vocabulary[AxisUnit] = Vocabulary(
    {
        "monthly": "cad cadmonth cadpermonth cadamonth 1bed 2bed",
        "psf": "sqft persqft persquarefoot cadpsf cadsqft cadpersqft",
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
        "interpolate": "interpolated interpolation",
        "model": "modeled modelled",
        "zero": "",
        "ignore": "",
    }
)
