"""Reads the posts and pages of a WordPress export as hosted articles."""

import html
import re
from collections import defaultdict
from functools import partial
from urllib.parse import parse_qs, unquote, urldefrag, urljoin, urlsplit
from xml.etree.ElementTree import Element

from readpaths.formats.article_fields import parse_date
from readpaths.formats.blog_posts import NO_IMAGES, Remarks, if_later, post_link
from readpaths.formats.entries import Collection, Entry
from readpaths.formats.html_text import words_of
from readpaths.formats.markdown_text import paragraph
from readpaths.formats.wordpress_blocks import Patterns, footnotes, mark_footnotes
from readpaths.formats.wordpress_shortcodes import Shortcodes

# The namespace differs by version, and between http and https.
NAMESPACE = re.compile(r"\{https?://wordpress\.org/export/[\d.]+/(excerpt)?/?\}")
CONTENT = "{http://purl.org/rss/1.0/modules/content/}encoded"
# What WordPress keeps for itself, which nobody would miss.
MACHINERY = re.compile(r"attachment|nav_menu_item|revision|custom_css|wp_.*|acf-.*|oembed_cache")
_STATES = {"publish": "", "future": "scheduled", "private": "private", "trash": "in the trash"}
# Jetpack's blocks, which WordPress.com's paid newsletters use.
_PAYWALL = re.compile(r"<!-- wp:(?:jetpack/paywall|premium-content/)")


def is_wordpress(root: Element) -> bool:
    return any(NAMESPACE.match(each.tag) for each in root.iterfind("channel/*")) or any(
        NAMESPACE.match(each.tag) for each in root.iterfind("channel/item/{*}post_type")
    )


def read_wordpress(root: Element) -> Collection:
    for element in root.iter():
        element.tag = NAMESPACE.sub(lambda found: "excerpt_" if found[1] else "", element.tag)
    blog = _Blog(root)
    entries = [blog.entry(post) for post in blog.posts]
    language = _text(root, "channel/language")
    return Collection(entries, blog.warnings(entries), language, origin="wordpress")


class _Blog:
    def __init__(self, root: Element) -> None:
        self.home = _text(root, "channel/link")
        self.items = root.findall("channel/item")
        self.posts = self.of_type("post", "page")
        self.keys = {name: _key(post) for post in self.posts for name in self.names(post)}
        self.authors = {
            _text(author, "author_login"): _text(author, "author_display_name")
            for author in root.iterfind("channel/author")
        }
        self.files = {_text(file, "post_id"): file for file in self.of_type("attachment")}
        self.attached = defaultdict(list)
        for number, file in self.files.items():
            self.attached[_text(file, "post_parent")].append(number)
        self.patterns = {
            _text(pattern, "post_id"): _text(pattern, CONTENT)
            for pattern in self.of_type("wp_block")
            if not _why_hidden(pattern)
        }
        self.notes: list[str] = []
        self.remarks = Remarks()

    def of_type(self, *types: str) -> list[Element]:
        return [item for item in self.items if _text(item, "post_type") in types]

    def names(self, post: Element) -> set[str]:
        """Each address that another post may know it by."""
        links = (_text(post, "link"), f"{self.home}/?p={_text(post, 'post_id')}")
        return {_page(link) for link in links} - {"", _page(self.home)}

    def entry(self, post: Element) -> Entry:
        title, number = words_of(_text(post, "title")), _text(post, "post_id")
        name = unquote(_text(post, "post_name")).removesuffix("__trashed")
        place, login = title[:80] or name or f"Post {number}", _text(post, "{*}creator")
        category, *further = _terms(post, "category") or [""]
        entry = Entry(
            _key(post),
            place,
            title=title,
            summary=paragraph(excerpt) if (excerpt := _excerpt(post)) else "",
            body=self.body(post, place),
            # Not `slug`: the blog's "about" is not the article that this site calls so.
            slug_hint=name or place.replace("/", " "),
            date=parse_date(_text(post, "post_date")),
            author=words_of(self.authors.get(login) or login),
            category=category,
            tags=[*dict.fromkeys(_terms(post, "post_tag") + further)],
            addresses=_addresses(post),
        )
        entry.updated_on = if_later(parse_date(_text(post, "post_modified")), entry)
        self.remarks.hold_back(entry, _why_hidden(post))
        return entry

    def body(self, post: Element, place: str) -> str:
        patterns, base = Patterns(self.patterns), _text(post, "link") or self.home
        content = patterns.expand(_text(post, CONTENT))
        content += "".join(map(footnotes, _meta(post, "footnotes")))
        if not patterns.is_whole:
            self.remarks.add("A synced pattern is missing (export “All content”)", place)
        if patterns.has_overrides:
            self.remarks.add("A synced pattern has its own words, and not the post's", place)
        attached = self.attached[_text(post, "post_id")]
        shortcodes = Shortcodes(lambda ids: "".join(map(self.picture, ids or attached)))
        markup, by_lines = shortcodes.expand(content), "<!-- wp:" not in content
        if names := ", ".join(f"[{name}]" for name in sorted(shortcodes.unknown)):
            self.notes.append(f"{place}: only the words and links of {names} were kept.")
        address = partial(self.address, base)
        return self.remarks.markdown(place, markup, address, mark_footnotes, by_lines=by_lines)

    def picture(self, number: str) -> str:
        if (file := self.files.get(number)) is None:
            return ""
        url, alt = _text(file, "attachment_url"), words_of(_text(file, "title"))
        image = f'<img src="{html.escape(url)}" alt="{html.escape(alt)}">'
        return f"<p>{image}</p><p>{html.escape(_excerpt(file))}</p>"

    def address(self, base: str, link: str) -> str:
        if not link or link.startswith("#"):
            return link
        try:
            url = urljoin(base, link)
        except ValueError:
            return link
        if key := self.keys.get(_page(url)):
            return post_link(key, urldefrag(url).fragment)
        return url

    def warnings(self, entries: list[Entry]) -> list[str]:
        types = {_text(item, "post_type") for item in self.items} - {"post", "page", ""}
        notes = self.notes + self.remarks.warnings()
        if others := ", ".join(sorted(name for name in types if not MACHINERY.fullmatch(name))):
            notes.append(f"Only posts and pages are imported. These were left out: {others}.")
        if any("![" in entry.body for entry in entries):
            notes.append(NO_IMAGES)
        return notes


