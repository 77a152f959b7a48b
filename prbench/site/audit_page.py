"""What a stranger needs to check the site."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchcore.base import markup
from benchcore.base.markup import Content, Html, headings, tag
from benchcore.receipts.history import History
from prbench.site import links, tables
from prbench.site.publication import Publication

LEAD = "Each reply has a receipt in a hash-chained ledger, and each score follows from a stored reply and a key."
COMMANDS = "unzip prbench.zip && cd prbench\npython3 -m prbench verify --reproduce --checkpoint ../checkpoint.txt"
UNPROVABLE = (
    "That a reply came from the model named.",
    "That no trial took place outside the ledger, or under another name.",
    "That a holdout never leaked. Providers see its prompts.",
    "That a sealed holdout's totals are right, before its key is revealed.",
)


def audit_page(publication: Publication, ledger_paths: Sequence[str]) -> Iterator[Content]:
    checkpoint = publication.checkpoint
    history = publication.history
    yield tag("h1", "Check every number")
    yield tag("p.lead", LEAD)
    yield tag("p", "Ask the operator for the bundle. With Python 3.9 or newer, and no network:")
    yield tag("pre", COMMANDS)

    yield tag("h2", "Checkpoint")
    download = tag("a", links.CHECKPOINT_FILE, href=links.CHECKPOINT_FILE)
    yield tag("p", "Save ", download, " today. Any later ledger must extend it.")
    yield tag("pre", str(checkpoint))

    yield tag("h2", "Commitments")
    yield tag("p", "A holdout's key is committed before any run, and opened when its season ends.")
    yield _commitments(history)

    yield tag("h2", "Ledger")
    yield tag("p", f"{checkpoint.size:,} receipts for {len(history.runs):,} runs. Join the parts in order.")
    yield tag("ul", [tag("li", tag("a", path, href=path)) for path in ledger_paths])

    yield tag("h2", "What receipts can't prove")
    yield tag("ul", [tag("li", claim) for claim in UNPROVABLE])


def _commitments(history: History) -> Html:
    rows = []
    for dataset in history.datasets.values():
        if dataset.commitment:
            commitment = tag("td.hash", tag("code", dataset.commitment))
            rows.append(tag("tr", tables.row_heading(dataset.id), tag("td", dataset.state), commitment))
    if not rows:
        return tag("p", "None yet.")
    return markup.table("Commitments", headings("Data set", "State", "Key commitment"), rows)
