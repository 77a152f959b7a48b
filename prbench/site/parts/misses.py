"""The way from a model's figures to its replies: its misses of each trap, and a tile for each item."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchcore import stats
from benchcore.base import console
from benchcore.base.markup import Content, Html, tag
from benchcore.receipts.history import RunState
from benchcore.receipts.ranking import Entry
from benchcore.schema import Grade, TrapResult
from benchcore.scoring import display
from prbench.site import links
from prbench.site.parts import tables
from prbench.site.parts.verdicts import misses_of, result_of
from prbench.site.publication import Publication
from prbench.site.words import wording
from prbench.standings.standing import Standing

WHY_NO_ITEMS = "This set is sealed: its items stay secret, so that no model can be trained on them."
ABOUT_TILES = "Each tile has an item's score, and names what was missed in it."
ABOUT_SAMPLED_TILES = "Each tile has an item's mean score, names what any sample missed, and leads to the worst sample."
FOLDED_RESULTS: dict[TrapResult, str] = {"unanswered": "Unanswered in", "false_alarm": "False alarm in"}


@dataclass(frozen=True)
class _Sample:
    """One run's grade on one item."""

    run: RunState
    grade: Grade


def evidence(publication: Publication, standing: Standing, entry: Entry) -> Iterator[Content]:
    yield tag("h3", f"Misses, by {standing.benchmark.trap_noun}")
    if wording.counts_hard_fails(standing) and (zeros := wording.zeros_text(entry)):
        yield tag("p", f"With or without a hard fail, {zeros}.")
    if links.has_item_pages(standing):
        yield _public_evidence(standing, entry)
    else:
        yield _sealed_evidence(standing, entry, _public_twin(publication, standing, entry))


def _traps(standing: Standing, entry: Entry) -> list[str]:
    """Those that have a figure in the set's failure map, or in the model's own table."""
    return [trap for trap in standing.benchmark.traps if trap in standing.traps or trap in entry.summary.traps]


def _trap_section(standing: Standing, entry: Entry, trap: str, onward: Content) -> Html:
    name = links.trap_link(trap, links.UP_FROM_MODEL)
    return tag(
        "section.misses",
        tag("h4", name, tag("span.settings", f"{entry.run.start.solver} on {standing.split}")),
        tag("p.soft", wording.trap_meaning(standing.benchmark, trap).removesuffix("."), "."),
        tag("p", _tally_text(standing, entry, trap)),
        onward,
        id=links.misses_anchor(standing, entry.run, trap),
    )


def _tally_text(standing: Standing, entry: Entry, trap: str) -> str:
    tally = entry.summary.traps.get(trap)
    if tally is None or not tally.n:
        return "No item put it to the test."
    if wording.counts_hard_fails(standing):
        text = f"Committed {console.plural(tally.missed, 'time')} in {tally.n}"
    else:
        text = f"Handled {console.plural(tally.handled, 'time')} in {tally.n}"
    return f"{text}, over {len(entry.runs)} samples." if len(entry.runs) > 1 else f"{text}."


# A sealed set


def _public_twin(publication: Publication, sealed: Standing, entry: Entry) -> Standing | None:
    """A public set of the same tier. One that the model ran on is best, and then one of the same level."""
    same_tier = [each for each in publication.current if (each.benchmark, each.tier) == (sealed.benchmark, sealed.tier)]
    public = [each for each in same_tier if not each.state.secret]

    def likeness(twin: Standing) -> tuple[bool, bool]:
        return entry.run.label in twin.by_label, twin.top_level == sealed.top_level

    return max(public, key=likeness, default=None)


def _sealed_evidence(standing: Standing, entry: Entry, twin: Standing | None) -> Iterator[Content]:
    sections = []
    for trap in _traps(standing, entry):
        onward = tag("p", WHY_NO_ITEMS, " ", _way_to_twin(twin, entry, trap))
        sections.append(_trap_section(standing, entry, trap, onward))
    yield tag("div.by-trap", sections)


