"""Build counties, each in a process of its own. That uses every core, and gives the memory back afterwards."""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from benchcore.base import console, machine
from benchcore.base.no_reply import NoReply, OutOfMemory
from benchcore.schema import Item
from prbench.county import generator, questions, tables
from prbench.county.key import Key
from prbench.county.truth import key_of

_SHORT_OF_MEMORY = 5
# Not `multiprocessing`, whose processes would import the user's own script again.
_BUILDER = "import sys; sys.path.insert(0, sys.argv[1]); from prbench.county.building import serve; serve()"


@dataclass(frozen=True)
class Order:
    id: str
    seed: str
    level: int


@dataclass(frozen=True)
class Built:
    key: Key
    items: list[Item]
    tables: dict[str, str]


def build_here(order: Order) -> Built:
    study = generator.build(order.seed, order.level)
    key = key_of(study, order.id, order.seed)
    texts = tables.render(study.county, key.record_ids)
    items = [
        Item(f"{order.id}/{question.name}", questions.prompt(study.county.name, question, list(tables.COLUMNS)))
        for question in study.questions
    ]
    return Built(key, items, texts)


def serve() -> None:
    """What the other process does. The order comes through a pipe, as anyone can read a command line."""
    gc.disable()  # It keeps nearly all that it makes, and then ends.
    try:
        pickle.dump(build_here(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
    except MemoryError:
        os._exit(_SHORT_OF_MEMORY)  # `sys.exit` needs memory itself, and without any it ends with status 1.


# A set that was just generated is often run at once, as in the demo.
@lru_cache(maxsize=1)
def build_county(order: Order) -> Built:
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-c", _BUILDER, str(Path(__file__).resolve().parents[2])],
        input=pickle.dumps(order),
        capture_output=True,
        start_new_session=True,  # Ctrl-C is for the command to heed.
    )
    if done.returncode in (_SHORT_OF_MEMORY, machine.KILLED):
        raise OutOfMemory("build a county, which takes about 200 MiB")
    if done.returncode:
        said = done.stderr.decode("utf-8", "replace").strip().rpartition("\n")[2]
        raise NoReply(f"the process that builds a county ended with status {done.returncode}", said)
    built: Built = pickle.loads(done.stdout)
    return built


def build_all(orders: Sequence[Order]) -> Iterator[Built]:
    """In the order given, whatever the number of cores."""
    if len(orders) == 1:
        yield build_county(orders[0])
        return
    pool = ThreadPoolExecutor(machine.cores())
    progress = console.Progress(len(orders), done=0)
    console.note(f"Working out the tables of {len(orders):,} counties on {console.plural(machine.cores(), 'core')}.")
    try:
        for done, built in enumerate(pool.map(build_county, orders), 1):
            progress.show(done)
            yield built
    finally:
        progress.clear()
        pool.shutdown(cancel_futures=True)
