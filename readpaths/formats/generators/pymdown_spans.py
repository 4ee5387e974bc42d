"""What Python-Markdown, PyMdown and Material add within a line."""

import html
import re
from collections.abc import Collection
from typing import TYPE_CHECKING

from readpaths.formats.generators import plain, spans, tags, writing
from readpaths.formats.markdown_code import HELD

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript

ICON = r":(?:material|fontawesome(?:-brands|-regular|-solid)?|octicons|simple|lucide)-([a-z0-9-]+):"
_ICON = re.compile(rf"{ICON}(?:\{{[^{{}}\n]*\}})?( ?)(?:&nbsp; ?)?")
_SYMBOLS = {"check": "✓", "check-all": "✓✓", "close": "✗", "x": "✗", "xmark": "✗"}
_SYMBOLS |= {"arrow-left": "←", "arrow-up": "↑", "arrow-right": "→", "arrow-down": "↓"}
_KEY = r"""(?:[\w-]++|"[^"\n]++"|'[^'\n]++')"""
# By the extension that reads them. Each is a pattern and its element.
_MARKS = {
    "pymdownx.mark": [(spans.HIGHLIGHT, "mark")],
    "pymdownx.caret": [
        (r"\^\^(?!\s)(?P<words>[^^\n]++)(?<!\s)\^\^", "ins"),
        (r"\^(?P<words>[^\s^\[\]]++)\^", "sup"),
    ],
    "pymdownx.tilde": [(r"(?<!~)~(?P<words>[^\s~]++)~(?!~)", "sub")],
}
_CRITIC = re.compile(r"\{(--|\+\+|==|~~)((?:(?!\{[-+=~]{2}).)*?)\1\}", re.DOTALL)
_CRITIC_ELEMENTS = {"--": "del", "++": "ins", "==": "mark", "~~": "del"}
_ABBREVIATION = re.compile(r"(?m)^[ ]*\*\[([^\[\]\n]+)\][ ]?:(.*)\n?")
_DEFINITION = re.compile(
    r"""(?m)^[ \t]*+\[(?!\^)([^\[\]\n]+)\]:[ ]*+\n?[ ]*+(\S++(?:[ ]+["'(].*["')])?)[ ]*$\n?"""
)
# Python-Markdown allows a space or a new line before a link's label. A task's box is no link.
_PARTED_LINK = re.compile(r"\[(?![ xX]\]|\^)([^\[\]]++)\]( |\n *+)\[([^\[\]\n]++)\](?![(\[])")
_ENVIRONMENT = re.compile(
    r"(?m)^\\begin\{([\w*]+)\}(?:(?!\n\n|\n\\begin\{\1)[^\x01])*?\\end\{\1\}$"
)
_MAX_ABBREVIATIONS = 1000


def without_remarks(markdown: str, manuscript: "Manuscript") -> str:
    """CriticMarkup's."""

    def restate(remark: re.Match[str]) -> str:
        if not remark[1]:
            manuscript.report("{>>")
        return ""

    return re.sub(r"(?s)\{>>.*?(<<\}|\Z)", restate, markdown)


def convert(markdown: str, extensions: Collection[str], manuscript: "Manuscript") -> str:
    markdown, definitions = _definitions_apart(markdown, manuscript)
    if "pymdownx.arithmatex" in extensions:
        markdown = spans.with_formulas(markdown, manuscript)
        markdown = _ENVIRONMENT.sub(lambda old: manuscript.hold(f"$$\n{old[0]}\n$$"), markdown)
    if "pymdownx.critic" in extensions:
        markdown = tags.rewrite(markdown, _CRITIC, _change)
    if "pymdownx.keys" in extensions:
        markdown = spans.rewrite(markdown, rf"\+\+{_KEY}(?:\+{_KEY})*+\+\+", _keys)
    for pattern, element in (
        mark for name in _MARKS if name in extensions for mark in _MARKS[name]
    ):
        markdown = spans.tagged(markdown, pattern, element)
    markdown = HELD.sub(lambda mark: _code(mark[0], manuscript), _ICON.sub(_icon, markdown))
    # The table of contents, a picture's twin for dark screens, and attributes without a value.
    unseen = r"^\[TOC\]$|!\[[^\[\]\n]*\]\([^()\s]*#only-dark\)|\{:? ?data-[\w-]+ ?\}"
    markdown = plain.without_attributes(re.sub(f"(?m){unseen}", "", markdown))
    return f"{_with_abbreviations(markdown, manuscript)}\n\n{definitions}"


