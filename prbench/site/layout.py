"""Where each page lives, and the frame around it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from benchcore.base import files, markup
from benchcore.base.markup import Content, tag
from benchcore.receipts.history import RunState
from prbench.site.publication import Publication
from prbench.standings.standing import Standing

# Enough to browse, and few enough that every split together stays far below the host's 20,000 files.
MAX_ITEM_PAGES = 500
KINDS = {"baseline": "baseline", "submitted": "submitted", "command": "program", "function": "program"}


@dataclass(frozen=True)
class Section:
    """The page of one tier, or of a benchmark whose tiers share one."""

    path: str
    title: str
    standings: Sequence[Standing]


def section_path(standing: Standing) -> str:
    return f"{markup.slug(standing.benchmark.tiers[standing.tier].page.lower().replace(' ', '-'))}.html"


def sections(publication: Publication) -> list[Section]:
    titles = {section_path(each): each.benchmark.tiers[each.tier].page for each in publication.standings}
    return [
        Section(path, title, [s for s in publication.standings if section_path(s) == path])
        for path, title in titles.items()
    ]


def model_path(run: RunState) -> str:
    return f"models/{markup.slug(run.start.solver)}-{files.sha256(ascii(run.label).encode())[:6]}.html"


def item_path(standing: Standing, item_id: str) -> str:
    return f"items/{standing.split}/{markup.slug(item_id.lower().replace('/', '-'))}.html"


def shows_items(standing: Standing) -> bool:
    return standing.is_current and not standing.state.secret and bool(standing.ranked)


def badges(run: RunState) -> Content:
    kind = KINDS.get(run.start.kind)
    return [
        tag("span.badge", kind) if kind else None,
        tag("span.badge.warn", "custom endpoint") if run.start.custom_endpoint else None,
    ]


def solver_link(run: RunState, up: str = "", anchor: str = "") -> Content:
    link = tag("a", run.start.solver, href=up + model_path(run) + (f"#{anchor}" if anchor else ""))
    return [link, badges(run), tag("span.settings", run.settings_text) if run.settings_text else None]


class Frame:
    def __init__(self, publication: Publication) -> None:
        self.publication = publication
        self._links = {"index.html": "Ranking", **{each.path: each.title for each in sections(publication)}}
        self._links.update({"community.html": "Community"} if publication.settings.self_reported else {})
        self._links["audit.html"] = "Audit"

    def page(self, path: str, title: str, *content: Content) -> tuple[str, bytes]:
        up, name = "../" * path.count("/"), self.publication.settings.title
        head = [
            tag("link", rel="stylesheet", href=f"{up}site.css"),
            tag("link", rel="icon", href=f"{up}icon.svg"),
            tag("script", src=f"{up}site.js", defer=""),
        ]
        links = [
            tag("a", text, href=up + to, aria_current="page" if to == path else None)
            for to, text in self._links.items()
        ]
        footer = [
            f"Every number follows from the first {self.publication.checkpoint.size:,} receipts of the ledger. ",
            tag("a", "Check them", href=f"{up}audit.html"), ", or download ",
            tag("a", "JSON", href=f"{up}results.json"), " or ", tag("a", "CSV", href=f"{up}results.csv"), ".",
        ]  # fmt: skip
        body = [
            tag("a.skip", "Skip to the content", href="#content"),
            tag("header", tag("div.bar", tag("a.name", name, href=f"{up}index.html"), tag("nav", links))),
            tag("main", content, id="content"),
            tag("footer", footer),
        ]
        return path, markup.document(f"{title} | {name}" if title else name, head, body).encode()
