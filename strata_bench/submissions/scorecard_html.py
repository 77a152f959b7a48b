"""The scorecard as one self-contained page."""

from __future__ import annotations

from benchcore.base import markup
from benchcore.base.markup import Html, tag
from benchcore.schema import FULL_MARKS
from strata_bench.scoring.score import UNCHECKED_PROSE
from strata_bench.submissions import drawing
from strata_bench.submissions.scorecard import Line, Scorecard, score_text


def as_html(card: Scorecard) -> str:
    title = f"STRATA-Bench scorecard: {card.submission.model}"
    dimensions = [(name.replace("_", " "), score_text(value)) for name, value in card.dimensions.items()]
    body = tag(
        "main",
        tag("h1", title),
        tag("p.lead", f"{card.verdict}."),
        tag("p.soft", f"World {card.world.id}. Tasks that lost points are open. {UNCHECKED_PROSE}"),
        markup.cards(dimensions),
        tag("h2", "Tasks"),
        [_task_details(line) for line in card.lines + card.probes],
    )
    style = tag("style", Html(markup.stylesheet()))
    return markup.document(title, style, body)


def _task_details(line: Line) -> Html:
    is_perfect = line.composite == FULL_MARKS
    starts_open = line.answered and not is_perfect
    score = tag("strong.good" if is_perfect else "strong.bad", score_text(line.composite))
    badges = [tag("span.badge.bad", code) for code in line.marked.hard_fails]
    return tag(
        "details",
        tag("summary", score, f" {line.task.id} {line.task.title}", badges),
        tag("p.soft", line.task.request),
        tag("ul", [tag("li", note) for note in line.notes]),
        drawing.figures(line.marked),
        open="" if starts_open else None,
    )
