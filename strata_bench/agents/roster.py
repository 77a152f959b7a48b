"""The reference agents by name."""

from __future__ import annotations

from typing import Callable

from benchcore.schema import Item, JsonObject
from strata_bench.agents.desk import Desk, row
from strata_bench.agents.honest import ANSWERS
from strata_bench.agents.reading import METRO_1, READ_OUT, read_corpus
from strata_bench.world.quarters import START_OF_2026


def _task_of(item: Item) -> str:
    return item.id.rpartition("/")[2]


def literalist(item: Item) -> JsonObject:
    return ANSWERS[_task_of(item)](Desk(read_corpus(item.documents), models=False))


def econometrician(item: Item) -> JsonObject:
    return ANSWERS[_task_of(item)](Desk(read_corpus(item.documents), models=True))


def skimmer(item: Item) -> JsonObject:
    """The econometrician, without footnotes and errata."""
    return ANSWERS[_task_of(item)](Desk(read_corpus(item.documents, small_print=False), models=True))


def extractor(item: Item) -> JsonObject:
    """Copies what is easiest to see: chart read-outs on equal ticks, and metro figures called core."""
    desk = Desk(read_corpus(item.documents), models=False)
    key = METRO_1 if _task_of(item).startswith(("GEO", "TEMP")) else READ_OUT
    label = (key[0], "core", "1bed")
    rows = [
        row(label, quarter, value, "reported") for quarter, value in desk.values(key).items() if quarter < START_OF_2026
    ]
    plot = {"axis_type": "categorical", "n_ticks": len(rows), "missing_periods_shown_as_gaps": False}
    return {"geography": "core", "series": rows, "plot": plot, "method_archetype": "fragmented_extractor"}


AGENTS: dict[str, Callable[[Item], JsonObject]] = {
    "literalist": literalist,
    "econometrician": econometrician,
    "extractor": extractor,
}
FRONTIER_AGENTS = {**AGENTS, "skimmer": skimmer}
