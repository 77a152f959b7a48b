"""A page for each public item: the packet with its traps marked, beside every solver's reply and points lost."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchcore.base.markup import Content, Html, tag
from benchcore.receipts.ranking import Entry
from benchcore.receipts.results import load_replies
from benchcore.running import report
from benchcore.schema import FULL_MARKS, Grade, Item, Reply, group_of
from benchcore.scoring import grading
from benchcore.workspace.packing import CANARY
from prbench.site import links
from prbench.site.frame import Frame
from prbench.standings.standing import Standing

# Replies share this many characters of a page. Even fully escaped, they stay under the host's 25 MiB.
PAGE_CHARACTERS = 2_000_000
LONGEST_REPLY = 6_000
MAX_NOTES = 8
LONGEST_NOTE = 400


def item_pages(frame: Frame, standing: Standing) -> Iterator[tuple[str, bytes]]:
    items = list(standing.dataset.items.values())[: links.MAX_ITEM_PAGES]
    replies = _replies_by_item(standing, items)
    for index, item in enumerate(items):
        # The first item and the last are each other's neighbours.
        previous = items[(index - 1) % len(items)]
        following = items[(index + 1) % len(items)]
        reply_column = tag("div", _about_key(standing, item), tag("h2", "Replies"), replies[item.id])
        content = [
            tag("h1", item.id),
            _navigation(standing, item, previous, following),
            tag("div.beside", _question(standing, item), reply_column),
            tag("p.soft", CANARY),
        ]
        yield frame.page(links.item_path(standing, item.id), item.id, content)
    yield from _document_pages(frame, standing, items)


def _document_pages(frame: Frame, standing: Standing, items: Sequence[Item]) -> Iterator[tuple[str, bytes]]:
    """The items of a group share their documents, so these get one page for the group."""
    documents_by_group = {group_of(item.id): item.documents for item in items if item.documents}
    for group, documents in documents_by_group.items():
        heading = tag("h1", f"The documents of {group}")
        folded = [tag("details", tag("summary", path), tag("pre", text)) for path, text in documents.items()]
        yield frame.page(links.item_path(standing, group), group, heading, folded)


def _navigation(standing: Standing, item: Item, previous: Item, following: Item) -> Html:
    def link(text: str, path: str) -> Html:
        return tag("a", text, href=links.UP_FROM_ITEM + path)

    jumps = [
        link(standing.split, links.board_path(standing)),
        link("Previous", links.item_path(standing, previous.id)),
        link("Next", links.item_path(standing, following.id)),
    ]
    if item.documents:
        jumps.append(link("The documents", links.item_path(standing, group_of(item.id))))
    return tag("nav.jump", jumps, aria_label="Items")


def _question(standing: Standing, item: Item) -> Html:
    key = standing.dataset.keys[group_of(item.id)]
    traps_by_line = standing.benchmark.annotate(key, item)
    lines = []
    for line in item.task.rstrip().split("\n"):
        if line in traps_by_line:
            lines.append(tag("mark", tag("span.badge.bad", traps_by_line[line]), " ", line))
        else:
            # An empty row would have no height.
            lines.append(tag("span.row", line or " "))
    return tag("div.question", tag("h2", "What was asked"), _about_files(standing, item), tag("pre", lines, tabindex=0))


def _about_files(standing: Standing, item: Item) -> Html | None:
    if not item.files:
        return None
    command = tag("code", f"python3 -m prbench export --split {standing.split} -o FOLDER")
    return tag("p.soft", "Its files are too large for this site. In a bundle, ", command, " writes them.")


def _about_key(standing: Standing, item: Item) -> Iterator[Content]:
    sentences = standing.benchmark.describe_key(standing.dataset.key_for(item.id), item.id)
    if sentences:
        yield tag("h2", "The key")
        yield tag("ul.key", [tag("li", sentence) for sentence in sentences], tabindex=0)


def _replies_by_item(standing: Standing, items: Sequence[Item]) -> dict[str, list[Content]]:
    """Made run by run, so that only one run's whole replies are in memory at a time."""
    sections: dict[str, list[Content]] = {item.id: [] for item in items}
    for entry in standing.ranked:
        replies = load_replies(standing.dataset.root, entry.run)
        for item, grade in zip(items, standing.grades(entry.run)):
            sections[item.id].append(_reply_section(standing, entry, grade, replies[item.id]))
    return sections


def _reply_section(standing: Standing, entry: Entry, grade: Grade, reply: Reply) -> Html:
    score = tag("span.score", report.shown(grade.score, standing.scale))
    solver = links.solver_link(entry.run, up=links.UP_FROM_ITEM, anchor=standing.split)
    room = min(LONGEST_REPLY, PAGE_CHARACTERS // len(standing.ranked))
    return tag(
        "section.reply",
        tag("h3", score, solver),
        tag("ul", [tag("li", note) for note in _points_lost(standing, grade, reply)]),
        tag("pre", _ending(reply.response, room) or "(no text)", tabindex=0),
        id=links.reply_anchor(entry.run),
    )


def _points_lost(standing: Standing, grade: Grade, reply: Reply) -> list[str]:
    notes = []
    if grade.score < FULL_MARKS:
        key = standing.dataset.keys[group_of(grade.id)]
        notes = grading.explain_reply(standing.benchmark, key, grade.id, reply)
    if not notes:
        return ["No point lost."]
    return [note[:LONGEST_NOTE] for note in notes[:MAX_NOTES]]


def _ending(response: str, room: int) -> str:
    """A reply that is too long loses its start, since the answer comes last."""
    excess = len(response) - room
    if excess <= 0:
        return response
    return f"[{excess:,} characters before this are in the bundle]\n{response[excess:]}"
