"""A page for each public item: the packet with its traps marked, beside every solver's reply and points lost."""

from __future__ import annotations

from collections.abc import Iterator

from benchcore.base.markup import Content, tag
from benchcore.receipts.ranking import Entry
from benchcore.receipts.results import load_replies
from benchcore.running import report
from benchcore.schema import FULL_MARKS, Grade, Item, Reply, group_of
from benchcore.scoring import grading
from benchcore.workspace.datasets import CANARY
from prbench.site.layout import MAX_ITEM_PAGES, Frame, item_path, section_path, solver_link
from prbench.standings.standing import Standing

# Replies share this many characters of a page. Even fully escaped, they stay under the host's 25 MiB.
PAGE_CHARACTERS = 2_000_000
LONGEST_REPLY = 6_000
SHOWN_NOTES, LONGEST_NOTE = 8, 400


def item_pages(frame: Frame, standing: Standing) -> Iterator[tuple[str, bytes]]:
    dataset = standing.dataset
    items = list(dataset.items.values())[:MAX_ITEM_PAGES]
    room = min(LONGEST_REPLY, PAGE_CHARACTERS // len(standing.ranked))
    answers: list[list[Content]] = [[] for _ in items]
    for entry in standing.ranked:
        replies = load_replies(dataset.root, entry.run)
        for shown, item, grade in zip(answers, items, standing.grades(entry)):
            shown.append(_answer(standing, entry, grade, replies[item.id], room))
    for index, item in enumerate(items):
        around = {"Previous": items[index - 1], "Next": items[(index + 1) % len(items)]}
        links = [tag("a", standing.split, href=f"../../{section_path(standing)}#{standing.state.id}")]
        links += [tag("a", name, href=f"../../{item_path(standing, other.id)}") for name, other in around.items()]
        if item.documents:
            links.append(tag("a", "The documents", href=f"../../{item_path(standing, group_of(item.id))}"))
        columns = tag("div.beside", _question(standing, item), tag("div", tag("h2", "Replies"), answers[index]))
        content = [tag("h1", item.id), tag("nav.jump", links, aria_label="Items"), columns, tag("p.soft", CANARY)]
        yield frame.page(item_path(standing, item.id), item.id, content)
    for group, documents in {group_of(item.id): item.documents for item in items if item.documents}.items():
        listed = [tag("details", tag("summary", path), tag("pre", text)) for path, text in documents.items()]
        yield frame.page(item_path(standing, group), group, tag("h1", f"The documents of {group}"), listed)


def _question(standing: Standing, item: Item) -> Content:
    marks = standing.benchmark.annotate(standing.dataset.keys[group_of(item.id)], item)
    lines = [
        tag("mark", tag("span.badge.bad", marks[line]), " ", line) if line in marks else tag("span.row", line or " ")
        for line in item.task.rstrip().split("\n")
    ]
    return tag("div.question", tag("h2", "What was asked"), tag("pre", lines, tabindex=0))


def _answer(standing: Standing, entry: Entry, grade: Grade, reply: Reply, room: int) -> Content:
    key = standing.dataset.keys[group_of(grade.id)]
    notes = grading.explain_reply(standing.benchmark, key, grade.id, reply) if grade.score < FULL_MARKS else []
    cut = len(reply.response) - room
    text = f"[{cut:,} characters before this are in the bundle]\n{reply.response[cut:]}" if cut > 0 else reply.response
    return tag(
        "section.reply",
        tag(
            "h3",
            tag("span.score", report.shown(grade.score, standing.scale)),
            solver_link(entry.run, "../../", standing.split),
        ),
        tag("ul", [tag("li", note[:LONGEST_NOTE]) for note in notes[:SHOWN_NOTES] or ["No point lost."]]),
        tag("pre", text or "(no text)", tabindex=0),
        id=f"run-{entry.run.number}",
    )
