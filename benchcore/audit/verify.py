"""Check a workspace against its ledger, and the ledger against the workspace. Read-only and offline."""

from __future__ import annotations

from pathlib import Path

from benchcore.audit.reproduce import regenerate, rerun
from benchcore.audit.verdict import Verdict
from benchcore.base import files
from benchcore.base.errors import BenchError
from benchcore.receipts import records as r
from benchcore.receipts.history import DatasetState, RunState
from benchcore.receipts.ledger import BOUND_FOLDERS, CRLF_REMEDY, LEDGER, Problem, read_chain
from benchcore.receipts.results import parse_row, usage_of
from benchcore.schema import Reply, group_of
from benchcore.scoring import grading
from benchcore.workspace.catalog import Catalog
from benchcore.workspace.datasets import ITEMS, KEY, META, SECRET, Dataset

AFTER_A_CRASH = "if a command was killed, run it again"


def verify(root: Path, catalog: Catalog, *, reproduce: bool = False) -> Verdict:
    chain = read_chain(root)
    verdict = Verdict(chain, list(chain.problems))
    if chain.torn_bytes:
        verdict.problems.append(Problem(LEDGER, f"ends in half a line; {AFTER_A_CRASH}", len(chain.leaves) + 1))
    if not chain.leaves and not verdict.problems:
        verdict.problems.append(
            Problem(LEDGER, "is missing or empty, so nothing can be verified; is this a workspace?")
        )
    if not chain.history.origin:
        return verdict
    audit = _Audit(root, verdict, reproduce)
    for state in chain.history.datasets.values():
        audit.check_dataset_and_runs(state, catalog)
    for folder in BOUND_FOLDERS:
        for name in files.walk(root / folder):
            if f"{folder}/{name}" not in audit.accounted_for:
                audit.fail(f"{folder}/{name}", "no receipt refers to this file; move it elsewhere")
    return verdict


