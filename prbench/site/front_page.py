"""The front page: the most telling ranking, then every split at a glance."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchcore.base.markup import Content, tag
from prbench.site import links, tables, wording
from prbench.site.publication import Publication
from prbench.standings.standing import Standing

QUESTION = "Does an AI model know what a number in a public record is?"
JOBS_BY_BENCHMARK = {
    "parcel": "value a house from messy county sales with planted traps",
    "strata": "compile rents from fragmented sources",
    "county": "answer one plain question from a whole county's raw tables",
}


def front_page(publication: Publication) -> Iterator[Content]:
    yield tag("h1", publication.settings.title)
    yield tag("p.lead", _what_is_measured(publication))
    if publication.unpublished_splits:
        left_out = ", ".join(publication.unpublished_splits)
        yield tag("p.soft", f"The operator leaves out the results on {left_out}. The ledger has them.")
    standings = [standing for standing in publication.current if standing.ranked]
    if not standings:
        yield tag("p", wording.NO_RUN_YET)
        return

    featured = featured_standing(standings)
    yield tag("h2", "Ranking on ", tag("a", featured.split, href=links.board_path(featured)))
    yield tag("p.soft", f"{wording.about_dataset(featured)} {wording.HOW_TO_READ_A_RANKING}")
    yield tables.ranking(featured)

    yield tag("h2", "Where they fail")
    yield tag("p.soft", wording.HOW_TO_READ_A_FAILURE_MAP)
    yield tables.failure_map(featured)

    for benchmark in dict.fromkeys(standing.benchmark for standing in standings):
        yield tag("h2", f"{benchmark.title}: every split, of {benchmark.scale}")
        yield tables.overview([standing for standing in standings if standing.benchmark is benchmark])


def _what_is_measured(publication: Publication) -> str:
    published = {standing.benchmark.name for standing in publication.standings}
    jobs = [job for name, job in JOBS_BY_BENCHMARK.items() if name in published]
    *others, last = jobs or ["are tested on it"]
    what_models_do = ", ".join([*others, f"and {last}"]) if others else last
    return f"{QUESTION} Models {what_models_do}; every score can be checked offline."


def featured_standing(standings: Sequence[Standing]) -> Standing:
    """The first benchmark's split with the most rivals. Among equals the hard tier wins, and then a sealed set."""
    candidates = [standing for standing in standings if standing.benchmark is standings[0].benchmark]
    return max(candidates, key=lambda standing: (len(standing.rivals), standing.tier == "hard", standing.state.sealed))
