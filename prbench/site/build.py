"""Every file of the site, and how they reach `site/`. The same publication always gives the same bytes."""

from __future__ import annotations

import base64
import hashlib
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path

from benchcore.base import console, files, markup
from benchcore.base.markup import Html, tag
from prbench.site import board_pages, data, layout
from prbench.site.audit_page import audit_page
from prbench.site.item_pages import item_pages
from prbench.site.model_page import model_page
from prbench.site.publication import Publication

SITE = "site"
# The host serves 404.html at any depth, where no relative link to the stylesheet would hold.
_STYLE_404 = ":root{color-scheme:light dark;font:18px/1.5 system-ui,sans-serif}main{margin:20vh 1rem;text-align:center}"
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="3" fill="#0b5c8f"/>'
    '<path d="M4 8.5l3 3 5-7" fill="none" stroke="#fff" stroke-width="2"/></svg>\n'
)


def _headers() -> str:
    style = base64.b64encode(hashlib.sha256(_STYLE_404.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; style-src 'self' 'sha256-{style}'; script-src 'self'; img-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return (
        f"/*\n  Content-Security-Policy: {policy}\n  X-Content-Type-Options: nosniff\n  Referrer-Policy: no-referrer\n"
        "/checkpoint.txt\n  Content-Type: text/plain; charset=utf-8\n  Cache-Control: no-store\n"
    )


def _fixed_files(publication: Publication) -> dict[str, str]:
    home = tag("a", "Go to the ranking", href=publication.settings.url or "/")
    lost = tag("main", tag("h1", "No such page"), tag("p", home))
    return {
        "site.css": markup.stylesheet() + Path(__file__).with_name("site.css").read_text("utf-8"),
        "site.js": Path(__file__).with_name("site.js").read_text("utf-8"),
        "icon.svg": _ICON,
        "_headers": _headers(),
        "404.html": markup.document("No such page", tag("style", Html(_STYLE_404)), lost),
        "checkpoint.txt": str(publication.checkpoint),
        data.RESULTS: data.results_json(publication),
        "results.csv": data.results_csv(publication),
    }


def site_files(publication: Publication) -> Iterator[tuple[str, bytes]]:
    frame, parts = layout.Frame(publication), []
    yield from ((path, text.encode("utf-8", "backslashreplace")) for path, text in _fixed_files(publication).items())
    for path, content in data.ledger_parts(publication):
        parts.append(path)
        yield path, content
    yield frame.page("audit.html", "Audit", audit_page(publication, parts))
    yield frame.page("index.html", "", board_pages.front_page(publication))
    for section in layout.sections(publication):
        yield frame.page(section.path, section.title, board_pages.section_page(publication, section))
    if publication.settings.self_reported:
        yield frame.page("community.html", "Community", board_pages.community_page(publication))
    for run in {entry.run.label: entry.run for each in publication.standings for entry in each.ranked}.values():
        yield frame.page(layout.model_path(run), run.start.solver, model_page(run, publication.standings))
    for standing in filter(layout.shows_items, publication.standings):
        yield from item_pages(frame, standing)


def build(root: Path, publication: Publication) -> Path:
    """The old site stays until the new one is whole."""
    site, draft = root / SITE, root / f"._{SITE}-{secrets.token_hex(3)}"
    try:
        for path, content in site_files(publication):
            files.append(draft / path, content, durable=False)
        if files.walk(site) and not any((site / name).exists() for name in ("site.css", data.RESULTS)):
            console.warn(f"site/ held other files; moved them to {files.set_aside(root, site)}.")
        if site.exists():
            shutil.rmtree(site)
        draft.rename(site)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return site / "index.html"
