"""kramdown's attribute lists and extensions, and the classes that make callouts in themes."""

import re
import textwrap

from readpaths.formats.generators import plain, tags, writing
from readpaths.formats.generators.manuscript import Manuscript
from readpaths.formats.markdown_code import outdented

ATTRIBUTES = re.compile(r"\{:[ .#\w][^{}\n]{0,999}\}")
_OWN_LINE = re.compile(rf"^[ \t]*+({ATTRIBUTES.pattern})[ \t]*$\n?", re.MULTILINE)
_COMMENT = re.compile(r"\{::comment\}.*?(?:\{:/(?:comment)?\}|\Z)", re.DOTALL)
_EXTENSION = re.compile(r"\{::(?:options[^{}]{0,999}|nomarkdown)\}|\{:/(?:nomarkdown)?\}")
# The page's own table of contents takes the place of such a list.
_CONTENTS = re.compile(r"^[ \t]*+(?:[-*]|1\.) .*\n[ \t]*+\{: ?toc ?\}", re.MULTILINE)
_MARKDOWN_WITHIN = re.compile(r"""(<\w[^<>]{0,999}?) markdown=["']?(?:1|block)["']?([^<>]*+>)\n""")
# A blank line between two marks may lie within a listing.
_BLOCK = re.compile(r"(?:^[ \t]*+\S.*(?:\n|\Z)(?:(?<=\x02\n)\n++(?=[ \t]*\x01\d+\x02$))?)++", re.M)
_CALLOUT = re.compile(r"\.(?:prompt-|notice--|alert-|box-|block-)?([a-z]+)(-title)?(?![\w-])")
_CLASSES = {"notice": "note", "primary": "note", "highlight": "note", "new": "new"}


def convert(markdown: str, manuscript: Manuscript) -> str:
    markdown = _CONTENTS.sub("", _EXTENSION.sub("", _COMMENT.sub("", markdown)))
    markdown = tags.rewrite(markdown, _MARKDOWN_WITHIN, lambda tag: f"{tag[1]}{tag[2]}\n\n")
    markdown = _BLOCK.sub(lambda block: _restated(block[0], manuscript), markdown)
    markdown = re.sub(rf"(?m)^[ \t>]*+{ATTRIBUTES.pattern}[ \t]*\n", "", markdown)
    return ATTRIBUTES.sub("", plain.without_attributes(markdown))


def _restated(block: str, manuscript: Manuscript) -> str:
    """A list on a line of its own belongs to the block that it touches."""
    if not (attributes := " ".join(_OWN_LINE.findall(block))):
        return block
    margin = block[: len(block) - len(block.lstrip())]
    text = textwrap.dedent(_OWN_LINE.sub("", block)).rstrip()
    first, newline, rest = text.partition("\n")
    own_id = re.search(r"[\s:]#([\w:-]+)", attributes)
    file = re.search(r"""\bfile=["']([^"']+)""", attributes)
    kinds = [
        each for each in _CALLOUT.findall(attributes) if each[0] in writing.CALLOUTS | _CLASSES
    ]
    if own_id and re.match("#+ ", first):
        return f"{margin}{first} {{#{own_id[1]}}}{newline}{rest}\n"
    if file and (fence := re.fullmatch(r"(`{3,})(\S*)", manuscript.shelf.restore(first))):
        text = manuscript.hold(fence[1] + writing.fence_info(fence[2], file[1])) + newline + rest
    elif kinds and text and not re.match("#+ ", first):
        (kind, is_titled), title = kinds[-1], ""
        text = outdented(f"\n{text}", "> ").strip() if text.startswith(">") else text
        if is_titled:
            title, _blank, text = text.partition("\n\n")
        text = writing.callout(_CLASSES.get(kind, kind), title, text).strip()
    anchor = f'<a id="{own_id[1]}"></a>\n\n' if own_id else ""
    return textwrap.indent(f"{anchor}{text}\n", margin)
