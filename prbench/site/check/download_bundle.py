"""Check the bundle on the site. Its records must be the ledger's; its code and docs may differ from the verifier's."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchcore.base import files
from benchcore.base.errors import excerpt
from benchcore.receipts.ledger import Problem
from prbench import release_files
from prbench.site.downloads import bundle
from prbench.site.downloads.archive import TOP_FOLDER
from prbench.site.publication import COMMUNITY, Publication

_PRODUCT_PLACES = {*release_files.PACKAGES, *(pattern.partition("/")[0] for pattern in release_files.KIT)}
_ENCRYPTED_FLAG = 1


def check(folder: Path, publication: Publication) -> Iterator[Problem]:
    if not publication.bundle_files:
        yield Problem(bundle.ZIP, "is missing")
        return
    joined = b"".join((folder / name).read_bytes() for name in publication.bundle_files)
    try:
        with zipfile.ZipFile(io.BytesIO(joined)) as archive:
            causes = list(_differences(archive, publication))
    except (zipfile.BadZipFile, EOFError, NotImplementedError, ValueError):
        causes = ["is not a whole zip"]
    for cause in causes:
        yield Problem(bundle.ZIP, cause)


def _differences(archive: zipfile.ZipFile, publication: Publication) -> Iterator[str]:
    records = bundle.records(publication)
    community = {f"{COMMUNITY}/{entry.file}": entry.sha256 for entry in publication.settings.self_reported}
    seen = set()
    for entry in archive.infolist():
        if entry.compress_type != zipfile.ZIP_STORED or entry.flag_bits & _ENCRYPTED_FLAG:
            yield "is compressed or encrypted, as no bundle is"
            return
        top, _, name = entry.filename.partition("/")
        content = archive.read(entry)
        if top != TOP_FOLDER or name in seen or not (name in records or _may_be_of_the_product(name)):
            yield f"holds {excerpt(entry.filename)}, which is no part of a bundle"
        elif name in records and content != records[name].read():
            yield f"its {name} is not what the ledger gives"
        elif name in community and files.sha256(content) != community[name]:
            yield f"its {name} is not the entry that the site scored"
        seen.add(name)
    for name in sorted({*records, *community} - seen):
        yield f"lacks {name}"


def _may_be_of_the_product(name: str) -> bool:
    steps = name.replace("\\", "/").split("/")
    return steps[0] in _PRODUCT_PLACES and ".." not in steps
