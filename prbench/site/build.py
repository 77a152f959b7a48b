"""Every file of the site, and how they reach `site/`. The same publication always gives the same bytes."""

from __future__ import annotations

import secrets
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchcore.base import console, files
from prbench.site import data, links
from prbench.site.assets import assets
from prbench.site.audit_page import audit_page
from prbench.site.community_page import community_page
from prbench.site.frame import Frame
from prbench.site.front_page import front_page
from prbench.site.item_pages import item_pages
from prbench.site.model_page import model_page
from prbench.site.publication import Publication
from prbench.site.section_page import section_page
from prbench.standings.standing import one_entry_per_solver

SITE = "site"


def build(root: Path, publication: Publication) -> Path:
    """Gives the path of the front page. The old site stays until the new one is whole."""
    site = root / SITE
    unfinished = root / f"._{SITE}-{secrets.token_hex(3)}"
    try:
        for path, content in site_files(publication):
            files.append(unfinished / path, content, durable=False)
        if _holds_someone_elses_files(site):
            new_place = files.set_aside(root, site)
            console.warn(f"site/ held other files; moved them to {new_place}.")
        if site.exists():
            shutil.rmtree(site)
        unfinished.rename(site)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
    return site / links.FRONT_PAGE


def _holds_someone_elses_files(site: Path) -> bool:
    if not files.walk(site):
        return False
    was_built_here = (site / links.STYLESHEET).exists() or (site / data.RESULTS).exists()
    return not was_built_here


def site_files(publication: Publication) -> Iterator[tuple[str, bytes]]:
    """The path and content of each file, one at a time, since a whole site can be large."""
    texts = {
        **assets(publication.settings.url),
        links.CHECKPOINT_FILE: str(publication.checkpoint),
        data.RESULTS: data.results_json(publication),
        data.RESULTS_CSV: data.results_csv(publication),
    }
    for path, text in texts.items():
        # A stranger's text may hold a lone surrogate, which UTF-8 can't encode.
        yield path, text.encode("utf-8", "backslashreplace")

    ledger_paths = []
    for path, content in data.ledger_parts(publication):
        ledger_paths.append(path)
        yield path, content
    yield from _pages(publication, ledger_paths)


def _pages(publication: Publication, ledger_paths: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    frame = Frame(publication)
    yield frame.page(links.AUDIT_PAGE, "Audit", audit_page(publication, ledger_paths))
    yield frame.page(links.FRONT_PAGE, "", front_page(publication))
    for section in links.sections(publication):
        yield frame.page(section.path, section.title, section_page(publication, section))
    if publication.settings.self_reported:
        yield frame.page(links.COMMUNITY_PAGE, "Community", community_page(publication.settings.self_reported))
    for entry in one_entry_per_solver(publication.standings):
        yield frame.page(links.model_path(entry.run), entry.run.start.solver, model_page(publication, entry.run))
    for standing in publication.standings:
        if links.has_item_pages(standing):
            yield from item_pages(frame, standing)
