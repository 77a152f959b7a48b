"""Check a run's stored replies against their receipts. `receipts/results.py` writes them."""

from __future__ import annotations

from benchcore.audit.bound_files import BoundFiles
from benchcore.audit.verdict import AFTER_A_CRASH, Verdict
from benchcore.base import files
from benchcore.receipts.history import RunState
from benchcore.receipts.ledger import CRLF_REMEDY
from benchcore.receipts.results import have_their_receipts, parse_reply_row
from benchcore.schema import Reply


def checked_replies(
    run: RunState, bound: BoundFiles, verdict: Verdict, *, may_have_grown: bool
) -> dict[str, Reply] | None:
    """The replies, if they are here and each is the one that its receipt names."""
    name = run.replies_file
    data = bound.read(name, may_be_absent=run.dataset.sealed or not run.answers)
    if data is None:
        return None if run.answers else {}
    if b"\r\n" in data:
        verdict.fail(name, CRLF_REMEDY)
        return None
    *rows, fragment = data.split(b"\n")
    if may_have_grown:
        rows = rows[: len(run.answers)]
        fragment = b""
    if fragment or not have_their_receipts(rows, run):
        hashes = [files.sha256(row) for row in rows]
        _report_rows(run, [*hashes, "half a row"] if fragment else hashes, verdict)
        return None
    replies = {}
    for number, (row, item) in enumerate(zip(rows, run.answers), 1):
        stored_item, reply = parse_reply_row(row, name, number)
        if stored_item == item:
            replies[item] = reply
        else:
            verdict.fail(name, f"the receipt names another item than the reply, {stored_item}", number, item)
    return replies if len(replies) == len(rows) else None


def _report_rows(run: RunState, hashes: list[str], verdict: Verdict) -> None:
    """Name the rows that were changed, dropped or added, and not all those that moved with them."""
    name = run.replies_file
    problems_before = len(verdict.problems)
    strangers = _rows_without_receipt(run, hashes)
    stored = set(hashes)
    for number, (item, sha256) in enumerate(run.answers.items(), 1):
        if sha256 in stored:
            continue
        state = "is not the one that its receipt names" if number in strangers else "is missing"
        strangers.discard(number)
        verdict.fail(name, f"this reply of {run.label} {state}", number, item)
    remedy = "" if run.end else f"; {AFTER_A_CRASH}"
    for number in sorted(strangers):
        verdict.fail(name, f"a reply without a receipt{remedy}", number)
    if len(verdict.problems) == problems_before:
        pairs = enumerate(zip(hashes, run.answers.values()), 1)
        moved = next(number for number, (found, receipted) in pairs if found != receipted)
        verdict.fail(name, "the replies are not in the order of their receipts", moved)


def _rows_without_receipt(run: RunState, hashes: list[str]) -> set[int]:
    """Their line numbers. One receipt covers one row, so a repeated row is among them."""
    unused = set(run.answers.values())
    strangers = set()
    for number, sha256 in enumerate(hashes, 1):
        if sha256 in unused:
            unused.remove(sha256)
        else:
            strangers.add(number)
    return strangers
