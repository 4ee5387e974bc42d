"""Blocks between rows of colons: `::: tip Title` and `:::tip[Title]{icon="star"}`."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from readpaths.formats.generators import tags, writing

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript

_COLONS = re.compile(r"(^[ \t>]*+(?:(?:[-*+]|\d+[.)])[ \t]+)*+:{3,})|:{3,}", re.MULTILINE)
_ROW = re.compile(r"(?:(:{3,}+)[ \t]*$|:{3,}+[ \t]*+([\w.-]*+)(.*))", re.MULTILINE)
_ATTRIBUTES = re.compile(r"(?<!\{)\{([^{}]*)\}$")
_CALLOUTS = writing.CALLOUTS.keys() | {"secondary"}
_NAMES = "|".join(sorted(_CALLOUTS))
# A row that opens a callout, with a space before its name and without.
SPACED = rf"^[ \t>]*+:{{3,}}+[ \t]++(?i:{_NAMES})(?![\w.-])"
JOINED = rf"^[ \t>]*+:{{3,}}+(?i:{_NAMES})(?![\w.-])"


def convert(
    markdown: str,
    manuscript: "Manuscript",
    others: Callable[[tags.Tag], str | None] = lambda tag: None,
) -> str:
    """Callouts, and what `others` knows. The rest stay as they are, for a later step to report."""

    def restate(tag: tags.Tag) -> str | None:
        if tag.inner is None:
            return None
        return callout(tag) if tag.name.lower() in _CALLOUTS else others(tag)

    markdown = _COLONS.sub(lambda old: old[1] or manuscript.hold(old[0]), markdown)
    markdown = tags.rewrite_tags(markdown, _ROW, restate)
    # The page's end closes what is still open.
    unclosed = re.findall(rf"(?m)^(?=:)(?:{JOINED}|{SPACED})", markdown)
    if not unclosed:
        return markdown
    return tags.rewrite_tags(markdown + "\n:::" * len(unclosed), _ROW, restate)


def callout(tag: tags.Tag, title: str = "") -> str:
    """`title` is for one that gives none."""
    found = _ATTRIBUTES.search(tag.arguments)
    attributes = tag._replace(arguments=found[1] if found else "")
    words = tag.arguments.removesuffix(found[0] if found else "").strip()
    words = words[1:-1] if words.startswith("[") and words.endswith("]") else words
    fold = ("+" if "open" in attributes.bare else "-") if tag.name == "details" else ""
    title = words or attributes.named.get("title", title)
    own_id = "".join(f'<a id="{each[1:]}"></a>' for each in attributes.bare if each[:1] == "#")
    return own_id + writing.callout(tag.name, title, tag.inner or "", fold)
