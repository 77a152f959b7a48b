"""What a stranger needs to check the site."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchcore.base import markup
from benchcore.base.markup import Content, headings, tag
from prbench.site.publication import Publication

COMMAND = "unzip prbench.zip && cd prbench\npython3 -m prbench verify --reproduce --checkpoint ../checkpoint.txt"
LIMITS = (
    "That a reply came from the model named.",
    "That no trial took place outside the ledger.",
    "That a holdout never leaked. Providers see its prompts.",
    "That a sealed holdout's totals are right, before its key is revealed.",
)


def audit_page(publication: Publication, ledger_parts: Sequence[str]) -> Iterator[Content]:
    history = publication.history
    yield tag("h1", "Check every number")
    yield tag(
        "p.lead",
        "Each reply has a receipt in a hash-chained ledger, and each score follows from a stored reply and a key.",
    )
    yield tag("p", "Ask the operator for the bundle. With Python 3.9 or newer, and no network:")
    yield tag("pre", COMMAND)
    yield tag("h2", "Checkpoint")
    yield tag(
        "p", "Save ", tag("a", "checkpoint.txt", href="checkpoint.txt"), " today. Any later ledger must extend it."
    )
    yield tag("pre", str(publication.checkpoint))
    yield tag("h2", "Commitments")
    yield tag("p", "A holdout's key is committed before any run, and opened when its season ends.")
    rows = [
        tag(
            "tr",
            tag("th", state.id, scope="row"),
            tag("td", state.state),
            tag("td.hash", tag("code", state.commitment)),
        )
        for state in history.datasets.values()
        if state.commitment
    ]
    yield (
        markup.table("Commitments", headings("Data set", "State", "Key commitment"), rows)
        if rows
        else tag("p", "None yet.")
    )
    yield tag("h2", "Ledger")
    yield tag("p", f"{publication.checkpoint.size:,} receipts for {len(history.runs):,} runs. Join the parts in order.")
    yield tag("ul", [tag("li", tag("a", name, href=name)) for name in ledger_parts])
    yield [tag("h2", "What receipts can't prove"), tag("ul", [tag("li", limit) for limit in LIMITS])]
