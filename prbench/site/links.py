"""Where each page lives, and the links to it. Every path is given from the root of the site."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from benchcore.base import files, markup
from benchcore.base.markup import Content, Html, tag
from benchcore.receipts.history import RunState
from benchcore.schema import SolverKind
from prbench.site.publication import Publication
from prbench.site.words import wording
from prbench.standings.standing import Standing

FRONT_PAGE = "index.html"
AUDIT_PAGE = "audit.html"
TERMS_PAGE = "terms.html"
COMMUNITY_PAGE = "community.html"
CHECKPOINT_FILE = "checkpoint.txt"
STYLESHEET = "site.css"
SCRIPT = "site.js"
ICON = "icon.svg"
EARLIER_SETS = "earlier"
QUESTION_ANCHOR = "question"

# Links are relative, so that the site also opens from a disk. These lead from a page in a folder to the root.
UP_FROM_MODEL = "../"
UP_FROM_ITEM = "../../"

# Enough to browse, and few enough that every split together stays far below the host's 20,000 files.
MAX_ITEM_PAGES = 500
NAME_HASH_DIGITS = 6
KIND_BADGES: dict[SolverKind, str] = {
    "baseline": "baseline",
    "command": "program",
    "function": "program",
}


@dataclass(frozen=True)
class Section:
    """The page of one tier, or of a benchmark whose tiers share one."""

    path: str
    title: str
    standings: Sequence[Standing]


def sections(publication: Publication) -> list[Section]:
    by_path: dict[str, list[Standing]] = {}
    for standing in publication.standings:
        by_path.setdefault(_section_path(standing), []).append(standing)
    return [Section(path, wording.page_title(standings[0]), standings) for path, standings in by_path.items()]


def _section_path(standing: Standing) -> str:
    name = standing.benchmark.tiers[standing.tier].page.lower().replace(" ", "-")
    return f"{markup.slug(name)}.html"


def board_path(standing: Standing) -> str:
    """The page that has the standing's board, with the anchor of that board."""
    return f"{_section_path(standing)}#{board_anchor(standing)}"


def board_anchor(standing: Standing) -> str:
    if standing.track and standing.is_side_track:
        return f"{standing.state.id}-{standing.track.name.replace(' ', '-')}"
    return standing.state.id


def earlier_sets_path(section: Section) -> str:
    return f"{section.path}#{EARLIER_SETS}"


def model_path(run: RunState) -> str:
    """One page has all of a solver's runs. The hash keeps apart names that differ only in their signs."""
    name_hash = files.sha256(ascii(run.start.solver).encode())[:NAME_HASH_DIGITS]
    return f"models/{markup.slug(run.start.solver)}-{name_hash}.html"


def entry_anchor(standing: Standing, run: RunState) -> str:
    """Where a model's page has this run. Its first on a set goes by the split's name alone."""
    number = run.group[0].number
    is_first = number == min(each.number for each in standing.runs if each.start.solver == run.start.solver)
    return standing.split if is_first else f"{standing.split}-run-{number}"


def misses_anchor(standing: Standing, run: RunState, trap: str) -> str:
    """Where a model's page lists the run's misses of a trap."""
    return f"{entry_anchor(standing, run)}-{markup.slug(trap.lower())}"


def trap_path(trap: str) -> str:
    """Where the trap is explained."""
    return f"{TERMS_PAGE}#trap-{markup.slug(trap.lower())}"


def trap_link(trap: str, up: str = "", selector: str = "a") -> Html:
    return tag(selector, wording.trap_title(trap), href=up + trap_path(trap))


def item_path(standing: Standing, item_id: str) -> str:
    name = item_id.lower().replace("/", "-")
    return f"items/{standing.split}/{markup.slug(name)}.html"


def reply_anchor(run: RunState) -> str:
    """Where the run's reply is on an item's page."""
    return f"run-{run.number}"


def reply_path(standing: Standing, item_id: str, run: RunState) -> str:
    return f"{item_path(standing, item_id)}#{reply_anchor(run)}"


def records_anchor(trap: str) -> str:
    """Where an item's page shows the trap in its records."""
    return f"records-{markup.slug(trap.lower())}"


def document_anchor(path: str) -> str:
    """Where a document is on the page of its group."""
    return f"document-{markup.slug(path.lower().replace('/', '-'))}"


def has_item_pages(standing: Standing) -> bool:
    return standing.is_current and not standing.state.secret and bool(standing.ranked)


def badges(run: RunState, up: str) -> Content:
    found = [tag("span.badge", run.start.name)] if run.start.name else []
    if run.start.kind in KIND_BADGES:
        found.append(tag("span.badge", KIND_BADGES[run.start.kind]))
    if run.start.custom_endpoint:
        found.append(tag("span.badge.warn", tag("a.term", "custom endpoint", href=f"{up}{TERMS_PAGE}#custom-endpoint")))
    return found


def settings_line(run: RunState) -> Html | None:
    return tag("span.settings", run.settings_text) if run.settings_text else None


def solver_link(run: RunState, up: str = "", anchor: str = "") -> Content:
    """The solver's name, badges and settings. `up` leads from the page that has the link to the root."""
    target = up + model_path(run)
    if anchor:
        target += f"#{anchor}"
    return [tag("a", run.start.solver, href=target), badges(run, up), settings_line(run)]
