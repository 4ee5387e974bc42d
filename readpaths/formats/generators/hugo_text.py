"""Hugo's shortcodes, fence options and formulas, and what its themes add to Markdown."""

import re
from collections.abc import Callable

from readpaths.formats import article_fields, front_matter
from readpaths.formats.generators import tags, widgets, writing
from readpaths.formats.generators.manuscript import Manuscript
from readpaths.formats.generators.tags import Tag
from readpaths.formats.generators.templating import fill_tags
from readpaths.formats.generators.widgets import argument
from readpaths.formats.markdown_code import Listing
from readpaths.formats.sources import beside

SHORTCODE = re.compile(r"\{\{[<%]-?\s*+(/?)\s*+([\w./-]+)((?:(?!\{\{).){0,2000}?)[>%]\}\}", re.S)
_ESCAPED = re.compile(r"(\{\{[<%])/\*((?:(?!\{\{[<%]/\*).){0,5000}?)\*/([>%]\}\})", re.DOTALL)
_COMMENT = re.compile(
    r"\{\{[<%]\s*+(comment|todo)\s*+[>%]\}\}.*?(?:\{\{[<%]\s*+/\s*+\1\s*+[>%]\}\}|\Z)", re.DOTALL
)
# These hold code, in the language that follows.
_VERBATIM = {"highlight": "", "mermaid": "mermaid", "katex": "math", "math": "math", "raw": ""}
# And these hold code that only a script of the theme could draw or run.
_SCRIPTED = {"echarts": "", "chart": "js", "script": "js"}
_FORMULA = (
    r"(?<!\\){0}\(((?:(?!{0}\().){{1,999}}?){0}\)|(?<!\\){0}\[((?:(?!{0}\[).){{1,5000}}?){0}\]"
)
_PASSED, _DOUBLED = (re.compile(_FORMULA.format(mark), re.S) for mark in (r"\\", r"\\\\"))
_ENVIRONMENT = re.compile(r"(?ms)^\\begin(\{\w+\*?\})(?:(?!\n\n|\\begin\1).)*?\\end\1")
_TICKS = {"check": "✓", "check-square": "☑", "square-check": "☑", "square": "☐", "times": "✗"}


def expand(markdown: str, manuscript: Manuscript, param: Callable[[str], object], root: str) -> str:
    """`param` gives a parameter of the page or the site, and `root` is the content's folder."""

    def text(tag: Tag) -> str | None:
        name, first = tag.name.lower(), argument(tag, "path", 0)
        if name in ("ref", "relref"):
            return first.replace(" ", "%20") or None
        value = param(first) if name == "param" else None
        return str(value)[:1000] if isinstance(value, str | int | float) else None

    def restate(tag: Tag) -> str:
        if tag.name in ("include", "readfile"):
            return _included(tag, manuscript, root)
        if tag.name in ("toc", "katex", "icon") and tag.inner is None:
            return ""
        return text(tag) or widgets.restate(tag, manuscript)

    def in_code(tag: Tag) -> str | None:
        if tag.name in ("link", "version"):
            return " ".join(tag.bare or tag.named.values())
        if tag.name in ("include", "readfile"):
            return other.written.rstrip() if (other := _file(tag, manuscript, root)) else None
        if (known := text(tag)) is None:
            manuscript.report(tag.written)
        return known

    markdown = _ESCAPED.sub(lambda old: manuscript.hold("".join(old.groups())), markdown)
    markdown = _COMMENT.sub("", markdown)
    markdown = tags.rewrite_tags(markdown, SHORTCODE, lambda tag: _verbatim(tag, manuscript))
    return fill_tags(markdown, SHORTCODE, manuscript, restate, in_code)


def listing(old: Listing) -> Listing:
    language, brace, options = old.info.partition("{")
    language = "math" if language.strip() == "katex" else language
    if "=" not in options:
        return old._replace(info=language + brace + options)
    return old._replace(info=_fence_info(language.strip(), options))


