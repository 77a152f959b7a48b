"""Take a page apart into its tables and the passages of text around them."""

from __future__ import annotations

from dataclasses import dataclass, field
from html.parser import HTMLParser

from benchcore.base import markup

UNREADABLE = "is not HTML in UTF-8"
_INLINE_TAGS = frozenset(("a", "b", "code", "em", "i", "small", "span", "strong"))
_HEADING_TAGS = frozenset(("h1", "h2", "summary"))
_CODE_TAGS = frozenset(("script", "style"))


def as_read(text: str) -> str:
    """What the reader finds where a builder wrote `text`."""
    return " ".join(markup.printable(text).split())


@dataclass
class Passage:
    """A paragraph, a cell or the like. `pieces` is its text, cut at each tag. `link` is where its first link leads."""

    heading: str
    pieces: list[str] = field(default_factory=list)
    link: str = ""

    @property
    def text(self) -> str:
        return " ".join(self.pieces)


@dataclass
class Table:
    """`heading` is the last one above the table. The first row has the columns' names."""

    caption: str
    heading: str
    rows: list[list[Passage]] = field(default_factory=list)


@dataclass
class Page:
    """`passages` has all the text that is in no cell of a table."""

    main_heading: Passage | None = None
    tables: list[Table] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)


def read_page(content: bytes) -> Page | None:
    """None where it is no HTML in UTF-8."""
    reader = _Reader()
    try:
        reader.feed(content.decode())
        reader.close()
    except (ValueError, AssertionError, NotImplementedError):  # The last two are how html.parser refuses `<![x`.
        return None
    reader.page.passages = [passage for passage in reader.page.passages if passage.pieces]
    return reader.page


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.page = Page()
        self._heading = Passage("")
        self._caption = ""
        self._row: list[Passage] | None = None
        self._in_cell = False
        self._in_code = False
        self._passage = Passage("")
        self.page.passages.append(self._passage)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        self._in_code = tag in _CODE_TAGS
        if tag == "a" and not self._passage.link:
            self._passage.link = attributes.get("href", "")
        elif tag == "div":
            # A table's caption is the label of the region around it.
            self._caption = attributes.get("aria-label", "")

        if tag == "table":
            self.page.tables.append(Table(self._caption, self._heading.text))
            self._caption = ""
        elif tag == "tr" and self.page.tables:
            self._row = []
            self.page.tables[-1].rows.append(self._row)
        elif tag in ("td", "th") and self._row is not None:
            self._passage = Passage(self._heading.text)
            self._row.append(self._passage)
            self._in_cell = True
        elif tag not in _INLINE_TAGS and not self._in_cell:
            self._start_passage()

        if tag in _HEADING_TAGS:
            self._heading = self._passage
        if tag == "h1" and self.page.main_heading is None:
            self.page.main_heading = self._passage

    def handle_endtag(self, tag: str) -> None:
        self._in_code = False
        if tag in ("td", "th", "tr", "table"):
            self._in_cell = False
        if tag not in _INLINE_TAGS and not self._in_cell:
            self._start_passage()

    def handle_data(self, data: str) -> None:
        text = as_read(data)
        if text and not self._in_code:
            self._passage.pieces.append(text)

    def _start_passage(self) -> None:
        self._passage = Passage(self._heading.text)
        self.page.passages.append(self._passage)
