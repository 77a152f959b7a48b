"""The page that explains every term, baseline and trap."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from benchcore.base.markup import Content, Html, tag
from benchcore.benchmark import Benchmark
from prbench.benchmarks import CATALOG
from prbench.site import links
from prbench.site.words import terms, wording

LEAD = "This page explains the site's words and figures, the programs that models are compared with, and every trap."
WORDS_PATH = f"{links.TERMS_PAGE}#words-in-the-records"
JUMPS = {
    "words-in-the-records": "Words in the records",
    "scores": "Parts of a score",
    "baselines": "Baselines",
    "traps": "Traps",
}


def terms_page() -> Iterator[Content]:
    yield tag("h1", "Terms")
    yield tag("p.lead", LEAD)
    yield tag("nav.jump", [tag("a", text, href=f"#{anchor}") for anchor, text in JUMPS.items()], aria_label="Parts")
    for topic, its_terms in terms.terms_by_topic().items():
        yield tag("h2", topic, id=terms.anchor_of(topic))
        yield tag("dl.glossary", [_definition(term.name, term.meaning, term.anchor) for term in its_terms])
    yield _figures()
    yield _baselines()
    yield _traps()


def figures_path(benchmark: Benchmark) -> str:
    """Where the parts of its score, and its other figures, are explained."""
    return f"{links.TERMS_PAGE}#scores-{benchmark.name}"


def _figures() -> Iterator[Content]:
    yield tag("h2", "The parts of a score", id="scores")
    for benchmark in CATALOG.benchmarks:
        meanings = {}
        for name, meaning in benchmark.words.figures.items():
            if name in benchmark.weights:
                meanings[name.replace("_", " ")] = f"{meaning} It counts {benchmark.weights[name]}%."
            else:
                meanings[benchmark.measures[name].label] = meaning
        yield tag("h3", wording.benchmark_title(benchmark), id=f"scores-{benchmark.name}")
        yield _glossary(meanings)


def _glossary(meanings: Mapping[str, str]) -> Html:
    return tag("dl.glossary", [[tag("dt", name), tag("dd", meaning)] for name, meaning in meanings.items()])


def baseline_path(benchmark: Benchmark, name: str) -> str | None:
    """Where the baseline is explained, if it is one of the benchmark's."""
    if name not in benchmark.words.baselines:
        return None
    return f"{links.TERMS_PAGE}#{_baseline_anchor(benchmark, name)}"


def _baseline_anchor(benchmark: Benchmark, name: str) -> str:
    return f"baseline-{benchmark.name}-{name}"


def _definition(name: Content, meaning: Content, anchor: str) -> list[Html]:
    return [tag("dt", name, id=anchor), tag("dd", meaning)]


def _baselines() -> Iterator[Content]:
    yield tag("h2", "The baselines", id="baselines")
    for benchmark in CATALOG.benchmarks:
        meanings = benchmark.words.baselines
        definitions = [_definition(name, meanings[name], _baseline_anchor(benchmark, name)) for name in meanings]
        yield tag("h3", wording.benchmark_title(benchmark))
        yield tag("dl.glossary", definitions)


def _traps() -> Iterator[Content]:
    yield tag("h2", "The traps", id="traps")
    for benchmarks, names in _traps_by_benchmarks().items():
        yield tag("h3", " and ".join(map(wording.benchmark_title, benchmarks)))
        yield tag("dl.glossary", [_trap_definition(name, benchmarks) for name in names])


def _traps_by_benchmarks() -> dict[tuple[Benchmark, ...], list[str]]:
    """A name that two benchmarks use has one anchor, so it is listed once, under both."""
    groups: dict[tuple[Benchmark, ...], list[str]] = {}
    for name in dict.fromkeys(name for benchmark in CATALOG.benchmarks for name in benchmark.traps):
        users = tuple(benchmark for benchmark in CATALOG.benchmarks if name in benchmark.traps)
        groups.setdefault(users, []).append(name)
    return groups


def _trap_definition(name: str, benchmarks: tuple[Benchmark, ...]) -> list[Html]:
    meanings = []
    for benchmark in benchmarks:
        where = f"{wording.benchmark_title(benchmark)}: " if len(benchmarks) > 1 else ""
        meanings.append(tag("div", where, wording.trap_meaning(benchmark, name)))
    _, _, anchor = links.trap_path(name).partition("#")
    return _definition([wording.trap_title(name), tag("span.settings", name)], meanings, anchor)
