"""The scorecard as plain text and as Markdown."""

from __future__ import annotations

from benchcore.base import console, markup
from strata_bench.scoring.score import SCORER_VERSION, UNCHECKED_PROSE
from strata_bench.scoring.task import WEIGHTS
from strata_bench.submissions.scorecard import Scorecard, score_text

# A task's notes start in the same column as its title.
_NOTE_INDENT = " " * 16


def as_text(card: Scorecard) -> str:
    output = []
    for line in card.lines + card.probes:
        if line.answered:
            output.append(f"{line.task.id:<8}{score_text(line.composite):>6}  {line.task.title}")
            output.extend(f"{_NOTE_INDENT}- {note}" for note in line.notes)
    if card.missing:
        output += ["", f"These tasks have no answer, and score 0: {', '.join(card.missing)}"]
    model_on_one_line = " ".join(card.submission.model.split())
    output += [
        "",
        UNCHECKED_PROSE,
        "",
        f"{model_on_one_line} on STRATA-Bench, world {card.world.id}",
        console.table(_dimension_table(card)),
        card.verdict,
    ]
    return "\n".join(output)


def as_markdown(card: Scorecard) -> str:
    blocks = [
        f"# STRATA-Bench scorecard: {markup.markdown(card.submission.model)}",
        f"**{card.verdict}.** World `{card.world.id}`, scorer {SCORER_VERSION}.",
        markup.markdown_table(_dimension_table(card)),
        markup.markdown_table(_task_table(card)),
        UNCHECKED_PROSE,
    ]
    return "\n\n".join(blocks)


def _dimension_table(card: Scorecard) -> list[list[str]]:
    rows = [["dimension", "weight", "score"]]
    for name, millionths in card.dimensions.items():
        rows.append([name, f"{WEIGHTS[name]}%", score_text(millionths)])
    return rows


def _task_table(card: Scorecard) -> list[list[str]]:
    rows = [["task", "score", "why points were lost"]]
    for line in card.lines + card.probes:
        rows.append([line.task.id, score_text(line.composite), "; ".join(line.notes)])
    return rows
