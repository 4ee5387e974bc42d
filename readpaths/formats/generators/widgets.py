"""What themes commonly offer as shortcodes, Liquid tags or includes, under their usual names."""

import re
import textwrap
from collections.abc import Callable
from functools import partial
from urllib.parse import quote

from readpaths.formats.generators import tags, writing
from readpaths.formats.generators.manuscript import Manuscript
from readpaths.formats.generators.tags import Tag
from readpaths.formats.markdown_code import HELD, Listing
from readpaths.formats.markdown_text import blockquote

# Themes name a callout's kind by its colour too.
_COLOURS = {"primary": "note", "secondary": "note", "default": "note", "red": "caution"}
# What would be framed from another site is linked: its address, and the arguments that fill it.
_ELSEWHERE = {
    "asciinema": ("https://asciinema.org/a/{}", "id key"),
    "bilibili": ("https://www.bilibili.com/video/{}", "id"),
    "gist": ("https://gist.github.com/{}/{}", "user", "id"),
    "instagram": ("https://www.instagram.com/p/{}/", "id"),
    "mapbox": ("https://www.openstreetmap.org/?mlon={}&mlat={}", "lng", "lat"),
    "tweet": ("https://x.com/{}/status/{}", "user", "id"),
    "twitter": ("https://x.com/{}/status/{}", "user", "id"),
    "x": ("https://x.com/{}/status/{}", "user", "id"),
}
_ADDRESS = "href url link src auto file"


def restate(tag: Tag, manuscript: Manuscript) -> str:
    widget = _WIDGETS.get(tag.name.lower().replace("_", "-"))
    new = widget(tag, manuscript) if widget else None
    return tags.unknown(tag, manuscript) if new is None else new


def is_known(name: str) -> bool:
    return name in _WIDGETS


def argument(tag: Tag, names: str, position: int | None = None) -> str:
    """By the first of `names` that the tag has, or else by its position."""
    bare = [] if position is None else tag.bare[position:]
    return next(filter(None, [*map(tag.named.get, names.split()), *bare[:1]]), "")


def _callout(tag: Tag, _manuscript: Manuscript) -> str | None:
    if not (body := tag.inner or argument(tag, "content text")):
        return None
    is_kind = tag.name.lower() in writing.CALLOUTS
    kind = argument(tag, "type style color context", None if is_kind else 0).lower()
    title = argument(tag, "title header", 0 if is_kind else 1)
    kind = kind or (tag.name if is_kind else "note")
    is_closed = argument(tag, "open expanded", 2) == "false"
    return writing.callout(_COLOURS.get(kind, kind), title, body, "-" if is_closed else "")


def _details(tag: Tag, _manuscript: Manuscript) -> str:
    is_open = argument(tag, "open expanded", 1) in ("true", "open")
    title = argument(tag, "summary title", 0) or "Details"
    return writing.callout("note", title, tag.inner or "", "+" if is_open else "-")


def _tab(tag: Tag, manuscript: Manuscript) -> str:
    body, language = tag.inner or "", argument(tag, "codelang lang")
    if language and not tag.written.startswith("{{%") and argument(tag, "text") != "true":
        body = Listing(language, body).fenced()
    # Jekyll's plugin names the group first.
    label = argument(tag, "name title header label tabName", -1) or language
    return writing.tab(label, body, manuscript)


def _tabs(tag: Tag, manuscript: Manuscript) -> str:
    labels = iter(argument(tag, "items").split(","))

    def labelled(mark: re.Match[str]) -> str:
        head = manuscript.shelf.restore(mark[0]).rstrip()
        is_bare = re.fullmatch(":+ tab", head)
        return manuscript.hold(f"{head} {next(labels, '').strip() or '…'}") if is_bare else mark[0]

    return writing.tabs(HELD.sub(labelled, tag.inner or ""), manuscript)


def _figure(tag: Tag, _manuscript: Manuscript) -> str | None:
    if not (address := argument(tag, "src image_path path file image url", 0)):
        return None
    credit = argument(tag, "attr")
    if credit and (source := argument(tag, "attrlink")):
        credit = writing.link(credit, source)
    words = [argument(tag, "title"), argument(tag, "caption description"), credit, tag.inner]
    caption = " ".join(filter(None, words))
    shown = writing.image(address, argument(tag, "alt") or caption)
    if target := argument(tag, "link href"):
        shown = writing.link(shown, target)
    return writing.block(f"{shown}\n\n{caption}") if caption else shown


