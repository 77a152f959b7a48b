"""What a stranger needs to check the site."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchcore.base import console, markup
from benchcore.base.markup import Content, Html, headings, tag
from benchcore.receipts.history import History
from prbench.site import links
from prbench.site.downloads import bundle, data
from prbench.site.parts import tables
from prbench.site.publication import Publication

LEAD = (
    "You need not take these scores on trust. Every reply was recorded when it came in, and your own computer can "
    "grade the replies again: those to public questions today, and those to sealed ones once they are revealed. "
    "It takes Python 3.9 or newer, a minute or so, and no network."
)
ABOUT_THE_BUNDLE = (
    "The bundle is one zip with the questions, the answer keys, the models' replies and the program that grades them. "
    "It also has the ledger, a log with one line, or receipt, for each data set, reply and score. "
    "Of a sealed holdout, a set that is kept secret so that no model can learn it, it has only the receipts."
)
ABOUT_THE_CHECKPOINT = (
    "The checkpoint is a fingerprint of the whole ledger. Keep it: a later bundle passes against it only if nothing "
    "recorded so far was changed or dropped. One that you saved earlier, or got from someone else, proves more than "
    "today's."
)
COMMANDS = (
    f"python3 -m zipfile -e {bundle.ZIP} .",
    "cd prbench",
    f"python3 -m prbench verify --reproduce --checkpoint ../{links.CHECKPOINT_FILE}",
)
OUTPUT_LINES = {
    "re-scored": "These replies were graded again, and gave the recorded scores.",
    "reproduced": "These data sets were made again from their seeds, the texts from which all their random choices "
    "follow, and came out the same.",
    "outside checkpoint": "The ledger agrees with the checkpoint that you hold. A signature is optional, and is "
    "checked only if you give the operator's key with --signers.",
    "not checked": "A sealed holdout's key is still secret, so its scores can't be checked yet. Each has such a line.",
    "correction": "The scorer is the program that grades replies. An older version of it recorded one score, and "
    "today's gives another for the same replies.",
    "WARNING": "Something else was not checked, or a score was corrected. The line says which.",
}
ABOUT_A_COPY_OF_THE_SITE = (
    "So far you have checked the bundle, and not these pages. If you have a copy of the whole site, put it into the "
    "folder prbench under the name site. This then compares every file of it with the ledger:"
)
ABOUT_REBUILDING_THE_SITE = (
    "Otherwise build the site yourself. This prints the scores that follow from the bundle, which must be the ones "
    "that you see here. It writes the pages into the folder site, and replaces any copy that you have put there:"
)
ABOUT_THE_VERIFIER = (
    "The program in the bundle comes from the operator, who runs this site, so a dishonest one could make it print "
    "anything. To rule that out, get prbench from a source that you trust, and run this in that copy's folder:"
)
OWN_VERIFIER_COMMAND = (
    f"python3 -m prbench --root DOWNLOADS/prbench verify --reproduce --checkpoint DOWNLOADS/{links.CHECKPOINT_FILE}"
)
ABOUT_COMMITMENTS = (
    "Before any model sees a holdout, a fingerprint of its answer key goes into the ledger. That is its commitment. "
    "When the key is published at the end of the season, it shows that the key was never changed."
)
UNPROVABLE = (
    "That a reply came from the model named.",
    "That no trial took place outside the ledger, or under another name.",
    "That a cost is right. It follows from the token counts and the prices that the operator recorded.",
    "That a holdout never leaked. The companies that serve the models see its questions.",
    "That a sealed holdout's totals are right, before its key is revealed.",
    "Why a score was corrected. You see both figures, but the older scorer is gone, so its figure can't be checked.",
)


def audit_page(publication: Publication, ledger_paths: Sequence[str]) -> Iterator[Content]:
    yield tag("h1", "Check the scores")
    yield tag("p.lead", LEAD)
    yield from _what_to_download(publication)
    yield from _what_to_run(publication.bundle_files)
    yield from _what_you_will_see()
    yield from _how_to_check_the_site()

    yield tag("h2", "Whose program did you run?")
    yield tag("p", ABOUT_THE_VERIFIER)
    yield tag("pre", OWN_VERIFIER_COMMAND)
    yield tag("p", "DOWNLOADS stands for the folder of step 2. The bundle's docs/audit.md describes every format.")

    yield tag("h2", "What receipts can't prove")
    yield tag("ul", [tag("li", claim) for claim in UNPROVABLE])

    yield tag("h2", "Commitments")
    yield tag("p", ABOUT_COMMITMENTS)
    yield _commitments(publication.history)
    yield from _other_downloads(publication, ledger_paths)


def _what_to_download(publication: Publication) -> Iterator[Content]:
    yield tag("h2", "1. Download the bundle and the checkpoint")
    yield tag("p", ABOUT_THE_BUNDLE)
    yield _where_the_bundle_is(publication)
    yield tag("p", ABOUT_THE_CHECKPOINT)
    yield tag("p", "Save ", _download(links.CHECKPOINT_FILE), " in the same folder. Today it reads:")
    yield tag("pre", str(publication.checkpoint))


def _where_the_bundle_is(publication: Publication) -> Content:
    address = publication.settings.bundle_url
    if address:
        link = tag("a", tag("code", address), href=address)
        return tag("p", "The operator keeps it at ", link, f". Save it as {bundle.ZIP} in an empty folder.")
    if obstacle := bundle.obstacle(publication):
        command = tag("code", f"python3 -m prbench bundle -o {bundle.ZIP}")
        return tag("p", f"It is not on this site, as {obstacle}. Ask the operator, who makes it with ", command, ".")
    downloads = [_download(name) for name in publication.bundle_files]
    if len(downloads) == 1:
        return tag("p", "Save ", downloads, " in an empty folder.")
    introduction = tag("p", "It is too large for one file here. Save all of its parts in an empty folder:")
    return [introduction, tag("ul", [tag("li", download) for download in downloads])]


def _what_to_run(bundle_files: Sequence[str]) -> Iterator[Content]:
    yield tag("h2", "2. Run the check")
    if len(bundle_files) > 1:
        yield tag("p", "First join the parts, in that folder:")
        yield tag("pre", f"cat {bundle.ZIP}.* > {bundle.ZIP}")
        windows_command = f"copy /b {'+'.join(bundle_files)} {bundle.ZIP}"
        yield tag("p.soft", "In the Command Prompt of Windows, that is ", tag("code", windows_command), ".")
    yield tag("p", "Open a terminal in that folder, and run these. On Windows, write py in place of python3.")
    yield tag("pre", "\n".join(COMMANDS))


def _what_you_will_see() -> Iterator[Content]:
    yield tag("h2", "3. Read the result")
    passed = tag("code", "[verify] PASS")
    failed = tag("code", "[verify] FAIL")
    yield tag("p", "It ends with ", passed, ", or names what is wrong and ends with ", failed, ". Look for these too:")
    yield tag("dl.glossary", [[tag("dt", tag("code", word)), tag("dd", text)] for word, text in OUTPUT_LINES.items()])


def _how_to_check_the_site() -> Iterator[Content]:
    yield tag("h2", "4. Compare this site")
    yield tag("p", ABOUT_A_COPY_OF_THE_SITE)
    yield tag("pre", f"python3 -m prbench verify --checkpoint ../{links.CHECKPOINT_FILE}")
    yield tag("p", ABOUT_REBUILDING_THE_SITE)
    yield tag("pre", "python3 -m prbench leaderboard")


def _other_downloads(publication: Publication, ledger_paths: Sequence[str]) -> Iterator[Content]:
    yield tag("h2", "The figures and the ledger alone")
    yield tag(
        "p",
        ["Every ranking is in ", _download(data.RESULTS_CSV), " and ", _download(data.RESULTS), ". There, "],
        [tag("code", "score"), " of ", tag("code", "scale"), " is the figure on these pages, and "],
        [tag("code", "composite"), " is the same of 100, not rounded."],
    )
    receipts = console.plural(publication.checkpoint.size, "receipt")
    runs = console.plural(len(publication.history.runs), "run")
    yield tag("p", f"The ledger has {receipts} for {runs}. If it has several parts, join them in order.")
    yield tag("ul", [tag("li", _download(path)) for path in ledger_paths])


def _download(path: str) -> Html:
    return tag("a", path, href=path, download="")


def _commitments(history: History) -> Html:
    rows = []
    for dataset in history.datasets.values():
        if dataset.commitment:
            commitment = tag("td.hash", tag("code", dataset.commitment))
            rows.append(tag("tr", tables.row_heading(dataset.id), tag("td", dataset.state), commitment))
    if not rows:
        return tag("p", "None yet.")
    return markup.table("Commitments", headings("Data set", "State", "Key commitment"), rows)
