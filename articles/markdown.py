"""Turns editors' Markdown into HTML that is safe to show. Nothing else in the project does.

Every id in the result starts with a `scope`, so that a heading cannot take an id of the page
around it, and two texts on one page keep their footnotes apart.
"""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from html.parser import HTMLParser
from typing import Any, NamedTuple
from urllib.parse import unquote, urljoin

import nh3
from django.conf import settings
from django.utils import translation
from django.utils.safestring import SafeString
from markdown_it.token import Token
from pygments.token import STANDARD_TYPES

from articles.dialect import blocks, code, maths, parser, raw_html
from articles.dialect.headings import as_on_github
from articles.images import Picture
from articles.images.html import TAG, pictures_in, with_sizes

# Notes and summaries are shown over and over; bodies are too large to keep.
MEMO_LENGTH = 2000
# One line that no Markdown rule could match, which most notes are.
PLAIN_SENTENCE = re.compile(
    r"[^\W\d_](?:[^\x00-\x1f\\`*_\[<&~$@.:]++|(?<![wW]{3})\.|(?<!xmpp):(?!//))*+(?<!\s)"
)
ONE_PARAGRAPH = re.compile(r"<p>((?:(?!</p>).)*)</p>\s*", re.DOTALL)
HEADING = re.compile(r'<h([23]) id="([^"]+)">(.*?)</h\1>', re.DOTALL)

TAGS = raw_html.TAGS
SCHEMES = {"http", "https", "mailto", "tel"}
ALIGNMENTS = {"align-left", "align-center", "align-right"}
ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    **dict.fromkeys(maths.TAGS, maths.ATTRIBUTES),
    "*": {"class", "id", "title", "lang", "dir"},
    "a": {"href", "aria-hidden"},
    "details": {"open"},
    "source": {"src", "type"},
    "video": {"src", "poster", "width", "height", "loop", "muted"},
}
_CALLOUTS = {"callout", *(f"callout-{kind}" for kind in blocks.CALLOUTS)}
CLASSES = {
    "a": {"anchor", "footnote-backref"},
    "code": {"faulty"},
    "details": _CALLOUTS,
    "div": {*_CALLOUTS, "diagram", "math", "tabs"},
    "figure": {"listing"},
    "li": {"task"},
    "p": {"callout-title", "embed", "tab-name"},
    "section": {"footnotes", "tab"},
    "span": {*STANDARD_TYPES.values(), "done", "to-do"} - {""},
    "summary": {"callout-title"},
    "sup": {"footnote-ref"},
    "td": ALIGNMENTS,
    "th": ALIGNMENTS,
}
# What scrolls sideways must be within the keyboard's reach.
FORCED = {"img": {"loading": "lazy"}, "pre": {"tabindex": "0"}, "table": {"tabindex": "0"}}
FORCED["video"] = {"controls": "", "preload": "metadata"}

_LANGUAGE_CLASS = re.compile(r"language-[\w+#.-]{1,40}")
_ATTRIBUTES = r'(?: [\w-]+="[^"]*")*?'
_VIDEO = re.compile(
    rf'<video{_ATTRIBUTES}(?:>\s*<source{_ATTRIBUTES})? src="(https?://[^"<>]+)"{_ATTRIBUTES}>'
    rf"(?:[^<]|<source{_ATTRIBUTES}>)*+</video>"
)
_ID = re.compile(r' id="([^"]*)"')
_TITLE = re.compile(r"<h1>(.*?)</h1>", re.DOTALL)
_PLACE = re.compile(r"at-\d+")
_HOLDS_TEXT = {"a", "dd", "dt", "h2", "h3", "h4", "h5", "h6", "li", "p", "span", "td", "th"}
_MAY_LINK = re.compile(r"\][(:]|[<@]|://|[wW]{3}\.")
# The names of the operator's plugins. What is cut from texts and stored depends on them.
plugin_names: list[str] = []


class Heading(NamedTuple):
    level: int
    id: str
    title: str


class Reference(NamedTuple):
    url: str
    # An image's alternative text, which may be empty. A link has None.
    alt: str | None = None


