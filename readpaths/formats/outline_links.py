"""Finds the links in a run of Markdown that could be steps, however they are written."""

import re
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode as Node

from readpaths.formats.files import Unreadable
from readpaths.formats.markdown_source import parse_inline, plain

MAX_LINKS = 2000
NO_PAGE = re.compile(r"$|#|(?:mailto|tel|sms|ircs?|xmpp|ftp|magnet):", re.IGNORECASE)
HTML_LINK = re.compile(r"""<a\s[^<>]*?href=["']([^"'<>]+)["'][^<>]*>(.{0,500}?)</a>""", re.I | re.S)
SPACED_TARGET = re.compile(r"\]\(([^()<>\n\"]{1,500})\)")
BARE_URL = re.compile(
    r"(?:(?P<title>[^`\n]{1,200}?)(?:[:,]\s|\s[-–—|]\s|\t|\s(?=\(http))\s*)??"
    r"(?P<open>\()?(?P<url>(?:https?://|www\.)[^\s<>]+?)(?(open)\))(?=[.,;:]?(?:\s|$))"
)
CHECKBOX = re.compile(r"^\[[ xX]\]\s*")


class Link(NamedTuple):
    text: str
    target: str
    before: str  # The source on either side of it.
    after: str


def links_in(inline: Node) -> list[Link]:
    """Those that lead to another page, and are more than a badge."""
    if "](" in inline.content or "<a" in inline.content.lower():
        return _marked(inline) or _marked(parse_inline(_mended(inline.content))) or _bare(inline)
    return _marked(inline) or _bare(inline)


def has_only_links(inline: Node) -> bool:
    """True if nothing but punctuation stands between them."""
    if "<a" in inline.content.lower():
        inline = parse_inline(_mended(inline.content)) if not _marked(inline) else inline
    return not re.search(r"\w", _outside_links(inline))


def _outside_links(node: Node) -> str:
    if node.type in ("link", "image"):
        return ""
    return "".join(map(_outside_links, node.children)) if node.children else plain(node)


def _marked(inline: Node) -> list[Link]:
    links = []
    for node in inline.walk():
        target = str(node.attrs["href"]) if node.type == "link" else ""
        if not NO_PAGE.match(target) and not _is_badge(node):
            start, end = node.meta["span"]
            text = "" if node.markup == "autolink" or plain(node) == target else plain(node)
            links.append(Link(text, _whole(target), inline.content[:start], inline.content[end:]))
        if len(links) > MAX_LINKS:
            raise Unreadable("A path can have at most 2000 steps.")
    return links


def _whole(address: str) -> str:
    return f"https://{address}" if address.startswith("www.") else address


def _is_badge(link: Node) -> bool:
    # A link in an image's description has no place of its own in the source.
    is_in_image = link.parent is not None and link.parent.type == "image"
    return is_in_image or (bool(link.children) and not plain(link))


def _mended(markdown: str) -> str:
    """With links in HTML, and targets that hold spaces, as CommonMark wants them."""
    return HTML_LINK.sub(r"[\2](<\1>)", SPACED_TARGET.sub(r"](<\1>)", markdown))


def _bare(inline: Node) -> list[Link]:
    """An address that opens the text or follows a title, but not one within a sentence."""
    text = CHECKBOX.sub("", inline.content)
    found = BARE_URL.match(text)
    if not found or "](" in text[: found.end()]:
        return []
    title = plain(parse_inline(found["title"] or ""))
    return [Link(title, _whole(found["url"]), "", text[found.end() :].lstrip(".,;"))]
