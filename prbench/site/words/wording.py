"""The words that several pages share."""

from __future__ import annotations

from benchcore.base import console
from benchcore.benchmark import Benchmark
from benchcore.receipts.ranking import Entry
from benchcore.reports import totals
from benchcore.running.budget import Cost
from benchcore.workspace.config import SEALED_SUBMISSIONS
from prbench.standings.standing import Standing

NO_VALUE = "–"
UNKNOWN = "unknown"
ONE_GROUP_ALONE = "A single packet, world or county"
NO_RUN_YET = "No complete run yet."
HOW_TO_READ_A_RANKING = (
    "Below each score is its 95% interval. Models that the data can't tell apart are tied, so a rank such as 1–3 "
    "means first, second or third. Baselines are fixed programs, shown for scale. "
    "A solver's settings stand below its name. One that was started on the set more than once is marked with its tries."
)
HOW_TO_READ_A_FAILURE_MAP = "Each figure says how often a trap was handled, of the items that have it, so 100% is best."
HOW_TO_READ_HARD_FAILS = (
    "Each figure counts the answers that committed a hard fail, so 0 is best. Each heading says how many of a world's "
    "tasks are bait for that one, though a careless answer can commit it in any task. "
    "An empty answer commits none, so the answers that scored 0 are counted below the solver's name. "
    "Where most did, a 0 has no colour."
)
# With fewer worlds or counties than this, the spread between them is itself poorly known.
FEW_GROUPS = 10
ABOUT_STATES = {
    "public": "Anyone can read the items and replies.",
    "sealed": "It is a sealed holdout: its answers were fixed before any run, and only rounded totals are shown.",
    "uncommitted": "It is a holdout that is not committed yet.",
    "revealed": "It is a holdout whose season has ended. Its ranked runs were made while it was sealed.",
    "retired": "It is no longer in use.",
}


def benchmark_title(benchmark: Benchmark) -> str:
    return benchmark.words.title or benchmark.title


def page_title(standing: Standing, *, short: bool = False) -> str:
    """The benchmark in plain words, with the tier if that has a page of its own."""
    title = (short and standing.benchmark.words.short_title) or benchmark_title(standing.benchmark)
    page = standing.benchmark.tiers[standing.tier].page.lower()
    return title if page in standing.benchmark.title.lower() else f"{title}: {page}"


def counts_hard_fails(standing: Standing) -> bool:
    """Every task can commit every hard fail, so a share handled says little, and the count committed is shown."""
    return standing.benchmark.trap_noun == "hard fail"


def zeros_text(entry: Entry) -> str:
    """Under each hard fail, the totals count the zeros that did not commit it: all of them, if nothing did."""
    tallies = entry.summary.traps.values()
    zeros = max((tally.unanswered for tally in tallies), default=0)
    if not zeros:
        return ""
    at_least = "" if any(not tally.missed for tally in tallies) else "at least "
    return f"{at_least}{zeros} of {entry.summary.counts.items} answers scored 0"


def name_among_rivals(standing: Standing, entry: Entry) -> str:
    """With its short name, or else the settings that tell it from the same solver's other entries."""
    start = entry.run.start
    twins = [each.run for each in standing.rivals if each is not entry and each.run.start.solver == start.solver]
    if start.name or not twins:
        return f"{start.solver} ({start.name})" if start.name else start.solver
    names = sorted({name for run in (entry.run, *twins) for name in run.start.settings})
    differing = [
        name for name in names if any(run.start.settings.get(name) != start.settings.get(name) for run in twins)
    ]
    settings = [f"{name}={start.settings[name]}" if name in start.settings else f"no {name}" for name in differing]
    return f"{start.solver} ({', '.join(settings)})" if settings else entry.run.label


def ties_text(standing: Standing, entry: Entry, most_named: int) -> str:
    place = standing.ranked_place(entry)
    tied_with = place.tied_with if place else []
    if not tied_with:
        return ""
    names = ", ".join(name_among_rivals(standing, rival) for rival in tied_with[:most_named])
    others = len(tied_with) - most_named
    return f"Tied with {names}{f' and {others} more' if others > 0 else ''}."


def set_title(standing: Standing) -> str:
    """A data set's name in plain words, such as "House values, hard tier, sealed questions"."""
    return f"{benchmark_title(standing.benchmark)}, {set_subtitle(standing)}"


