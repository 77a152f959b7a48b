"""The tags that models put around their reasoning, and where a stretch of reasoning ends."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass

NAMES = (
    "think",
    "thinking",
    "thought",
    "thoughts",
    "thought_process",
    "chain_of_thought",
    "reason",
    "reasoning",
    "scratchpad",
    "scratch_pad",
    "analysis",
    "reflection",
    "inner_monologue",
)
# Models open with one of these and close with another.
_SYNONYMS = ("think", "thinking", "thought", "reasoning")
_CHANNEL = "channel"
_ANSWER = "answer"
_NAME = f"(?:{'|'.join(NAMES)})"
_TAG = re.compile(
    # Most places are ruled out by their first character, which is quicker than trying each form.
    r"(?=[<◁\[a])(?:"
    # <think>, </seed:think>, <think type="x">, ◁think▷, [THINK], <|begin_of_thought|> and <|END_THINKING|>
    rf"[<◁\[]\|?(?:(?P<closing>/|end_(?:of_)?)|(?:begin|start)_(?:of_)?)?(?:[a-z]{{1,12}}:)?(?P<name>{_NAME})"
    r"(?: [a-z_]{1,20}=[^<>\n]{0,80})? ?\|?[>▷\]]"
    # Harmony's channels, with their special tokens or as a server leaves them that drops those.
    r"|(?P<channel><\|channel\|?> ?(?:analysis|thought)|\A(?-i:analysis(?=[A-Z])))"
    r"|(?P<other_channel><\|channel\|> ?(?:final|commentary)|<channel\|>|assistantfinal)"
    r"|(?P<answer><(?:final_)?answer>|<\|begin_of_solution\|>))",
    re.ASCII | re.IGNORECASE,
)
_ANY_TAG = re.compile(r"[<◁\[][^<>◁\[\]\n]{1,40}[>▷\]]")
_WORDING = re.compile(r"[^\s`*.]", re.ASCII)


@dataclass(frozen=True)
class Tag:
    name: str
    closes: bool
    start: int
    end: int


class Tags:
    """All the tags of one text, found once, so that no search for one has to be repeated."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tags: list[Tag] = []
        self._ends_by_name: dict[str, list[int]] = defaultdict(list)
        for match in _TAG.finditer(text):
            tag = _tag_of(match)
            if tag.closes:
                self._ends_by_name[tag.name].append(tag.end)
            if tag.name != _ANSWER:
                self._tags.append(tag)
        self._starts = [tag.start for tag in self._tags]

    def first_between(self, start: int, end: int) -> Tag | None:
        index = bisect_left(self._starts, start)
        return self._tags[index] if index < len(self._tags) and self._starts[index] < end else None

    def end_of_reasoning(self, opening: Tag) -> int | None:
        """After its own closing tag, else after a synonym's, else where an answer is tagged. None if it never ends."""
        synonyms = _SYNONYMS if opening.name in _SYNONYMS else ()
        for names in ((opening.name,), synonyms, (_ANSWER,)):
            ends = [end for name in names for end in self._next_end(name, opening.end)]
            if ends:
                return min(ends)
        is_a_heading = self._text[opening.start] == "[" and opening.name != "think"
        return opening.end if is_a_heading else None

    def _next_end(self, name: str, position: int) -> list[int]:
        ends = self._ends_by_name[name]
        index = bisect_left(ends, position + 1)
        return ends[index : index + 1]


def _tag_of(match: re.Match[str]) -> Tag:
    if match["name"]:
        return Tag(match["name"].lower(), bool(match["closing"]), *match.span())
    return Tag(_ANSWER if match["answer"] else _CHANNEL, not match["channel"], *match.span())


def says_nothing(text: str) -> bool:
    """True for a text of tags, code fences and white space."""
    return not _WORDING.search(_ANY_TAG.sub("", text))
