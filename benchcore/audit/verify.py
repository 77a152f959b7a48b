"""Check a workspace against its ledger, and the ledger against the workspace. Read-only and offline."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from benchcore.audit import scores
from benchcore.audit.bound_files import BoundFiles
from benchcore.audit.replies import checked_replies
from benchcore.audit.verdict import AFTER_A_CRASH, Verdict
from benchcore.base import console
from benchcore.base.errors import BenchError
from benchcore.receipts import differences, lock, ranking
from benchcore.receipts.history import RunState
from benchcore.receipts.ledger import LEDGER, ledger_size, read_chain
from benchcore.receipts.results import journal_files, usage_of
from benchcore.schema import Grade, group_of
from benchcore.workspace.catalog import Catalog
from benchcore.workspace.stored_set import ITEMS, KEY, META, SECRET, StoredSet


def verify(root: Path, catalog: Catalog, *, holding_lock: bool = False) -> Verdict:
    """While another command is writing, the ledger is verified as far as it had got."""

    def attempt() -> Verdict:
        return _verify(root, catalog, is_being_written=not holding_lock and lock.is_held(root))

    size_before = ledger_size(root)
    verdict = attempt()
    if verdict.problems and ledger_size(root) != size_before:  # A writer began, or moved a data set, meanwhile.
        return attempt()
    return verdict


def _verify(root: Path, catalog: Catalog, *, is_being_written: bool) -> Verdict:
    chain = read_chain(root)
    verdict = Verdict(chain, list(chain.problems))
    if is_being_written:
        verdict.leave_unchecked(f"whatever another command is writing now, after receipt {len(chain.leaves):,}")
    elif chain.torn_bytes:
        verdict.fail(LEDGER, f"ends in half a line; {AFTER_A_CRASH}", len(chain.leaves) + 1)
    if not chain.leaves and not verdict.problems:
        verdict.fail(LEDGER, "is missing or empty, so nothing can be verified; is this a workspace?")
    if not chain.history.origin:
        return verdict
    audit = _Audit(BoundFiles(root, verdict), verdict, is_being_written)
    for state in chain.history.datasets.values():
        try:
            audit.check(StoredSet(root, state, catalog.listing_of(state).scorer))
        except BenchError as error:
            verdict.fail(error.place, error.cause)
    for earlier, later in combinations(chain.history.datasets.values(), 2):
        if earlier.shares_its_secret_with(later.record):
            verdict.warnings.append(f"{later.id} has the same seed as {earlier.id}, so its items may have been known")
    if not is_being_written:
        audit.bound.report_strays()
    return verdict


@dataclass(frozen=True)
class _Audit:
    bound: BoundFiles
    verdict: Verdict
    is_being_written: bool

    def check(self, dataset: StoredSet) -> None:
        """One data set, and its runs."""
        can_grade = self._files_are_whole(dataset) and self._items_fit_the_key(dataset)
        if can_grade:
            self.verdict.whole_sets.append(dataset.state)
        for first in ranking.tries_on(self.verdict.chain.history, dataset.state):
            grades = [self._check_run(run, dataset, can_grade) for run in first.group]
            if all(grades):
                scores.check_pools(first, dataset.benchmark, grades, self.verdict)

    def _files_are_whole(self, dataset: StoredSet) -> bool:
        state = dataset.state
        record = state.record
        withheld = state.sealed or (state.secret and state.retired)

        def matches(name: str, sha256: str, may_be_absent: bool = withheld) -> bool:
            return self.bound.matches(f"{state.folder}/{name}", sha256, may_be_absent=may_be_absent)

        expected = {META: record.meta_sha256, ITEMS: record.items_sha256, KEY: record.key_sha256}
        whole = {name: matches(name, sha256) for name, sha256 in expected.items()}
        if record.secret_sha256:
            was_lost = state.reveal is not None and not state.reveal.with_secret
            matches(SECRET, record.secret_sha256, may_be_absent=withheld or was_lost)
        if whole[META]:
            others = {name: sha256 for name, sha256 in dataset.meta.files.items() if name not in expected}
            whole.update({name: matches(name, sha256) for name, sha256 in others.items()})
        elif not withheld or (dataset.root / state.folder / META).exists():
            self.bound.excuse(state.folder)
        if state.sealed and not all(whole.values()):
            self.verdict.withhold(f"{state.id} is sealed, and its key or prompts are not here")
        return all(whole.values())

    def _items_fit_the_key(self, dataset: StoredSet) -> bool:
        groups = {group_of(item_id) for item_id in dataset.item_ids}
        fits = len(dataset.item_ids) == dataset.state.record.items and groups == set(dataset.keys)
        if not fits:
            self.verdict.fail(f"{dataset.state.folder}/{ITEMS}", "its items are not those of the key and the receipt")
        return fits

    def _check_run(self, run: RunState, dataset: StoredSet, can_grade: bool) -> list[Grade]:
        """Gives today's grades, where the run has ended and can be graded."""
        verdict = self.verdict
        grades = []
        replies = checked_replies(run, self.bound, verdict, may_have_grown=self.is_being_written and not run.end)
        if replies is None and run.dataset.sealed and can_grade:
            verdict.leave_unchecked(f"run {run.number} is on a sealed set, and its replies are not here")
        if can_grade and not set(run.answers) <= set(dataset.item_ids[: run.size]):
            verdict.fail(run.replies_file, f"run {run.number} answers items that are not in {dataset.state.id}")
            can_grade = False
        baselines = ("oracle", *dataset.benchmark.baseline_names(dataset.state.record.tier))
        if run.start.kind == "baseline" and run.start.solver not in baselines:  # That would take away its rank.
            verdict.fail(
                LEDGER, f"run {run.number} calls {run.start.solver} a baseline, which it is not", run.number + 1
            )
        scores.check_without_key(run, dataset.benchmark, self.bound, verdict)
        if replies is not None and run.end and usage_of(replies.values()) != run.end.usage:
            verdict.fail(run.replies_file, f"the tokens and latency of run {run.number} are not those in its receipt")
        if can_grade and replies is not None:
            if run.start.kind == "baseline":
                verdict.baseline_replies[run.number] = replies
            if run.end:
                grades = dataset.grade(replies)
                scores.check_with_key(run, dataset.benchmark, grades, self.bound, verdict)
        elif run.end and run.dataset.sealed:
            verdict.sealed += len(run.answers)
            verdict.corrections += differences.sealed_corrections(run, dataset.benchmark)
        if run.adopted:
            replies_found = console.plural(run.adopted, "reply")
            verdict.warnings.append(f"run {run.number} adopted {replies_found} without a receipt, as after a crash")
        if not run.end:
            verdict.unfinished += len(run.answers)
        if not run.end and not self.is_being_written:
            # Conversations that are under way have no receipt yet, and nothing is scored from them.
            for journal in journal_files(dataset.root, run):
                self.bound.read(journal.relative_to(dataset.root).as_posix(), may_be_absent=True)
        return grades
