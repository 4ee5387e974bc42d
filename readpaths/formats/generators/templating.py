"""What Hugo, Zola and Jekyll share: they fill in a page's tags before they read its Markdown."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from typing import Any

from markdown_it import MarkdownIt

from readpaths.formats.front_matter import Fields
from readpaths.formats.generators import tags
from readpaths.formats.generators.manuscript import Manuscript
from readpaths.formats.generators.tags import Tag
from readpaths.formats.markdown_code import without_code

_blocks = MarkdownIt("commonmark").disable("inline")


def fill_tags(
    markdown: str,
    pattern: re.Pattern[str],
    manuscript: Manuscript,
    restate: Callable[[Tag], str | None],
    in_code: Callable[[Tag], str | None] = lambda tag: None,
) -> str:
    """Like `tags.rewrite_tags`. Within code a tag becomes the text that `in_code` gives, if any."""
    prose = live_text(markdown, manuscript)
    if not manuscript.generators[0].found and not pattern.search(prose):
        return markdown

    def held(found: re.Match[str]) -> str:
        if prose[found.start()] != " ":
            return found[0]
        before = markdown[max(found.start() - 2000, 0) : found.start()]
        is_comment = before.rfind("<!--") > before.rfind("-->")
        tag = Tag(found[2] or "", (found[3] or "").strip(), None, found[0])
        text = None if found[1] or is_comment else in_code(tag)
        return manuscript.hold(found[0] if text is None else text)

    return tags.rewrite_tags(pattern.sub(held, markdown), pattern, restate)


def live_text(markdown: str, manuscript: Manuscript) -> str:
    """With spaces for its code. An indented tag is an example unless settings name a generator."""
    prose = without_code(markdown)
    if manuscript.generators[0].found or not re.search(r"(?m)^(    |\t).*\{[{%]", prose):
        return prose
    lines = markdown.split("\n")
    spans = [token.map for token in _blocks.parse(markdown) if token.type == "code_block"]
    for start, end in filter(None, spans):
        lines[start:end] = [" " * len(line) for line in lines[start:end]]
    return without_code("\n".join(lines))


def table(value: object) -> Fields:
    """A table of settings, or an empty one where the settings have something else."""
    return value if isinstance(value, dict) else {}


def tables(value: object) -> list[Fields]:
    return [table(each) for each in (value if isinstance(value, list) else [value])]


def look_up(value: Any, path: str) -> Any:
    """What nested tables hold under names like "a.b", or None."""
    for name in path.split("."):
        value = table(value).get(name)
    return value


def folders_above(path: str) -> list[str]:
    """The nearest first, each with its slash, and "" for the top."""
    return [*(path[: slash.end()] for slash in reversed(list(re.finditer("/", path)))), ""]


def content_folder(file: str) -> str:
    """Where no settings say."""
    found = re.match(r"(?:[^/]+/)*?content/", file)
    return found[0] if found else ""


def matches(path: str, globs: Iterable[str]) -> bool:
    """A star matches slashes too, so this errs towards hiding a page."""
    for glob in globs:
        choice = re.fullmatch(r"([^{}]*)\{([^{}]*)\}(.*)", glob)
        each = [choice[1] + one + choice[3] for one in choice[2].split(",")] if choice else [glob]
        if any(fnmatchcase(path, one) for one in each):
            return True
    return False


def without_accents(text: str) -> str:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare)


def dashed(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text.lower()).strip("-")
