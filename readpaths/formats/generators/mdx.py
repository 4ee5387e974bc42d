"""MDX: Markdown with JavaScript's imports, exports, comments and expressions, and JSX for HTML."""

import posixpath
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from markdown_it import MarkdownIt

from readpaths.formats import front_matter
from readpaths.formats.article_fields import text_of
from readpaths.formats.generators import components, containers, fences, tags, writing
from readpaths.formats.generators.components import BRACES, Element
from readpaths.formats.generators.javascript import STRING, Script
from readpaths.formats.markdown_code import Listing, without_code
from readpaths.formats.site_layout import MARKDOWN
from readpaths.formats.sources import beside

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript

IMPORT = re.compile(
    r"""^import\s+(?:([\w*, ]++(?:\{[^{}]*\})?|\{[^{}]*\})\s*(?:from\s+)?)?["']([^"'\n]+)["']"""
    r";?[ \t]*(?://.*)?$\n?",
    re.MULTILINE,
)
EXPORT = re.compile(
    r"^export (?:(?:const|let) \w+ ?[=:]|default |(?:async )?function \w+ ?\(|\{)"
    rf"(?:{BRACES}|[^\n]|\n(?![ \t]*\n)|\n\s++(?<=[ \t])|\n\s++(?=[)\]]))*+",
    re.MULTILINE,
)
_COMMENT = re.compile(r"(?<![{\\])\{\s*/\*(.*?)(?:\*/\s*\}|(\Z))", re.DOTALL)
_TEMPLATE = re.compile(r"((?:[=>]\s*+\{|^export const \w+ =)\s*+)(`(?:\\.|[^`\\])*+`)", re.M | re.S)
# Formulas and the tags of other templates are matched so as to be passed over.
_EXPRESSION = re.compile(rf"\$[^$\n]+\$|\{{[{{%][^{{}}]*+|(?<![\\$])(?!\{{ ?[#:.])({BRACES})")
_RAW = re.compile(r"!*raw-loader!(\S+)|(\S+)\?raw")
_ALIAS = re.compile(r"@site/|[~@]/|@(?=\w)|/")
_IMAGE = re.compile(r"(?:Ideal|Themed)?(?:Image|Img)|Picture|Figure")
_ASTRO = re.compile(r"(?:\s*+---\n(.*?)^---$)?(.*)", re.MULTILINE | re.DOTALL)
_ENDS = ("", ".js", ".jsx", ".tsx", "/index.js", "/index.jsx", "/index.tsx")
_WRAPPERS = ("div", "section", "center", "Fragment", "React.Fragment")
_CELLS = ("td", "th", "li", "dd", "p", "blockquote", "figcaption")

_blocks = MarkdownIt("commonmark").disable("inline")


def expand(markdown: str, manuscript: "Manuscript") -> str:
    """Takes out what might hold a backtick, which would be read as Markdown's."""

    def literal(found: re.Match[str]) -> str:
        text = found[2][1:-1].replace("\n", r"\n")
        quoted = re.sub(r'(\\.)|"', lambda old: old[1] or r"\"", text)
        return found[1] + manuscript.hold(f'"{quoted}"')

    def comment(found: re.Match[str]) -> str:
        if found[2] is not None:
            manuscript.report("{/*")
        own_id = re.fullmatch(r"\s*(#[\w-]+)\s*", found[1])
        line = found.string[found.string.rfind("\n", 0, found.start()) + 1 :][:1] if own_id else ""
        return f"{{{own_id[1]}}}" if own_id and line == "#" else ""

    markdown = _outside_code(markdown, r"[=>]\s*+\{|^export ", _TEMPLATE, literal)
    return _outside_code(markdown, r"\{\s*+/\*", _COMMENT, comment)


