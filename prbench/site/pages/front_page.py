"""The front page: every model, the most telling ranking, one real trap, and then every data set at a glance."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchcore.base.markup import Content, Html, tag
from benchcore.benchmark import Benchmark
from prbench.site import links
from prbench.site.charts import trend_charts
from prbench.site.parts import tables
from prbench.site.parts.all_models import all_models
from prbench.site.parts.example import clearest_miss, example
from prbench.site.parts.featured import best_at_separating, result_in_words, why_featured
from prbench.site.publication import Publication
from prbench.site.words import terms, wording
from prbench.standings.standing import Standing

LEAD = "Does an AI model know what a number in a public record is?"
ABOUT_CHECKING = (
    "These tests hide traps in messy records. Anyone can check the scores offline, "
    "though sealed questions must be revealed first."
)


def front_page(publication: Publication) -> Iterator[Content]:
    yield tag("h1", publication.settings.title)
    yield tag("p.lead", terms.linked(LEAD))
    if publication.unpublished_splits:
        left_out = ", ".join(publication.unpublished_splits)
        yield tag("p.soft", f"The operator leaves out the results on {left_out}. The ledger has them.")
    standings = [standing for standing in publication.current if standing.ranked]
    if not standings:
        yield tag("p", wording.NO_RUN_YET)
        yield _earlier_seasons(publication)
        return

    featured = best_at_separating([standing.lead for standing in standings])
    benchmarks = dict.fromkeys([featured.benchmark, *(standing.benchmark for standing in standings)])
    by_benchmark = {each: [standing for standing in standings if standing.benchmark is each] for each in benchmarks}
    clearest = {each: best_at_separating([standing.lead for standing in by_benchmark[each]]) for each in benchmarks}
    yield all_models(list(clearest.values()))
    yield tag("p", terms.linked(ABOUT_CHECKING))
    yield tag("div.benchmarks", [_benchmark_card(benchmark) for benchmark in benchmarks])
    yield _ranking(featured)
    if warning := wording.about_submissions(featured, publication.settings.sealed_submissions):
        yield tag("p", warning)
    if miss := clearest_miss(standings):
        yield tag("h2", "One trap from the test, and an answer that fell for it")
        yield example(miss)
    yield _trends(featured)
    yield _failures(featured)
    for benchmark in benchmarks:
        yield _overview(benchmark, by_benchmark[benchmark], clearest[benchmark])
    yield _earlier_seasons(publication)


def _earlier_seasons(publication: Publication) -> Iterator[Content]:
    jumps = [
        tag("a", section.title, href=links.earlier_sets_path(section))
        for section in links.sections(publication)
        if any(standing.ranked and not standing.is_current for standing in section.standings)
    ]
    if jumps:
        yield tag("h2", "Scores of earlier seasons")
        yield tag("nav.jump", jumps, aria_label="Earlier data sets")


def _benchmark_card(benchmark: Benchmark) -> Html:
    name = tag("a", wording.benchmark_title(benchmark), href=f"#{benchmark.name}")
    return tag("div.card", tag("strong", name), terms.note(benchmark.words.job))


def _ranking(featured: Standing) -> Iterator[Content]:
    title = tag("a", wording.set_title(featured), href=links.board_path(featured))
    yield tag("h2", title, tables.split_name(featured))
    if result := result_in_words(featured):
        yield tag("p.result", result)
    yield tables.ranking(featured)
    yield terms.note(wording.HOW_TO_READ_A_RANKING)
    yield terms.note(f"{why_featured(featured)} {wording.about_dataset(featured)}")


def _trends(featured: Standing) -> Iterator[Content]:
    if not featured.rivals:
        yield tag("p.soft", "Score against cost, and the best score over time, are plotted once a model is ranked.")
        return
    by_cost = tag("div", _heading("Score against cost", featured), trend_charts.score_against_cost(featured))
    by_day = tag("div", _heading("The best score over time", featured), trend_charts.best_over_time(featured))
    yield tag("div.trends", by_cost, by_day)


def _failures(featured: Standing) -> Iterator[Content]:
    if featured.traps:
        yield _heading("Where they fail", featured)
        yield terms.note(wording.about_failure_map(featured))
        yield tables.failure_map(featured)


def _heading(text: str, standing: Standing) -> Html:
    return tag("h2", text, tag("span.settings", wording.set_title(standing)))


def _overview(benchmark: Benchmark, standings: Sequence[Standing], clearest: Standing) -> Iterator[Content]:
    yield tag("h2", f"{wording.benchmark_title(benchmark)}: every data set", id=benchmark.name)
    if result := result_in_words(clearest, f"({wording.set_subtitle(clearest)})"):
        yield tag("p.result", result)
    yield terms.note(
        f"{benchmark.title} gives scores out of {benchmark.scale}. "
        "Each column is one tier's public or sealed questions, with the name of its split in small type. "
        "Small differences may be luck: follow a column's heading for its intervals, ties and costs."
    )
    yield tables.overview(standings)
