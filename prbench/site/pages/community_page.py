"""The page of the entries that others sent in. They are in no ledger, and so in no ranking."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchcore.base import markup
from benchcore.base.markup import Content, Html, headings, tag
from prbench.site.parts import tables
from prbench.site.publication import SelfReported
from prbench.site.words import terms

LEAD = (
    "Others sent in these runs on STRATA's classic world. We computed the scores and counted the hard fails, "
    "but did not see the answers made."
)


def community_page(entries: Sequence[SelfReported]) -> Iterator[Content]:
    best_first = sorted(entries, key=lambda entry: entry.score, reverse=True)
    head = headings("Model", "#Score of 10", "#Tasks", "#Hard fails")
    yield tag("h1", "Community entries")
    yield tag("p.lead", terms.linked(LEAD))
    yield markup.table("Community entries", head, [_row(entry) for entry in best_first], "table.sortable.pinned")


def _row(entry: SelfReported) -> Html:
    hundredths = round(100 * entry.score)
    return tag(
        "tr",
        tables.row_heading(entry.model, tag("span.badge.warn", "self-reported"), tag("span.settings", entry.file)),
        tables.sortable_cell(f"{entry.score:.2f}", sort_key=hundredths),
        tables.sortable_cell(entry.answered, sort_key=entry.answered),
        tables.sortable_cell(entry.hard_fails, sort_key=entry.hard_fails),
    )