def convert(markdown: str, manuscript: "Manuscript", table: components.Table) -> str:
    statements = [found[0] for each in (IMPORT, EXPORT) for found in each.finditer(markdown)]
    script = Script(manuscript.shelf.restore("\n".join(statements)))
    markdown = EXPORT.sub("", IMPORT.sub("", markdown))
    markdown = re.sub(r"</?>", "", markdown) if manuscript.is_mdx else markdown
    markdown = components.convert(markdown, manuscript, script, _COMMON | dict(table), _other)
    markdown = containers.convert(markdown, manuscript)
    markdown = _EXPRESSION.sub(lambda old: _expression(old, manuscript, script), markdown)
    return _without_indented_code(markdown, manuscript) if manuscript.is_mdx else markdown


def _without_indented_code(markdown: str, manuscript: "Manuscript") -> str:
    """MDX lets any block be indented, where we would take it for code."""
    lines = markdown.split("\n")
    for _ in range(3 if re.search(r"(?m)^[ >]*(    |\t)", markdown) else 0):
        blocks = _blocks.parse(manuscript.shelf.restore("\n".join(lines)))
        for start, end in filter(None, (each.map for each in blocks if each.type == "code_block")):
            lines[start:end] = (re.sub("    |\t", "", line, count=1) for line in lines[start:end])
    return "\n".join(lines)


def code(element: Element, text: str, info: str) -> str:
    """A listing of `text`, or of the file that it names in a bundler's way."""
    manuscript = element.manuscript
    if raw := _RAW.fullmatch(text):
        path = raw[1] or raw[2]
        if not (part := manuscript.include(path, *_places(path, manuscript))):
            return ""
        text = part.written
    listing = fences.restated(Listing(info, text.strip("\n")), element.text("title"))
    return writing.block(manuscript.hold(listing.fenced()))


def _outside_code(
    markdown: str, start: str, pattern: re.Pattern[str], restate: Callable[[re.Match[str]], str]
) -> str:
    """Like `pattern.sub`, for the matches whose `start` is not within code."""
    kept, done = [], 0
    for place in re.finditer(start, without_code(markdown), re.MULTILINE):
        if place.start() >= done and (found := pattern.match(markdown, place.start())):
            kept += [markdown[done : found.start()], restate(found)]
            done = found.end()
    return "".join([*kept, markdown[done:]])


def _expression(found: re.Match[str], manuscript: "Manuscript", script: Script) -> str:
    if not found[1]:
        return found[0]
    source = manuscript.shelf.restore(found[1][1:-1]).strip()
    if field := re.fullmatch(r"front[mM]atter\.(\w+)", source):
        return text_of(manuscript.page.fields, field[1].lower())
    is_plain = re.fullmatch(rf"[A-Za-z_][\w.]*|{STRING}", source) and "${" not in source
    if is_plain and isinstance(value := script.value(source), str):
        return value.replace("<", "&lt;")
    if manuscript.is_mdx:
        manuscript.report(found[0])
    return found[0]


def _places(path: str, manuscript: "Manuscript") -> list[str | None]:
    """A path that does not start with a dot is from the site's top, or from its `src`."""
    if path.startswith("."):
        return [beside(manuscript.file, path)]
    top, rest = manuscript.generators[0].top, _ALIAS.sub("", path, count=1)
    return [beside(top, rest), beside(f"{top}src/", rest)]


def _other(element: Element) -> str | None:
    name = element.tag.name
    path = element.script.imports.get(name, "")
    if MARKDOWN.search(path):
        return _partial(element, path)
    if posixpath.splitext(path)[1] == ".svg":
        return writing.image(path, element.text("title", "alt"))
    if _IMAGE.fullmatch(name):
        sources = element.props.get("sources")
        light = text_of(sources, "light") if isinstance(sources, dict) else ""
        if address := element.text("src", "img") or light:
            return writing.image(address, element.text("alt"), element.text("caption"))
    if name[0].islower():
        return _html(element)
    if path.endswith(".astro") and element.tag.inner is None and not element.props:
        return _fixed(element, path)
    if not _is_frame(element, path):
        return None
    return components.card(element) if element.text("title") else components.contents(element)


