"""The last step for any page: what GitHub adds to Markdown, HTML, and what nothing understood."""

import re
from collections import Counter
from typing import TYPE_CHECKING

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from readpaths.formats.generators import tags, writing
from readpaths.formats.markdown_code import Listing
from readpaths.formats.markdown_source import plain

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript

# Python-Markdown's, Pandoc's and kramdown's: `{ #id .class key=value }` and `{: .class}`.
_ATTRIBUTE = r"""(?:[#.][\w:.-]++|[\w-]++=(?:"[^"\n]*"|'[^'\n]*'|[^\s{}]++))"""
_ATTRIBUTE_LIST = re.compile(
    rf"(?<![{{=$\\])\{{:?[ ]*+{_ATTRIBUTE}(?:[ ]++(?:{_ATTRIBUTE}|[\w-]++))*+[ ]*+\}}"
)
_HEADING = re.compile(r"^([ \t>]*#{1,6}[ \t]+)(\S.*)$", re.MULTILINE)
_OLD_CALLOUT = re.compile(r"(?<!\S\n)^> ?\*\*(Note|Warning)\*\*[ \t]*\\?$", re.MULTILINE)
_EMOJI = re.compile(r"(?<![0-9A-Za-z:]):[a-z0-9_+-]{1,60}:(?![0-9A-Za-z])")
_PLAYER = re.compile(r"""<(iframe|audio|embed)\b([^<>]{0,2000})>(?:[^<>]{0,999}</\1>)?""")
_PLAYED = re.compile(
    r"(youtube)(?:-nocookie)?\.com/embed/([\w-]{11})|player\.(vimeo)\.com/video/(\d+)"
)
# What some generator or plugin means something by, and readers would see as it stands.
_FOREIGN = re.compile(
    r"""\{\{[^{}\n]{1,200}\}\} | \{%[^{}\n]{1,200}%\} | <script\b | <[A-Z]\w+(?=[ ]\w+=\{)
      | !?\[\[[^\[\]\n]{1,200}\]\](?![(\[])
      | ^[ \t>]*+(?: :{3,}+[ ]*+(?!tabs?\b)\S.* | (?:!!!|\?\?\?\+?|===|///)[ ]+["\w].* | -+8<-+.*
                   | <<<[ ].* | \(\S+\)=$ | \.\.[ ][\w-]+::.* )
      | \{[a-z][\w:-]*\}(?=\x01)""",
    re.MULTILINE | re.VERBOSE,
)

_parser = MarkdownIt("commonmark")


def listing(old: Listing) -> Listing:
    """The language alone, where other words follow it without a space."""
    return old._replace(info=re.sub(r"^([\w+#-]+)(?=\{[\d, -]+\})", r"\1 ", old.info))


def convert(markdown: str, manuscript: "Manuscript") -> str:
    site = manuscript.generators[0]
    markdown = _OLD_CALLOUT.sub(lambda old: f"> [!{old[1].upper()}]", markdown)
    markdown = re.sub(r"\$(\x01\d+\x02)\$", lambda old: _formula(old, manuscript), markdown)
    markdown = re.sub(r"</?noscript>", "", markdown)
    markdown = tags.rewrite(markdown, _PLAYER, _player)
    if site.has_emoji or not site.found:
        markdown = with_emoji(markdown)
    for found in _FOREIGN.finditer(markdown):
        manuscript.report(found[0].lstrip(" \t>"))
    taken = Counter[str]()
    return _HEADING.sub(lambda old: old[1] + _named(old[2], taken, manuscript), markdown)


def with_emoji(markdown: str) -> str:
    # Here, or every web worker would hold its table.
    from emoji import emojize

    return _EMOJI.sub(lambda name: emojize(name[0], language="alias"), markdown)


def without_attributes(markdown: str) -> str:
    """Only an id means something here. A heading keeps its list for `convert`."""

    def restate(found: re.Match[str]) -> str:
        line = markdown.rfind("\n", 0, found.start()) + 1
        if _HEADING.match(markdown, line) and re.compile(r"[ \t#]*$", re.M).match(
            markdown, found.end()
        ):
            return found[0]
        return f'<a id="{own}"></a>' if (own := _id_in(found[0])) else ""

    return _ATTRIBUTE_LIST.sub(restate, markdown)


def words_of(heading: str) -> str:
    return plain(SyntaxTreeNode(_parser.parse(f"# {heading}")))


def split_id(heading: str) -> tuple[str, str]:
    """A heading's Markdown, and its own id if it has one."""
    start = heading.rfind("{")
    own = re.fullmatch(r"\{ ?#([^\s{}]+) ?\}", heading[start:].rstrip())
    if start > 0 and (own or _ATTRIBUTE_LIST.fullmatch(heading[start:].rstrip())):
        return heading[:start].rstrip(), own[1] if own else _id_in(heading[start:])
    return heading, ""


def _id_in(attributes: str) -> str:
    found = re.search(r"""(?<![^\s{:])(?:#|id=["']?)([\w:.-]+)""", attributes)
    return found[1] if found else ""


def _named(heading: str, taken: Counter[str], manuscript: "Manuscript") -> str:
    """With the id that its generator gave it, so that links to its section still land."""
    site, (title, own) = manuscript.generators[0], split_id(heading)
    words = words_of(manuscript.shelf.restore(title))
    if not own and (name := site.heading_id(words)):
        own = name + site.repeat.format(taken[name]) if taken[name] else name
        taken[name] += 1
        # This much is GitHub's name too, which every heading has anyway.
        if own == re.sub(r"[^\w-]", "", words.lower().replace(" ", "-")) and "  " not in words:
            return title
        title = re.sub(r"[ \t]+#+[ \t]*$", "", title)
    return f"{title} {{#{own}}}" if own else title


def _formula(found: re.Match[str], manuscript: "Manuscript") -> str:
    """GitHub's $`x`$."""
    code = manuscript.shelf.restore(found[1])
    return manuscript.hold(f"${code.strip('` ')}$") if code.startswith("`") else found[0]


def _player(found: re.Match[str]) -> str | None:
    """Pages load nothing from other sites unasked, so what would be framed is linked."""
    named = tags.Tag(found[1], found[2], None, found[0]).named
    address = re.sub("^//", "https://", named.get("src", ""))
    if video := _PLAYED.search(address):
        return writing.block(writing.VIDEOS[video[1] or video[3]] + (video[2] or video[4]))
    return writing.block(writing.link(named.get("title", ""), address)) if address else None
