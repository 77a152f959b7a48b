"""One real trap from a public item, and what a careless answer made of it."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchcore.base.markup import Content, Html, tag
from benchcore.benchmark import Annotation
from benchcore.receipts.ranking import Entry
from benchcore.receipts.results import load_replies
from benchcore.schema import Grade
from benchcore.scoring import display, grading
from prbench.site import links
from prbench.site.parts.verdicts import misses_of
from prbench.site.words import terms, wording
from prbench.standings.entries import is_baseline
from prbench.standings.standing import Standing

# These take every record at face value, so their mistakes are the traps' doing.
CARELESS_BASELINES = ("naive", "extractor")
MOST_LINES = 3
MOST_REASONS = 4
LONGEST_EXCERPT = 500


@dataclass(frozen=True)
class Miss:
    standing: Standing
    entry: Entry
    grade: Grade

    @property
    def trap(self) -> str:
        return self.grade.traps_with("missed")[0]


def clearest_miss(standings: Sequence[Standing]) -> Miss | None:
    """On the first public set that has a miss: of the items with the fewest missed traps, the one scored lowest."""
    for standing in filter(links.has_item_pages, standings):
        for entry in sorted(standing.ranked, key=_most_careless_first):
            with_a_page = standing.grades(entry.run)[: links.MAX_ITEM_PAGES]
            misses = [grade for grade in with_a_page if misses_of(grade)]
            if misses:
                clearest = min(misses, key=lambda grade: (len(grade.traps_with("missed")), grade.score))
                return Miss(standing, entry, clearest)
    return None


def _most_careless_first(entry: Entry) -> tuple[bool, bool, int]:
    is_careless = is_baseline(entry) and entry.run.start.solver in CARELESS_BASELINES
    return not is_careless, is_baseline(entry), entry.summary.composite


def example(miss: Miss) -> Html:
    return tag("div.example", tag("div.card", _the_trap(miss)), tag("div.card", _the_answer(miss)))


def _the_trap(miss: Miss) -> Iterator[Content]:
    standing = miss.standing
    item = standing.dataset.items[miss.grade.id]
    annotations = standing.benchmark.annotate(standing.dataset.key_for(item.id), item)
    lines = [line for line, annotation in annotations.items() if annotation == Annotation("trap", miss.trap)]

    yield tag("h3", "The trap: ", links.trap_link(miss.trap))
    yield tag("p", wording.trap_meaning(standing.benchmark, miss.trap))
    if lines:
        yield terms.note(f"This is how it looks among the comps and other records of the packet {item.id}:")
        yield tag("pre", [tag("mark", line) for line in lines[:MOST_LINES]])
    else:
        yield terms.note(f"The item {item.id} asks:")
        yield tag("pre", _excerpt(item.task))


def _the_answer(miss: Miss) -> Iterator[Content]:
    standing = miss.standing
    run = miss.entry.run
    item_id = miss.grade.id
    reply = load_replies(standing.dataset.root, run)[item_id]
    reasons = grading.explain_reply(standing.benchmark, standing.dataset.key_for(item_id), item_id, reply)
    score = f"{display.shown(miss.grade.score, standing.scale)} of {standing.scale}"
    whole_item = links.reply_path(standing, item_id, run)

    yield tag("h3", "What a careless answer made of it")
    yield tag("p", links.solver_link(run), f" missed the trap, and scored {score}. It lost points here:")
    yield tag("ul", [tag("li", _excerpt(reason)) for reason in reasons[:MOST_REASONS]])
    yield tag("p", tag("a", "Read the whole question, and every reply to it", href=whole_item))


def _excerpt(text: str) -> str:
    return textwrap.shorten(text, LONGEST_EXCERPT, placeholder=" …")
