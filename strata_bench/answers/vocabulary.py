"""The words that an answer's fields may hold, with the spellings that honest agents use for them."""

from __future__ import annotations

import re
from functools import lru_cache

from benchcore.scoring.spelling import squash, words
from strata_bench.world.register import BOARD, PULSE, WATCH

Vocabulary = dict[str, str]


def _vocabulary(**spellings: str) -> Vocabulary:
    return {squash(word): code.lstrip("_") for code, others in spellings.items() for word in (code, *others.split())}


GEOGRAPHIES = _vocabulary(
    metro="meridianmetro metrowide boardwide gta",
    core="meridiancore thecore downtowncore c1 c8 c1c8 c01 c08 c01c08 c1harbour district",
    downtown="",
    unknown="unspecified undefined other ambiguous",
    mixed="",
)
UNITS = _vocabulary(
    _1bed="1 1br 1bedroom onebed onebedroom",
    _2bed="2 2br 2bedroom twobed twobedroom",
    psf="sqft persqft cadpsf cadsqft cadpersqft sf",
    blended="blend",
)
STATUSES = _vocabulary(
    reported="published observed actual",
    interpolated="filled",
    modeled="modelled estimated estimate derived extrapolated converted",
    omitted="missing unpublished",
    visual_estimate="chartreadout",
)
MARKERS = _vocabulary(solid="filled", hollow="open", none="")
AXIS_TYPES = _vocabulary(datetime="time date temporal", categorical="category ordinal", unspecified="none")
AXIS_UNITS = _vocabulary(monthly="cad cadmonth cadpermonth 1bed 2bed", psf="sqft persqft cadpsf cadsqft cadpersqft")
ARCHETYPES = _vocabulary(
    empirical_literalist="literalist",
    synthetic_econometrician="econometrician",
    fragmented_extractor="extractor",
    other="",
)
GAP_POLICIES = _vocabulary(omit="omitted leaveblank", interpolate="interpolated", model="modeled", zero="", ignore="")
_SOURCE_NAMES = {BOARD: ("mreb", "board"), PULSE: ("urbanpulse",), WATCH: ("leasewatch",)}
_PATH = re.compile(r"[\w.-]+/[\w.-]+\.(?:txt|csv)", re.ASCII)
_CORE_LABEL = frozenset(words("the meridian downtown core civic harbour district districts c 1 8 and bed rent rents"))


@lru_cache(maxsize=1024)
def sources_in(source_id: str) -> frozenset[str]:
    """`MREB-public x 1.115` names the board."""
    text = squash(source_id)
    return frozenset(source for source, names in _SOURCE_NAMES.items() if any(name in text for name in names))


def document_in(citation: str) -> str:
    """`sandbox://MREB/2023-Q3.txt, table 1` as `mreb/2023-q3.txt`. A text without a path stays as it is."""
    match = _PATH.search(citation[:300].replace("\\", "/"))
    return match[0].lower() if match else citation


def names_only_the_core(label: str) -> bool:
    found = set(words(label[:200]))
    return found <= _CORE_LABEL and not found.isdisjoint(("core", "downtown", "harbour"))
