"""One item's exchange with a model that has tools, from the opening message to the reply that is stored.

Whatever a server makes of a turn, the conversation comes to an end, or stays open through no fault of the model:

| The turn | What follows |
|---|---|
| Calls tools | They are run, and the model gets their results. |
| Meant to call one, and no call arrived | The model is told so, and has another turn. That costs no query. |
| Is blank | The answer that the model wrote beside its last call stands. Without one, it is asked once more. |
| Did not fit the context | The model is asked to answer from a digest. If that fails too, it is cut off. |
"""

from __future__ import annotations

import re
import time
from dataclasses import dataclass, field, replace

from benchcore.base.no_reply import Hopeless, NoReply
from benchcore.schema import Item, Reply, Step, Supervision, ToolCall, Toolkit
from benchcore.solvers.episode import Episode, open_episode
from benchcore.solvers.models.dialogue import OUT_OF_CONTEXT, Dialogue, Exchange
from benchcore.solvers.models.failures import TooLong, UnreadableCall
from benchcore.solvers.models.journal import Journal
from benchcore.solvers.models.model import Model, with_tokens
from benchcore.solvers.models.turn import Prompt, Request, ToolResult, Turn

MAX_CALLS_PER_TURN = 200
CALL_NOT_READ = "Your last tool call could not be read, and was not run. Make it again, or give your final answer."
NOTHING_SAID = "Your last turn was empty. Go on, or give your final answer."
CALLS_AS_TEXT = (
    "the server passes the model's tool calls on as text; give it the tool-call parser and the chat template "
    "that suit this model"
)
# So many turns in a row with a call in their text, from a server that has never passed one on, show its fault.
TEXT_CALLS_THAT_STOP = 3
# The marks with which open models begin a call, such as <tool_call> and [TOOL_CALLS], or a call as bare JSON.
_CALL_IN_TEXT = re.compile(
    r"""<[|｜]?(?:tool.?call|python_tag|function[=_]|invoke\ name=) | \[TOOL_CALLS\] | \bto=functions\.
        | "name":\s*"\w+",\s*"(?:arguments|parameters)":""",
    re.VERBOSE,
)
# A digest has these shares of the longest dialogue that fitted, in turn.
DIGEST_DIVISORS = (2, 8)
SHORTEST_DIGEST = 2_000
# No context is smaller than this many tokens, and no token is longer than this many characters.
SMALLEST_CONTEXT = 1_024
LONGEST_TOKEN = 100


@dataclass(frozen=True)
class ToolLoop:
    """A benchmark's tools, and the most turns that a model may take with them."""

    toolkit: Toolkit
    max_steps: int


def converse(model: Model, loop: ToolLoop, item: Item, supervision: Supervision) -> Reply:
    """Go on from the last stored turn. The latency is that of the model's turns alone."""
    with open_episode(loop.toolkit, item) as episode:
        journal = Journal(supervision.journal)
        conversation = _Conversation(model, episode, Dialogue(episode.opening), journal, supervision)
        try:
            turn = conversation.last_turn(loop.max_steps)
        except NoReply as failure:
            raise with_tokens(failure, conversation.billed) from None
    reply = model.reply(turn, conversation.billed, conversation.dialogue.transcript)
    latency_ms = sum(each.latency_ms for each in conversation.billed)
    return replace(reply, latency_ms=latency_ms, tool_version=loop.toolkit.version, adopted=not conversation.has_asked)


