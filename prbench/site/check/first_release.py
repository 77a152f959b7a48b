"""How release 1.0.0 named, chose and priced things. Its sites never change, so nothing here follows today's pages."""

from __future__ import annotations

from collections.abc import Sequence

from benchcore.base import files, markup
from benchcore.receipts.history import RunState
from benchcore.receipts.ranking import Entry
from benchcore.running import budget
from prbench.standings.standing import Standing

FRONT_PAGE = "index.html"
AUDIT_PAGE = "audit.html"
COMMUNITY_PAGE = "community.html"
NOT_FOUND_PAGE = "404.html"
ASSETS = ("site.css", "site.js", "icon.svg", "_headers")
STRATA_PAGE = "strata.html"
BENCHMARK_TITLES = {"parcel": "Parcel Reality Bench", "strata": "STRATA-Bench"}
KIND_BADGES = {"baseline": "baseline", "submitted": "submitted", "command": "program", "function": "program"}
NO_VALUE = "–"
CONTAMINATED = "higher on the public items: possible contamination"
UNCONTAMINATED = "no sign of contamination"


def section_path(standing: Standing) -> str:
    return STRATA_PAGE if standing.benchmark.name == "strata" else f"{standing.tier}.html"


def model_path(run: RunState) -> str:
    label_hash = files.sha256(ascii(run.label).encode())[:6]
    return f"models/{markup.slug(run.start.solver)}-{label_hash}.html"


def item_folders(standings: Sequence[Standing]) -> tuple[str, ...]:
    with_pages = [each for each in standings if each.is_current and each.ranked and not each.state.secret]
    return tuple(f"items/{standing.split}/" for standing in with_pages)


def featured(standings: Sequence[Standing]) -> Standing:
    """The first benchmark's split with the most rivals. Among equals the hard tier won, and then a sealed set."""
    candidates = [standing for standing in standings if standing.benchmark is standings[0].benchmark]
    return max(candidates, key=lambda standing: (len(standing.rivals), standing.tier == "hard", standing.state.sealed))


def cost_usd(entry: Entry) -> float | None:
    """Only the receipt's price counted, and a run that reported no tokens cost 0.0."""
    end = entry.run.end
    return budget.usd(end.usage.tokens, end.price) if end and end.price else None


def cost_text(entry: Entry) -> str:
    cost = cost_usd(entry)
    return NO_VALUE if cost is None else f"${cost:,.2f}"


def rank_texts(standing: Standing, entry: Entry) -> list[str]:
    """One more than the rivals that are measurably ahead, and a mark if any can't be told apart."""
    signs = [standing.difference(entry, rival).sign for rival in standing.rivals if rival is not entry]
    rank = 1 + signs.count(-1)
    return [str(rank), "tied"] if 0 in signs else [str(rank)]


def trap_title(name: str) -> str:
    return name.replace("_", " ").lower()
