"""The ways in which a solver can fail to answer an item, through no fault of the model."""

from __future__ import annotations

from benchcore.base.tokens import NO_TOKENS


class NoReply(Exception):
    """A solver could not answer an item. That is never scored; the item stays open.

    `brief` is our own wording and may enter the ledger. `detail` may quote a server, and so a sealed prompt.
    `tokens` were billed all the same. A request that was turned away before the model began is not billed at all.
    """

    def __init__(self, brief: str, detail: str = "") -> None:
        super().__init__(f"{brief}: {detail}" if detail else brief)
        self.brief = brief
        self.detail = detail
        self.tokens = NO_TOKENS
        self.may_be_billed = True


class Rejected(NoReply):
    """The API calls this request invalid, or the program fails on it, so asking again at once is pointless."""


class Hopeless(NoReply):
    """No other item would fare better: an unknown model, a bad certificate, a missing program."""


class AccountProblem(Hopeless):
    """A bad key or a spent quota."""


class OutOfMemory(Hopeless):
    """This machine has too little memory for the work."""

    def __init__(self, what: str) -> None:
        super().__init__(f"there is too little memory to {what}; free some, or use a lower --concurrency")


class Cancelled(NoReply):
    """The run stopped while this item was waiting to be tried again."""
