"""Components in Markdown, whether JSX or Vue: `<Card title="Rye" open={true}>…</Card>`."""

import html
import re
import textwrap
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from readpaths.formats.article_fields import text_of
from readpaths.formats.generators import tags, writing
from readpaths.formats.generators.javascript import Script, tables_in

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript


def _braces(depth: int) -> str:
    inner = f"|{_braces(depth - 1)}" if depth else ""
    return rf"""\{{(?:[^{{}}"']++|"[^"\n]{{0,999}}+"|'[^'\n]{{0,999}}+'|["']{inner})*+\}}"""


BRACES = _braces(7)
_PROP = re.compile(
    rf"""([:@#]?[\w:.-]++)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|({BRACES})|([\w.-]++)))?|{BRACES}"""
)
_PROPS = rf"""(?:\s*+(?:[\w:@#.-]++(?:\s*=\s*(?:"[^"]*+"|'[^']*+'|[\w.-]++|))?|{BRACES}))*+\s*+/?"""
COMPONENT = re.compile(rf"(?<!\\)<(/?)([A-Za-z][\w.-]*+)(?![:@])({_PROPS})>")
_TAB = re.compile(rf"<(/?)(TabItem|Tab)\b({_PROPS})>")


class Element(NamedTuple):
    tag: tags.Tag
    props: dict[str, Any]
    # Whether its opening tag ends a line, so that it is no part of a sentence.
    is_block: bool
    manuscript: "Manuscript"
    script: Script

    @property
    def inner(self) -> str:
        return self.tag.inner or ""

    def text(self, *names: str) -> str:
        return text_of(self.props, *names)


Table = Mapping[str, Callable[[Element], str | None]]


def convert(
    markdown: str,
    manuscript: "Manuscript",
    script: Script,
    table: Table,
    others: Callable[[Element], str | None] = lambda element: None,
) -> str:
    """`others` is offered HTML too. A component that neither knows is reported."""
    found = list(COMPONENT.finditer(markdown))
    blocks = {tag[0] for tag in found if markdown.startswith("\n", tag.end())}
    known = {tag[2] for tag in found if tag[1] or tag[3].endswith("/")} | script.imports.keys()

    def restate(tag: tags.Tag) -> str | None:
        # In plain Markdown, List<Item> is only text, and <BR/> is HTML.
        is_html = tag.name[0].islower() or (tag.name.isupper() and tag.name not in script.imports)
        if not (is_html or manuscript.is_mdx or tag.name in known) or _TAB.match(tag.written):
            return None
        props = _props(tag, manuscript, script)
        element = Element(tag, props, tag.written in blocks, manuscript, script)
        if tag.name in table:
            return table[tag.name](element)
        new = others(element)
        return unknown(element) if new is None and not is_html else new

    markdown = tags.rewrite_tags(markdown, COMPONENT, restate)
    return tags.rewrite_tags(markdown, _TAB, lambda stray: tags.unknown(stray, manuscript))


def _props(tag: tags.Tag, manuscript: "Manuscript", script: Script) -> dict[str, Any]:
    props = {}
    for prop in _PROP.finditer(manuscript.shelf.restore(tag.arguments)):
        name, text = prop[1] or "", prop[2] or prop[3] or prop[5] or ""
        if prop[4] or name.startswith(":"):
            props[name.lstrip(":")] = script.value(prop[4][1:-1] if prop[4] else text or name[1:])
        elif name:
            props[name] = text if "=" in prop[0] else "true"
    return props


def attributes(props: Mapping[str, Any]) -> str:
    """Those that are text, as HTML has them."""
    texts = {name: " ".join(each.split()) for name, each in props.items() if isinstance(each, str)}
    return "".join(' {}="{}"'.format(name, t.replace('"', "&quot;")) for name, t in texts.items())


def unknown(element: Element) -> str:
    """Keeps its words and links, also from a list of things that it is given to show."""
    source = {"href": cite} if "://" in (cite := element.text("cite")) else {}
    plain = element.tag._replace(arguments=attributes(source | element.props))
    words = tags.unknown(plain, element.manuscript)
    words = writing.block(words) if element.is_block and element.inner else words
    return words + "".join(map(listed, element.props.values()))


def listed(things: object, bullet: str = "-") -> str:
    """A list of things that have a name, and perhaps an address and a description."""
    lines = []
    for fields in tables_in(things):
        if words := _described(fields):
            inner = textwrap.indent(listed(fields.get("items")).strip(), "  ")
            lines.append(f"{bullet} {words}\n{inner}".rstrip())
    return writing.block("\n".join(lines)) if lines else ""


def _described(fields: dict[str, Any]) -> str:
    name = text_of(fields, "name", "title", "label", "text")
    target = text_of(fields, "href", "link", "url")
    about = (text_of(fields, key) for key in ("title", "description", "details", "desc"))
    words = [writing.link(name, target) if target else name, *(a for a in about if a != name)]
    return " ".join(": ".join(filter(None, words)).split())


def hero(fields: dict[str, Any], *lines: str) -> str:
    """The top of a home page, from its front matter. `lines` name the fields that are its text."""
    image = fields.get("image")
    image = image if isinstance(image, dict) else {"src": image}
    address = text_of(image, "src", "file", "light")
    parts = [text_of(fields, name) for name in lines]
    parts.append(address and writing.image(address, text_of(image, "alt")))
    return writing.block("\n\n".join(parts)) + listed(fields.get("actions"), "*")


def contents(element: Element) -> str:
    """For one that only arranges what it holds."""
    return writing.block(element.inner) if element.is_block else element.inner


def nothing(element: Element) -> str:
    """For one that our pages make up for, such as a table of contents."""
    return ""


def badge(element: Element) -> str:
    words = element.inner or html.escape(element.text("text"), quote=False)
    return f"<mark>{words}</mark>" if words else ""


def card(element: Element) -> str:
    title, target = element.text("title"), element.text("href")
    # Only a site's own card has a picture, and only its code says where that lies.
    if element.text("thumbnail", "image", "img", "src"):
        element.manuscript.report(element.tag.written)
    head = writing.link(title, target) if target else title
    body = element.inner or element.text("description")
    return writing.block(f"**{head}**\n\n{body}" if head else body)


def callout(element: Element) -> str:
    return writing.callout(element.text("type") or "note", element.text("title"), element.inner)


def link(element: Element) -> str:
    return writing.link(element.inner, element.text("href", "to"))


def tabs(element: Element) -> str:
    """Docusaurus may name them all in the outer tag."""
    values = tables_in(element.props.get("values"))
    labels = {text_of(each, "value"): text_of(each, "label") for each in values}

    def restate(tag: tags.Tag) -> str:
        props = _props(tag, element.manuscript, element.script)
        value = text_of(props, "value")
        label = text_of(props, "label", "title") or labels.get(value) or value
        return writing.tab(label, tag.inner or "", element.manuscript)

    return writing.tabs(tags.rewrite_tags(element.inner, _TAB, restate), element.manuscript)