def add_plugin(
    plugin: Callable[..., None],
    *,
    classes: Mapping[str, Iterable[str]] | None = None,
    **options: Any,
) -> None:
    """Adds a markdown-it-py plugin, from an app's `ready`. Its HTML is sanitised like the rest.

    `classes` are those that it needs the sanitiser to keep, by tag.
    """
    parser.use(plugin, **options)
    for tag, names in (classes or {}).items():
        # A new set, as some tags share theirs.
        CLASSES[tag] = {*CLASSES.get(tag, ()), *([names] if isinstance(names, str) else names)}
    plugin_names.append(f"{plugin.__module__}.{getattr(plugin, '__qualname__', '')}")
    for memo in (_convert_memoised, _words_memoised, _references, _references_memoised):
        memo.cache_clear()


def render(text: str, scope: str = "text", base_url: str = "", source: str = "") -> SafeString:
    """`text` as blocks. With `base_url`, its relative links lead where they would from there.

    Labels, such as a callout's, are in the active language. If `text` translates `source`, links to
    the sections of that lead to its own.
    """
    if _is_plain(text):
        return SafeString(f"<p>{html.escape(text, quote=False)}</p>\n")
    convert = _convert_memoised if len(text) + len(source) <= MEMO_LENGTH else _convert
    return SafeString(convert(text, scope, base_url, translation.get_language(), source))


def render_inline(text: str, scope: str = "text", base_url: str = "") -> SafeString:
    """A single paragraph without its `<p>`, to follow a label. Anything more stays blocks."""
    if _is_plain(text):
        return SafeString(html.escape(text, quote=False))
    blocks = render(text, scope, base_url)
    paragraph = ONE_PARAGRAPH.fullmatch(blocks)
    return SafeString(paragraph[1]) if paragraph else blocks


def plain_text(text: str) -> str:
    """The words of `text` on one line. Not HTML: escape it like any other string."""
    if not _is_plain(text):
        text = (_words_memoised if len(text) <= MEMO_LENGTH else _words)(text)
    return " ".join(text.split())


def headings(rendered: str) -> list[Heading]:
    """The sections and subsections in what `render` returned. Titles are plain text."""
    found = (
        Heading(int(level), html.unescape(id_), _words_of(title))
        for level, id_, title in HEADING.findall(rendered)
    )
    return [heading for heading in found if heading.title.strip()]


def pictures(text: str) -> list[Picture]:
    """This site's images that `text` shows or links to, once each."""
    return list(dict.fromkeys(pictures_in(render(text))))


def references(text: str) -> tuple[Reference, ...]:
    """The links and images of `text`, in order. What stands in code is neither."""
    if not (plugin_names or _MAY_LINK.search(text)):
        return ()
    return (_references_memoised if len(text) <= MEMO_LENGTH else _references)(text)


def faulty_formulas(text: str) -> list[str]:
    """The source of each formula that readers would get as source."""
    tokens = _tokens(text) if "$" in text or "math" in text else ()
    found = (
        t
        for t in tokens
        if t.tag == "math" or (t.type == "fence" and code.language_of(t) == "math")
    )
    return [token.content.strip() for token in found if maths.mathml(token.content) is None]


def diagrams(text: str) -> list[str]:
    """The source of each."""
    fences = (t for t in _tokens(text) if t.type == "fence") if "mermaid" in text else ()
    return [fence.content for fence in fences if code.language_of(fence) == "mermaid"]


def ids_in(rendered: str) -> set[str]:
    return {
        html.unescape(found[1]) for tag in TAG.finditer(rendered) if (found := _ID.search(tag[2]))
    }


def with_plain_ids(page: str, scope: str = "text") -> str:
    """Lets `#load` lead to `#text-load`, unless the page has its own use for that name."""
    taken = ids_in(page) if f' id="{scope}-' in page else set()

    def named(tag: re.Match[str]) -> str:
        found = _ID.search(tag[2])
        name = found[1].removeprefix(f"{scope}-") if found else ""
        if not name or html.unescape(name) in taken or _PLACE.fullmatch(name):
            return tag[0]
        taken.add(html.unescape(name))
        anchor = f'<span id="{name}"></span>'
        return tag[0] + anchor if tag[1] in _HOLDS_TEXT else anchor + tag[0]

    return TAG.sub(named, page) if taken else page