def _way_to_twin(twin: Standing | None, entry: Entry, trap: str) -> Content:
    if twin is None:
        return "This site has no public set of the same kind."
    twin_entry = twin.by_label.get(entry.run.label)
    if twin_entry is None:
        board = tag("a", twin.split, href=links.UP_FROM_MODEL + links.board_path(twin))
        return ["It has no ranked run on the public set of the same kind, ", board, "."]
    if trap not in _traps(twin, twin_entry):
        its_run = tag("a", twin.split, href=f"#{links.entry_anchor(twin, twin_entry.run)}")
        return ["No item of the public set, ", its_run, ", has this one."]
    tally = twin_entry.summary.traps.get(trap)
    anchor = f"#{links.misses_anchor(twin, twin_entry.run, trap)}"
    if tally is None or not tally.missed:
        return ["It has ", tag("a.twin", f"no miss on the public set, {twin.split}", href=anchor), "."]
    return ["See ", tag("a.twin", f"its misses on the public set, {twin.split}", href=anchor), "."]


# A public set


def _public_evidence(standing: Standing, entry: Entry) -> Iterator[Content]:
    by_run = [[_Sample(run, grade) for grade in standing.grades(run)] for run in entry.runs]
    items = list(zip(*by_run))
    if len(items) > links.MAX_ITEM_PAGES:
        items = items[: links.MAX_ITEM_PAGES]
        yield tag("p", f"Only the first {len(items)} items have a page and are listed. The bundle has them all.")

    traps = _traps(standing, entry)
    yield tag("div.by-trap", [_trap_section(standing, entry, trap, _lists(standing, items, trap)) for trap in traps])
    yield tag("h3", "Items, lowest score first")
    yield tag("p.soft", ABOUT_SAMPLED_TILES if len(entry.runs) > 1 else ABOUT_TILES)
    yield tag("div.items.named", [_tile(standing, samples) for samples in sorted(items, key=_mean_score)])


def _lists(standing: Standing, items: Sequence[Sequence[_Sample]], trap: str) -> Iterator[Html]:
    if missed := _reply_links(standing, items, trap, "missed"):
        yield tag("p.found", "Committed in " if wording.counts_hard_fails(standing) else "Missed in ", missed)
    if wording.counts_hard_fails(standing):
        return
    for result, label in FOLDED_RESULTS.items():
        if found := _reply_links(standing, items, trap, result):
            yield tag("details", tag("summary", f"{label} {console.plural(len(found), 'item')}"), tag("p.found", found))


def _reply_links(standing: Standing, items: Sequence[Sequence[_Sample]], trap: str, result: TrapResult) -> list[Html]:
    """One for each item in which any sample had this result."""
    found = []
    for samples in items:
        matching = [sample for sample in samples if result_of(sample.grade, trap) == result]
        if matching:
            found.append(_reply_link(standing, matching, len(samples)))
    return found


def _reply_link(standing: Standing, matching: Sequence[_Sample], sample_count: int) -> Html:
    """It leads to the first of the matching samples. The others follow that one on the item's page."""
    share = f" ({len(matching)} of {sample_count} samples)" if sample_count > 1 else None
    return tag("a", _short_id(standing, matching[0]), share, href=_reply_href(standing, matching[0]))


def _tile(standing: Standing, samples: Sequence[_Sample]) -> Html:
    score = _mean_score(samples)
    worst = min(samples, key=lambda sample: sample.grade.score)
    missed = {trap for sample in samples for trap in misses_of(sample.grade)}
    remarks = [wording.trap_title(trap) for trap in standing.benchmark.traps if trap in missed]
    if worst.grade.outcome != "answered":
        remarks.insert(0, f"no answer: {worst.grade.outcome}")
    return tag(
        f"a.{tables.heat_class(score)}",
        tag("strong", display.shown(score, standing.scale)),
        tag("span.settings", _short_id(standing, worst)),
        [tag("span.missed", remark) for remark in remarks],
        href=_reply_href(standing, worst),
    )


def _mean_score(samples: Sequence[_Sample]) -> int:
    return stats.mean([sample.grade.score for sample in samples])


def _short_id(standing: Standing, sample: _Sample) -> str:
    return sample.grade.id.removeprefix(f"{standing.split}-")


def _reply_href(standing: Standing, sample: _Sample) -> str:
    return links.UP_FROM_MODEL + links.reply_path(standing, sample.grade.id, sample.run)
