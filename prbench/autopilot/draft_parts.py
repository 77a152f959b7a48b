"""The Markdown that every kind of draft shares."""

from __future__ import annotations

from collections.abc import Iterator

from benchcore.base import markup
from benchcore.schema import Tally
from benchcore.scoring import display
from prbench.site.publication import Publication


def handled_text(tally: Tally) -> str:
    text = f"{tally.handled} of {tally.n}"
    return f"{text} ({display.rest_text(tally)})" if tally.unanswered else text


def how_to_check(publication: Publication) -> Iterator[str]:
    url = publication.settings.url
    whereabouts = f"The results are at <{url}>. " if url else ""
    yield "## Check it"
    yield f"{whereabouts}Keep this checkpoint for `prbench verify --checkpoint`:"
    yield code_block(str(publication.checkpoint))


def code_block(text: str) -> str:
    return "\n".join(f"    {markup.printable(line)}" for line in text.splitlines())
