"""Posts for a person to review. They claim only what the intervals support."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from benchcore import stats
from benchcore.base import console, files, markup
from benchcore.base.markup import markdown, markdown_table
from benchcore.receipts.ranking import Entry
from benchcore.running import report
from benchcore.schema import FULL_MARKS
from prbench.site.publication import Publication
from prbench.standings.saturation import saturation
from prbench.standings.standing import Standing, gaps

NAMED_RIVALS = 4
Result = tuple[Standing, Entry]


def write_drafts(root: Path, publication: Publication, splits: Sequence[str]) -> list[Path]:
    """One for each model that is complete on `splits`. A draft that exists may have been edited, and is kept."""
    standings = [each for each in publication.standings if each.is_current and each.split in splits]
    written = []
    for label in standings[0].by_label if standings else ():
        results = [(each, each.by_label[label]) for each in standings if label in each.by_label]
        run = results[0][1].run
        if run.start.kind == "model" and len(results) == len(standings):
            day = max(entry.run.ended for _, entry in results)[:10]
            path = root / "drafts" / f"{day}-{markup.slug(run.start.solver)}.md"
            if not path.exists():
                files.replace(path, "\n\n".join(_model_draft(publication, results)) + "\n")
                written.append(path)
    files.replace(root / "drafts" / "saturation.md", "\n\n".join(_saturation_draft(publication)) + "\n")
    return written


def _model_draft(publication: Publication, results: Sequence[Result]) -> Iterator[str]:
    run = results[0][1].run
    yield f"# {markdown(run.start.solver)} on {markdown(publication.settings.title)}"
    yield "Draft for review. Nothing has been posted."
    if any(entry.run.start.custom_endpoint for _, entry in results):
        yield "**These replies came from a custom endpoint, not from the vendor's own address.**"
    if run.settings_text:
        yield f"Settings: {markdown(run.settings_text)}."
    rows = [
        (
            s.split,
            f"{report.shown(e.summary.composite, s.scale)} of {s.scale}",
            report.interval_text(e.summary, s.scale),
            _lost(e),
        )
        for s, e in results
    ]
    yield markdown_table([("Split", "Score", "95% interval", "Replies without an answer"), *rows])
    for standing, entry in results:
        yield f"## {standing.split}"
        yield " ".join(_claims(standing, entry, publication.settings.saturation_threshold))
        tallies = [(name, tally) for name in standing.traps if (tally := entry.summary.traps.get(name)) and tally.n]
        traps = [(name, f"{tally.handled} of {tally.n}", report.wilson_text(tally)) for name, tally in tallies]
        yield markdown_table([("Trap", "Handled", "95% interval"), *traps])
    if found := gaps([standing for standing, _ in results], [run.label]):
        yield "## Public minus holdout"
        yield "\n".join(
            f"- {g.public.split}: {report.difference_text(g.difference, g.public.scale)}, {g.reading}" for g in found
        )
    yield from _receipt(publication)


def _lost(entry: Entry) -> str:
    counts = entry.summary.counts
    return f"{counts.unparsed + counts.truncated + counts.refused + counts.rejected} of {counts.items}"


def _claims(standing: Standing, entry: Entry, threshold: float) -> Iterator[str]:
    place = standing.place(entry)
    if entry.replaces:
        yield f"This run replaces {console.plural(len(entry.replaces), 'retracted run')}."
    if not standing.separates:
        yield "A single world gives no interval, so it supports no comparison."
        return
    if len(standing.rivals) == 1:
        yield "No other model has run this split yet."
    for verb, rivals in (("behind", place.behind), ("tied with", place.tied_with), ("ahead of", place.ahead_of)):
        if rivals:
            more = len(rivals) - NAMED_RIVALS
            names = ", ".join(markdown(rival.run.label) for rival in rivals[:NAMED_RIVALS])
            yield f"It is {verb} {names}{f' and {more} more' if more > 0 else ''}."
    weak = [
        f"`{name}`"
        for name, tally in entry.summary.traps.items()
        if tally.n and 100 * stats.wilson(tally.handled, tally.n)[1] < threshold * FULL_MARKS
    ]
    if weak:
        yield f"It measurably falls short of {threshold:g}% on {', '.join(weak)}."


def _saturation_draft(publication: Publication) -> Iterator[str]:
    threshold = publication.settings.saturation_threshold
    yield "# Saturation"
    yield f"A trap is saturated when every real model handles it at least {threshold:g}% of the time."
    found = [state for each in publication.standings if each.is_current and (state := saturation(each, threshold))]
    if not found:
        yield "No model has a ranked run yet."
    for state in found:
        yield f"## {state.standing.split}: {console.plural(len(state.models), 'model')}"
        yield state.sentence
        rows = [
            (
                t.name,
                t.weakest.run.label,
                f"{t.tally.handled} of {t.tally.n}",
                report.wilson_text(t.tally),
                "SATURATED" if t.saturated else "open",
            )
            for t in state.traps
        ]
        yield markdown_table([("Trap", "Weakest model", "Handled", "95% interval", "State"), *rows])
    yield from _receipt(publication)


def _receipt(publication: Publication) -> Iterator[str]:
    url = publication.settings.url
    yield "## Check it"
    yield (f"The results are at <{url}>. " if url else "") + "Keep this checkpoint for `prbench verify --checkpoint`:"
    yield "\n".join(f"    {markup.printable(line)}" for line in str(publication.checkpoint).splitlines())
