"""Equivalent spellings of names and numbers. ASCII only: Unicode tables differ between Pythons."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from benchcore.schema import JsonObject

LARGEST_NUMBER = 1e15
_WORD = re.compile(r"[A-Za-z0-9]+")
# An East Asian keyboard types these twins of the ASCII characters.
_FROM_FULL_WIDTH = {0xFF01 + offset: ord("!") + offset for offset in range(94)}
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_CURRENCY = r"(?:(?:US|CA|C)?\$|USD|CAD)"
_NUMBER = (
    rf"[~≈]? *(?P<sign>[-+−–]?) *{_CURRENCY}? *(?P<late_sign>[-−–]?)"
    r"(?P<whole>\d{1,3}(?:[,_'’ \u00a0\u2009\u202f]\d{3})+|\d*)(?P<rest>(?:\.\d+)?(?:e[-+]?\d{1,2})?)"
    rf" *(?P<suffix>[km%]?) *{_CURRENCY}?"
)
LONGEST_NUMBER = 40
LONGEST_NUMBER_WITH_MARKUP = 120
_SUFFIXES = {"k": 1e3, "m": 1e6}

LATEX_STYLES = "boxed|fbox|mbox|text(?:bf|it|tt|rm)?|math(?:bf|it|tt|rm)|num"
# In a JSON string, `\text` and `\boxed` start with the escapes for a tab and a backspace.
_STYLED = re.compile(rf"(?:\\(?:{LATEX_STYLES})|\text(?:bf|it|tt|rm)?|\x08oxed)\{{([^{{}}]*)\}}")
_MOST_NESTED_STYLES = 3
_LATEX_SIGNS = {"{,}": ",", "\\,": " ", "\\!": "", "\\(": "", "\\)": "", "\\$": "$", "\\%": "%", "\\_": "_"}
# A single star within a value is arithmetic, and so are two between digits.
_BOLD = re.compile(r"(?<![0-9])\*\*|\*\*(?![0-9])")


def without_markup(text: str) -> str:
    r"""`**152,900**` and `$\boxed{152{,}900}$` as `152,900`."""
    for sign, plain in _LATEX_SIGNS.items():
        text = text.replace(sign, plain)
    text = _BOLD.sub("", _without_styles(text)).strip(" \t\r\n*_`")
    is_a_formula = text.startswith("$") and text.endswith("$")
    return text[1:-1] if is_a_formula else text


def _without_styles(text: str) -> str:
    for _ in range(_MOST_NESTED_STYLES):
        if "{" not in text:
            break
        text = _STYLED.sub(r"\1", text)
    return text


def words(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(_without_styles(text).translate(_FROM_FULL_WIDTH))]


def fold(text: str) -> str:
    """`Non-Arm's Length` and `nonArmsLength` as `non_arms_length`."""
    return _fold(text[:200])


@lru_cache(maxsize=4096)
def _fold(text: str) -> str:
    return "_".join(words(_CAMEL_HUMP.sub(" ", text.replace("'", "").replace("’", ""))))


def squash(text: str) -> str:
    """Letters and digits only, so `La Porte` equals `LaPorte`."""
    return fold(text).replace("_", "")


def fold_keys(fields: JsonObject) -> JsonObject:
    return {fold(str(name)): value for name, value in fields.items()}


def read_number(value: object, units: str = "") -> float | None:
    """A finite number from `1840`, `"$1,840"`, `"**1,840**"`, `"231.5k"` or `"-22.5%"`; None from anything else.

    `units` is a regular expression for what may follow the number in a benchmark's answers.
    """
    if isinstance(value, str):
        value = _spelled_number(value, units)
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        return None
    return value if -LARGEST_NUMBER < value < LARGEST_NUMBER else None


def _spelled_number(text: str, units: str) -> float | None:
    if len(text) > LONGEST_NUMBER_WITH_MARKUP:
        return None
    text = without_markup(text)
    if len(text) > LONGEST_NUMBER:
        return None
    match = _number_pattern(units).fullmatch(text.translate(_FROM_FULL_WIDTH).strip())
    if not match or not (match["whole"] or match["rest"].startswith(".")):
        return None
    digits = "".join(words(match["whole"]))
    size = float(digits + match["rest"]) * _SUFFIXES.get(match["suffix"].lower(), 1)
    is_negative = (match["sign"] or match["late_sign"]) not in ("", "+")
    return -size if is_negative else size


@cache
def _number_pattern(units: str) -> re.Pattern[str]:
    return re.compile(f"{_NUMBER}(?:{units})?", re.ASCII | re.IGNORECASE)
