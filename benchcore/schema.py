"""The whole design in types: seed -> items and key -> solver -> reply -> grade -> summary.

Scores are integer millionths of full marks, so they hash alike on every Python and OS. A field is stored only where it
differs from its default, so a new field needs a default. `benchmark.py` says what a benchmark does with these types.
"""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Callable, Literal, Optional

from benchcore.base.tokens import Tokens

FULL_MARKS = 1_000_000

JsonObject = dict[str, Any]
Finish = Literal["stop", "length", "refusal", "rejected"]
Outcome = Literal["answered", "unparsed", "truncated", "refused", "rejected"]
TrapResult = Literal["handled", "missed", "unanswered", "false_alarm"]
SolverKind = Literal["baseline", "model", "command", "function", "submitted"]


def group_of(item_id: str) -> str:
    """Items named `group/task` share the key, the documents and the luck of their group, such as a STRATA world."""
    return item_id.partition("/")[0]


# What is asked


@dataclass(frozen=True)
class Item:
    """One question. It holds all that a solver may read, and nothing of the key.

    `documents` are part of the prompt. `files` are too large for one, and are made when they are first read.
    """

    id: str
    task: str
    documents: Mapping[str, str] = field(default_factory=dict, repr=False)
    files: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)

    @property
    def preamble(self) -> str:
        """The documents as a prompt shows them. The items of a group have the same."""
        return "".join(f'<file path="{path}">\n{text}</file>\n\n' for path, text in self.documents.items())

    @property
    def prompt(self) -> str:
        """The complete text to send to a model: the documents, if any, then the task."""
        return self.preamble + self.task


@dataclass(frozen=True)
class Tier:
    """One generator of a benchmark. Its bytes never change once it is released: a harder one is a new tier.

    `page` names its page on the site, and `title` the tier itself where "NAME tier" would say little.
    `ceiling` is the baseline that saturation is judged against, if any.
    `highest_level` is where its level dial ends, and 0 if it has none. Where the tools have a budget, a model has been
    shown to do the work within `fewest_queries`.
    """

    generator_version: int
    page: str
    about: str
    ceiling: str = ""
    highest_level: int = 0
    fewest_queries: int = 0
    title: Optional[str] = None


@dataclass(frozen=True)
class Split:
    """A named recipe for a data set. A holdout has no published seed, and a `fixed` split has one possible content.

    Where the tier has a level dial, the set has that `level` alone, or `mixes_levels` from 0 up to it.
    Where the tools have a budget, a model
    gets so many `queries`. A `costly` split takes seconds for each group, so it grows only when it is named.
    """

    name: str
    tier: str
    size: int
    seed: Optional[str]
    opt_in: bool = False
    fixed: bool = False
    level: Optional[int] = None
    queries: Optional[int] = None
    costly: bool = False
    mixes_levels: bool = True

    @property
    def holdout(self) -> bool:
        return self.seed is None


# Who answers, and with what


@dataclass(frozen=True)
class Tool:
    """A function that a model may call. `parameters` is a JSON Schema."""

    name: str
    description: str
    parameters: JsonObject


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: JsonObject


UseTool = Callable[[ToolCall], str]


@dataclass(frozen=True)
class Toolkit:
    """A benchmark's tools. `instruction` follows the task, and `open` readies the tools for one item.

    Tools are `required` where no item can be answered from its prompt, so a model always gets them. `queries`
    limits the calls in one conversation; a data set or a run may put another budget in its place. `version` names
    the software behind the tools. The typical figures serve to estimate what a conversation costs, and a model that
    has a budget is taken to spend it.
    """

    tools: Sequence[Tool]
    instruction: Callable[[Item, Optional[int]], str]
    open: Callable[[Item], AbstractContextManager[UseTool]]
    required: bool = False
    queries: Optional[int] = None
    version: str = ""
    typical_turns: int = 4
    typical_result_tokens: int = 100


@dataclass(frozen=True)
class Step:
    """One entry in a transcript. A `notice` is what we told a model of an unusable turn."""

    role: Literal["model", "call", "result", "notice", "program"]
    text: str


