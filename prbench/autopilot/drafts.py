"""Posts for a person to review. They claim only what the intervals support.

Each draft is made as a series of Markdown blocks: headings, paragraphs, lists and tables.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchcore import stats
from benchcore.base import console, files, markup
from benchcore.base.markup import markdown, markdown_table
from benchcore.receipts.ranking import Entry
from benchcore.running import report
from benchcore.schema import FULL_MARKS, Tally
from prbench.site.publication import Publication
from prbench.standings.entries import day_ended, is_model, traps_met
from prbench.standings.saturation import Saturation, saturation
from prbench.standings.standing import Gap, Standing, gaps

DRAFTS = "drafts"
MAX_NAMED_RIVALS = 4


@dataclass(frozen=True)
class Result:
    """A model's ranked run on one split."""

    standing: Standing
    entry: Entry


def write_drafts(root: Path, publication: Publication, splits: Sequence[str]) -> list[Path]:
    """One for each model that is complete on `splits`. A draft that exists may have been edited, and is kept.

    Gives the paths of the new ones. The draft on saturation is written anew each time.
    """
    standings = [standing for standing in publication.current if standing.split in splits]
    written = []
    for label in _models_ranked_on_all(standings):
        results = [Result(standing, standing.by_label[label]) for standing in standings]
        path = root / DRAFTS / _file_name(results)
        if not path.exists():
            _write(path, _model_draft(publication, results))
            written.append(path)
    _write(root / DRAFTS / "saturation.md", _saturation_draft(publication))
    return written


def _models_ranked_on_all(standings: Sequence[Standing]) -> list[str]:
    if not standings:
        return []
    labels = [label for label, entry in standings[0].by_label.items() if is_model(entry)]
    return [label for label in labels if all(label in standing.by_label for standing in standings)]


def _file_name(results: Sequence[Result]) -> str:
    last_day = max(day_ended(result.entry) for result in results)
    solver = results[0].entry.run.start.solver
    return f"{last_day}-{markup.slug(solver)}.md"


def _write(path: Path, blocks: Iterable[str]) -> None:
    files.replace(path, "\n\n".join(blocks) + "\n")


# The draft on one model


def _model_draft(publication: Publication, results: Sequence[Result]) -> Iterator[str]:
    run = results[0].entry.run
    yield f"# {markdown(run.start.solver)} on {markdown(publication.settings.title)}"
    yield "Draft for review. Nothing has been posted."
    if any(result.entry.run.start.custom_endpoint for result in results):
        yield "**These replies came from a custom endpoint, not from the vendor's own address.**"
    if run.settings_text:
        yield f"Settings: {markdown(run.settings_text)}."
    yield _score_table(results)

    for result in results:
        yield f"## {result.standing.split}"
        yield " ".join(_claims(result.standing, result.entry, publication.settings.saturation_threshold))
        yield _trap_table(result)

    its_gaps = gaps([result.standing for result in results], [run.label])
    if its_gaps:
        yield "## Public minus holdout"
        yield "\n".join(_gap_line(gap) for gap in its_gaps)
    yield from _how_to_check(publication)


def _score_table(results: Sequence[Result]) -> str:
    rows = [("Split", "Score", "95% interval", "Replies without an answer")]
    for result in results:
        summary = result.entry.summary
        scale = result.standing.scale
        score = f"{report.shown(summary.composite, scale)} of {scale}"
        unanswered = f"{summary.counts.unanswered} of {summary.counts.items}"
        rows.append((result.standing.split, score, report.interval_text(summary, scale), unanswered))
    return markdown_table(rows)


def _trap_table(result: Result) -> str:
    tallies = traps_met(result.entry)
    rows = [("Trap", "Handled", "95% interval")]
    for name in result.standing.traps:
        if name in tallies:
            rows.append((name, _handled_text(tallies[name]), report.wilson_text(tallies[name])))
    return markdown_table(rows)


def _gap_line(gap: Gap) -> str:
    return f"- {gap.public.split}: {report.difference_text(gap.difference, gap.public.scale)}, {gap.reading}"


def _claims(standing: Standing, entry: Entry, threshold: float) -> Iterator[str]:
    if entry.replaces:
        yield f"This run replaces {console.plural(len(entry.replaces), 'retracted run')}."
    if not standing.separates:
        yield "A single world gives no interval, so it supports no comparison."
        return
    if len(standing.rivals) == 1:
        yield "No other model has run this split yet."

    place = standing.place(entry)
    if place.behind:
        yield f"It is behind {_names(place.behind)}."
    if place.tied_with:
        yield f"It is tied with {_names(place.tied_with)}."
    if place.ahead_of:
        yield f"It is ahead of {_names(place.ahead_of)}."

    weak_traps = [f"`{name}`" for name, tally in traps_met(entry).items() if _measurably_below(tally, threshold)]
    if weak_traps:
        yield f"It measurably falls short of {threshold:g}% on {', '.join(weak_traps)}."


def _names(rivals: Sequence[Entry]) -> str:
    named = ", ".join(markdown(rival.run.label) for rival in rivals[:MAX_NAMED_RIVALS])
    unnamed = rivals[MAX_NAMED_RIVALS:]
    return f"{named} and {len(unnamed)} more" if unnamed else named


def _measurably_below(tally: Tally, percent: float) -> bool:
    _, upper_bound = stats.wilson(tally.handled, tally.n)
    return 100 * upper_bound < percent * FULL_MARKS


# The draft on saturation


def _saturation_draft(publication: Publication) -> Iterator[str]:
    threshold = publication.settings.saturation_threshold
    yield "# Saturation"
    yield f"A trap is saturated when every real model handles it at least {threshold:g}% of the time."
    judged = [saturation(standing, threshold) for standing in publication.current]
    states = [state for state in judged if state is not None]
    if not states:
        yield "No model has a ranked run yet."
    for state in states:
        yield f"## {state.standing.split}: {console.plural(len(state.models), 'model')}"
        yield state.sentence
        yield _saturation_table(state)
    yield from _how_to_check(publication)


def _saturation_table(state: Saturation) -> str:
    rows = [("Trap", "Weakest model", "Handled", "95% interval", "State")]
    for trap in state.traps:
        interval = report.wilson_text(trap.tally)
        verdict = "SATURATED" if trap.saturated else "open"
        rows.append((trap.name, trap.weakest.run.label, _handled_text(trap.tally), interval, verdict))
    return markdown_table(rows)


# Parts of both


def _handled_text(tally: Tally) -> str:
    return f"{tally.handled} of {tally.n}"


def _how_to_check(publication: Publication) -> Iterator[str]:
    url = publication.settings.url
    whereabouts = f"The results are at <{url}>. " if url else ""
    yield "## Check it"
    yield f"{whereabouts}Keep this checkpoint for `prbench verify --checkpoint`:"
    yield _code_block(str(publication.checkpoint))


def _code_block(text: str) -> str:
    return "\n".join(f"    {markup.printable(line)}" for line in text.splitlines())
