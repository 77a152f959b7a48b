"""What a benchmark is: a subclass that generates items and marks answers. All else has a default.

To add one, set `name`, `title`, `tiers`, `splits`, `weights` and `answer_fields`, write `generate` and `mark`, and list
it last in `prbench/benchmarks.py`, as `Listing(name, "module:INSTANCE")`. `tests/toy_benchmark.py` is a whole example.
Without `baselines` or `oracle`, only models and programs can run on it. A large one keeps its `Scorer` in a module of
its own, and adds that to its listing, so that `verify` loads no generator. Last, add what `verify` loads of it to
docs/audit.md, and raise the release number as docs/architecture.md says, or existing sites fail `verify`.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import Any, Callable, Literal

from benchcore.base.markup import Html
from benchcore.schema import Item, JsonObject, Split, Toolkit
from benchcore.scoring.scorer import Scorer

# For `Words.figures`, where a benchmark has these measures.
ABOUT_ESTIMATES = {
    "coverage": "This says how often the true figure lay in the range that the answer gave. About 80% is honest.",
    "mdape": "Half of the estimates were nearer to the truth than this, and half were further off.",
}


@dataclass(frozen=True)
class Generated:
    """A data set in memory.

    `files` are stored, and those under `<group>/sandbox/` become the items' documents. `on_demand` has the SHA-256
    of each `<group>/<name>` that is not stored, since `Benchmark.make_files` can make it again.
    """

    items: Sequence[Item]
    keys: Sequence[JsonObject]
    files: Mapping[str, str] = field(default_factory=dict)
    on_demand: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Words:
    """What the site says of a benchmark to a reader who is new to it. Each may be left out.

    `title` and `short_title` stand for its own title, and `job` is a sentence on what models do in it. `groups` is the
    plural for its groups of items, such as "worlds". The tables explain its parts and measures, its baselines, and any
    traps whose own meanings are too terse.
    """

    title: str = ""
    short_title: str = ""
    job: str = ""
    groups: str = ""
    figures: Mapping[str, str] = field(default_factory=dict)
    baselines: Mapping[str, str] = field(default_factory=dict)
    traps: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Annotation:
    """What one line of a task holds. A `decoy` looks like a trap and is sound. A `lure` invites a trap.

    `evidence` gives away the trap in another line, which it is `about`.
    """

    kind: Literal["trap", "decoy", "lure", "evidence"]
    name: str
    about: str = ""


@dataclass(frozen=True)
class Record:
    """One row of an item's files."""

    table: str
    id: str
    cells: Mapping[str, str]


@dataclass(frozen=True)
class Specimen:
    """One faulty record, followed by those that give it away. A `hint` helps to read them."""

    trap: str
    records: Sequence[Record]
    hint: str = ""


@dataclass(frozen=True)
class Exhibits:
    """What a page shows beside an answer: its charts, and the paths of the item's documents that it cites.

    `remarks` say what "handled" or "missed" alone would hide. `listed` has the ids of the answer's records that have
    a trap. Both are by trap.
    """

    charts: Sequence[Html] = ()
    cited: Sequence[str] = ()
    remarks: Mapping[str, str] = field(default_factory=dict)
    listed: Mapping[str, Collection[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Distortion:
    """How far each trap moves an item's figure, and how far off it is at face value, in millionths of the truth."""

    by_trap: Mapping[str, int]
    at_face_value: int


@dataclass(frozen=True)
class Figures:
    """An answer's figures beside the truth, and its item's level. None is unknown, or does not apply."""

    estimate: float | None = None
    p10: float | None = None
    p90: float | None = None
    truth: float | None = None
    level: int | None = None


class Benchmark(Scorer):
    """What running, ranking and publishing need to know, beside how answers are scored."""

    title: str
    splits: Sequence[Split]
    traps: Mapping[str, str] = MappingProxyType({})
    """What each name in the failure map means."""
    trap_noun = "trap"
    toolkit: Toolkit | None = None
    words = Words()

    def __eq__(self, other: object) -> bool:
        """A benchmark has no state, so one that comes out of a pickle finds what was cached for the original."""
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(type(self))

    @abstractmethod
    def generate(self, split: Split, seed: str, prefix: str, size: int, first: int = 1) -> Generated:
        """`size` groups of items, whose ids start with `prefix`, and for each group a key with its `id`.

        Groups are numbered from `first`. Each is drawn from the seed, the split's name and its own number, so it can
        be made without those before it.
        """

    def items_per_group(self, tier: str) -> int:
        return 1

    def make_files(self, key: Any) -> Mapping[str, str]:
        """By name, the files of one group that are made on demand."""
        return {}

    def baselines(self, tier: str) -> Mapping[str, Callable[[Item], JsonObject]]:
        """Programs that answer from the item alone. The most careful comes first."""
        return {}

    def lazy_answers(self, tier: str, key: Any, item: Item) -> Iterable[JsonObject]:
        """Answers that skip the work. A reward for training starts above the best of them."""
        return ()

    def baseline_names(self, tier: str) -> Collection[str]:
        return self.baselines(tier).keys()

    def oracle(self, key: Any) -> JsonObject | None:
        """The perfect answer, if the key alone gives one."""
        return None

    def submitted_answers(self, path: Path) -> Mapping[str, object] | None:
        """By item id, if the file is in a submission format of the benchmark's own."""
        return None

    def describe_key(self, key: Any, item_id: str) -> list[str]:
        """The key in plain sentences, where its row alone would tell a reader little."""
        return []

    def annotate(self, key: Any, item: Item) -> Mapping[str, Annotation]:
        """The lines of the task that hold a trap or a decoy."""
        return {}

    def exhibits(self, key: Any, item: Item, answer: JsonObject) -> Exhibits:
        """What helps a reader to judge the answer. It is never hashed."""
        return Exhibits()

    def specimens(self, keys: Sequence[Any]) -> Iterable[Sequence[Specimen]]:
        """For each key's group in turn, where the traps lie in files that are too large to show."""
        return [() for _ in keys]

    def distortion(self, key: Any, item_id: str) -> Distortion | None:
        """Where the item asks for one figure, and the key knows how the traps moved it."""
        return None

    def figures(self, key: Any, item_id: str, answer: JsonObject) -> Figures:
        """For a table to analyse."""
        return Figures()
