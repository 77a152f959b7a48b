"""A site's corrections hold what its own scorer gave, which is the one kind of figure that the ledger may lack."""

from __future__ import annotations

from prbench.site.publication import Publication
from prbench.standings.standing import Standing


def forget_later_corrections(publication: Publication) -> None:
    """A site can't show what a later scorer corrects, so no reply is graded to find that out."""
    for standing in _of_older_scorers(publication):
        standing.corrections = []


def beyond_checking(publication: Publication) -> list[Standing]:
    """The boards on which a scorer that is gone may have corrected a still older one."""
    found = []
    for standing in _of_older_scorers(publication):
        sites_scorer = publication.settings.scorers.get(standing.benchmark.name, 0)
        if any(scored.scorer < sites_scorer for run in standing.runs for scored in run.scores):
            found.append(standing)
    return found


def _of_older_scorers(publication: Publication) -> list[Standing]:
    scorers = publication.settings.scorers
    return [each for each in publication.standings if scorers.get(each.benchmark.name) != each.benchmark.scorer_version]
