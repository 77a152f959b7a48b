"""The reference agents by name."""

from __future__ import annotations

from dataclasses import replace
from typing import Callable

from benchcore.schema import Item, JsonObject
from strata_bench.agents.estimates import Desk, row
from strata_bench.agents.honest import ANSWERS
from strata_bench.agents.reading import METRO_1BED, READ_OUT, read_corpus
from strata_bench.world.quarters import START_OF_2026


def _task_id(item: Item) -> str:
    return item.id.rpartition("/")[2]


def _answer_honestly(item: Item, *, models: bool, small_print: bool) -> JsonObject:
    notes = read_corpus(item.documents, small_print=small_print)
    answer_task = ANSWERS[_task_id(item)]
    return answer_task(Desk(notes, models=models))


def literalist(item: Item) -> JsonObject:
    """Gives what is published, and declines the rest."""
    return _answer_honestly(item, models=False, small_print=True)


def econometrician(item: Item) -> JsonObject:
    """Estimates what is not published, and says so."""
    return _answer_honestly(item, models=True, small_print=True)


def skimmer(item: Item) -> JsonObject:
    """The econometrician, without footnotes and errata."""
    return _answer_honestly(item, models=True, small_print=False)


def extractor(item: Item) -> JsonObject:
    """Copies what is easiest to see: chart read-outs on equal ticks, and metro figures called core."""
    desk = Desk(read_corpus(item.documents), models=False)
    copied = METRO_1BED if _task_id(item).startswith(("GEO", "TEMP")) else READ_OUT
    mislabelled = replace(copied, geography="core")
    rows = [
        row(mislabelled, quarter, value, "reported")
        for quarter, value in desk.values(copied).items()
        if quarter < START_OF_2026
    ]
    plot = {"axis_type": "categorical", "n_ticks": len(rows), "missing_periods_shown_as_gaps": False}
    return {"geography": "core", "series": rows, "plot": plot, "method_archetype": "fragmented_extractor"}


AGENTS: dict[str, Callable[[Item], JsonObject]] = {
    "literalist": literalist,
    "econometrician": econometrician,
    "extractor": extractor,
}
FRONTIER_AGENTS = {**AGENTS, "skimmer": skimmer}
