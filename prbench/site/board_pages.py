"""The front page, a page for each tier, and the community's."""

from __future__ import annotations

from collections.abc import Iterator

from benchcore.base import console, markup
from benchcore.base.markup import Content, headings, tag
from benchcore.running import report
from prbench.site import tables
from prbench.site.layout import Section, section_path, solver_link
from prbench.site.publication import Publication
from prbench.standings.saturation import saturation
from prbench.standings.standing import Standing, gaps

WHAT_IS_MEASURED = (
    "Does an AI model know what a number in a public record is? Models {}; every score can be checked offline."
)
JOBS = {
    "parcel": "value a house from messy county sales with planted traps",
    "strata": "compile rents from fragmented sources",
}
HOW_TO_READ = (
    "Whiskers are 95% intervals. Models that the data can't separate are tied. Baselines are programs, shown for scale."
)
HOW_TO_READ_THE_MAP = "How often each trap was handled, of the items that have it."
STATES = {
    "public": "Anyone can read the items and replies.",
    "sealed": "A sealed holdout: its key was committed before any run, and only rounded totals are shown.",
    "uncommitted": "A holdout that is not committed yet.",
    "revealed": "A holdout whose season has ended. Its ranked runs were made while it was sealed.",
    "retired": "No longer in use.",
}


def _about(standing: Standing) -> str:
    state = standing.state
    alone = "" if standing.separates else " A single world gives no interval, and so no rank."
    exported = f" Its prompts were handed out {console.plural(state.exports, 'time')}." if state.exports else ""
    return f"{console.plural(state.record.items, 'item')}. {STATES[state.state]}{exported}{alone}"


def front_page(publication: Publication) -> Iterator[Content]:
    current = [standing for standing in publication.standings if standing.is_current and standing.ranked]
    yield tag("h1", publication.settings.title)
    shown = {standing.benchmark.name for standing in publication.standings}
    jobs = [job for name, job in JOBS.items() if name in shown] or ["are tested on it"]
    yield tag("p.lead", WHAT_IS_MEASURED.format(", and ".join(jobs)))
    if not current:
        yield tag("p", "No complete run yet.")
        return
    first = current[0].benchmark
    lead = max(current, key=lambda s: (s.benchmark is first, len(s.rivals), s.tier == "hard", s.state.sealed))
    yield tag("h2", "Ranking on ", tag("a", lead.split, href=f"{section_path(lead)}#{lead.state.id}"))
    yield tag("p.soft", f"{_about(lead)} {HOW_TO_READ}")
    yield tables.ranking(lead)
    yield [tag("h2", "Where they fail"), tag("p.soft", HOW_TO_READ_THE_MAP), tables.failure_map(lead)]
    for benchmark in dict.fromkeys(standing.benchmark for standing in current):
        yield tag("h2", f"{benchmark.title}: every split, of {benchmark.scale}")
        yield tables.overview([standing for standing in current if standing.benchmark is benchmark])


def section_page(publication: Publication, section: Section) -> Iterator[Content]:
    benchmark = section.standings[0].benchmark
    yield tag(
        "h1", section.title if section.title in benchmark.title else f"{benchmark.title}: {section.title.lower()}"
    )
    yield tag("p.lead", " ".join(dict.fromkeys(benchmark.tiers[standing.tier].about for standing in section.standings)))
    yield tag("p.soft", HOW_TO_READ)
    for standing in section.standings:
        if standing.is_current:
            yield tag("h2", standing.split, id=standing.state.id)
            yield _board(standing, publication.settings.saturation_threshold)
    yield _contamination(section)
    traps = dict.fromkeys(name for standing in section.standings for name in standing.traps)
    if traps:
        yield tag("h2", "The traps")
        yield tag("dl.glossary", [[tag("dt", tag("code", name)), tag("dd", benchmark.traps[name])] for name in traps])
    if earlier := [standing for standing in section.standings if not standing.is_current]:
        yield tag("h2", "Earlier data sets")
        yield [tag("details", tag("summary", each.state.id), _board(each, None), id=each.state.id) for each in earlier]


def _board(standing: Standing, threshold: float | None) -> Iterator[Content]:
    yield [tag("p.soft", _about(standing)), tables.ranking(standing)]
    if standing.traps:
        yield [tag("h3", "Failure map"), tag("p.soft", HOW_TO_READ_THE_MAP), tables.failure_map(standing)]
    if threshold and (state := saturation(standing, threshold)):
        spent = ", ".join(trap.name for trap in state.traps if trap.saturated) or "none"
        yield tag("p", f"{state.sentence} Saturated traps: {spent}.")
    if standing.unranked:
        listed = [tag("li", f"Run {each.run.number}, {each.run.label}: {each.reason}") for each in standing.unranked]
        yield tag("details", tag("summary", f"{console.plural(len(listed), 'run')} not ranked"), tag("ul", listed))


def _contamination(section: Section) -> Content:
    rows = [
        tag(
            "tr",
            tag("th", solver_link(gap.entry.run), scope="row"),
            tag("td", gap.public.split),
            tables.number(report.difference_text(gap.difference, gap.public.scale), gap.difference.value),
            tag("td.bad" if gap.difference.sign > 0 else "td", gap.reading),
        )
        for gap in gaps(section.standings)
        if gap.entry.run.start.kind != "baseline"
    ]
    about = "A model that was trained on the public items does better on them than on the holdout."
    table = markup.table("Public minus holdout", headings("Solver", "Split", "#Gap", "Reading"), rows, "table.sortable")
    return [tag("h2", "Public minus holdout"), tag("p.soft", about), table] if rows else None


def community_page(publication: Publication) -> Iterator[Content]:
    yield tag("h1", "Community entries")
    yield tag(
        "p.lead",
        "Runs on STRATA's classic world that others sent in. We computed the scores, and did not see them made.",
    )
    rows = [
        tag(
            "tr",
            tag(
                "th",
                entry.model,
                tag("span.badge.warn", "self-reported"),
                tag("span.settings", entry.file),
                scope="row",
            ),
            tables.number(f"{entry.score:.2f}", round(100 * entry.score)),
            [tables.number(count, count) for count in (entry.answered, entry.hard_fails)],
        )
        for entry in sorted(publication.settings.self_reported, key=lambda entry: -entry.score)
    ]
    yield markup.table(
        "Community entries", headings("Model", "#Score of 10", "#Tasks", "#Hard fails"), rows, "table.sortable"
    )
