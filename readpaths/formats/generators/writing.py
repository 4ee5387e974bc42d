"""Writes our dialect. A block comes with blank lines around it, so it can stand anywhere."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from readpaths.formats.markdown_text import blockquote

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript

# Ours, each with the names that generators have for its like.
_KINDS = {
    "note": "abstract details example info quote cite question faq help seealso summary tldr todo",
    "tip": "check done hint success",
    "important": "attention",
    "warning": "warn",
    "caution": "bug danger error fail failure missing",
}
CALLOUTS = {name: kind for kind, names in _KINDS.items() for name in (kind, *names.split())}
VIDEOS = {"youtube": "https://www.youtube.com/watch?v=", "vimeo": "https://vimeo.com/"}


def block(markdown: str) -> str:
    return "\n\n" + markdown.strip("\n") + "\n\n"


def callout(name: str, title: str, body: str, fold: str = "") -> str:
    """`fold` is "-" if it starts closed, and "+" if open. A name that we lack is its title."""
    kind = CALLOUTS.get(name.lower(), "note")
    title = " ".join(title.split()) or ("" if kind == name.lower() else name.capitalize())
    head, body = f"[!{kind.upper()}]{fold} {title}".rstrip(), body.strip("\n").rstrip()
    # A sentence may follow at once, but a table or a numbered list would run into the head.
    gap = "\n" if re.match(r"[^\W\d][^|\n]*(?:\n(?![-=:|])|$)", body) else "\n\n"
    return block(blockquote(head + gap + body if body else head))


def tab(label: str, body: str, manuscript: "Manuscript") -> str:
    words = re.sub(r"`|\*\*|</?\w[^<>]*>", "", manuscript.shelf.restore(label))
    return _container(f"tab {' '.join(words.split())}", body, manuscript)


def tabs(body: str, manuscript: "Manuscript") -> str:
    """`body` is made of what `tab` gives."""
    return _container("tabs", body, manuscript)


def _container(head: str, body: str, manuscript: "Manuscript") -> str:
    inner = re.findall(r"(?m)^[ \t]*(:{3,})", manuscript.shelf.restore(body))
    colons = ":" * (max(map(len, inner), default=2) + 1)
    opening, closing = manuscript.hold(f"{colons} {head}"), manuscript.hold(colons)
    return block(opening + block(body.rstrip()) + closing)


def fence_info(language: str, title: str = "", marked: Iterable[str] = ()) -> str:
    """`marked` are lines and ranges, such as "2" and "4-5"."""
    mark = "'" if '"' in title else '"'
    lines = ",".join(marked)
    extras = [title and f"title={mark}{title.replace('`', '')}{mark}", lines and f"{{{lines}}}"]
    return " ".join(filter(None, [language or ("text" if any(extras) else ""), *extras]))


def image(address: str, alt: str = "", caption: str = "") -> str:
    """Also a video. The caption is Markdown."""
    words = re.sub(r"([\[\]])", r"\\\1", " ".join(alt.split()))
    shown = f"![{words}]({address.replace(' ', '%20')})"
    return block(f"{shown}\n\n{caption.strip()}") if caption.strip() else shown


def link(words: str, address: str) -> str:
    return f"[{' '.join(words.split()) or address}]({address.replace(' ', '%20')})"