class _Audit:
    def __init__(self, root: Path, verdict: Verdict, reproduce: bool) -> None:
        self.root, self.verdict, self.reproduce = root, verdict, reproduce
        self.accounted_for = {LEDGER}

    def fail(self, file: str, cause: str, line: int | None = None, item: str | None = None) -> None:
        self.verdict.problems.append(Problem(file, cause, line, item))

    def read(self, name: str, *, may_be_absent: bool) -> bytes | None:
        self.accounted_for.add(name)
        if (self.root / name).is_file():
            return (self.root / name).read_bytes()
        if not may_be_absent:
            self.fail(name, "the ledger records this file, and it is missing")
        return None

    def matches(self, name: str, sha256: str | None, *, may_be_absent: bool = False) -> bool:
        data = self.read(name, may_be_absent=may_be_absent)
        if data is None or files.sha256(data) == sha256:
            return data is not None
        converted = files.sha256(data.replace(b"\r\n", b"\n")) == sha256
        self.fail(name, CRLF_REMEDY if converted else "differs from the file that the ledger records")
        return False

    def check_dataset_and_runs(self, state: DatasetState, catalog: Catalog) -> None:
        runs = self.verdict.chain.history.runs_on(state)
        try:
            dataset = Dataset(self.root, state, catalog.of(state))
            usable = self._check_dataset(dataset)
            if self.reproduce and usable:
                regenerate(dataset, self.verdict)
            for run in runs:
                self._check_run(run, dataset, usable)
        except BenchError as error:
            self.fail(error.place, error.cause)

    def _check_dataset(self, dataset: Dataset) -> bool:
        """True where the set is whole enough to re-score with."""
        state, record = dataset.state, dataset.state.record
        withheld = state.sealed or (state.secret and state.retired)
        expected = {META: record.meta_sha256, ITEMS: record.items_sha256, KEY: record.key_sha256}
        intact = {n: self.matches(f"{state.folder}/{n}", sha, may_be_absent=withheld) for n, sha in expected.items()}
        if record.secret_sha256:
            lost = state.reveal is not None and not state.reveal.with_secret
            self.matches(f"{state.folder}/{SECRET}", record.secret_sha256, may_be_absent=withheld or lost)
        if intact[META]:
            for name, sha in dataset.meta.files.items():
                if name not in expected:
                    intact[name] = self.matches(f"{state.folder}/{name}", sha, may_be_absent=withheld)
        elif not withheld or (self.root / state.folder / META).exists():
            self.accounted_for.update(f"{state.folder}/{name}" for name in files.walk(self.root / state.folder))
        if not all(intact.values()):
            if state.sealed:
                self.verdict.unchecked.append(f"{state.id} is sealed, and its key or prompts are not here")
            return False
        if len(dataset.items) != record.items or {group_of(item) for item in dataset.items} != set(dataset.keys):
            self.fail(f"{state.folder}/{ITEMS}", "its items are not those of the key and the receipt")
            return False
        return True

    def _check_run(self, run: RunState, dataset: Dataset, usable: bool) -> None:
        verdict, sealed = self.verdict, run.dataset.sealed
        replies = self._check_replies(run)
        whole = replies is not None
        if usable and not set(run.answers) <= set(list(dataset.items)[: run.size]):
            self.fail(run.replies_file, f"run {run.number} answers items that are not in {dataset.state.id}")
            whole = False
        for scored in run.scores:
            if scored.scorer == dataset.benchmark.scorer_version and not grading.adds_up(
                dataset.benchmark, scored.summary
            ):
                self.fail(LEDGER, f"the composite of run {run.number} does not follow from its parts", run.number + 1)
            if scored.grades_sha256:
                self.matches(run.grades_file(scored.scorer), scored.grades_sha256)
        if replies is not None and run.end and usage_of(replies.values()) != run.end.usage:
            self.fail(run.replies_file, f"the tokens and latency of run {run.number} are not those in its receipt")
        if sealed and replies is None and usable and run.answers:
            verdict.unchecked.append(f"run {run.number} is on a sealed set, and its replies are not here")
        if self.reproduce and usable and whole and run.start.kind == "baseline":
            rerun(dataset, run, replies or {}, verdict)
        if not run.end:
            verdict.unfinished += len(run.answers)
        elif not (usable and whole):
            verdict.sealed += len(run.answers) if sealed else 0
        elif run.scores[-1].scorer != dataset.benchmark.scorer_version:
            verdict.older_scorer += len(run.answers)
            newer = run.scores[-1].scorer > dataset.benchmark.scorer_version
            remedy = "a newer prbench can check it" if newer else "`rescore` grades it anew"
            verdict.unchecked.append(f"run {run.number} was graded by scorer {run.scores[-1].scorer}; {remedy}")
        elif self._scores_reproduce(run, run.scores[-1], dataset, replies or {}):
            verdict.rescored += len(run.answers)

    def _check_replies(self, run: RunState) -> dict[str, Reply] | None:
        """The replies, if each is the one that its receipt names."""
        name = run.replies_file
        data = self.read(name, may_be_absent=run.dataset.sealed or not run.answers)
        if data is None:
            return None if run.answers else {}
        if b"\r\n" in data:
            self.fail(name, CRLF_REMEDY)
            return None
        *rows, fragment = data.split(b"\n")
        problems_before, replies = len(self.verdict.problems), {}
        hashes, receipted = list(map(files.sha256, rows)), list(run.answers.values())
        if hashes != receipted or fragment:
            self._report_rows(run, [*hashes, *([""] if fragment else [])])
            return None
        for number, (row, item) in enumerate(zip(rows, run.answers), 1):
            stored_item, replies[item] = parse_row(row, name, number)
            if stored_item != item:
                self.fail(name, f"the receipt names another item than the reply, {stored_item}", number, item)
        return replies if len(self.verdict.problems) == problems_before else None

    def _report_rows(self, run: RunState, hashes: list[str]) -> None:
        """Name the rows that were changed, dropped or added, and not all those that moved with them."""
        name, before = run.replies_file, len(self.verdict.problems)
        stored, waiting = set(hashes), set(run.answers.values())
        unknown = {}
        for number, sha256 in enumerate(hashes, 1):
            if sha256 in waiting:
                waiting.remove(sha256)
            else:
                unknown[number] = sha256
        for number, (item, sha256) in enumerate(run.answers.items(), 1):
            if sha256 not in stored:
                state = "is missing" if unknown.pop(number, None) is None else "is not the one that its receipt names"
                self.fail(name, f"this reply of {run.label} {state}", number, item)
        for number in unknown:
            self.fail(name, "a reply without a receipt" + ("" if run.end else f"; {AFTER_A_CRASH}"), number)
        if len(self.verdict.problems) == before:
            moved = next(n for n, pair in enumerate(zip(hashes, run.answers.values()), 1) if pair[0] != pair[1])
            self.fail(name, "the replies are not in the order of their receipts", moved)

    def _scores_reproduce(self, run: RunState, scored: r.Scored, dataset: Dataset, replies: dict[str, Reply]) -> bool:
        problems_before = len(self.verdict.problems)
        grades = dataset.grade(replies)
        summary = grading.summarise(dataset.benchmark, grades)
        if scored.grades_sha256 is None:
            summary = grading.rounded(dataset.benchmark, summary)
        else:
            name, computed = run.grades_file(scored.scorer), grading.grades_file(grades)
            stored = self.read(name, may_be_absent=True)
            if stored is not None and stored.replace(b"\r\n", b"\n") != computed:
                lines = stored.split(b"\n")
                for number, (grade, line) in enumerate(zip(grades, computed.split(b"\n")), 1):
                    if lines[number - 1 : number] != [line]:
                        self.fail(
                            name, f"the stored grade differs: re-scoring gives {grade.composite}", number, grade.id
                        )
            if files.sha256(computed) != scored.grades_sha256 and len(self.verdict.problems) == problems_before:
                self.fail(name, "re-scoring gives other grades than the ledger records")
        if summary != scored.summary:
            differing = ", ".join(name for name, value in vars(summary).items() if value != vars(scored.summary)[name])
            self.fail(LEDGER, f"the totals of run {run.number} don't reproduce: {differing}", run.number + 1)
        return len(self.verdict.problems) == problems_before
