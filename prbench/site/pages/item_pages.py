"""A page for each public item: the packet with its traps marked, beside every solver's reply and points lost."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchcore.base.markup import Content, Html, headings, table, tag
from benchcore.benchmark import Annotation
from benchcore.schema import FULL_MARKS, Item, group_of
from benchcore.workspace.packing import CANARY
from prbench.site import links
from prbench.site.charts import bars
from prbench.site.pages.terms_page import WORDS_PATH
from prbench.site.parts import replies, specimens, tables
from prbench.site.parts.frame import Frame
from prbench.site.parts.replies import Stop
from prbench.site.words import wording
from prbench.standings.standing import Standing

ABOUT_DECOYS = "A trap must be dealt with. A decoy only looks like one: it is a valid sale, and must be kept."
ABOUT_SHIFTS = "Each bar is the distance from the true figure. The bars need not add up to the last."


def item_pages(frame: Frame, standing: Standing) -> Iterator[tuple[str, bytes]]:
    items = list(standing.dataset.items.values())[: links.MAX_ITEM_PAGES]
    by_group = specimens.by_group(standing, items)
    # The first item and the last are each other's neighbours.
    stops = [
        Stop(
            item,
            previous=items[index - 1],
            following=items[(index + 1) % len(items)],
            annotations=standing.benchmark.annotate(standing.dataset.key_for(item.id), item),
            specimens=by_group.get(group_of(item.id), ()),
        )
        for index, item in enumerate(items)
    ]
    sections = replies.sections_by_item(standing, stops)
    for stop in stops:
        item = stop.item
        reply_column = tag(
            "div", _distortion(standing, item), tag("h2", "Replies"), sections[item.id], _about_key(standing, item)
        )
        content = [
            tag("h1", item.id),
            _navigation(standing, stop),
            # The verdicts come first, for a phone or a keyboard. A wide screen has the question on their left.
            tag("div.beside", reply_column, _question(standing, stop)),
            tag("p.soft", CANARY),
        ]
        yield frame.page(links.item_path(standing, item.id), item.id, content)
    yield from _document_pages(frame, standing, items)


def _document_pages(frame: Frame, standing: Standing, items: Sequence[Item]) -> Iterator[tuple[str, bytes]]:
    """The items of a group share their documents, so these get one page for the group."""
    documents_by_group = {group_of(item.id): item.documents for item in items if item.documents}
    for group, documents in documents_by_group.items():
        heading = tag("h1", f"The documents of {group}")
        jumps = [tag("a", path, href=f"#{links.document_anchor(path)}") for path in documents]
        contents = tag("details", tag("summary", "Contents"), tag("nav.jump", jumps, aria_label="Documents"))
        texts = [_document(path, text) for path, text in documents.items()]
        yield frame.page(links.item_path(standing, group), group, heading, contents, texts)


def _document(path: str, text: str) -> Html:
    """It is not folded, since not every browser unfolds what a link leads to."""
    return tag("section.document", tag("h2", path), tag("pre", text), id=links.document_anchor(path))


def _navigation(standing: Standing, stop: Stop) -> Html:
    def link(selector: str, text: str, path: str) -> Html:
        return tag(selector, text, href=links.UP_FROM_ITEM + path)

    # Once a reply is chosen, the stylesheet shows that reply's own two steps instead of these.
    jumps = [
        link("a", wording.set_title(standing), links.board_path(standing)),
        link("a.step", "Previous", links.item_path(standing, stop.previous.id)),
        link("a.step", "Next", links.item_path(standing, stop.following.id)),
    ]
    if stop.item.documents:
        jumps.append(link("a", "The documents", links.item_path(standing, group_of(stop.item.id))))
    return tag("nav.jump", jumps, aria_label="Items")


def _question(standing: Standing, stop: Stop) -> Html:
    item = stop.item
    annotations = stop.annotations
    anchors = {line: links.records_anchor(trap) for trap, line in stop.telling_lines.items()}
    lines = []
    for line in item.task.rstrip().split("\n"):
        if line in annotations:
            lines.append(_marked_line(standing, line, annotations[line], anchors.pop(line, None)))
        else:
            # An empty row would have no height.
            lines.append(tag("span.row", line or " "))
    has_decoys = any(annotation.kind == "decoy" for annotation in annotations.values())
    return tag(
        "div.question.long" if stop.specimens else "div.question",
        tag("h2", "What was asked", tag("span.settings", item.id)),
        tag("p.soft", ABOUT_DECOYS) if has_decoys else None,
        tag("p.soft", tag("a", "What the words in the records mean", href=links.UP_FROM_ITEM + WORDS_PATH)),
        _about_files(standing, item),
        tag("pre", lines, tabindex=0),
        specimens.section(standing, stop.specimens),
        id=links.QUESTION_ANCHOR,
    )


def _marked_line(standing: Standing, line: str, annotation: Annotation, anchor: str | None) -> Html:
    title = wording.trap_title(annotation.name)
    if annotation.kind == "decoy":
        return tag("mark.decoy", tag("span.badge.good", f"decoy: {title}"), " ", line)
    if annotation.kind == "evidence":
        return tag(
            "mark.evidence", tag("span.badge.warn", f"evidence on {annotation.about}: {title}"), " ", line, id=anchor
        )
    noun = standing.benchmark.trap_noun
    label = f"invites a {noun}: {title}" if annotation.kind == "lure" else f"{noun}: {title}"
    badge = tag("a.badge.bad", label, href=links.UP_FROM_ITEM + links.trap_path(annotation.name))
    return tag("mark", badge, " ", line, id=anchor)


def _about_files(standing: Standing, item: Item) -> Html | None:
    if not item.files:
        return None
    command = tag("code", f"python3 -m prbench export --split {standing.split} -o FOLDER")
    shown = f"Records are shown for the first {specimens.MOST_GROUPS} {standing.benchmark.words.groups}."
    return tag("p.soft", shown, " In a bundle, ", command, " writes all the files.")


def _about_key(standing: Standing, item: Item) -> Iterator[Content]:
    sentences = standing.benchmark.describe_key(standing.dataset.key_for(item.id), item.id)
    if sentences:
        yield tag("h2", "The key")
        yield tag("ul.key", [tag("li", sentence) for sentence in sentences], tabindex=0)


def _distortion(standing: Standing, item: Item) -> Iterator[Content]:
    distortion = standing.benchmark.distortion(standing.dataset.key_for(item.id), item.id)
    if distortion is None or not distortion.by_trap:
        return
    shifts: list[tuple[Content, int]] = [
        (links.trap_link(trap, links.UP_FROM_ITEM), shift) for trap, shift in distortion.by_trap.items()
    ]
    shifts.append((tag("strong", "the figure at face value"), distortion.at_face_value))
    largest = max(abs(shift) for _, shift in shifts)
    rows = []
    for name, shift in shifts:
        bar = tag("td.shift", bars.shift_bar(shift, largest))
        rows.append(tag("tr", tables.row_heading(name), bar, tag("td.number", f"{shift / FULL_MARKS:+.1%}")))

    noun = standing.benchmark.trap_noun
    title = f"How the {noun}s moved the figure"
    yield tag("h2", title)
    yield table(title, headings(noun.capitalize(), "Low or high", "#Off by"), rows, "table.shifts")
    yield tag("p.soft", ABOUT_SHIFTS)
