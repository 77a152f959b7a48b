"""Check `site/` by building it again from the ledger, as of the checkpoint that it carries."""

from __future__ import annotations

import json
from dataclasses import dataclass

from benchcore import __version__
from benchcore.audit.verdict import Verdict
from benchcore.base import codec, files, jsontext
from benchcore.base.errors import BenchError
from benchcore.receipts.checkpoint import Checkpoint, conflict
from benchcore.receipts.history import History
from benchcore.receipts.ledger import Problem, read_chain
from benchcore.workspace.workspace import Workspace
from prbench import kit
from prbench.site.build import SITE, site_files
from prbench.site.data import RESULTS, boards_json
from prbench.site.publication import COMMUNITY, Settings, edition, self_reported

PLACE = f"{SITE}/{RESULTS}"
REMEDY = "`leaderboard` builds the site anew"


@dataclass(frozen=True)
class _Head:
    format: int
    checkpoint: Checkpoint
    settings: Settings


def check_site(workspace: Workspace, verdict: Verdict) -> list[str]:
    """Adds to the verdict, and gives the lines that say what was checked."""
    present = files.walk(workspace.root / SITE)
    if not present or verdict.problems:
        return ["site: not compared, as the records behind it fail"] if present else []
    try:
        if RESULTS not in present:
            raise BenchError(PLACE, "is missing")
        stored = jsontext.parse(files.read_text(workspace.root / PLACE), PLACE)
        boards = stored.pop("boards", None) if isinstance(stored, dict) else None
        head = codec.decode(_Head, stored, PLACE)
        if cause := conflict(verdict.chain, head.checkpoint) or (head.checkpoint.size < 1 and "is empty"):
            raise BenchError(PLACE, f"its checkpoint {cause}")
    except BenchError as error:
        verdict.problems.append(Problem(error.place, f"{error.cause}; {REMEDY}"))
        return []
    behind = len(verdict.chain.leaves) - head.checkpoint.size
    chain = read_chain(workspace.root, head.checkpoint.size) if behind else verdict.chain
    publication = edition(workspace, chain, verdict.chain.history, head.settings)
    if boards != json.loads(jsontext.canonical(boards_json(publication.standings))):
        verdict.problems.append(Problem(PLACE, f"its rankings are not those of the ledger; {REMEDY}"))
    elif (head.settings.release, head.settings.scorers) != (__version__, workspace.catalog.scorers):
        if _ledger_knows(chain.history, head.settings, workspace.catalog.scorers):
            verdict.unchecked.append(f"the site's pages, which another release built; {REMEDY}")
            return [f"site: only {RESULTS} was compared, and matches the ledger"]
        verdict.problems.append(Problem(PLACE, f"names a release or scorer that the ledger does not; {REMEDY}"))
    else:
        _check_community(workspace, head.settings, verdict)
        unmatched = set(present)
        for name, content in site_files(publication):
            if name not in unmatched or (workspace.root / SITE / name).read_bytes() != content:
                verdict.problems.append(
                    Problem(f"{SITE}/{name}", f"is missing, or not what the ledger gives; {REMEDY}")
                )
            unmatched.discard(name)
        verdict.problems += [
            Problem(f"{SITE}/{name}", f"is no part of the site; {REMEDY}") for name in sorted(unmatched)
        ]
    state = "differs from" if verdict.problems else "matches"
    return [
        f"site: {state} the ledger as of receipt {head.checkpoint.size:,}" + (f", {behind:,} behind" if behind else "")
    ]


def _ledger_knows(history: History, settings: Settings, todays_scorers: dict[str, int]) -> bool:
    """Else naming another release would be a way to keep edited pages from being compared."""
    runs = history.runs.values()
    releases = {__version__, *(run.start.release for run in runs)}
    scorers = {(run.dataset.record.benchmark, scored.scorer) for run in runs for scored in run.scores}
    used = {name for name, _ in scorers}
    claimed = {pair for pair in settings.scorers.items() if pair[0] in used}
    differs = settings.release != __version__ or not claimed <= set(todays_scorers.items())
    return differs and settings.release in releases and claimed <= scorers.union(todays_scorers.items())


def _check_community(workspace: Workspace, settings: Settings, verdict: Verdict) -> None:
    found = kit.matching(workspace.root / COMMUNITY, ("*.json",))
    for entry in settings.self_reported:
        if entry.file not in found or files.sha256(found[entry.file].read_bytes()) != entry.sha256:
            verdict.unchecked.append(
                f"the self-reported entry {entry.file} has changed or gone since the site was built"
            )
        elif self_reported(workspace.root, entry.file) != entry:
            verdict.problems.append(Problem(PLACE, f"the score of {entry.file} does not reproduce"))