def with_title_id(page: str) -> str:
    """A file's first heading becomes its title on import, and links to it must still land."""
    title = _TITLE.search(page)
    name = as_on_github(_words_of(title[1])) if title else ""
    is_free = name and f' id="{name}"' not in page and not _PLACE.fullmatch(name)
    return page.replace("<h1>", f'<h1 id="{name}">', 1) if is_free else page


def _is_plain(text: str) -> bool:
    """A plugin may give a meaning to any character."""
    return not plugin_names and PLAIN_SENTENCE.fullmatch(text) is not None


def _tokens(text: str) -> Iterator[Token]:
    for block in parser.parse(text):
        yield from block.children or [block]


def _words(text: str) -> str:
    return _words_of(parser.render(text, {"words_only": True}))


def _words_of(markup: str) -> str:
    # The sanitiser would drop a formula whole.
    return html.unescape(nh3.clean(maths.as_words(markup), tags=set()))


_words_memoised = lru_cache(maxsize=4096)(_words)


class _ReferenceFinder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[Reference] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: (value or "").strip() for name, value in attrs}
        if tag == "a" and values.get("href"):
            self.found.append(Reference(values["href"]))
        elif tag in ("video", "source") and values.get("src"):
            self.found.append(Reference(values["src"]))
        elif tag == "img" and values.get("src"):
            self.found.append(Reference(values["src"], values.get("alt", "")))


# An import stores a body and publishes it at once.
@lru_cache(maxsize=4)
def _references(text: str) -> tuple[Reference, ...]:
    finder, unsafe = _ReferenceFinder(), parser.render(text, {"words_only": True})
    tags = {"a", "img", "source", "video"}
    finder.feed(nh3.clean(unsafe, tags=tags, attributes=ATTRIBUTES, url_schemes=SCHEMES))
    return tuple(finder.found)


_references_memoised = lru_cache(maxsize=4096)(_references.__wrapped__)


def _convert(text: str, scope: str, base_url: str, _language: str, source: str) -> str:
    unsafe = parser.render(text, {"source": source})
    ids = set(re.findall(r"""\bid=["']?([^"'\s>]+)""", unsafe))

    def rewrite(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "class":
            return _classes(tag, value)
        if attribute == "id":
            return f"{scope}-{value}"
        if attribute == "href" and value.startswith("#"):
            return f"#{scope}-{value[1:]}" if unquote(value[1:]) in ids else value
        return _resolve(base_url, value) if attribute in {"href", "src", "poster"} else value

    safe = nh3.clean(
        unsafe,
        tags=TAGS | maths.TAGS,
        attributes=ATTRIBUTES,
        set_tag_attribute_values=FORCED,
        tag_attribute_values={"a": {"tabindex": {"-1"}}, "div": {"tabindex": {"0"}}},
        attribute_filter=rewrite,
        url_schemes=SCHEMES,
        link_rel=None,
    )
    return with_sizes(blocks.with_tick_boxes(_VIDEO.sub(_own_video_or_link, safe)))


_convert_memoised = lru_cache(maxsize=4096)(_convert)


def _resolve(base_url: str, url: str) -> str | None:
    try:
        return urljoin(base_url, url)
    except ValueError:
        return None


def _classes(tag: str, value: str) -> str | None:
    allowed = CLASSES.get(tag, ())
    kept = (
        n for n in value.split() if n in allowed or (tag == "code" and _LANGUAGE_CLASS.fullmatch(n))
    )
    return " ".join(kept) or None


def _own_video_or_link(video: re.Match[str]) -> str:
    """Pages load no video from another site."""
    url = video[1]
    return video[0] if url.startswith(f"{settings.BASE_URL}/") else f'<a href="{url}">{url}</a>'
