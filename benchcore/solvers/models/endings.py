"""Whose doing is the way in which a reply ended? Each wire format has a table from its own words to these endings.

| Ending | Whose | What follows |
|---|---|---|
| `stop`, `length`, `refusal` | The model's | The reply is stored and scored. |
| `calling` | The model's | It meant to call a tool. If no call arrived, it is told so, and has another turn. |
| `overflow` | The model's | The conversation outgrew its context. It is asked to answer from a shortened one. |
| `unfinished` | Nobody's | The server paused the turn, and it is continued. |
| `fault` | The server's, for now | The call is made again. If the fault lasts, the item stays open. |
| `account` | The account's | The run stops. |
| `unknown` | Not known | A reply with a readable answer is stored. Without one, the item stays open. |

An error in place of a reply is judged in `failures.py`. That is also where one item can be turned down.
"""

from __future__ import annotations

import re
from dataclasses import replace

from benchcore.base.no_reply import AccountProblem, NoReply, Rejected
from benchcore.schema import Finish
from benchcore.scoring.extract import extract_answer
from benchcore.solvers.models.failures import TemporaryFault
from benchcore.solvers.models.turn import Request, Turn

ONLY_REASONING = "the server sent reasoning and no answer, as it does when its reasoning parser doesn't suit the model"
# A name of this form can't quote a sealed prompt, so it may enter the ledger.
_PLAIN_NAME = re.compile(r"[\w-]{1,50}", re.ASCII)


def as_the_models(turn: Turn, answer_fields: frozenset[str], request: Request | None = None) -> Turn:
    """The turn with an ending that is the model's own. Any other raises, with the tokens that were billed.

    The `request` is not known of a reply in a batch file.
    """
    try:
        return _judged(turn, answer_fields, request)
    except NoReply as failure:
        failure.tokens = turn.tokens
        raise


def _judged(turn: Turn, answer_fields: frozenset[str], request: Request | None) -> Turn:
    name = turn.ending_name if _PLAIN_NAME.fullmatch(turn.ending_name) else "no name"
    if turn.ending == "account":
        raise AccountProblem(f"the account is limited or disabled ({name})")
    if turn.ending == "fault":
        raise TemporaryFault(f"the server broke off its reply ({name})")
    if turn.ending not in ("stop", "calling", "unknown"):
        return turn

    # Some servers call a reply finished even where the cap has cut it off.
    output_cap = request and request.settings.max_output_tokens
    used_the_cap = bool(output_cap and turn.tokens.output_tokens >= output_cap)
    if turn.ending == "calling" and not (request and request.tools):
        turn = replace(turn, ending="stop")
    is_plain_stop = turn.ending == "stop" and not used_the_cap and bool(turn.text.strip())
    if is_plain_stop or turn.calls or extract_answer(turn.text, answer_fields).answer is not None:
        return replace(turn, ending="stop")
    if used_the_cap:
        return replace(turn, ending="length")
    if turn.ending == "unknown":
        raise NoReply(f"a reply without an answer ended in a way that we don't know ({name})")
    if turn.ending == "calling" or (request and request.may_be_blank):
        return turn
    if turn.reasoning.strip() and turn.is_split_by_a_parser:
        raise Rejected(ONLY_REASONING)
    if not (turn.reasoning or turn.tokens.output_tokens):
        raise TemporaryFault("an empty reply, for which the model wrote no token")
    return turn


def finish_of(turn: Turn) -> Finish:
    """How a judged turn is stored. One with any other ending ran out of turns, or of context."""
    if turn.ending == "stop" or turn.ending == "refusal":
        return turn.ending
    return "length"
