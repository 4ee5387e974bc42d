"""Turns editors' Markdown into HTML that is safe to show. Nothing else in the project does.

Every id in the result starts with a `scope`, so that a heading cannot take an id of the page
around it, and two texts on one page keep their footnotes apart.
"""

import html
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from html.parser import HTMLParser
from typing import Any, NamedTuple
from urllib.parse import unquote, urljoin

import nh3
import pygments
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markdown_it.utils import OptionsDict
from mdit_py_plugins.footnote import footnote_plugin
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES
from pygments.util import ClassNotFound

from articles.images import Picture
from articles.images.html import pictures_in, with_sizes

# Notes and summaries are shown over and over; bodies are too large to keep.
MEMO_LENGTH = 2000
# One line that no Markdown rule could match, which most notes are.
PLAIN_SENTENCE = re.compile(r"[^\W\d_][^\x00-\x1f\\`*_\[<&~]*(?<!\s)")
ONE_PARAGRAPH = re.compile(r"<p>((?:(?!</p>).)*)</p>\s*", re.DOTALL)
HEADING = re.compile(r'<h([23]) id="([^"]+)">(.*?)</h\1>', re.DOTALL)

TAGS = (nh3.ALLOWED_TAGS | {"section", "tfoot"}) - {"area", "map", "nav", "header", "footer"}
SCHEMES = {"http", "https", "mailto", "tel"}
ALIGNMENTS = {"align-left", "align-center", "align-right"}
ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    "*": {"id", "title", "lang", "dir"},
    "a": {"href", "aria-hidden"},
    "details": {"open"},
}
CLASSES = {
    "a": {"anchor", "footnote-backref"},
    "section": {"footnotes"},
    "span": set(STANDARD_TYPES.values()) - {""},
    "sup": {"footnote-ref"},
    "td": ALIGNMENTS,
    "th": ALIGNMENTS,
}
# What scrolls sideways must be within the keyboard's reach.
FORCED = {"img": {"loading": "lazy"}, "pre": {"tabindex": "0"}, "table": {"tabindex": "0"}}


class Heading(NamedTuple):
    level: int
    id: str
    title: str


class Reference(NamedTuple):
    url: str
    # An image's alternative text, which may be empty. A link has None.
    alt: str | None = None


def render(text: str, scope: str = "text", base_url: str = "") -> SafeString:
    """`text` as blocks. With `base_url`, its relative links lead where they would from there."""
    if PLAIN_SENTENCE.fullmatch(text):
        return SafeString(f"<p>{html.escape(text, quote=False)}</p>\n")
    convert = _convert_memoised if len(text) <= MEMO_LENGTH else _convert
    return SafeString(convert(text, scope, base_url))


def render_inline(text: str, scope: str = "text", base_url: str = "") -> SafeString:
    """A single paragraph without its `<p>`, to follow a label. Anything more stays blocks."""
    if PLAIN_SENTENCE.fullmatch(text):
        return SafeString(html.escape(text, quote=False))
    blocks = render(text, scope, base_url)
    paragraph = ONE_PARAGRAPH.fullmatch(blocks)
    return SafeString(paragraph[1]) if paragraph else blocks


def plain_text(text: str) -> str:
    """The words of `text` on one line. Not HTML: escape it like any other string."""
    if not PLAIN_SENTENCE.fullmatch(text):
        text = html.unescape(nh3.clean(render(text), tags=set()))
    return " ".join(text.split())


def headings(rendered: str) -> list[Heading]:
    """The sections and subsections in what `render` returned. Titles are plain text."""
    found = (
        Heading(int(level), html.unescape(id_), html.unescape(nh3.clean(title, tags=set())))
        for level, id_, title in HEADING.findall(rendered)
    )
    return [heading for heading in found if heading.title.strip()]


def pictures(text: str) -> list[Picture]:
    """This site's images that `text` shows or links to, once each."""
    return list(dict.fromkeys(pictures_in(render(text))))


def references(text: str) -> tuple[Reference, ...]:
    """The links and images of `text`, in order. What stands in code is neither."""
    if "](" not in text and "]:" not in text and "<" not in text:
        return ()
    return (_references_memoised if len(text) <= MEMO_LENGTH else _references)(text)