def set_subtitle(standing: Standing) -> str:
    """What tells a data set from the others of its benchmark."""
    title = standing.benchmark.tiers[standing.tier].title
    tier = f"{standing.tier} tier" if title is None else title
    track = standing.track.name if standing.track else ""
    return ", ".join(filter(None, (tier, f"{_access(standing)} questions", track)))


def split_and_track(standing: Standing) -> str:
    return f"{standing.split}, {standing.track.name}" if standing.track else standing.split


def about_track(standing: Standing) -> str:
    if standing.track is None:
        return ""
    if standing.track.queries is None:
        means = "These solvers had the files themselves, and any tools of their own."
    else:
        own = "" if standing.is_side_track else ", the budget that was fixed with the set"
        means = f"These models had {standing.track.name} for each item{own}."
    return f"{means} Only solvers on one track are ranked together. The baselines had the files."


def _access(standing: Standing) -> str:
    if not standing.state.record.holdout:
        return "public"
    return "sealed" if standing.state.secret else "revealed"


def about_dataset(standing: Standing) -> str:
    dataset = standing.state
    content = console.plural(dataset.record.items, "item")
    if standing.top_level is not None:
        content += f" up to level {standing.top_level}"
    sentences = [f"The set has {content}.", ABOUT_STATES[dataset.state]]
    groups = standing.benchmark.words.groups
    if groups and standing.separates:
        sentences.append(f"Its items come from {dataset.record.size} {groups}.")
        if dataset.record.size < FEW_GROUPS:
            sentences.append("With so few, an interval is rough: it may be very wide, or narrow by luck.")
    if standing.track:
        sentences.append(about_track(standing))
    if standing.retired_before:
        sentences.append(f"Before it came {'; '.join(map(str, standing.retired_before))}.")
    if dataset.exports:
        sentences.append(f"Its prompts were handed out {console.plural(dataset.exports, 'time')}.")
    if not standing.separates:
        sentences.append(f"{ONE_GROUP_ALONE} gives no interval, and so no rank.")
    return " ".join(sentences)


def about_failure_map(standing: Standing) -> str:
    how_to_read = HOW_TO_READ_HARD_FAILS if counts_hard_fails(standing) else HOW_TO_READ_A_FAILURE_MAP
    if not standing.is_current:
        return how_to_read
    where = "on public questions, since these are secret" if standing.state.secret else "on these questions"
    return f"{how_to_read} Follow a figure to that solver's misses {where}."


def tries_text(entry: Entry) -> str:
    if entry.tries == 1:
        return "1 try"
    return f"{entry.tries} tries; this is try {entry.try_number}"


def restarts(entry: Entry) -> dict[str, str]:
    """By term: how often its runs were started again, and how many replies they took in without a receipt."""
    resumed = sum(run.resumed for run in entry.runs)
    adopted = sum(run.adopted for run in entry.runs)
    texts = {
        "resumed": resumed and f"resumed {console.plural(resumed, 'time')}",
        "adopted": adopted and f"adopted {console.plural(adopted, 'reply')}",
    }
    return {term: text for term, text in texts.items() if text}


def marks_text(standing: Standing, entry: Entry) -> str:
    marks = standing.marks(entry)
    return f"It is marked as {' and '.join(marks)}, so it has no rank." if marks else ""


def about_submissions(standing: Standing, allowed: int) -> str:
    """Nothing, unless more submitted runs can get a sealed set's totals, or have, than is usual."""
    most = max(standing.graded_while_sealed, allowed if standing.state.sealed else 0)
    if most <= SEALED_SUBMISSIONS:
        return ""
    return (
        f"The operator lets {most:,} submitted runs see their totals on {standing.split} before the reveal, and not "
        f"the usual {SEALED_SUBMISSIONS}. So far {standing.graded_while_sealed:,} have. "
        "Many totals can give answers away."
    )


def trap_title(name: str) -> str:
    return name.replace("_", " ").lower()


def trap_meaning(benchmark: Benchmark, name: str) -> str:
    return benchmark.words.traps.get(name, benchmark.traps[name])


def one_run(standing: Standing) -> str:
    """What a cost buys."""
    return f"run of {console.plural(standing.state.record.items, 'item')}"


def cost_unit(standing: Standing) -> str:
    return f"per {one_run(standing)}"


def cost_texts(cost: Cost | None) -> list[str]:
    """The amount, and then any remark on it."""
    if cost is None:
        return [UNKNOWN]
    return [totals.dollars(cost.usd), *([totals.PRICE_ADDED_LATER] if cost.price_added_later else [])]
