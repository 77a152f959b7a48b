"""Ask a solver for many items at once, and hand over each reply as it arrives.

Only the calling thread stores replies. A worker gets its next item after its last reply is written, so a crash costs
the calls in flight and no more. A conversation is many calls, so its worker stores and charges each turn itself, and
asks before each whether the run goes on.
"""

from __future__ import annotations

import contextlib
import queue
import signal
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Callable, Optional, Union

from benchcore.base import console, machine
from benchcore.base.no_reply import AccountProblem, Cancelled, Hopeless, NoReply, OutOfMemory, Rejected
from benchcore.receipts.records import StopCause
from benchcore.running.budget import Budget, Spend, estimate, estimate_lost, guess_tokens, one_call
from benchcore.schema import Item, Reply, Solver, Supervision, group_of
from benchcore.solvers.models.advice import setting_to_change

# This many items in a row without a reply mean that the provider is down.
GIVE_UP_AFTER = 12
# So many items that fail alike before any is answered mean that a setting is wrong.
FIRST_FAILURES = 3
# The first Ctrl-C waits for the calls under way.
INTERRUPTS_THAT_DROP = 2
_CAUSES: dict[type[NoReply], StopCause] = {AccountProblem: "account", OutOfMemory: "memory"}
Arrival = tuple[Item, Union[Reply, NoReply]]


@dataclass(frozen=True)
class Stop:
    cause: StopCause
    reason: str


INTERRUPTED = Stop("interrupted", "interrupted")


