"""The replies on an item's page: what each made of the traps, why it lost points, and what it said."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from benchcore.base import console
from benchcore.base.markup import Content, Html, tag
from benchcore.benchmark import Annotation, Exhibits, Specimen
from benchcore.receipts.history import RunState
from benchcore.receipts.results import load_replies
from benchcore.schema import FULL_MARKS, Grade, Item, Reply, group_of
from benchcore.scoring import display, grading
from prbench.site import links
from prbench.site.parts.verdicts import misses_of, verdicts
from prbench.site.words import wording
from prbench.standings.standing import Standing

# The replies of a page share these many characters. Even fully escaped, they stay under the host's 25 MiB.
PAGE_CHARACTERS = 2_000_000
PAGE_NOTE_CHARACTERS = 800_000
# Charts and links are counted as the markup that they are.
PAGE_EXHIBIT_CHARACTERS = 4_000_000
LONGEST_REPLY = 6_000
LONGEST_NOTE = 1_500
UNFOLDED_NOTES = 6
_PATH = re.compile(r"(\b\w+/[\w.-]+\.txt)")


@dataclass(frozen=True)
class Stop:
    """An item, and its neighbours on the way through the set."""

    item: Item
    previous: Item
    following: Item
    annotations: Mapping[str, Annotation]
    specimens: Sequence[Specimen]

    @cached_property
    def telling_lines(self) -> dict[str, str]:
        """For each trap that the task marks, its first line of evidence, or else its first line."""
        found: dict[str, str] = {}
        for kind in ("evidence", "trap"):
            for line, annotation in self.annotations.items():
                if annotation.kind == kind:
                    found.setdefault(annotation.name, line)
        return found


@dataclass(frozen=True)
class _Answered:
    """One run's reply to one item. `solver` is the link to its page, and `next_misses` are items' ids by trap."""

    run: RunState
    solver: Content
    grade: Grade
    reply: Reply
    next_misses: Mapping[str, str]


def sections_by_item(standing: Standing, stops: Sequence[Stop]) -> dict[str, list[Html]]:
    """Every sample of every solver. Made run by run, so that only one run's whole replies are in memory at a time."""
    runs = [run for entry in standing.ranked for run in entry.runs]
    sections: dict[str, list[Html]] = {stop.item.id: [] for stop in stops}
    for run in runs:
        replies = load_replies(standing.dataset.root, run)
        grades = standing.grades(run)[: len(stops)]
        solver = links.solver_link(run, up=links.UP_FROM_ITEM, anchor=links.entry_anchor(standing, run))
        for stop, grade, next_misses in zip(stops, grades, _next_misses(grades)):
            answered = _Answered(run, solver, grade, replies[grade.id], next_misses)
            sections[grade.id].append(_section(standing, stop, answered, len(runs)))
    return sections


def _next_misses(grades: Sequence[Grade]) -> list[dict[str, str]]:
    """For each grade, and each trap that it missed, the next item in which the run missed that trap."""
    later: dict[str, str] = {}
    found = []
    for grade in reversed(grades):
        missed = misses_of(grade)
        found.append({trap: later[trap] for trap in missed if trap in later})
        later.update(dict.fromkeys(missed, grade.id))
    return found[::-1]