def _definitions_apart(markdown: str, manuscript: "Manuscript") -> tuple[str, str]:
    """Those of links may stand anywhere, and a file of them may be appended to every page."""

    def name(label: str) -> str:
        return " ".join(manuscript.shelf.restore(label).lower().split())

    rest = _DEFINITION.sub("", markdown)
    used = set(map(name, re.findall(r"\[([^\[\]]+)\]", re.sub(r"\n[ \t>]*", " ", rest))))
    # The last of a name counts, where CommonMark would take the first.
    found = {name(label): f"[{label}]: {to}" for label, to in _DEFINITION.findall(markdown)}

    def joined(old: re.Match[str]) -> str:
        words, gap, label = old.groups()
        is_link = name(label) in found and name(words) not in found
        return f"[{words}][{label}]" if is_link else f"[{words}]{gap}[{label}]"

    rest = _PARTED_LINK.sub(joined, rest)
    return rest, "\n".join(line for label, line in found.items() if label in used)


def _change(old: re.Match[str]) -> str:
    element, words = _CRITIC_ELEMENTS[old[1]], old[2]
    if old[1] == "~~":
        return "<del>{}</del><ins>{}</ins>".format(*words.partition("~>")[::2])
    if "\n\n" in words:
        return writing.block(f"<{element}>{writing.block(tags.dedented(words))}</{element}>")
    return f"<{element}>{words}</{element}>"


def _keys(old: re.Match[str]) -> str:
    keys = re.findall(_KEY, old[0])
    names = (key[1:-1] if key[0] in "\"'" else key.replace("-", " ").title() for key in keys)
    return "+".join(f"<kbd>{html.escape(name)}</kbd>" for name in names)


def _icon(old: re.Match[str]) -> str:
    """One before or after some words adorns them. Elsewhere it is read, and so is named."""
    name = re.sub(r"-\d\d$", "", old[1])
    before = old.string[max(old.start() - 2, 0) : old.start()]
    after = old.string[old.end() : old.end() + 1]
    is_alone = before.strip()[-1:] in ("[", "|") and after in ("]", "|")
    is_within = before[:1].isalpha() and before.endswith(" ") and after.isalpha()
    words = name.replace("-", " ")
    shown = _SYMBOLS.get(name) or (words if is_alone else f"({words})" if is_within else "")
    return shown and shown + old[2]


def _code(mark: str, manuscript: "Manuscript") -> str:
    """Without the language that InlineHilite reads from its start."""
    code = manuscript.shelf.restore(mark)
    new = re.sub(r"^(`+)(?:#!|:::)[\w+#.-]+ +(?=[^`])", r"\1", code)
    return mark if new == code else manuscript.hold(new)


def _with_abbreviations(markdown: str, manuscript: "Manuscript") -> str:
    """Each is explained where it first stands."""
    meanings = dict(_ABBREVIATION.findall(markdown)[:_MAX_ABBREVIATIONS])
    if not meanings:
        return markdown

    def restate(old: re.Match[str]) -> str:
        meaning = html.escape(manuscript.shelf.restore(meanings.pop(old[0], "")).strip())
        return f'<abbr title="{meaning}">{old[0]}</abbr>' if meaning else old[0]

    terms = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    # Headings, the heads of blocks and the labels of links are passed over.
    pattern = rf"(?<![^\n])[ ]*+(?:#|===|!!!|\?\?\?|///).*|\[[^\[\]]*+(?=\])|\b(?:{terms})\b"
    return spans.rewrite(_ABBREVIATION.sub("", markdown, _MAX_ABBREVIATIONS), pattern, restate)