@dataclass
class _Conversation:
    """Each turn and each tool's result comes from the journal if it is there, and else goes into it."""

    model: Model
    episode: Episode
    dialogue: Dialogue
    journal: Journal
    supervision: Supervision
    billed: list[Turn] = field(default_factory=list)
    has_asked: bool = False

    def last_turn(self, max_steps: int) -> Turn:
        may_be_blank = False
        for _ in range(max_steps):
            turn = self.model.whole_turn(self._request(may_be_blank), self._send)
            if turn.ending == "overflow":
                return self._answer_from_a_digest()
            if turn.ending == "calling":
                self.dialogue.remind(turn, CALL_NOT_READ)
            elif turn.ending != "stop":
                return turn
            elif len(turn.calls) > MAX_CALLS_PER_TURN:
                break
            elif turn.calls:
                self._run_calls(turn)
                may_be_blank = True
            elif turn.text.strip() or not may_be_blank:
                return turn
            elif self.model.has_answer(said := self.dialogue.exchanges[-1].turn.text):
                return replace(turn, text=said)
            else:
                self.dialogue.remind(turn, NOTHING_SAID)
                may_be_blank = False
        return replace(turn, ending="length")

    def _request(self, may_be_blank: bool) -> Request:
        later = self.dialogue.messages(self.model.wire)
        request = self._plain_request(self.dialogue.opening)
        return replace(request, tools=self.episode.tools, later=later, may_be_blank=may_be_blank)

    def _plain_request(self, text: str) -> Request:
        return Request(self.model.id, Prompt("", text), self.model.settings, self.model.system)

    def _answer_from_a_digest(self) -> Turn:
        fitted = sum(exchange.characters for exchange in self.dialogue.exchanges[:-1])
        self.dialogue.transcript.append(Step("notice", OUT_OF_CONTEXT))
        self.supervision.warn("a conversation outgrew the model's context, and was shortened. A longer one may help.")
        for divisor in DIGEST_DIVISORS:
            digest = self.dialogue.digest(max(fitted, 2 * SHORTEST_DIGEST) // divisor)
            turn = self.model.whole_turn(self._plain_request(digest), self._send)
            # A reply without an answer may mean that this too was cut in silence.
            if turn.ending not in ("overflow", "stop") or self.model.has_answer(turn.text):
                return turn
        return replace(turn, ending="length")

    def _run_calls(self, turn: Turn) -> None:
        self.model.has_called.set()
        if self.model.wire.needs_call_ids:
            turn = replace(turn, calls=self.dialogue.with_own_ids(turn.calls))
        self.dialogue.add(Exchange(turn, [ToolResult(call, self._result_of(call)) for call in turn.calls]))

    def _result_of(self, call: ToolCall) -> str:
        if self.journal.results:
            self.episode.calls_made += 1
            return self.journal.results.popleft()
        self.supervision.check()
        text = self.episode.call(call.name, call.arguments)
        self.journal.add_result(text, self.model.wire.transport.redact)
        return text

    def _send(self, request: Request) -> Turn:
        turn = self.journal.turns.popleft() if self.journal.turns else self._buy(request)
        self.billed.append(turn)
        return turn

    def _buy(self, request: Request) -> Turn:
        self.supervision.check()
        self.has_asked = True
        started = time.monotonic()
        try:
            turn = self.model.send(request)
        except UnreadableCall:
            turn = Turn("", "calling")
        except TooLong:
            if not self.dialogue.exchanges:
                raise  # A context that can't hold the question is a wrong setting.
            self.journal.add_turn(Turn("", "overflow"), self.model.wire.transport.redact)
            return Turn("", "overflow")
        turn = replace(turn, latency_ms=round((time.monotonic() - started) * 1000))
        self.supervision.charge(request.prompt.text + str(request.later), self.model.reply(turn, [turn]))
        if request.tools:
            turn = self._as_it_was_meant(turn)
        self.journal.add_turn(turn, self.model.wire.transport.redact)
        return turn

    def _as_it_was_meant(self, turn: Turn) -> Turn:
        """Notice what a server did not report: that it dropped the conversation's start, or missed a call."""
        if turn.ending != "stop":
            return turn
        has_stalled = self._has_stalled(turn)
        has_a_call_as_text = not turn.calls and bool(_CALL_IN_TEXT.search(turn.text))
        if not (has_stalled or has_a_call_as_text) or self.model.has_answer(turn.text):
            return turn
        if has_stalled:
            return replace(turn, ending="overflow")
        if not self.model.has_called.is_set() and len(self.billed) + 1 >= TEXT_CALLS_THAT_STOP:
            raise Hopeless(CALLS_AS_TEXT)
        return replace(turn, ending="calling")

    def _has_stalled(self, turn: Turn) -> bool:
        """True where the server's count of input tokens had been growing, and does not grow with the last results."""
        if len(self.dialogue.exchanges) < 2:
            return False
        first, last = self.dialogue.exchanges[0], self.dialogue.exchanges[-1]
        before = last.turn.tokens.input_tokens
        had_grown = before > max(first.turn.tokens.input_tokens, SMALLEST_CONTEXT) and turn.tokens.input_tokens > 0
        return had_grown and turn.tokens.input_tokens < before + last.characters // LONGEST_TOKEN
