"""Find out what built the site, and check it in the way that this allows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from benchcore import __version__
from benchcore.audit.verdict import Verdict
from benchcore.base import codec, console, files, jsontext
from benchcore.base.errors import BenchError
from benchcore.receipts.checkpoint import conflict
from benchcore.receipts.history import RunState
from benchcore.receipts.ledger import Problem, read_chain
from benchcore.schema import JsonObject
from benchcore.workspace.workspace import Workspace
from prbench import release_files
from prbench.site.build import SITE, site_files
from prbench.site.check import corrections, download_bundle, downloads, origin
from prbench.site.check.origin import PLACE
from prbench.site.downloads import bundle
from prbench.site.downloads.data import RESULTS
from prbench.site.publication import COMMUNITY, Publication, SelfReported, Settings, edition, self_reported

COMMUNITY_SPLIT = "strata_classic"
REMEDY = "`leaderboard` builds the site anew, in place of this copy"


def check_site(workspace: Workspace, verdict: Verdict) -> list[str]:
    """Adds to the verdict, and gives the lines that say what was checked."""
    folder = workspace.root / SITE
    present = files.walk(folder)
    if verdict.problems:
        return ["site: not compared, as the records behind it fail"]
    try:
        results = _read_results(folder, present)
        publication = _publication_named(results, workspace, verdict)
    except origin.VerifierIsOlder as error:
        verdict.fail(error.place, f"{error.cause}; {error.remedy}")
        return []
    except BenchError as error:
        verdict.fail(error.place, f"{error.cause}; {REMEDY}")
        return []

    settings = publication.settings
    problems: list[Problem] = []
    if bundle.is_on_site(publication) and settings.release != origin.FIRST_RELEASE:
        publication = replace(publication, bundle_files=bundle.files_among(present))
        problems += download_bundle.check(folder, publication)
    if settings.release == __version__ and settings.scorers == workspace.catalog.scorers:
        problems += _compare_bytes(folder, present, publication)
        compared = "site"
    else:
        corrections.forget_later_corrections(publication)
        problems += downloads.check(folder, publication, results)
        compared = "site (downloads only)"
        built_by = f"an older builder made the site (it names release {settings.release})"
        verdict.leave_unchecked(f"the site's pages, and any ranks by an older scorer, as {built_by}; {REMEDY}")
        if corrections.beyond_checking(publication):
            verdict.leave_unchecked(f"the site's corrections, as the scorer that made them is gone; {REMEDY}")
    for problem in problems:
        verdict.fail(f"{SITE}/{problem.file}", f"{problem.cause}; {REMEDY}")
    _check_community(workspace, settings, verdict)
    lines = [f"{compared}: {_outcome(publication, verdict)}"]
    if publication.bundle_files:
        lines.append("bundle on the site: its records were compared with the ledger, and its code and docs were not")
    return lines


def _outcome(publication: Publication, verdict: Verdict) -> str:
    state = "differs from" if verdict.problems else "matches"
    outcome = f"{state} the ledger as of receipt {publication.checkpoint.size:,}"
    _warn_of_later_runs(publication, verdict)
    behind = len(verdict.chain.leaves) - publication.checkpoint.size
    return f"{outcome}, {behind:,} behind" if behind else outcome


def _read_results(folder: Path, present: Sequence[str]) -> JsonObject:
    if RESULTS not in present:
        raise BenchError(PLACE, "is missing")
    results = jsontext.parse(files.read_text(folder / RESULTS), PLACE)
    return codec.decode(dict, results, PLACE)


def _publication_named(results: JsonObject, workspace: Workspace, verdict: Verdict) -> Publication:
    """What the ledger gives for the site's own checkpoint and settings."""
    named = origin.read_origin(results, workspace.catalog.scorers)
    if named.checkpoint.size < 1:
        raise BenchError(PLACE, "its checkpoint is empty")
    if cause := conflict(verdict.chain, named.checkpoint):
        raise BenchError(PLACE, f"its checkpoint {cause}")

    chain = verdict.chain
    if named.checkpoint.size < len(chain.leaves):
        chain = read_chain(workspace.root, named.checkpoint.size)
    origin.require_possible_release(named.settings, chain.history)
    origin.require_possible_scorers(named.settings, chain.history, workspace.catalog.scorers)
    return edition(workspace, chain, verdict.chain.history, named.settings)


def _compare_bytes(folder: Path, present: Sequence[str], publication: Publication) -> Iterator[Problem]:
    unmatched = set(present) - set(publication.bundle_files)
    for name, content in site_files(publication):
        if name not in unmatched:
            yield Problem(name, "is missing")
        elif (folder / name).read_bytes() != content:
            yield Problem(name, "is not what the ledger gives")
        unmatched.discard(name)
    for name in sorted(unmatched):
        yield Problem(name, "is no part of the site")


def _check_community(workspace: Workspace, settings: Settings, verdict: Verdict) -> None:
    found = release_files.matching(workspace.root / COMMUNITY, ("*.json",))
    benchmark, _ = workspace.catalog.recipe(COMMUNITY_SPLIT)
    has_older_scorer = settings.scorers.get(benchmark.name) != benchmark.scorer_version
    for entry in settings.self_reported:
        subject = f"the self-reported entry {entry.file}"
        if entry.file not in found or files.sha256(found[entry.file].read_bytes()) != entry.sha256:
            verdict.leave_unchecked(f"{subject} has changed or gone since the site was built")
        elif _reproduces(workspace.root, entry):
            continue
        elif has_older_scorer:
            verdict.leave_unchecked(f"{subject} has an older scorer's figures, which today's doesn't give; {REMEDY}")
        else:
            verdict.fail(PLACE, f"the score of {entry.file} does not reproduce; {REMEDY}")


def _reproduces(root: Path, entry: SelfReported) -> bool:
    try:
        return self_reported(root, entry.file) == entry
    except BenchError:
        return False


def _warn_of_later_runs(publication: Publication, verdict: Verdict) -> None:
    """A site is true as of its checkpoint, but an operator could leave it standing to keep a rival off it."""
    shown = publication.history.runs

    def has_changed(run: RunState) -> bool:
        before = shown.get(run.number)
        if before is None:
            return run.end is not None
        return (before.scores, before.retraction) != (run.scores, run.retraction)

    changed = sum(map(has_changed, verdict.chain.history.runs.values()))
    if changed:
        verdict.warnings.append(f"the site lacks the newest result of {console.plural(changed, 'run')}; {REMEDY}")
