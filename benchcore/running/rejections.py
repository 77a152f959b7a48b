"""Items that an API turns down as invalid, attempt after attempt. They score zero at last, so that the run can end."""

from __future__ import annotations

from collections import Counter

from benchcore.base import console, files, jsontext
from benchcore.base.no_reply import NoReply, Rejected
from benchcore.receipts.history import RunState
from benchcore.receipts.writer import Writer
from benchcore.schema import Item, Reply
from benchcore.workspace.datasets import Dataset

REJECTIONS_THAT_SETTLE = 3


def _token(item: Item) -> str:
    """Names an item in the ledger, to those who have its prompt. Others must not learn which item scores zero."""
    return files.sha256(jsontext.canonical([item.id, item.prompt]))[:16]


def _earlier_rejections(run: RunState) -> Counter[str]:
    return Counter(token for stop in run.stops for token in stop.rejected)


def _rejected(failures: dict[str, NoReply]) -> list[str]:
    return sorted(item_id for item_id, failure in failures.items() if isinstance(failure, Rejected))


def tokens(dataset: Dataset, failures: dict[str, NoReply]) -> tuple[str, ...]:
    """What the ledger records of one attempt's rejections."""
    return tuple(sorted(_token(dataset.items[item_id]) for item_id in _rejected(failures)))


def doubtful_last(run: RunState, items: list[Item]) -> list[Item]:
    earlier = _earlier_rejections(run)
    return sorted(items, key=lambda item: _token(item) in earlier)


def _most_open_items(size: int) -> int:
    """A tenth of the run, or two items, and never half. With more, the fault is in the settings or the account."""
    a_few = max(2, size // 10)
    less_than_half = (size - 1) // 2
    return min(a_few, less_than_half)


def _as_reply(failure: NoReply) -> Reply:
    """The turns of a conversation that came before the rejection were paid for."""
    return Reply("", "rejected").billed(failure.tokens)


def settle(writer: Writer, dataset: Dataset, run: RunState, failures: dict[str, NoReply]) -> dict[str, NoReply]:
    """Store a rejection as the reply of each item that has had its last chance. Gives the other failures."""
    earlier = _earlier_rejections(run)
    settled = [
        item_id
        for item_id in _rejected(failures)
        if earlier[_token(dataset.items[item_id])] + 1 >= REJECTIONS_THAT_SETTLE
    ]
    still_open = run.size - len(run.answers)
    if not settled or still_open > _most_open_items(run.size):
        return failures
    writer.store_replies(run, [(item_id, _as_reply(failures[item_id])) for item_id in settled])
    console.warn(f"{console.plural(len(settled), 'item')} turned down in {REJECTIONS_THAT_SETTLE} runs: scored 0.")
    return {item_id: failure for item_id, failure in failures.items() if item_id not in settled}
