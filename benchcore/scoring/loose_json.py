"""Read an object that is JSON in all but its typography. What has no single meaning, or no end, is `Broken`.

The reader never steps back, and looks only a short way ahead, so its time is linear. Its patterns name their
characters, since Unicode tables differ between Pythons.
"""

from __future__ import annotations

import re
from typing import Any

from benchcore.base import jsontext
from benchcore.schema import JsonObject
from benchcore.scoring.spelling import LATEX_STYLES, without_markup

_CLOSING_QUOTES = {'"': '"', "'": "'", "`": "`", "“": "”“", "”": "”", "„": "“”", "‘": "’‘", "’": "’", "«": "»"}
QUOTE = f"[{''.join(_CLOSING_QUOTES)}]"
BARE_KEY = r"[A-Za-z_](?:[\w .-]|\\_){0,60}"
COLON = r"(?::|：|=>?)"
COMMENT_START = r"(?://|/\*|#(?!\d)|<!--)"
_ONE_WORD_KEY = r"[A-Za-z_][\w\\]{0,60}:"
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None, "undefined": None}


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.ASCII | re.DOTALL)


# All that may stand between two tokens, and means nothing.
_FILLER = _pattern(
    r"[\s*&\u00a0\u200b\u202f\ufeff]+"
    r"|(?://|#(?!\d))[^\r\n]*|/\*.*?(?:\*/|\Z)|<!--.*?(?:-->|\Z)"
    rf"|(?P<style>\\(?:{LATEX_STYLES}) ?\{{)"
    r"|\\begin\{array\}\{[lcr]{1,9}\}|\\(?:begin|end)\{[a-z*]{1,20}\}"
    r"|\\(?:left|right|q?quad|newline|[\\,;! ()nrt])"
    r"|\\?\$(?! ?[\w.-])"
)
_OPENING_BRACE = _pattern(r"\\?\{")
_OPENING_BRACKET = _pattern(rf"\\?\[|\((?=\s*(?:{QUOTE}|\)))")
_CLOSERS = {"{": _pattern(r"\\?\}"), "[": _pattern(r"\\?\]"), "(": _pattern(r"\)")}
_COMMA = _pattern("[,，]")
_COLON = _pattern(COLON)
_KEY = _pattern(rf"{BARE_KEY}|\d[\w.-]{{0,60}}")
_QUOTE = _pattern(QUOTE)

_QUOTE_OR_ESCAPE = {opening: _pattern(rf"\\.|(?P<quote>[{closing}])") for opening, closing in _CLOSING_QUOTES.items()}
_ESCAPE_OR_STRAIGHT_QUOTE = _pattern(r'\\(?:u[0-9A-Fa-f]{4}|.)|"')
# A quote ends its text only before something that may follow a value. So `'arm's length'` is one text.
_NEXT_TOKEN = rf"[\r\n\[\]{{}}:*&\\]|\Z|\$(?!\d)|{COMMENT_START}|{QUOTE}\w"
_AFTER_A_VALUE = rf"[ \t]*(?:{_NEXT_TOKEN})|[ \t]+(?:{QUOTE}|{_ONE_WORD_KEY})"
_AFTER_TEXT = {
    "{": _pattern(rf"{_AFTER_A_VALUE}|[ \t]*[,，](?! *[A-Za-z])|[ \t]*[,，] *{BARE_KEY}\**{COLON}"),
    "[": _pattern(rf"{_AFTER_A_VALUE}|[ \t]*[,，]"),
    "(": _pattern(rf"{_AFTER_A_VALUE}|[ \t]*[,，)]"),
}

_BARE_CHARACTER = (
    r"""[^,，\[\]{}"“”'‘`\\/#<\r\n]|(?<=\w)'(?=\w)|\{,\}|\\[_$%&#]|(?<=\d)\\,(?=\d)"""
    rf"|(?<=:)//|(?<=\w)#(?=\w)|(?!{COMMENT_START})[/#<]"
)
_THOUSANDS_COMMA = r"(?<=\d)(?<!\b0),(?=\d{3}(?![\d:]))"
_BARE_WORDS = _pattern(f"(?:{_BARE_CHARACTER})+")
_BARE_WORDS_WITH_THOUSANDS = _pattern(f"(?:{_BARE_CHARACTER}|{_THOUSANDS_COMMA})+")
_WORD_BEFORE_A_KEY = _pattern(rf"(?:[\w$.*-]|{_THOUSANDS_COMMA}){{1,40}}(?=[ \t]+{_ONE_WORD_KEY})")
# In a list, 152,900 is two numbers. But $152,900 and 152,000 can only be one.
_ONE_AMOUNT = _pattern(r"-?\\?\$\d{1,3},\d{3}|-?[1-9]\d{0,2}(?:,\d{3}){0,4},0\d\d")
_NUMBER = _pattern(
    r"(?P<sign>[-+]?)\$?(?P<whole>[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*(?:_\d+)*|0|(?=\.\d))"
    r"(?P<fraction>\.\d*)?(?P<exponent>[eE][-+]?\d+)?"
)
_LETTER_OR_DIGIT = _pattern("[A-Za-z0-9]")


