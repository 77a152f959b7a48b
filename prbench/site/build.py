"""Every file of the site, and how they reach `site/`. The same publication always gives the same bytes."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from benchcore.base import console, files
from benchcore.receipts.lock import locked
from prbench.site import links
from prbench.site.assets import assets
from prbench.site.downloads import bundle, data
from prbench.site.pages.audit_page import audit_page
from prbench.site.pages.community_page import community_page
from prbench.site.pages.front_page import front_page
from prbench.site.pages.item_pages import item_pages
from prbench.site.pages.model_page import model_page
from prbench.site.pages.section_page import section_page
from prbench.site.pages.terms_page import terms_page
from prbench.site.parts.frame import Frame
from prbench.site.publication import Publication

SITE = "site"
# Every workspace has git ignore the names that start with `._`.
BUILD_LOCK = "._prbench-site.lock"
SCRATCH_PREFIX = f"._{SITE}-"
# A second build waits its turn, and a large site takes minutes.
PATIENCE_SECONDS = 600


def build(root: Path, publication: Publication) -> Path:
    """Gives the path of the front page. The old site stays until the new one is whole."""
    with locked(root, BUILD_LOCK, PATIENCE_SECONDS):
        # No other build is under way, so any scratch folder was left by one that was killed.
        _clear_scratch(root)
        try:
            _replace_site(root, publication)
        finally:
            _clear_scratch(root)
    return root / SITE / links.FRONT_PAGE


def _clear_scratch(root: Path) -> None:
    for folder in root.glob(f"{SCRATCH_PREFIX}*"):
        shutil.rmtree(folder, ignore_errors=True)


def _replace_site(root: Path, publication: Publication) -> None:
    site = root / SITE
    scratch = Path(tempfile.mkdtemp(prefix=SCRATCH_PREFIX, dir=root))
    bundle_files = bundle.write(publication, scratch / "new")
    for path, content in site_files(replace(publication, bundle_files=bundle_files)):
        files.append(scratch / "new" / path, content, durable=False)
    if _holds_someone_elses_files(site):
        new_place = files.set_aside(root, site)
        console.warn(f"site/ held other files; moved them to {new_place}.")
    # Moving takes one step and deleting takes many, so a kill can't leave half of the old site in place.
    if site.exists():
        site.rename(scratch / "old")
    (scratch / "new").rename(site)


def _holds_someone_elses_files(site: Path) -> bool:
    if site.is_symlink() or site.is_file():
        return True
    if not files.walk(site):
        return False
    was_built_here = (site / links.STYLESHEET).exists() or (site / data.RESULTS).exists()
    return not was_built_here


def site_files(publication: Publication) -> Iterator[tuple[str, bytes]]:
    """The path and content of each file but the bundle, one at a time, since a whole site can be large."""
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
    yield frame.page(links.TERMS_PAGE, "Terms", terms_page())
    for section in links.sections(publication):
        yield frame.page(section.path, section.title, section_page(publication, section))
    if publication.settings.self_reported:
        yield frame.page(links.COMMUNITY_PAGE, "Community", community_page(publication.settings.self_reported))
    runs = {entry.run.start.solver: entry.run for standing in publication.standings for entry in standing.ranked}
    for solver, run in runs.items():
        yield frame.page(links.model_path(run), solver, model_page(publication, run))
    for standing in publication.standings:
        if links.has_item_pages(standing):
            yield from item_pages(frame, standing)