def _video(tag: Tag, manuscript: Manuscript) -> str | None:
    site = writing.VIDEOS.get(argument(tag, "provider") or tag.name.lower())
    if not site or not (name := argument(tag, "id", 0)):
        return _figure(tag, manuscript)
    return writing.block(name if "://" in name else site + name)


def _elsewhere(tag: Tag, _manuscript: Manuscript) -> str | None:
    address = argument(tag, _ADDRESS, 0)
    if tag.name == "music" and argument(tag, "server", 0) == "netease":
        kind, name = quote(argument(tag, "type", 1)), quote(argument(tag, "id", 2))
        address = f"https://music.163.com/#/{kind}?id={name}" if name.isdecimal() else ""
    elif ("/" not in address and "." not in address) or tag.name == "mapbox":
        pattern, *names = _ELSEWHERE.get(tag.name, ("", ""))
        values = [quote(argument(tag, each, number)) for number, each in enumerate(names)]
        address = pattern.format(*values) if all(values) else ""
    elif tag.name == "gist" and "://" not in address:
        address = f"https://gist.github.com/{address}"
    words = tag.inner or " – ".join(filter(None, map(tag.named.get, ("title", "name", "artist"))))
    return writing.block(writing.link(words, address)) if address else None


def _link(tag: Tag, _manuscript: Manuscript) -> str | None:
    address = argument(tag, "href url link relref", 0)
    words = tag.inner or argument(tag, "content name text title", 1)
    return writing.link(words, address) if address else words or None


def _card(tag: Tag, _manuscript: Manuscript) -> str:
    title, address = argument(tag, "title header"), argument(tag, "link href url")
    picture = argument(tag, "image")
    head = writing.link(title, address) if address else title
    parts = [picture and writing.image(picture), head and f"**{head}**"]
    parts += [argument(tag, "subtitle description"), tag.inner or "", argument(tag, "footer")]
    return writing.block("\n\n".join(filter(None, parts)))


def _quote(tag: Tag, _manuscript: Manuscript) -> str | None:
    work, address = argument(tag, "source cite title"), argument(tag, "url link")
    credits = [argument(tag, "author", 0), writing.link(work, address) if address else work]
    credit = ", ".join(filter(None, credits))
    return tag.inner and writing.block(blockquote(tag.inner + (credit and f"\n\n— {credit}")))


def _file(tag: Tag, _manuscript: Manuscript) -> str:
    within = textwrap.indent(f"\n{tag.inner}", "  ") if tag.inner else ""
    return f"- `{argument(tag, 'name', 0)}`{within}"


def _badge(tag: Tag, _manuscript: Manuscript) -> str | None:
    named = map(tag.named.get, ("title", "content", "text", "value"))
    words = " ".join(filter(None, [*named, *tag.bare, tag.inner]))
    address = argument(tag, "link href")
    return f"**{writing.link(words, address) if address else words}**" if words else None


def _layout(tag: Tag, _manuscript: Manuscript, *, is_inline: bool = False) -> str | None:
    """It only arranges or adorns what it holds."""
    if tag.inner is None:
        return None
    inner = re.sub(r"(?m)^<--->.*", "", tag.inner)
    return inner if is_inline and "\n" not in inner else writing.block(inner)


_NAMES: dict[Callable[[Tag, Manuscript], str | None], str] = {
    _callout: "admonition alert aside callout hint notice pageinfo caution danger important info "
    "note tip warning",
    _details: "collapse details expand spoiler",
    _tab: "tab",
    _tabs: "tabpane tabs",
    _figure: "figure image img picture",
    _video: "video vimeo youtube",
    _elsewhere: " ".join([*_ELSEWHERE, "audio embed iframe music pdf"]),
    _link: "button link person",
    _card: "card",
    _quote: "blockquote quote",
    _file: "filetree/file filetree/folder",
    _badge: "badge version",
    _layout: "cardpane cards center column columns filetree/container lead step stepper steps",
    partial(_layout, is_inline=True): "html rawhtml style typeit unsafe",
}
_WIDGETS = {name: widget for widget, names in _NAMES.items() for name in names.split()}
