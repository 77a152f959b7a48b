"""The files that serve the pages: style, script, icon, and what the host needs."""

from __future__ import annotations

import base64
import hashlib
from pathlib import Path

from benchcore.base import markup
from benchcore.base.markup import Html, tag
from prbench.site import links

# The host serves 404.html at any depth, where no relative link to the stylesheet would hold.
_STYLE_404 = ":root{color-scheme:light dark;font:18px/1.5 system-ui,sans-serif}main{margin:20vh 1rem;text-align:center}"
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="3" fill="#0b5c8f"/>'
    '<path d="M4 8.5l3 3 5-7" fill="none" stroke="#fff" stroke-width="2"/></svg>\n'
)


def assets(site_url: str) -> dict[str, str]:
    """The text of each file, by its path."""
    return {
        links.STYLESHEET: markup.stylesheet() + _shipped("site.css") + _shipped("evidence.css"),
        links.SCRIPT: _shipped("site.js"),
        links.ICON: _ICON,
        "_headers": _headers(),
        "404.html": _not_found_page(site_url),
    }


def _shipped(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _headers() -> str:
    """The HTTP headers that the host adds, under the pattern of the paths that get them."""
    return (
        "/*\n"
        f"  Content-Security-Policy: {_content_policy()}\n"
        "  X-Content-Type-Options: nosniff\n"
        "  Referrer-Policy: no-referrer\n"
        f"/{links.CHECKPOINT_FILE}\n"
        "  Content-Type: text/plain; charset=utf-8\n"
        "  Cache-Control: no-store\n"
    )


def _content_policy() -> str:
    """Pages show strangers' text, so nothing inline is allowed but the style of the 404 page, by its hash."""
    style_hash = base64.b64encode(hashlib.sha256(_STYLE_404.encode()).digest()).decode()
    directives = [
        "default-src 'none'",
        f"style-src 'self' 'sha256-{style_hash}'",
        "script-src 'self'",
        "img-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
    ]
    return "; ".join(directives)


def _not_found_page(site_url: str) -> str:
    home = tag("a", "Go to the ranking", href=site_url or "/")
    body = tag("main", tag("h1", "No such page"), tag("p", home))
    return markup.document("No such page", tag("style", Html(_STYLE_404)), body)
