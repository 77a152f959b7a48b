"""The glossary, which is read from docs/terms.md, and links from a sentence to its terms.

There a topic is a `##` heading, and a term a `###` heading with one paragraph. A word in *italics* is another spelling
that leads to that term. The last topic has the words of the questions themselves, which the site's sentences don't use.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from benchcore.base.markup import Content, Html, tag
from prbench import release_files
from prbench.site import links

# Such as *tied* or `public_hard`.
_STYLED = re.compile(r"(\*[^*]+\*|`[^`]+`)")


@dataclass(frozen=True)
class Term:
    name: str
    markdown: str

    @property
    def anchor(self) -> str:
        return anchor_of(self.name)

    @property
    def spellings(self) -> list[str]:
        in_italics = [piece.strip("*") for piece in _STYLED.findall(self.markdown) if piece.startswith("*")]
        return [form for word in (self.name.lower(), *in_italics) for form in (word, f"{word}s")]

    @property
    def meaning(self) -> Iterator[Content]:
        for piece in _STYLED.split(self.markdown):
            element = {"*": "em", "`": "code"}.get(piece[:1])
            yield tag(element, piece[1:-1]) if element else piece


def anchor_of(heading: str) -> str:
    """The same as in the docs."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@cache
def terms_by_topic() -> dict[str, list[Term]]:
    _, *sections = (release_files.kit_folder() / "docs/terms.md").read_text("utf-8").split("\n## ")
    found = {}
    for section in sections:
        topic, *definitions = section.split("\n### ")
        pairs = [definition.split("\n", 1) for definition in definitions]
        found[topic.strip()] = [Term(name, " ".join(text.split())) for name, text in pairs]
    return found


@cache
def _by_spelling() -> dict[str, Term]:
    *topics, _ = terms_by_topic().values()
    return {spelling: term for terms in topics for term in terms for spelling in term.spellings}


@cache
def _term_in_text() -> re.Pattern[str]:
    """The longest spelling is tried first. A word within a name, such as holdout-1a2b, is no term."""
    any_spelling = "|".join(map(re.escape, sorted(_by_spelling(), key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])({any_spelling})(?![\w-])", re.IGNORECASE | re.ASCII)


def link(word: str, up: str = "", text: str = "") -> Html:
    """`word` is any spelling of a term. `up` leads from the page that has the link to the root."""
    return tag("a.term", text or word, href=f"{up}{links.TERMS_PAGE}#{_by_spelling()[word.lower()].anchor}")


def linked(text: str, up: str = "") -> list[Content]:
    """The text, in which the first mention of each term leads to its explanation."""
    pieces: list[Content] = []
    mentioned = set()
    for piece in _term_in_text().split(text):
        term = _by_spelling().get(piece.lower())
        pieces.append(link(piece, up) if term and term not in mentioned else piece)
        mentioned.add(term)
    return pieces


def note(text: str) -> Html:
    """A paragraph in small type, for a page at the root of the site."""
    return tag("p.soft", linked(text))
