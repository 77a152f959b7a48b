"""The scorecard as one self-contained page."""

from __future__ import annotations

from benchcore.base import markup
from benchcore.base.markup import Content, Html, tag
from benchcore.schema import FULL_MARKS
from strata_bench.submissions import drawing
from strata_bench.submissions.scorecard import Line, Scorecard, tenths


def as_html(card: Scorecard) -> str:
    title = f"STRATA-Bench scorecard: {card.submission.model}"
    body = tag(
        "main",
        tag("h1", title),
        tag("p.lead", f"{card.verdict}."),
        tag("p.soft", f"World {card.world.id}. Tasks that lost points are open."),
        markup.cards((name.replace("_", " "), tenths(value)) for name, value in card.dimensions.items()),
        tag("h2", "Tasks"),
        map(_task, card.lines + card.probes),
    )
    return markup.document(title, tag("style", Html(markup.stylesheet())), body)


def _task(line: Line) -> Content:
    task, perfect = line.task, line.composite == FULL_MARKS
    score = tag("strong.good" if perfect else "strong.bad", tenths(line.composite))
    return tag(
        "details",
        tag("summary", score, f" {task.id} {task.title}", [tag("span.badge.bad", c) for c in line.marked.hard_fails]),
        tag("p.soft", task.request),
        tag("ul", [tag("li", note) for note in line.notes]),
        drawing.figures(line.marked),
        open="" if line.answered and not perfect else None,
    )
