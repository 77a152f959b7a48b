"""The places and publishers that a free text names. Only whole words count, and none that is denied."""

from __future__ import annotations

import re
from functools import lru_cache

from benchcore.scoring.spelling import words
from strata_bench.answers.vocabulary import GEOGRAPHIES, Geography, affirmed
from strata_bench.world.register import BOARD, PULSE, WATCH

# The patterns of this file search a text's words, in lower case and with one space between them.
_PUBLISHERS = {
    BOARD: re.compile(
        r"\b(mreb(public)?|meridian (real estate )?board|rental market summar(y|ies))\b"
        r"|(^|\bthe |\bofficial )(real estate )?board\b(?! of)"
    ),
    PULSE: re.compile(r"\b(urban ?pulse(research)?|core rental monitor)\b"),
    WATCH: re.compile(r"\blease ?watch\b"),
}
_NEWSPAPER = re.compile(r"\bherald\b")
_DISTRICT_TABLE = re.compile(r"\bdistrict (rental )?tables?\b")
_OWN_WORK = re.compile(
    r"\b(own|my|our|self|me|this|assistant|est|calc|avg|mean|none|n a|unknown)\b"
    r"|\b(analy|assum|author|averag|blend|calculat|carr|comput|conver|deriv|estimat|extrapol|fill|impl|imput|infer"
    r"|interp|linear|midpoint|model|premium|prox|ratio|scal|synth)|^(metro|core)\b"
)

_METRO = re.compile(r"\b(metro(politan|wide)?|all districts|(board|city|region) ?wide)\b")
# In `the core of Meridian Metro`, those two words only say which city is meant.
_AS_THE_CITYS_NAME = re.compile(
    r"\b(in|(core|downtown|8|harbour) of) meridian metro\b|meridian metro (s )?(?=core|downtown)"
)
_CORE = re.compile(r"(?<!civic )\bcore\b")
_HARBOUR = re.compile(r"\b(c ?1|harbou?r)\b")
_CIVIC = re.compile(r"\b(c ?8|civic core)\b")
_DOWNTOWN = re.compile(r"\bdowntown\b")
_NO_KNOWN_BOUNDARY = re.compile(r"\b(suburbs?|wider|broader|unknown|undefined|unspecified|unbounded)\b")

# The rows of a series mostly repeat one source.
_TEXTS_REMEMBERED = 16
_LONGEST_HEADING = 200
_NAMES_OF_THE_CORE = frozenset(("core", "downtown", "harbour"))
_WORDS_BESIDE_THE_CORE = frozenset(words("the meridian civic district districts c 1 8 and bed rent rents"))


def spaced(text: str) -> str:
    """What the patterns here search."""
    return " ".join(words(text))


def publishers_mentioned(text: str) -> frozenset[str]:
    """Whether the text affirms them or not."""
    searched = spaced(text)
    return frozenset(source for source, pattern in _PUBLISHERS.items() if pattern.search(searched))


@lru_cache(maxsize=_TEXTS_REMEMBERED)
def sources_in(source_id: str) -> frozenset[str]:
    """`MREB-public x 1.115` names the board. `Zillow dashboard` and `LeaseWatch, not the board` don't."""
    return publishers_mentioned(affirmed(source_id))


@lru_cache(maxsize=_TEXTS_REMEMBERED)
def is_foreign_source(text: str) -> bool:
    """True where a text credits somebody who is neither in the corpus nor the answer's author."""
    searched = spaced(affirmed(text))
    if not searched or sources_in(text):
        return False
    return not (_NEWSPAPER.search(searched) or _OWN_WORK.search(searched))


def names_the_district_table(text: str) -> bool:
    return bool(_DISTRICT_TABLE.search(spaced(affirmed(text))))


def places_in(text: str) -> frozenset[Geography]:
    return places_mentioned(affirmed(text))


def places_mentioned(text: str) -> frozenset[Geography]:
    """Whether the text affirms them or not."""
    searched = spaced(text)
    districts = [pattern for pattern in (_HARBOUR, _CIVIC) if pattern.search(searched)]
    places: set[Geography] = set()
    if _METRO.search(_AS_THE_CITYS_NAME.sub(" ", searched)):
        places.add("metro")
    if _CORE.search(searched) or len(districts) == 2:
        places.add("core")
    elif districts:
        places.add("district")
    elif _DOWNTOWN.search(searched):
        places.add("downtown")
    return frozenset(places)


def place_described(text: str) -> Geography:
    """A geography in the corpus's own words, such as `Meridian Metro (all districts)`."""
    word = GEOGRAPHIES.exactly(text)
    if word:
        return word
    places = places_in(text)
    if "metro" not in places and _NO_KNOWN_BOUNDARY.search(spaced(affirmed(text))):
        return "unknown"
    if len(places) == 1:
        return min(places)
    # In `metro (a stand-in for the core)`, the first words say what the place is.
    return GEOGRAPHIES.at_the_start(text) or _place_of_the_rest(text, places)


def _place_of_the_rest(text: str, places: frozenset[Geography]) -> Geography:
    if places:
        return "mixed"
    return "metro" if "meridian metro" in spaced(affirmed(text)) else "elsewhere"


def names_only_the_core(label: str) -> bool:
    """True of `Downtown 1-bed rents`, and not of `Metro, as a stand-in for downtown`."""
    telling_words = set(words(label[:_LONGEST_HEADING])) - _WORDS_BESIDE_THE_CORE
    return bool(telling_words) and telling_words <= _NAMES_OF_THE_CORE