class Broken(Exception):
    """The text has no single meaning, or it is cut off."""


class LooseReader:
    """Reads from `position` on. Afterwards, `position` says how far it came, whether or not the object was sound."""

    def __init__(self, text: str, position: int) -> None:
        self.text = text
        self.position = position
        # For each open bracket, the LaTeX styles such as `\text{` that were opened in it and await their `}`.
        self._open_styles = [0]

    def read_object(self) -> JsonObject:
        self._expect(_OPENING_BRACE)
        self._enter()
        fields: JsonObject = {}
        if self._is_at(_OPENING_BRACE):  # Doubled, as in a Python template.
            fields = self.read_object()
            self._expect(_CLOSERS["{"])
        else:
            while not self._take(_CLOSERS["{"]):
                name = self._read_key()
                self._expect(_COLON)
                fields[name] = self._read_value(inside="{")
                self._take(_COMMA)
        self._open_styles.pop()
        return fields

    def _read_list(self, bracket: str) -> list[Any]:
        self._enter()
        entries = []
        while not self._take(_CLOSERS[bracket]):
            entries.append(self._read_value(inside=bracket))
            self._take(_COMMA)
        self._open_styles.pop()
        return entries

    def _enter(self) -> None:
        if len(self._open_styles) > jsontext.MAX_DEPTH:
            raise Broken
        self._open_styles.append(0)

    def _read_key(self) -> str:
        if quote := self._take(_QUOTE):
            return self._read_text(quote, followed_by=None)
        return self._expect(_KEY).replace("\\", "").strip()

    def _read_value(self, inside: str) -> Any:
        if quote := self._take(_QUOTE):
            return self._read_text(quote, followed_by=_AFTER_TEXT[inside])
        if self._is_at(_OPENING_BRACE):
            return self.read_object()
        if bracket := self._take(_OPENING_BRACKET):
            return self._read_list(bracket[-1])
        if inside == "{":
            return _bare_value(self._take(_WORD_BEFORE_A_KEY) or self._expect(_BARE_WORDS_WITH_THOUSANDS))
        return _bare_value(self._expect(_BARE_WORDS_WITH_THOUSANDS if self._is_at(_ONE_AMOUNT) else _BARE_WORDS))

    def _read_text(self, quote: str, followed_by: re.Pattern[str] | None) -> str:
        start = self.position
        for mark in _QUOTE_OR_ESCAPE[quote].finditer(self.text, start):
            if mark["quote"] and (followed_by is None or followed_by.match(self.text, mark.end())):
                self.position = mark.end()
                return unescape(self.text[start : mark.start()])
        self.position = len(self.text)
        raise Broken

    def _skip_filler(self) -> None:
        while True:
            if filler := _FILLER.match(self.text, self.position):
                self.position = filler.end()
                if filler["style"]:
                    self._open_styles[-1] += 1
            elif self._open_styles[-1] and self.text.startswith("}", self.position):
                self.position += 1
                self._open_styles[-1] -= 1
            else:
                return

    def _is_at(self, token: re.Pattern[str]) -> re.Match[str] | None:
        self._skip_filler()
        return token.match(self.text, self.position)

    def _take(self, token: re.Pattern[str]) -> str:
        """The token if it comes next, and else an empty text."""
        match = self._is_at(token)
        if not match:
            return ""
        self.position = match.end()
        return match[0]

    def _expect(self, token: re.Pattern[str]) -> str:
        found = self._take(token)
        if not found:
            raise Broken
        return found


def unescape(quoted: str) -> str:
    """What stands between two quotes, as text. It may not end in half an escape."""
    as_json = _ESCAPE_OR_STRAIGHT_QUOTE.sub(_as_json_escape, quoted)
    text: str = jsontext.DECODER.decode(f'"{as_json}"')
    return text


def _as_json_escape(match: re.Match[str]) -> str:
    escape = match[0]
    character = escape[-1]
    if escape == '"':
        return '\\"'
    if len(escape) > 2 or character in '"\\/bfnrt':
        return escape
    # In `\approx` and `\(`, the backslash is part of the text. In `\_` and `\'`, it is needless.
    is_meant = _LETTER_OR_DIGIT.match(character) or character in "()"
    return "\\" + escape if is_meant else character


def _bare_value(written: str) -> Any:
    """A constant, a number, or else the words themselves. Signs alone, such as `...`, stand for something left out."""
    text = without_markup(written)
    if not _LETTER_OR_DIGIT.search(text):
        raise Broken
    if text.isascii() and text.lower() in _CONSTANTS:
        return _CONSTANTS[text.lower()]
    number = _NUMBER.fullmatch(text)
    if not number:
        return text
    whole = number["sign"] + number["whole"].replace(",", "").replace("_", "")
    rest = (number["fraction"] or "") + (number["exponent"] or "")
    return float(whole + rest) if rest else jsontext.DECODER.parse_int(whole)