@dataclass
class Dispatcher:
    """`store` takes replies by item id, and something to do while it waits for the drive."""

    solver: Solver
    concurrency: int
    budget: Budget
    store: Callable[[Sequence[tuple[str, Reply]], Optional[Callable[[], None]]], None]
    has_room: Callable[[], bool]
    journal_of: Callable[[str], Path]
    failures: dict[str, NoReply] = field(default_factory=dict)
    stop: Stop | None = None
    turns_bought: int = 0
    _spent: Spend = field(default_factory=Spend)
    _charging: threading.Lock = field(default_factory=threading.Lock)
    _waiting: deque[Item] = field(default_factory=deque)
    _jobs: queue.SimpleQueue[Item | None] = field(default_factory=queue.SimpleQueue)
    _in_flight: int = 0
    _failures_in_a_row: int = 0
    _interrupts: int = 0
    _has_any_reply: bool = False
    _cached_groups: set[str] = field(default_factory=set)
    _filling_the_cache: str | None = None
    _warnings: set[str] = field(default_factory=set)

    def run(self, items: Sequence[Item], already_done: int) -> None:
        self._waiting.extend(items)
        self._has_any_reply = already_done > 0
        arrivals: queue.SimpleQueue[Arrival] = queue.SimpleQueue()
        workers = min(self.concurrency, len(items))
        done = already_done
        progress = console.Progress(already_done + len(items), already_done)
        self.solver.halt.clear()
        try:
            self._start_workers(workers, arrivals)
            with self._catching_interrupts():
                while self._interrupts < INTERRUPTS_THAT_DROP:
                    self._send_more()
                    if not self._in_flight:
                        break
                    progress.show(done, len(self.failures))
                    done += self._take(_drain(arrivals))
                    self._heed_interrupt(progress)
        finally:
            progress.clear()
            self.solver.halt.set()
            for _ in range(workers):
                self._jobs.put(None)
        for warning in sorted(self._warnings):
            console.warn(warning)

    def _start_workers(self, count: int, arrivals: queue.SimpleQueue[Arrival]) -> None:
        if self.solver.kind != "function":  # That one runs in the user's own program.
            machine.share_one_heap()
        try:
            for _ in range(count):
                threading.Thread(target=self._work, args=(arrivals,), daemon=True).start()
        except (RuntimeError, MemoryError):
            self._halt(Stop("memory", OutOfMemory(f"keep {count} calls in flight").brief))

    def _send_more(self) -> None:
        while self._waiting and self._in_flight < self.concurrency and self._may_send(self._waiting[0]):
            item = self._waiting.popleft()
            if self._shares_a_prompt(item) and group_of(item.id) not in self._cached_groups:
                self._filling_the_cache = item.id
            self._jobs.put(item)
            self._in_flight += 1

    def _shares_a_prompt(self, item: Item) -> bool:
        """A provider caches a group's documents only once a call with them is through, so that call goes alone."""
        return self.solver.kind == "model" and self.solver.converse is None and bool(item.documents)

    def _work(self, arrivals: queue.SimpleQueue[Arrival]) -> None:
        while item := self._jobs.get():
            try:
                arrivals.put((item, self._solve(item)))
            except NoReply as failure:
                arrivals.put((item, failure))
            except MemoryError:
                arrivals.put((item, OutOfMemory("answer an item")))
            except BaseException as error:  # A user's function may raise anything; the other items still count.
                arrivals.put((item, NoReply(f"the solver raised {type(error).__name__}", str(error))))

    def _solve(self, item: Item) -> Reply:
        # Reading one of an item's large files makes them all, which must not count as the solver's time.
        next(iter(item.files.values()), None)
        if self.solver.converse:
            supervision = Supervision(self.journal_of(item.id), self._check_step, self._charge_turn, self._warnings.add)
            return self.solver.converse(item, supervision)
        started = time.monotonic()
        reply = self.solver.solve(item)
        return replace(reply, latency_ms=round((time.monotonic() - started) * 1000))

    def _check_step(self) -> None:
        if reached := self.budget.cap_reached(self.solver.name, in_flight=Spend()):
            self._halt(Stop("budget", reached))
        if not self._goes_on():
            raise Cancelled("the run stopped")

    def _goes_on(self) -> bool:
        if self.solver.halt.is_set() or self._interrupts:
            return False
        if not self.has_room():
            self._halt(Stop("disk", "the disk is nearly full"))
            return False
        return True

    def _may_send(self, item: Item) -> bool:
        if not self._goes_on() or self._filling_the_cache:
            return False
        if self.solver.kind != "model":
            return True
        rate = self._spent if self._spent.calls else estimate(item, None)
        reached = self.budget.cap_reached(self.solver.name, in_flight=rate.scaled_to(self._in_flight))
        if reached and not self._in_flight:
            self._halt(Stop("budget", reached))
        return not reached

    def _take(self, batch: Sequence[Arrival]) -> int:
        replies = [(item.id, result) for item, result in batch if isinstance(result, Reply)]
        self._in_flight -= len(batch)
        for item, result in batch:
            with self._charging:
                self._charge_lost_calls()
                if not self.solver.converse:
                    self._charge(item.prompt, result)
            if item.id == self._filling_the_cache:
                self._filling_the_cache = None
            if isinstance(result, Reply):
                self._failures_in_a_row = 0
                self._has_any_reply = True
                self._cached_groups.add(group_of(item.id))
            elif not isinstance(result, Cancelled):
                self._fail(item, result)
        self._stop_if_all_fail_alike()
        if replies:
            self.store(replies, self._send_more if self._in_flight else None)
        return len(replies)

    def _charge_turn(self, sent: str, turn: Reply) -> None:
        with self._charging:
            self.turns_bought += 1
            self._charge_lost_calls()
            self._charge(sent, turn)

    def _charge_lost_calls(self) -> None:
        while self.solver.lost:
            self.budget.charge(self.solver.name, estimate_lost(self.solver.lost.popleft()))

    def _charge(self, sent: str, result: Reply | NoReply) -> None:
        spend = Spend(1, result.tokens)
        if isinstance(result, Reply) and not spend.tokens.total:  # A server that reports no usage is capped too.
            spend = one_call(guess_tokens(sent), guess_tokens(result.reasoning + result.response))
        if spend.tokens.total and self.solver.kind == "model":
            self._spent += spend
            self.budget.charge(self.solver.name, spend)

    def _fail(self, item: Item, failure: NoReply) -> None:
        self.failures[item.id] = failure
        if not isinstance(failure, Rejected):
            self._failures_in_a_row += 1
        if isinstance(failure, Hopeless) or self._failures_in_a_row >= GIVE_UP_AFTER:
            self._halt(Stop(_CAUSES.get(type(failure), "errors"), failure.brief))

    def _stop_if_all_fail_alike(self) -> None:
        briefs = {failure.brief for failure in self.failures.values()}
        has_worked = self._has_any_reply or self.turns_bought
        if self.solver.kind == "model" and not has_worked and len(self.failures) >= FIRST_FAILURES and len(briefs) == 1:
            first = next(iter(self.failures.values()))
            self._halt(Stop("errors", f"the first calls all failed alike: {first.brief}; {setting_to_change(first)}"))

    def _halt(self, stop: Stop) -> None:
        self.stop = self.stop or stop
        self.solver.halt.set()

    def _heed_interrupt(self, progress: console.Progress) -> None:
        if self._interrupts and self.stop != INTERRUPTED:
            self.stop = INTERRUPTED
            self.solver.halt.set()
            if self._in_flight:
                progress.clear()
                replies = console.plural(self._in_flight, "reply")
                console.note(f"Waiting for {replies} under way. Ctrl-C again drops them.")

    @contextlib.contextmanager
    def _catching_interrupts(self) -> Iterator[None]:
        def count(*_: object) -> None:
            self._interrupts += 1

        signals = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
        before = [signal.signal(number, count) for number in signals]
        try:
            yield
        finally:
            for number, handler in zip(signals, before):
                signal.signal(number, handler)
            if self._interrupts:
                self.stop = INTERRUPTED


def _drain(arrivals: queue.SimpleQueue[Arrival]) -> list[Arrival]:
    """Everything that has arrived, so that one sync serves it all."""
    batch = []
    with contextlib.suppress(queue.Empty):
        batch.append(arrivals.get(timeout=0.1))
        while True:
            batch.append(arrivals.get_nowait())
    return batch
