"""The words that several pages share."""

from __future__ import annotations

from benchcore.base import console
from benchcore.receipts.ranking import Entry
from benchcore.running import report
from benchcore.running.budget import Cost
from prbench.standings.standing import Standing

NO_VALUE = "–"
ONE_GROUP_ALONE = "A single packet, world or county"
NO_RUN_YET = "No complete run yet."
HOW_TO_READ_A_RANKING = (
    "Whiskers are 95% intervals. Models that the data can't separate are tied. "
    "Baselines are programs, shown for scale. "
    "A solver that was started on the set more than once, with any settings, is marked with its tries."
)
HOW_TO_READ_A_FAILURE_MAP = (
    "How often each trap was handled, of the items that have it. "
    "An item counts as unanswered if it earned nothing, and did not fall for the trap either."
)
ABOUT_STATES = {
    "public": "Anyone can read the items and replies.",
    "sealed": "A sealed holdout: its key was committed before any run, and only rounded totals are shown.",
    "uncommitted": "A holdout that is not committed yet.",
    "revealed": "A holdout whose season has ended. Its ranked runs were made while it was sealed.",
    "retired": "No longer in use.",
}
BENCHMARK_TITLES = {"parcel": "House values", "strata": "Rent histories", "county": "County records"}
# A tier that is not listed goes by its own name, as in "hard tier". The county study has only one.
TIER_TITLES = {"real": "real sales", "classic": "classic world", "seeded": "standard tier", "county": ""}


def benchmark_title(standing: Standing) -> str:
    return BENCHMARK_TITLES.get(standing.benchmark.name, standing.benchmark.title)


def set_title(standing: Standing) -> str:
    """A data set's name in plain words, such as "House values, hard tier, sealed questions"."""
    return f"{benchmark_title(standing)}, {set_subtitle(standing)}"


def set_subtitle(standing: Standing) -> str:
    """What tells a data set from the others of its benchmark."""
    tier = TIER_TITLES.get(standing.tier, f"{standing.tier} tier")
    questions = f"{_access(standing)} questions"
    return f"{tier}, {questions}" if tier else questions


def _access(standing: Standing) -> str:
    if not standing.state.record.holdout:
        return "public"
    return "sealed" if standing.state.secret else "revealed"


def about_dataset(standing: Standing) -> str:
    dataset = standing.state
    content = console.plural(dataset.record.items, "item")
    if standing.top_level is not None:
        content += f" up to level {standing.top_level}"
    sentences = [f"{content}.", ABOUT_STATES[dataset.state]]
    if standing.retired_before:
        sentences.append(f"Before it came {'; '.join(map(str, standing.retired_before))}.")
    if dataset.exports:
        sentences.append(f"Its prompts were handed out {console.plural(dataset.exports, 'time')}.")
    if not standing.separates:
        sentences.append(f"{ONE_GROUP_ALONE} gives no interval, and so no rank.")
    return " ".join(sentences)


def tries_text(entry: Entry) -> str:
    if entry.tries == 1:
        return "1 try"
    return f"{entry.tries} tries; this is try {entry.try_number}"


def trap_title(name: str) -> str:
    return name.replace("_", " ").lower()


def cost_texts(cost: Cost | None) -> list[str]:
    """The amount, and then any remark on it."""
    if cost is None:
        return [NO_VALUE]
    return [f"${cost.usd:,.2f}", *([report.PRICE_ADDED_LATER] if cost.price_added_later else [])]
