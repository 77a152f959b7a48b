"""What one reply made of each of its item's traps."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from benchcore.base.markup import Content, Html, tag
from benchcore.benchmark import Exhibits, Specimen
from benchcore.schema import Grade, TrapResult
from prbench.site import links
from prbench.site.words import wording
from prbench.standings.standing import Standing

# None is for a trap that is there, and hardly bears on this item.
LABELS: dict[TrapResult | None, tuple[str, str]] = {
    "missed": ("dt.bad", "Missed"),
    "unanswered": ("dt", "Unanswered"),
    "false_alarm": ("dt", "False alarm"),
    "handled": ("dt.good", "Handled"),
    None: ("dt", "Not needed"),
}
HARD_FAIL_LABELS: dict[TrapResult | None, tuple[str, str]] = {"missed": ("dt.bad", "Committed")}


def result_of(grade: Grade, trap: str) -> TrapResult | None:
    """Totals only count what was handled. A page tells a reply that fell for a trap from one that gave no answer."""
    result = grade.traps.get(trap)
    return "unanswered" if result == "missed" and grade.outcome != "answered" else result


def misses_of(grade: Grade) -> list[str]:
    """The traps that the reply fell for."""
    return [trap for trap in sorted(grade.traps) if result_of(grade, trap) == "missed"]


def verdicts(
    standing: Standing, grade: Grade, exhibits: Exhibits, shown: Sequence[Specimen], marked: Collection[str]
) -> Html | None:
    """A trap that the page has `shown` in records, or `marked` in the task, leads there."""
    counts_hard_fails = wording.counts_hard_fails(standing)
    present = [trap for trap in standing.benchmark.traps if trap in grade.traps or trap in exhibits.remarks]
    by_trap = {specimen.trap: specimen for specimen in shown}
    rows = []
    for result, (selector, label) in (HARD_FAIL_LABELS if counts_hard_fails else LABELS).items():
        traps = [trap for trap in present if result_of(grade, trap) == result]
        if traps:
            lines = [tag("div", _about(trap, exhibits, by_trap.get(trap), is_marked=trap in marked)) for trap in traps]
            rows.append([tag(selector, label), tag("dd", lines)])
    if not rows and counts_hard_fails:
        return tag("p.soft", "It commits no hard fail.")
    return tag("dl.results", rows) if rows else None


def _about(trap: str, exhibits: Exhibits, specimen: Specimen | None, *, is_marked: bool) -> Iterator[Content]:
    if specimen or is_marked:
        yield tag("a", wording.trap_title(trap), href=f"#{links.records_anchor(trap)}")
    else:
        yield links.trap_link(trap, links.UP_FROM_ITEM)
    if remark := exhibits.remarks.get(trap):
        if specimen and specimen.records and trap in exhibits.listed:
            lists_it = any(record.id in exhibits.listed[trap] for record in specimen.records)
            remark += ", including the sale shown" if lists_it else ", but not the sale shown"
        yield tag("span.soft", f" ({remark})")
