"""The page of a tier: the board of each of its data sets, and what its traps are."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchcore.base import console
from benchcore.base.markup import Content, Html, headings, tag
from benchcore.reports import totals
from prbench.site import links
from prbench.site.charts.dial_charts import score_against_budget, score_against_level
from prbench.site.links import Section
from prbench.site.parts import tables
from prbench.site.parts.featured import result_in_words
from prbench.site.publication import Publication
from prbench.site.words import terms, wording
from prbench.standings.entries import is_baseline
from prbench.standings.levels import scored_levels
from prbench.standings.saturation import saturation
from prbench.standings.standing import Gap, Standing, gaps

ABOUT_CORRECTIONS = (
    "A correction is listed where an older scorer recorded a figure, and today's gives another for the same replies. "
    "A total that was recorded while sealed is compared with the same rounding, and can't be checked before the reveal."
)
ABOUT_CONTAMINATION = (
    "A model that was trained on the public items does better on them than on the holdout. This is contamination. "
    "Where a gap's interval is wide, \"no sign\" doesn't rule it out."
)
ABOUT_EARLIER_SETS = (
    "These are from past seasons, or were replaced. Their items have no pages. Unless a set is still secret, "
    "the bundle has its items and replies."
)
ABOUT_LEVELS = (
    "Level 0 is clean, and the higher the level, the more faults there are. "
    "Each level has few items, so the trend says more than any one point."
)


def section_page(publication: Publication, section: Section) -> Iterator[Content]:
    yield tag("h1", _heading(section))
    yield tag("p.lead", terms.linked(_about_tiers(section.standings)))
    yield terms.note(wording.HOW_TO_READ_A_RANKING)
    for standing in section.standings:
        if warning := wording.about_submissions(standing, publication.settings.sealed_submissions):
            yield tag("p", warning)
        if standing.is_current:
            for track in standing.tracks:
                yield tag("h2", wording.set_title(track), tables.split_name(track), id=links.board_anchor(track))
                yield _board(track)
                if track is standing.lead:
                    yield _saturation_note(track, publication.settings.saturation_threshold)
            if by_budget := score_against_budget(standing):
                yield tag("h2", "Score by budget", tables.split_name(standing))
                yield by_budget
            yield _unranked_runs(standing)
            yield _corrections(standing)
    yield _contamination(section.standings)
    yield _glossary(section.standings)
    yield _earlier_datasets(section.standings)


def _heading(section: Section) -> Content:
    """The page's title in plain words, above the benchmark's own name."""
    return [section.title, tag("span.settings", section.standings[0].benchmark.title)]


def _about_tiers(standings: Sequence[Standing]) -> str:
    descriptions = [standing.benchmark.tiers[standing.tier].about for standing in standings]
    return " ".join(dict.fromkeys(descriptions))


def _board(standing: Standing) -> Iterator[Content]:
    if result := result_in_words(standing):
        yield tag("p.result", result)
    yield terms.note(wording.about_track(standing) if standing.is_side_track else wording.about_dataset(standing))
    yield tables.ranking(standing)
    yield _levels(standing)
    if standing.traps:
        yield tag("h3", "Failure map")
        yield terms.note(wording.about_failure_map(standing))
        yield tables.failure_map(standing)


def _levels(standing: Standing) -> Iterator[Content]:
    if scored_levels(standing):
        yield tag("h3", "Score by level")
        yield terms.note(ABOUT_LEVELS)
        solvers = [entry for entry in standing.listed if not is_baseline(entry)]
        yield tag("div.by-level", score_against_level(standing, solvers), tables.level_table(standing))
    elif standing.top_level is not None and standing.state.sealed:
        yield terms.note("Its scores by level are shown once it is revealed.")


def _saturation_note(standing: Standing, threshold: float) -> Html | None:
    state = saturation(standing, threshold) if threshold else None
    if state is None:
        return None
    saturated = [wording.trap_title(trap.name) for trap in state.traps if trap.saturated]
    return tag("p", terms.linked(state.sentence), f" Saturated traps: {', '.join(saturated) or 'none'}.")


def _unranked_runs(standing: Standing) -> Html | None:
    if not standing.unranked:
        return None
    summary = tag("summary", f"{console.plural(len(standing.unranked), 'run')} not ranked")
    reasons = [tag("li", f"Run {each.run.number}, {each.run.label}: {each.reason}") for each in standing.unranked]
    return tag("details", summary, tag("ul", reasons))


def _corrections(standing: Standing) -> Iterator[Content]:
    if not standing.corrections:
        return
    rows = [
        tag(
            "tr",
            tables.row_heading(each.run.label, tag("span.settings", f"run {each.run.number}")),
            tag("td.number", each.recorded_score, tag("span.settings", f"scorer {each.recorded.scorer}")),
            tag("td.number", each.todays_score, tag("span.settings", f"scorer {each.benchmark.scorer_version}")),
            tag("td", each.other_changes),
        )
        for each in standing.corrections
    ]
    yield tag("h3", "Corrections")
    yield terms.note(ABOUT_CORRECTIONS)
    yield tables.wide_table(
        f"Corrections on {standing.split}", headings("Solver", "#Recorded", "#Today", "Also"), rows, "table"
    )


def _contamination(standings: Sequence[Standing]) -> Iterator[Content]:
    rows = [_gap_row(gap) for gap in gaps(standings) if not is_baseline(gap.entry)]
    if not rows:
        return
    yield tag("h2", "Public minus holdout")
    yield terms.note(ABOUT_CONTAMINATION)
    yield tables.wide_table("Public minus holdout", headings("Solver", "Split", "#Gap", "Reading"), rows)


def _gap_row(gap: Gap) -> Html:
    return tag(
        "tr",
        tables.row_heading(links.solver_link(gap.entry.run)),
        tag("td", gap.public.split),
        tables.sortable_cell(totals.difference_text(gap.difference, gap.public.scale), gap.difference.value),
        tag("td.bad" if gap.suggests_contamination else "td", gap.reading),
    )


def _glossary(standings: Sequence[Standing]) -> Iterator[Content]:
    meanings = {}
    for standing in standings:
        for name in standing.traps:
            meanings[name] = wording.trap_meaning(standing.benchmark, name)
    if not meanings:
        return
    definitions = [
        [tag("dt", links.trap_link(name, selector="a.term")), tag("dd", meaning)] for name, meaning in meanings.items()
    ]
    yield tag("h2", "The traps")
    yield tag("dl.glossary", definitions)


def _earlier_datasets(standings: Sequence[Standing]) -> Iterator[Content]:
    earlier = [standing for standing in standings if not standing.is_current]
    if earlier:
        yield tag("h2", "Earlier data sets", id=links.EARLIER_SETS)
        yield terms.note(ABOUT_EARLIER_SETS)
    for standing in earlier:
        dataset_id = standing.state.id
        boards = [[tag("h3", each.track.name) if each.track else None, _board(each)] for each in standing.tracks]
        content = [boards, _unranked_runs(standing), _corrections(standing)]
        yield tag(
            "details",
            tag("summary", f"{wording.set_title(standing)} ", tag("code", dataset_id)),
            content,
            id=dataset_id,
        )
