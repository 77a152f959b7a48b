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
from benchcore.reports import totals
from benchcore.schema import FULL_MARKS, Tally
from benchcore.scoring import display
from prbench.autopilot.draft_parts import handled_text, how_to_check
from prbench.autopilot.saturation_draft import saturation_draft
from prbench.site.publication import Publication
from prbench.site.words import wording
from prbench.standings.entries import day_ended, is_model, traps_met
from prbench.standings.standing import Gap, Standing, gaps

DRAFTS = "drafts"
MAX_NAMED_RIVALS = 4


@dataclass(frozen=True)
class Result:
    """A model's first ranked run on one split. A draft leads with that, however well a later try did."""

    standing: Standing
    entry: Entry


def write_drafts(root: Path, publication: Publication, splits: Sequence[str]) -> list[Path]:
    """One for each model that is complete on `splits`. A draft that exists may have been edited, and is kept.

    Gives the paths of the new ones. The draft on saturation is written anew each time.
    """
    standings = [standing.lead for standing in publication.current if standing.split in splits]
    written = []
    for results in _first_tries(standings):
        path = root / DRAFTS / _file_name(publication, results)
        if not path.exists():
            _write(path, _model_draft(publication, results))
            written.append(path)
    _write(root / DRAFTS / "saturation.md", saturation_draft(publication))
    return written


def _first_tries(standings: Sequence[Standing]) -> Iterator[list[Result]]:
    """Of each model that is ranked on all of them."""
    models = dict.fromkeys(entry.run.start.solver for each in standings for entry in each.ranked if is_model(entry))
    for model in models:
        tries = [_ranked_tries(standing, model) for standing in standings]
        if all(tries):
            yield [Result(standing, entries[0]) for standing, entries in zip(standings, tries)]


def _ranked_tries(standing: Standing, model: str) -> list[Entry]:
    entries = [entry for entry in standing.ranked if is_model(entry) and entry.run.start.solver == model]
    return sorted(entries, key=lambda entry: entry.try_number)


def _file_name(publication: Publication, results: Sequence[Result]) -> str:
    last_day = max(day_ended(result.entry) for result in results)
    solver = results[0].entry.run.start.solver
    name = f"{last_day}-{markup.slug(solver)}"
    earlier_sets = [standing for standing in publication.standings if not standing.is_current]
    if any(day_ended(entry) == last_day for standing in earlier_sets for entry in _ranked_tries(standing, solver)):
        # Two seasons met on this day, and the plain name may belong to the draft on the first.
        name += f"-run-{max(result.entry.run.number for result in results)}"
    return f"{name}.md"


def _write(path: Path, blocks: Iterable[str]) -> None:
    files.replace(path, "\n\n".join(blocks) + "\n")


# The draft on one model


def _model_draft(publication: Publication, results: Sequence[Result]) -> Iterator[str]:
    run = results[0].entry.run
    yield f"# {markdown(run.start.solver)} on {markdown(publication.settings.title)}"
    yield "Draft for review. Nothing has been posted."
    if any(result.entry.run.start.custom_endpoint for result in results):
        yield "**These replies came from a custom endpoint, not from the vendor's own address.**"
    results = sorted(results, key=lambda result: bool(result.standing.marks(result.entry)))
    yield _score_table(results)

    for result in results:
        yield f"## {result.standing.split}"
        yield " ".join(_provenance(result))
        yield " ".join(_claims(result.standing, result.entry, publication.settings.saturation_threshold))
        yield _trap_table(result)

    its_gaps = gaps([result.standing for result in results], [result.entry.run.label for result in results])
    if its_gaps:
        yield "## Public minus holdout"
        yield "\n".join(_gap_line(gap) for gap in its_gaps)
    yield from how_to_check(publication)


def _score_table(results: Sequence[Result]) -> str:
    rows = [("Split", "Score", "95% interval", "Replies without an answer", "Tries")]
    for result in results:
        summary = result.entry.summary
        scale = result.standing.scale
        score = f"{display.shown(summary.composite, scale)} of {scale}"
        score += "".join(f", {mark}" for mark in result.standing.marks(result.entry))
        unanswered = f"{summary.counts.unanswered} of {summary.counts.items}"
        tries = str(result.entry.tries)
        rows.append((result.standing.split, score, display.interval_text(summary, scale), unanswered, tries))
    return markdown_table(rows)


def _trap_table(result: Result) -> str:
    tallies = traps_met(result.entry)
    rows = [("Trap", "Handled", "95% interval")]
    for name in result.standing.traps:
        if name in tallies:
            rows.append((name, handled_text(tallies[name]), display.wilson_text(tallies[name])))
    return markdown_table(rows)


def _gap_line(gap: Gap) -> str:
    return f"- {gap.public.split}: {totals.difference_text(gap.difference, gap.public.scale)}, {gap.reading}"


def _provenance(result: Result) -> Iterator[str]:
    standing = result.standing
    entry = result.entry
    yield f"This model has had {wording.tries_text(entry)}."
    if entry.run.settings_text:
        yield f"Settings: {markdown(entry.run.settings_text)}."
    if restarts := wording.restarts(entry):
        yield f"The run {' and '.join(restarts.values())}."
    if entry.replaces:
        yield f"This run replaces {console.plural(len(entry.replaces), 'retracted run')}."
    for later in _ranked_tries(standing, entry.run.start.solver)[1:]:
        score = display.shown(later.summary.composite, standing.scale)
        yield f"Try {later.try_number}, {markdown(later.run.label)}, scored {score}."
    for predecessor in standing.retired_before:
        yield f"Before this data set came {markdown(str(predecessor))}."


def _claims(standing: Standing, entry: Entry, threshold: float) -> Iterator[str]:
    if standing.marks(entry):
        yield wording.marks_text(standing, entry)
        return
    if not standing.separates:
        yield f"{wording.ONE_GROUP_ALONE} gives no interval, so it supports no comparison."
        return

    def other_solvers(entries: Sequence[Entry]) -> list[Entry]:
        return [other for other in entries if other.run.start.solver != entry.run.start.solver]

    if not other_solvers(standing.rivals):
        means = f" with {standing.track.name}" if standing.track else ""
        yield f"No other model is ranked on this split{means}."

    place = standing.place(entry)
    for relation, rivals in (("behind", place.behind), ("tied with", place.tied_with), ("ahead of", place.ahead_of)):
        if other_solvers(rivals):
            yield f"It is {relation} {_names(other_solvers(rivals))}."

    weak_traps = [f"`{name}`" for name, tally in traps_met(entry).items() if _measurably_below(tally, threshold)]
    if weak_traps:
        yield f"It measurably falls short of {threshold:g}% on {', '.join(weak_traps)}."


def _names(rivals: Sequence[Entry]) -> str:
    named = ", ".join(markdown(rival.run.label) for rival in rivals[:MAX_NAMED_RIVALS])
    unnamed = rivals[MAX_NAMED_RIVALS:]
    return f"{named} and {len(unnamed)} more" if unnamed else named


def _measurably_below(tally: Tally, percent: float) -> bool:
    """An unanswered item is no evidence that a model falls for a trap."""
    _, upper_bound = stats.wilson(tally.n - tally.missed, tally.n)
    return 100 * upper_bound < percent * FULL_MARKS
