"""The head, the menu and the footer around every page."""

from __future__ import annotations

from benchcore.base import markup
from benchcore.base.markup import Content, Html, tag
from prbench.site import links
from prbench.site.downloads import data
from prbench.site.publication import Publication
from prbench.site.words import terms, wording


class Frame:
    def __init__(self, publication: Publication) -> None:
        self._site_title = publication.settings.title
        self._receipt_count = publication.checkpoint.size
        self._menu = _menu(publication)

    def page(self, path: str, title: str, *content: Content) -> tuple[str, bytes]:
        """The path and the bytes of a whole page. One without a title of its own bears the site's."""
        up = "../" * path.count("/")
        head = [
            tag("link", rel="stylesheet", href=up + links.STYLESHEET),
            tag("link", rel="icon", href=up + links.ICON),
            tag("script", src=up + links.SCRIPT, defer=""),
        ]
        body = [
            tag("a.skip", "Skip to the content", href="#content"),
            self._header(path, up),
            tag("main", content, id="content"),
            self._footer(up),
        ]
        full_title = f"{title} | {self._site_title}" if title else self._site_title
        return path, markup.document(full_title, head, body).encode()

    def _header(self, path: str, up: str) -> Html:
        home = tag("a.name", self._site_title, href=up + links.FRONT_PAGE)
        menu = []
        for target, text in self._menu.items():
            current = "page" if target == path else None
            menu.append(tag("a", text, href=up + target, aria_current=current))
        return tag("header", tag("div.bar", home, tag("nav", menu)))

    def _footer(self, up: str) -> Html:
        claim = f"Every number follows from the first {self._receipt_count:,} receipts of the ledger. "
        audit = tag("a", "Check them", href=up + links.AUDIT_PAGE)
        as_json = tag("a", "JSON", href=up + data.RESULTS)
        as_csv = tag("a", "CSV", href=up + data.RESULTS_CSV)
        return tag("footer", terms.linked(claim, up), audit, ", or download ", as_json, " or ", as_csv, ".")


def _menu(publication: Publication) -> dict[str, str]:
    """The text of each link, by the path that it leads to."""
    menu = {links.FRONT_PAGE: "Ranking"}
    for section in links.sections(publication):
        menu[section.path] = wording.page_title(section.standings[0], short=True)
    if publication.settings.self_reported:
        menu[links.COMMUNITY_PAGE] = "Community"
    menu[links.TERMS_PAGE] = "Terms"
    menu[links.AUDIT_PAGE] = "Audit"
    return menu