@dataclass(frozen=True)
class Reply:
    """What a solver said, as stored. A transport failure is no reply. `reasoning` is kept, and never scored.

    It is `adopted` where its last turn was found in a file that no receipt binds.
    """

    response: str
    finish: Finish = "stop"
    input_tokens: int = 0
    output_tokens: int = 0
    latency_ms: int = 0
    attempts: int = 0
    served_model: str = ""
    request_id: str = ""
    transcript: tuple[Step, ...] = ()
    reasoning: str = ""
    reasoning_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    tool_version: str = ""
    adopted: bool = False

    @property
    def tokens(self) -> Tokens:
        return Tokens.of(self)

    def billed(self, tokens: Tokens) -> Reply:
        return replace(self, **asdict(tokens))


@dataclass(frozen=True)
class LostCall:
    """A request that was probably billed, and gave no reply. `tokens` are empty unless the server reported them."""

    request_bytes: int
    tokens: Tokens


@dataclass(frozen=True)
class Supervision:
    """What a run lends to a conversation, which may be too long to lose or to leave unwatched.

    Its turns are stored in `journal`. `check` is called before each step, and raises if the run is to stop. `charge`
    takes what was sent, and the turn that was bought with it. `warn` tells the operator something, once in a run.
    """

    journal: Path
    check: Callable[[], None]
    charge: Callable[[str, Reply], None]
    warn: Callable[[str], None]


@dataclass(frozen=True)
class Solver:
    """Anything that answers items. Name and settings identify its runs.

    `halt` is set when a run stops. `lost` has each request that was billed and gave no reply. A model that
    has a `toolkit` answers through `converse` instead of `solve`. A model may have a `short_name` and a `system`
    prompt. A program is `confined` if it was shown to be unable to read the key.
    """

    name: str
    kind: SolverKind
    solve: Callable[[Item], Reply]
    settings: dict[str, str] = field(default_factory=dict)
    custom_endpoint: bool = False
    halt: threading.Event = field(default_factory=threading.Event)
    lost: deque[LostCall] = field(default_factory=deque)
    toolkit: Optional[Toolkit] = None
    converse: Optional[Callable[[Item, Supervision], Reply]] = None
    short_name: str = ""
    system: str = ""
    bills_cache_writes: bool = False
    confined: bool = False


# How it is judged


@dataclass(frozen=True)
class Marks:
    """A benchmark's judgement of one answer, with each part in millionths of its full marks.

    `facts` are the raw figures behind its measures. `reasons` say why points were lost. They are never hashed, so their
    wording may improve, and a generator spares their cost where nobody reads them.
    """

    parts: dict[str, int]
    traps: dict[str, TrapResult] = field(default_factory=dict)
    facts: dict[str, int] = field(default_factory=dict)
    reasons: Iterable[str] = field(default=(), compare=False)


@dataclass(frozen=True)
class Grade:
    """One graded reply. `score` and `parts` are millionths; `composite` is 0-100.

    A `repaired` answer was not plain JSON, and was read as it was meant.
    """

    id: str
    outcome: Outcome
    score: int
    parts: dict[str, int]
    traps: dict[str, TrapResult]
    facts: dict[str, int]
    repaired: bool = False

    def traps_with(self, result: TrapResult) -> list[str]:
        return sorted(trap for trap, found in self.traps.items() if found == result)

    @property
    def composite(self) -> float:
        return self.score / 10_000


@dataclass(frozen=True)
class Tally:
    """Of the `n` items that have a trap, those in which it was handled; and the alarms on items without it.

    Where missing a trap is an act, as with a hard fail, an item without a usable answer neither handles nor misses it.
    Those are `unanswered`.
    """

    n: int
    handled: int
    false_alarms: int
    unanswered: int = 0

    @property
    def missed(self) -> int:
        return self.n - self.handled - self.unanswered


@dataclass(frozen=True)
class Counts:
    """A run's items, its replies that gave no answer, and those whose answer needed repair."""

    items: int
    unparsed: int
    truncated: int
    refused: int
    rejected: int
    repaired: int = 0

    @property
    def unanswered(self) -> int:
        return self.unparsed + self.truncated + self.refused + self.rejected


@dataclass(frozen=True)
class Summary:
    """The totals of a run. `stderr` is None where one cluster gives no spread to measure."""

    composite: int
    stderr: Optional[int]
    clusters: int
    components: dict[str, int]
    traps: dict[str, Tally]
    counts: Counts
    measures: dict[str, int]


@dataclass(frozen=True)
class Measure:
    """How to show one of a benchmark's extra figures. One with a `level` is the mean score at that level."""

    label: str
    unit: Literal["percent", "ratio", "count", "points"]
    level: Optional[int] = None
