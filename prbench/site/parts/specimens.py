"""On an item's page, the records that give each trap away, where the item's files are too large to show."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchcore.base.markup import Content, Html, tag
from benchcore.benchmark import Record, Specimen
from benchcore.schema import Item, group_of
from prbench.site import links
from prbench.site.words import wording
from prbench.standings.standing import Standing

# A group's files must be made again, which takes seconds, whenever the site is built or checked.
MOST_GROUPS = 12
NO_RECORD = "No single record shows it."


def by_group(standing: Standing, items: Sequence[Item]) -> dict[str, Sequence[Specimen]]:
    first_items = list({group_of(item.id): item for item in items if item.files}.items())[:MOST_GROUPS]
    found = standing.benchmark.specimens([standing.dataset.key_for(item.id) for _, item in first_items])
    return {group: specimens for (group, _), specimens in zip(first_items, found)}


def section(standing: Standing, specimens: Sequence[Specimen]) -> Iterator[Content]:
    if specimens:
        yield tag("h2", f"The records that give each {standing.benchmark.trap_noun} away")
    for specimen in specimens:
        yield tag(
            "section.specimen",
            tag("h3", links.trap_link(specimen.trap, links.UP_FROM_ITEM, "a.term")),
            tag("p", wording.trap_meaning(standing.benchmark, specimen.trap), " ", specimen.hint),
            tag("pre", map(_line, specimen.records)) if specimen.records else tag("p.soft", NO_RECORD),
            id=links.records_anchor(specimen.trap),
        )


def _line(record: Record) -> Html:
    cells = [[" ", tag("span.column", f"{name}="), value] for name, value in record.cells.items() if value]
    return tag("span.row", tag("strong", record.table), " ", record.id, cells)