class _ReferenceFinder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[Reference] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: (value or "").strip() for name, value in attrs}
        if tag == "a" and values.get("href"):
            self.found.append(Reference(values["href"]))
        elif tag == "img" and values.get("src"):
            self.found.append(Reference(values["src"], values.get("alt", "")))


# An import stores a body and publishes it at once.
@lru_cache(maxsize=4)
def _references(text: str) -> tuple[Reference, ...]:
    options = OptionsDict({**_parser.options, "highlight": None})  # type: ignore[typeddict-item]
    env: dict[str, Any] = {}
    unsafe = _parser.renderer.render(_parser.parse(text, env), options, env)
    finder = _ReferenceFinder()
    finder.feed(nh3.clean(unsafe, tags={"a", "img"}, url_schemes=SCHEMES))
    return tuple(finder.found)


_references_memoised = lru_cache(maxsize=4096)(_references.__wrapped__)


def _convert(text: str, scope: str, base_url: str) -> str:
    unsafe = _parser.render(text)
    ids = set(re.findall(r"""\bid=["']?([^"'\s>]+)""", unsafe))

    def rewrite(_tag: str, attribute: str, value: str) -> str | None:
        if attribute == "id":
            return f"{scope}-{value}"
        if attribute == "href" and value.startswith("#"):
            return f"#{scope}-{value[1:]}" if unquote(value[1:]) in ids else value
        return _resolve(base_url, value) if attribute in {"href", "src"} else value

    safe = nh3.clean(
        unsafe,
        tags=TAGS,
        attributes=ATTRIBUTES,
        allowed_classes=CLASSES,
        set_tag_attribute_values=FORCED,
        tag_attribute_values={"a": {"tabindex": {"-1"}}},
        attribute_filter=rewrite,
        url_schemes=SCHEMES,
        link_rel=None,
    )
    return with_sizes(safe)


_convert_memoised = lru_cache(maxsize=4096)(_convert)


def _resolve(base_url: str, url: str) -> str | None:
    try:
        return urljoin(base_url, url)
    except ValueError:
        return None


@lru_cache(maxsize=256)
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None


def _highlight(code: str, language: str, _attributes: str) -> str:
    """Empty for an unknown language, which tells the parser to escape the code itself."""
    lexer = _lexer(language.partition(",")[0])
    return pygments.highlight(code, lexer, _formatter) if lexer else ""


def _anchor_headings(state: StateCore) -> None:
    """Names headings as GitHub does, so that a table of contents written there works here."""
    seen: Counter[str] = Counter()
    for opening, inline in zip(state.tokens, state.tokens[1:], strict=False):
        if opening.type == "heading_open" and inline.children:
            words = (t.content for t in inline.children if t.type in {"text", "code_inline"})
            stem = name = re.sub(r"[^\w-]", "", "".join(words).lower().replace(" ", "-")) or "_"
            while name in seen:
                seen[stem] += 1
                name = f"{stem}-{seen[stem]}"
            seen[name] = 0
            opening.attrSet("id", name)
            link = f'<a class="anchor" href="#{name}" aria-hidden="true" tabindex="-1"></a>'
            inline.children.append(Token("html_inline", "", 0, content=link))


def _demote_headings(state: StateCore) -> None:
    """The page's title is its only `h1`."""
    headings = [token for token in state.tokens if token.type.startswith("heading_")]
    if any(token.tag == "h1" for token in headings):
        for token in headings:
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"


def _align_by_class(state: StateCore) -> None:
    """The content security policy forbids the style attribute that tables come with."""
    for token in state.tokens:
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).replace("text-align:", "align-"))


def _inline_html(_renderer: Any, tokens: Sequence[Token], index: int, *_context: Any) -> str:
    """In a sentence, a tag that would be dropped is more likely prose, as in `Vec<T>`."""
    source = tokens[index].content
    tag = re.match(r"</?([\w-]+)", source)
    return html.escape(source) if tag and tag[1].lower() not in TAGS else source


_formatter = HtmlFormatter(nowrap=True)
_parser = MarkdownIt("commonmark", {"highlight": _highlight}).enable(["table", "strikethrough"])
_parser.use(footnote_plugin)
_parser.add_render_rule("html_inline", _inline_html)
for _rule in (_anchor_headings, _demote_headings, _align_by_class):
    _parser.core.ruler.push(_rule.__name__, _rule)
