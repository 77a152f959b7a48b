"""The page that explains every term, baseline and trap."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from benchcore.base.markup import Content, Html, tag
from benchcore.schema import Benchmark
from prbench.benchmarks import CATALOG
from prbench.site import links, wording
from prbench.site.figure_terms import ABOUT_FIGURES
from prbench.site.record_terms import ABOUT_WORDS
from prbench.site.terms import TERMS_BY_TOPIC

ORACLE = "oracle"
ABOUT_BASELINES = {
    "parcel": {
        ORACLE: "It copies the right answers, to show what full marks look like. It never runs on a sealed holdout.",
        "expert": "It joins the frontier tier's records and applies every stated rule. It is the score to beat there.",
        "rules": "It decodes prices, drops duplicates and invalid sales by fixed rules, and values the house from the "
        "rest. It knows the traps of the standard and hard tiers.",
        "suspicious": "It throws out every sale that looks odd, and so falls for the frontier tier's decoys.",
        "paranoid": "It throws out every sale and raises every flag. That is the most that an answer earns without "
        "judging any record.",
        "naive": "It takes every record, and the owner's mailing address, at face value. It goes by the middle "
        "price, so one wild price barely moves its estimate, though keeping that sale still costs it points.",
        "blind": "It guesses from the description of the house, and reads none of the sales.",
    },
    "strata": {
        "econometrician": "It gives what is published, estimates the rest, and says which is which.",
        "literalist": "It gives what is published, and declines to estimate the rest.",
        "skimmer": "It works as the econometrician does, but skips footnotes and errata.",
        "extractor": "It copies what is easiest to see. It passes off values read from a chart as published, "
        "and the whole city's figures as those of its centre.",
    },
    "county": {
        "expert": "It knows what kinds of fault exist, and must find which are present, where, and how large they are.",
        "tidy": "It drops token prices, duplicates and outliers, and sets each price against the home's appraisal.",
        "hedged": "It takes every row at face value, and gives a wide range. That is what doubt earns without work.",
        "naive": "It takes every row at face value.",
    },
}
LEAD = "This page explains the site's words and figures, the programs that models are compared with, and every trap."
WORDS_PATH = f"{links.TERMS_PAGE}#records"
JUMPS = {"scores": "Parts of a score", "records": "Words in the records", "baselines": "Baselines", "traps": "Traps"}


def terms_page() -> Iterator[Content]:
    yield tag("h1", "Terms")
    yield tag("p.lead", LEAD)
    yield tag("nav.jump", [tag("a", text, href=f"#{anchor}") for anchor, text in JUMPS.items()], aria_label="Parts")
    for topic, terms in TERMS_BY_TOPIC.items():
        yield tag("h2", topic)
        yield tag("dl.glossary", [_definition(term.name, term.meaning, term.anchor) for term in terms])
    yield _figures()
    yield tag("h2", "Words in the records", id="records")
    yield _glossary(ABOUT_WORDS)
    yield _baselines()
    yield _traps()


def figures_path(benchmark: Benchmark) -> str:
    """Where the parts of its score, and its other figures, are explained."""
    return f"{links.TERMS_PAGE}#scores-{benchmark.name}"


def _figures() -> Iterator[Content]:
    yield tag("h2", "The parts of a score", id="scores")
    for benchmark in CATALOG.benchmarks:
        meanings = {}
        for name, meaning in ABOUT_FIGURES[benchmark.name].items():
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
    if name not in ABOUT_BASELINES[benchmark.name]:
        return None
    return f"{links.TERMS_PAGE}#{_baseline_anchor(benchmark, name)}"


def _baseline_anchor(benchmark: Benchmark, name: str) -> str:
    return f"baseline-{benchmark.name}-{name}"


def _definition(name: Content, meaning: Content, anchor: str) -> list[Html]:
    return [tag("dt", name, id=anchor), tag("dd", meaning)]


def _baselines() -> Iterator[Content]:
    yield tag("h2", "The baselines", id="baselines")
    for benchmark in CATALOG.benchmarks:
        meanings = ABOUT_BASELINES[benchmark.name]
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