def _section(standing: Standing, stop: Stop, answered: _Answered, sharers: int) -> Html:
    """`sharers` counts the replies that share the page's room."""
    run, grade, reply = answered.run, answered.grade, answered.reply
    score = tag("span.score", display.shown(grade.score, standing.scale))
    exhibits = _exhibits_of(standing, stop.item, reply)
    text_room = min(LONGEST_REPLY, PAGE_CHARACTERS // sharers)
    return tag(
        "section.reply",
        tag("h3", score, answered.solver, _sample_label(run)),
        _steps(standing, run, stop),
        verdicts(standing, grade, exhibits, stop.specimens, stop.telling_lines),
        _way_to_next_misses(standing, run, answered.next_misses),
        _points_lost(standing, stop.item, grade, reply, PAGE_NOTE_CHARACTERS // sharers),
        _charts_and_citations(standing, stop.item, exhibits, PAGE_EXHIBIT_CHARACTERS // sharers),
        _queries(reply, text_room) if "queries" in run.start.settings else None,
        tag("pre", _ending(reply.response, text_room) or "(no text)", tabindex=0),
        id=links.reply_anchor(run),
    )


def _queries(reply: Reply, room: int) -> Html | None:
    calls = [step.text for step in reply.transcript if step.role == "call"]
    if not calls:
        return None
    summary = tag("summary", f"Its {console.plural(len(calls), 'query')}")
    return tag("details", summary, tag("pre", _ending("\n\n".join(calls), room), tabindex=0))


def _sample_label(run: RunState) -> Html | None:
    if len(run.group) == 1:
        return None
    return tag("span.settings", f"sample {run.sample} of {len(run.group)}")


def _steps(standing: Standing, run: RunState, stop: Stop) -> Html:
    """Each reply has its own, since a page without a script can't add the chosen reply to a link."""
    previous = links.UP_FROM_ITEM + links.reply_path(standing, stop.previous.id, run)
    following = links.UP_FROM_ITEM + links.reply_path(standing, stop.following.id, run)
    return tag(
        "p.steps",
        tag("a", "Previous", href=previous, rel="prev"),
        tag("span", f" reply of {run.start.solver} "),
        tag("a", "Next", href=following, rel="next"),
        tag("a.to-question", "Question", href=f"#{links.QUESTION_ANCHOR}"),
    )


def _way_to_next_misses(standing: Standing, run: RunState, next_misses: Mapping[str, str]) -> Html | None:
    onward = [
        tag("a", wording.trap_title(trap), href=links.UP_FROM_ITEM + links.reply_path(standing, item_id, run))
        for trap, item_id in next_misses.items()
    ]
    return tag("p.soft", "Its next miss of: ", _with_commas(onward)) if onward else None


def _with_commas(parts: Sequence[Html]) -> Html:
    return Html(", ".join(parts))


def _points_lost(standing: Standing, item: Item, grade: Grade, reply: Reply, room: int) -> Iterator[Html]:
    notes = []
    if grade.score < FULL_MARKS:
        notes = grading.explain_reply(standing.benchmark, standing.dataset.key_for(grade.id), grade.id, reply)
    fitting = _notes_that_fit(notes or ["No point lost."], room)
    lines = [_note(standing, item, note) for note in fitting]
    if len(notes) > len(fitting):
        lines.append(tag("li", f"This page has no room for {console.plural(len(notes) - len(fitting), 'reason')}."))
    yield tag("ul", lines[:UNFOLDED_NOTES])
    if folded := lines[UNFOLDED_NOTES:]:
        yield tag("details", tag("summary", "More reasons"), tag("ul", folded))


def _notes_that_fit(notes: Sequence[str], room: int) -> list[str]:
    """A note can quote a stranger at any length. One that is too long ends at a whole word."""
    fitting = []
    for note in notes:
        shortened = note if len(note) <= LONGEST_NOTE else textwrap.shorten(note, LONGEST_NOTE, break_on_hyphens=False)
        room -= len(shortened)
        if room < 0:
            break
        fitting.append(shortened)
    return fitting


def _note(standing: Standing, item: Item, note: str) -> Html:
    """A note that starts with the name of a trap, as that of a hard fail does, is marked as one."""
    name, _, reason = note.partition(": ")
    if name not in standing.benchmark.traps:
        return tag("li", _with_documents_linked(standing, item, note))
    label = f"{standing.benchmark.trap_noun.capitalize()}, {wording.trap_title(name)}:"
    return tag("li", tag("strong.bad", label), " ", _with_documents_linked(standing, item, reason))


def _with_documents_linked(standing: Standing, item: Item, text: str) -> Iterator[Content]:
    """A reason names a document by the end of its path."""
    for piece in _PATH.split(text):
        paths = [path for path in item.documents if path.endswith(f"/{piece}")]
        yield _document_link(standing, item, paths[0], piece) if paths else piece


def _document_link(standing: Standing, item: Item, path: str, text: str) -> Html:
    page = links.UP_FROM_ITEM + links.item_path(standing, group_of(item.id))
    return tag("a", text, href=f"{page}#{links.document_anchor(path)}")


def _exhibits_of(standing: Standing, item: Item, reply: Reply) -> Exhibits:
    _, found = grading.read_answer(standing.benchmark, reply)
    if found.answer is None:
        return Exhibits()
    return standing.benchmark.exhibits(standing.dataset.key_for(item.id), item, found.answer)


def _charts_and_citations(standing: Standing, item: Item, exhibits: Exhibits, room: int) -> Content:
    shown = [*exhibits.charts, *_citations(standing, item, exhibits)]
    if sum(map(len, shown)) > room:
        return tag("p.soft", "This page has no room for the chart and the citations of this reply.")
    return shown


def _citations(standing: Standing, item: Item, exhibits: Exhibits) -> Iterator[Html]:
    cited = [_document_link(standing, item, path, path) for path in exhibits.cited]
    if cited:
        yield tag("p.cited", "It cites ", _with_commas(cited), ".")


def _ending(response: str, room: int) -> str:
    """A reply that is too long loses its start, since the answer comes last."""
    excess = len(response) - room
    if excess <= 0:
        return response
    return f"[{excess:,} characters before this are in the bundle]\n{response[excess:]}"
