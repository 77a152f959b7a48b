"""HTML, Markdown and CSV in which anyone's text stays text."""

from __future__ import annotations

import csv
import hashlib
import html
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Union

_VOID = frozenset(("meta", "link", "br", "hr"))
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN_SIGNS = re.compile(r"[\\`*\[\]<>|~#&$]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")
# Forges turn these into links and mentions even when they are escaped.
_AUTOLINK = re.compile(r"@|:(?=//)|(?<=www)\.", re.IGNORECASE)


class Html(str):
    """Markup that is safe as it stands. Any other string is escaped on its way into a tag."""


Content = Union[str, int, None, Iterable["Content"]]


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def _escaped(text: str, *, quote: bool) -> str:
    return html.escape(printable(text), quote)


def _written(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Html) else _escaped(content, quote=False)
    if isinstance(content, int):
        return str(content)
    return "".join(_written(each) for each in content or ())


def tag(selector: str, *content: Content, **attributes: object) -> Html:
    """`tag("td.number", 3, data_sort=3)`. An attribute that is None is left out."""
    name, _, classes = selector.partition(".")
    opening = f'{name} class="{classes.replace(".", " ")}"' if classes else name
    for key, value in attributes.items():
        if value is not None:
            opening += f' {key.replace("_", "-")}="{_escaped(_attribute(value), quote=True)}"'
    return Html(f"<{opening}>" if name in _VOID else f"<{opening}>{_written(content)}</{name}>")


def _attribute(value: object) -> str:
    return f"{value:.1f}" if isinstance(value, float) else str(value)


def table(caption: str, head: Iterable[Html], rows: Iterable[Html], selector: str = "table") -> Html:
    """In a region that scrolls sideways on a phone, by keyboard too."""
    body = tag(selector, tag("thead", tag("tr", head)), tag("tbody", rows))
    return tag("div.scroll", body, role="region", aria_label=caption, tabindex=0)


def headings(*names: str) -> list[Html]:
    """Column heads. A name that starts with # heads a column of numbers."""
    return [tag("th.number" if name.startswith("#") else "th", name.lstrip("#"), scope="col") for name in names]


def cards(pairs: Iterable[tuple[str, str]]) -> Html:
    return tag("dl.cards", [tag("div.card", tag("dt", name), tag("dd", value)) for name, value in pairs])


def document(title: str, head: Content, body: Content) -> str:
    metadata = [
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
    ]
    return "<!doctype html>\n" + tag("html", tag("head", metadata, head), tag("body", body), lang="en") + "\n"


def stylesheet() -> str:
    return Path(__file__).with_name("style.css").read_text("utf-8")


def markdown(text: str) -> str:
    """One line of someone's text, fit for a paragraph or a table cell."""
    escaped = _MARKDOWN_SIGNS.sub(lambda match: "\\" + match[0], printable(" ".join(text.split())))
    return _AUTOLINK.sub(lambda match: match[0] + "&#8203;", escaped)


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    head, *body = ([markdown(cell) for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))


def slug(name: str) -> str:
    """A file name for someone's text. Where that loses anything but a colon, a hash keeps names apart."""
    plain = name.replace(":", "-", 1)
    safe = re.sub(r"[^a-z0-9_.]+|\.{2,}", "-", plain.lower())[:80].strip("-.")
    if safe == plain:
        return safe
    digest = hashlib.sha256(ascii(name).encode()).hexdigest()
    return f"{safe or 'x'}-{digest[:6]}"


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """A spreadsheet runs a cell that starts like a formula, so such text gets a leading quote."""

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = printable(value)
        return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text

    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows([map(cell, row) for row in rows])
    return output.getvalue()
