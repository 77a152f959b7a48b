"""The bundle that auditors download from the site: whether there is one, what it holds, and its parts."""

from __future__ import annotations

import itertools
import tempfile
from collections.abc import Collection
from pathlib import Path

from benchcore.base import files
from benchcore.workspace.config import CONFIG_FILE
from prbench import release_files
from prbench.site.downloads import archive
from prbench.site.publication import COMMUNITY, Publication

ZIP = "prbench.zip"
# The host serves no file above 25 MiB.
PART_BYTES = 24 * files.MIB


def obstacle(publication: Publication) -> str | None:
    """Why the site can't offer a bundle. One that lacked an open set, or an uncommitted one, would fail `verify`."""
    states = publication.history.datasets.values()
    published = {standing.split for standing in publication.standings}
    kept_off = sorted({state.record.split for state in states if not state.secret} - published)
    if kept_off:
        return f"it would hold the questions and replies of {', '.join(kept_off)}, which the operator does not publish"
    if any(state.secret and not state.sealed and not state.retired for state in states):
        return "a holdout has been made, but is not sealed yet"
    return None


def is_on_site(publication: Publication) -> bool:
    return not publication.settings.bundle_url and obstacle(publication) is None


def records(publication: Publication) -> dict[str, archive.Member]:
    datasets = {standing.state.id: standing.dataset for standing in publication.standings}
    return archive.records(publication.root, publication.history, publication.checkpoint.size, datasets)


def write(publication: Publication, folder: Path) -> tuple[str, ...]:
    """Gives the names of the files that it wrote: none, the zip, or its parts."""
    if not is_on_site(publication):
        return ()
    entries = [f"{COMMUNITY}/{entry.file}" for entry in publication.settings.self_reported]
    paths = release_files.product_files() | {name: publication.root / name for name in entries}
    # In a checkout this is the operator's own config, which may name private servers. `verify` needs none.
    paths.pop(CONFIG_FILE, None)

    with tempfile.TemporaryFile(dir=folder.parent) as whole:
        archive.write_zip(archive.whole_files(paths) | records(publication), whole)
        offsets = range(0, whole.tell(), PART_BYTES)
        names = (ZIP,) if len(offsets) == 1 else tuple(_part_name(index) for index in range(len(offsets)))
        whole.seek(0)
        for name in names:
            files.append(folder / name, whole.read(PART_BYTES), durable=False)
    return names


def files_among(present: Collection[str]) -> tuple[str, ...]:
    """The zip, or its parts as far as none is missing."""
    if ZIP in present:
        return (ZIP,)
    part_names = map(_part_name, itertools.count())
    return tuple(itertools.takewhile(lambda name: name in present, part_names))


def _part_name(index: int) -> str:
    return f"{ZIP}.{index + 1:03d}"
