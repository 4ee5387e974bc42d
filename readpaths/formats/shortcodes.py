"""Restates Hugo's shortcodes, Liquid, MDX and admonitions as Markdown that keeps their words.

Only for programs that were written against it. Imports use `readpaths.formats.generators`.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

SHORTCODE = re.compile(r"\{\{[<%]-?\s*+(/?)\s*+([\w./-]+)((?:(?!\{\{).){0,2000}?)[>%]\}\}", re.S)
LIQUID_TAG = re.compile(r"\{%-?\s*+(end|)(\w++(?:-\w++)*+)((?:(?!\{%).){0,2000}?)-?%\}", re.DOTALL)
LIQUID_VALUE = re.compile(
    r"""(?<![=$])\{\{-?\s*+(["'][^"'{}]*["']|(?:site|page)\.[\w.]+)\s*+(?:\|[^{}]*)?-?\}\}"""
)
COMMENT = re.compile(
    r"\{%-?\s*comment\s*-?%\}.{0,9999}?endcomment\s*-?%\}|\{/\*.{0,999}?\*/\}", re.S
)
COMPONENT = re.compile(
    r"""<(/?)([A-Z][\w.]*)((?:\s+[\w:-]+(?:=(?:"[^"]*"|'[^']*'|\{(?:[^{}]|\{[^{}]*\})*+\}))?)*+\s*/?)>"""
)
IMPORT = re.compile(
    r"""^import\s+(?:([\w*, ]*+(?:\{[^{}]*\})?)\s*(?:from\s+)?)["']([^"'\n]+)["'];?[ \t]*$\n?""",
    re.MULTILINE,
)
EXPORT = re.compile(r"^export (?:const|default|function|let) .*(?:\n.+)*", re.MULTILINE)
ADMONITION = re.compile(r"^([ \t]*):{3,}[ \t]*(\w*)(.*)$", re.MULTILINE)
# An own id, which only a heading can keep, and kramdown's attribute lists.
ATTRIBUTES = re.compile(
    r"(^#.*\{#[\w-]+\})[ \t]*$| ?\{#[\w-]+\}[ \t]*$|\{:[ .#\w][^{}\n]*\}", re.MULTILINE
)
ARGUMENT = re.compile(
    r"""(?:([\w-]++)=\{?(?:require\()?)?(?:"((?:\\.|[^"\\])*)"|'([^']*)'|`([^`]*)`|([^\s{}]+))"""
)

CALLOUTS = {"note", "tip", "info", "important", "caution", "warning", "danger"}
WORDS = ("title", "label", "header", "summary", "text", "content", "caption", "description")
# Not written for readers, but better than a hole in the sentence.
HINTS = ("prepend", "term", "term_id", "name", "alt")
LINKS = {"ref", "relref", "link", "post_url"}
VIDEOS = {"youtube": "https://www.youtube.com/watch?v=", "vimeo": "https://vimeo.com/"}
LOGIC = {"if", "unless", "for", "case", "capture"}


@dataclass
class Conversion:
    """Of one text, whose code has been set aside."""

    fields: Mapping[str, object]
    # The converted text of another file, if it is there.
    include: Callable[[str], str | None]
    # The names of what could not be converted.
    lost: list[str] = field(default_factory=list)
    imports: dict[str, str] = field(default_factory=dict)
    closed: set[str] = field(default_factory=set)

    def convert(self, text: str, *, is_mdx: bool) -> str:
        text = IMPORT.sub(self._note_import, COMMENT.sub("", text))
        tags = (SHORTCODE, LIQUID_TAG, COMPONENT)
        self.closed = {tag[2] for kind in tags for tag in kind.finditer(text) if tag[1]}
        text = LIQUID_VALUE.sub(self._value, EXPORT.sub("", text) if is_mdx else text)
        text = LIQUID_TAG.sub(self._tag, SHORTCODE.sub(self._tag, text))
        text = self._without_components(text, is_mdx=is_mdx)
        self.lost += re.findall(r"<(iframe|script|audio)\b", text)
        self.lost += re.findall(r"\{\{[^{}\n]{1,80}\}\}", text)
        return ATTRIBUTES.sub(r"\1", ADMONITION.sub(_admonition, text))

    def _note_import(self, line: re.Match[str]) -> str:
        names = re.findall(r"\w+", line[1].strip().removesuffix(" from"))
        self.imports |= dict.fromkeys(names, line[2])
        return ""

    def _value(self, output: re.Match[str]) -> str:
        name = output[1]
        if name[0] in "\"'":
            return name[1:-1]
        if name in ("site.url", "site.baseurl"):
            return ""
        return self._field(name.removeprefix("page."))

    def _field(self, name: str) -> str:
        if isinstance(value := self.fields.get(name.lower()), str | int | float):
            return str(value)[:1000]
        self.lost.append(name)
        return ""

    def _without_components(self, text: str, *, is_mdx: bool) -> str:
        def replace(tag: re.Match[str]) -> str:
            # In plain Markdown, List<Item> is only text.
            is_known = tag[2] in self.closed or tag[2] in self.imports or tag[3].endswith("/")
            is_html = tag[2].isupper() and tag[2] not in self.imports
            return self._tag(tag) if is_mdx or (is_known and not is_html) else tag[0]

        return COMPONENT.sub(replace, text)

    def _tag(self, tag: re.Match[str]) -> str:
        if tag[1]:
            return ""
        name, kind = tag[2], tag[2].lower()
        named, bare = _arguments(
            tag[3].strip().removesuffix("/") if tag[3].endswith("/") else tag[3]
        )
        first = bare[0] if bare else named.get("path") or named.get("id", "")
        if kind in LINKS and first and name not in self.closed:
            return first.replace(" ", "%20")
        if kind == "content-ref":
            # GitBook repeats the link inside it.
            return ""
        if kind == "param":
            return self._field(first)
        if kind in VIDEOS and first:
            return f"[{named.get('title') or name.title()}]({VIDEOS[kind]}{first})"
        if "src" in named and re.search("figure|image|img|picture", f"{kind} {first}"):
            return self._figure(named)
        partial = first if kind.startswith("include") else self.imports.get(name)
        if partial and (included := self.include(partial)) is not None:
            return included
        words = self._words(name, named, bare)
        if words and name in self.closed:
            # A label, which must not run into what it stands over.
            return words + ("\n" if tag.string.startswith("\n", tag.end()) else " ")
        return words

    def _figure(self, named: Mapping[str, str]) -> str:
        caption = " ".join(named[key] for key in ("title", "caption", "attr") if named.get(key))
        source = self.imports.get(named["src"], named["src"]).replace(" ", "%20")
        alt = re.sub(r"([\[\]])", r"\\\1", named.get("alt", caption))
        return f"![{alt}]({source})" + (f"\n\n{caption}" if caption else "")

    def _words(self, name: str, named: Mapping[str, str], bare: list[str]) -> str:
        if name in LOGIC:
            self.lost.append(name)
            return ""
        is_paired = name in self.closed
        words = [named[key] for key in WORDS if named.get(key)]
        if not words and not is_paired:
            self.lost.append(name)
        phrases = [each for each in bare if " " in each or name in ("tab", "details", "heading")]
        text = " ".join(words or [named[key] for key in HINTS if named.get(key)] or phrases)
        if target := named.get("href") or named.get("to") or named.get("link") or named.get("url"):
            return f"[{text or target}]({target.replace(' ', '%20')})"
        if not is_paired:
            return text
        label = text or (name.title() if name.lower() in CALLOUTS else "")
        return f"**{label.strip()}**" if label.strip() else ""


def _arguments(text: str) -> tuple[dict[str, str], list[str]]:
    found = [(key, "".join(value).replace('\\"', '"')) for key, *value in ARGUMENT.findall(text)]
    return {key: value for key, value in found if key}, [value for key, value in found if not key]


def unindented(text: str) -> str:
    """What is indented within a component would be taken for code once the component is gone."""
    lines, depth, indent = [], 0, None
    for line in text.split("\n"):
        if depth and line.strip():
            own = len(line) - len(line.lstrip())
            indent = own if indent is None else min(indent, own)
        lines.append(line[indent or 0 :])
        if (tag := COMPONENT.fullmatch(line.strip())) and not tag[3].endswith("/"):
            depth, indent = max(0, depth + (-1 if tag[1] else 1)), None
    return "\n".join(lines)


def _admonition(line: re.Match[str]) -> str:
    title = re.sub(r'^\{title="(.*)"\}$|\{[^{}]*\}$', r"\1", line[3].strip()).strip("[] ")
    label = title or line[2].title()
    return f"{line[1]}**{label}**\n" if label else ""