def _text(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()


def _key(post: Element) -> str:
    """WordPress never changes either, whatever becomes of the post or of the blog's address."""
    guid = _text(post, "guid") or _text(post, "link") or _text(post, "title")
    return f"{_text(post, 'post_id')} {guid}"


def _page(url: str) -> str:
    """The same for every spelling of a post's address."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    query = parse_qs(parts.query)
    host = parts.netloc.lower().removeprefix("www.")
    number = query.get("p") or query.get("page_id")
    return f"{host}?{number[0]}" if number else host + unquote(parts.path).rstrip("/")


def _excerpt(post: Element) -> str:
    return words_of(_text(post, "excerpt_encoded"))


def _terms(post: Element, domain: str) -> list[str]:
    terms = post.iterfind(f"category[@domain='{domain}']")
    names = (words_of(each.text or "") for each in terms if each.get("nicename") != "uncategorized")
    return [name for name in names if name]


def _meta(post: Element, key: str) -> list[str]:
    fields = post.iterfind("postmeta")
    return [_text(each, "meta_value") for each in fields if _text(each, "meta_key") == key]


def _why_hidden(post: Element) -> str:
    is_limited = set(_meta(post, "_jetpack_newsletter_access")) - {"", "everybody"}
    return (
        _STATES.get(_text(post, "status"), "unpublished")
        or ("behind a password" if post.findtext("post_password") else "")
        or ("for subscribers" if is_limited or _PAYWALL.search(_text(post, CONTENT)) else "")
    )


def _addresses(post: Element) -> list[str]:
    """Its permalink, and those of its former slugs. An address like `/?p=8` has no path."""
    found = re.fullmatch(r"https?://[^/]+/*(/[^/?#][^?#]*)", _text(post, "link"))
    if not found:
        return []
    path, name = unquote(found[1]), unquote(_text(post, "post_name"))
    before, slug, after = path.rpartition(name) if name else ("", "", "")
    former = [before + unquote(old) + after for old in _meta(post, "_wp_old_slug") if old and slug]
    return [*dict.fromkeys([path, *former])]