def _is_frame(element: Element, path: str) -> bool:
    """Whether a site's own component is given only a title and a text, and shows that text."""
    if not path or element.tag.inner is None or element.props.keys() - {"slot", "title"}:
        return False
    files = (each + end for each in _places(path, element.manuscript) if each for end in _ENDS)
    sources = filter(None, map(element.manuscript.generators[0].source.read, files))
    return bool(re.search(rb"<slot\b|\{(props\.)?children\}", next(sources, b"")))


def _fixed(element: Element, path: str) -> str | None:
    """A site's own Astro component, if it computes nothing and so reads like a page."""
    manuscript = element.manuscript
    files = [file for file in _places(path, manuscript) if file]
    code = next(filter(None, map(manuscript.generators[0].source.read, files)), b"")
    parts = _ASTRO.fullmatch(code.decode(errors="replace").replace("\r", ""))
    if not code or not parts or IMPORT.sub("", parts[1] or "").strip():
        return None
    markup = re.sub(r"(?s)<style\b.*?(?:</style>|\Z)", "", parts[2])
    if re.search(r"<script\b|\{(?!\w+\})", markup) or not (
        part := manuscript.include(path, *files)
    ):
        return None
    before = len(manuscript.reported)
    text = part.converted(f"{parts[1] or ''}\n\n{markup}")
    if len(manuscript.reported) > before:
        manuscript.report(element.tag.written)
    return writing.block(manuscript.hold(text)) if "\n" in text else manuscript.hold(text)


def _partial(element: Element, path: str) -> str:
    if not (part := element.manuscript.include(path, *_places(path, element.manuscript))):
        return ""
    props = element.props | {"children": element.inner}
    body = _outside_code(
        front_matter.split(part.written)[1],
        r"\{props\.",
        re.compile(r"\{props\.(\w+)\}"),
        lambda prop: text_of(props, prop[1]),
    )
    text = element.manuscript.hold(part.converted(body))
    return writing.block(text) if element.is_block or "\n" in text else text


def _html(element: Element) -> str | None:
    """MDX reads Markdown within any tag, but we do only after a blank line."""
    tag, inner = element.tag, element.inner
    if "={" not in tag.arguments and not (tag.inner and element.is_block):
        return None
    if any(element.props.get(name, "") is None for name in ("src", "href")):
        element.manuscript.report(tag.written)
    opening = f"<{tag.name}{components.attributes(element.props)}>"
    if tag.inner is None:
        return opening + ("</iframe>" if tag.name == "iframe" else "")
    if element.is_block and tag.name in _CELLS:
        inner = writing.block(inner)
    elif "\n" in inner:
        inner = f"\n{inner}\n"
    return f"{opening}{inner}</{tag.name}>"


def _wrapper(element: Element) -> str:
    own_id = element.text("id")
    anchor = f"<a{components.attributes({'id': own_id})}></a>" if own_id else ""
    return anchor + writing.block(element.inner)


def _details(element: Element) -> str | None:
    title, body = element.text("summary"), element.inner
    if summary := re.search(r"(?s)<summary[^<>]*>(.{0,2000}?)</summary>", body):
        title, body = summary[1], body[: summary.start()] + "\n" + body[summary.end() :]
    fold = "+" if element.text("open") == "true" else "-"
    new = writing.callout("details", title, tags.dedented(body), fold)
    return None if element.tag.inner is None else new


def _video(element: Element) -> str:
    site = "vimeo" if element.tag.name == "Vimeo" else "youtube"
    address = element.text("id", "videoId")
    return writing.block(address if "/" in address else writing.VIDEOS[site] + address)


_COMMON: dict[str, Callable[[Element], str | None]] = {
    **dict.fromkeys(_WRAPPERS, _wrapper),
    **dict.fromkeys(("details", "Details"), _details),
    **dict.fromkeys(("YouTube", "LiteYouTubeEmbed", "Vimeo"), _video),
    "style": components.nothing,
    "Tabs": components.tabs,
}