def with_formulas(markdown: str, manuscript: Manuscript, *, passes_through: bool) -> str:
    """Unless formulas pass through, Markdown takes one backslash off their brackets."""

    def formula(found: re.Match[str]) -> str:
        if found[1]:
            return manuscript.hold(f"${' '.join(found[1].split())}$")
        return writing.block(manuscript.hold(f"$$\n{tags.dedented(found[2])}\n$$"))

    markdown = tags.rewrite(markdown, _DOUBLED, formula)
    markdown = tags.rewrite(markdown, _PASSED, formula) if passes_through else markdown
    return _ENVIRONMENT.sub(lambda old: manuscript.hold(f"$$\n{old[0]}\n$$"), markdown)


def from_loveit(markdown: str) -> str:
    """The ruby, fractions and icons of that theme and its forks. Only a tick says anything."""
    words = r"\[([^\[\]\n]{1,200})\]"
    markdown = re.sub(rf"{words}\^\(([^()\n]{{1,200}})\)", r"<ruby>\1<rt>\2</rt></ruby>", markdown)
    markdown = re.sub(f"{words}/{words}", r"<sup>\1</sup>/<sub>\2</sub>", markdown)
    icon = r":\(fa[\w-]* fa-([\w-]++)[\w -]{0,99}\):( ?)"
    return re.sub(icon, lambda old: _TICKS[old[1]] + old[2] if old[1] in _TICKS else "", markdown)


def _fence_info(language: str, options: str) -> str:
    title = re.search(r"""\b(?:filename|title)=(?:"([^"]*)"|'([^']*)'|([^\s,}]+))""", options)
    marked = re.search(r"""hl_lines=(\[[^\]]*|["']?[\d -]*)""", options)
    lines = re.findall(r"\d+(?:-\d+)?", marked[1]) if marked else []
    return writing.fence_info(language, "".join(title.groups("")) if title else "", lines)


def _verbatim(tag: Tag, manuscript: Manuscript) -> str | None:
    language = (_VERBATIM | _SCRIPTED).get(tag.name, tag.named.get("code"))
    if tag.inner is None or language is None or tag.name == "readfile":
        return None
    if tag.name in _SCRIPTED:
        manuscript.report(tag.written)
    if tag.name == "raw" or (language == "math" and re.match(r"\$|\\[(\[]", tag.inner)):
        return with_formulas(tag.inner, manuscript, passes_through=True)
    if language == "math" and "display" not in tag.arguments and "\n" not in tag.inner:
        return manuscript.hold(f"${tag.inner}$")
    if "hl_inline" in tag.arguments:
        return f"`` {tag.inner} ``" if "`" in tag.inner else f"`{tag.inner}`"
    info = _fence_info(language or argument(tag, "lang type", 0), tag.arguments)
    return writing.block(Listing(info, tag.inner).fenced())


def _file(tag: Tag, manuscript: Manuscript, root: str) -> Manuscript | None:
    name = argument(tag, "file page", 0)
    folders = (manuscript.file, root, manuscript.generators[0].top, f"{root}includes/")
    names = (name.lstrip("/") + end for end in ("", ".md", "/index.md", "/_index.md"))
    return manuscript.include(tag.written, *(beside(f, each) for each in names for f in folders))


def _included(tag: Tag, manuscript: Manuscript, root: str) -> str:
    if not (other := _file(tag, manuscript, root)):
        return ""
    if argument(tag, "code") == "true":
        return writing.block(Listing(argument(tag, "lang"), other.written.rstrip()).fenced())
    fields, body = front_matter.split(other.written)
    fields = {name.lower(): value for name, value in fields.items() if name != "headless"}
    # Hugo does not load a draft, so no page can show it.
    if article_fields.why_held_back(fields, other.file):
        manuscript.report(tag.written)
        return ""
    return writing.block(manuscript.hold(other.converted(body)))
