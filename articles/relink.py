"""Changes where a Markdown text's links lead, and leaves every other character as it is.

The parser does not say where in the source a link stood. So a pattern finds whatever looks like a
destination, and the parser is then asked which of those really are.
"""

import html
import re
from collections.abc import Mapping
from urllib.parse import quote
from uuid import uuid4

from articles.markdown import references

DESTINATION = re.compile(
    r"""(?:\]\(|\[(?!\^)[^\[\]]++\]:)[ \t]*+(?:\n[ \t>]*+)?
        (?:<(?P<bracketed>[^<>\n]++)>
          |(?!\[)(?P<bare>(?:\\\S|[^\s()]|\((?:[^\s()]|\([^\s()]*+\))*+\))++))
      | <(?P<autolink>https?:[^\s<>]++)>
      | \b(?:href|src)\s*+=\s*+
        (?:"(?P<double>[^"<>]++)"|'(?P<single>[^'<>]++)'|(?P<unquoted>[^\s"'<>]++))""",
    re.VERBOSE | re.IGNORECASE,
)
# A whole link around each kind of destination, for the parser to read by itself.
ALONE = {
    "bracketed": "[](<{}>)",
    "bare": "[]({})",
    "autolink": "<{}>",
    "double": '<a href="{}">',
    "single": "<a href='{}'>",
    "unquoted": "<a href={}>",
}
# Not the # of a character reference such as &#38;.
FRAGMENT = re.compile(r"(?<!&)#.*", re.DOTALL)
URL_PUNCTUATION = "%/:?#[]@!$&'()*+,;="


def relink(text: str, targets: Mapping[str, str]) -> str:
    """`targets` maps hrefs, as `references` gives them, to the pages that they should lead to."""
    found = [match for match in DESTINATION.finditer(text) if _href(match) in targets]
    written = {match: _written(match, targets[_href(match)]) for match in _real_links(text, found)}
    return _replace(text, written)


def with_fragment(target: str, former: str) -> str:
    """As in a browser that is redirected, except that the author's own fragment always wins."""
    fragment = FRAGMENT.search(former)
    return FRAGMENT.sub("", target) + fragment[0].rstrip() if fragment else target


def _kind(match: re.Match[str]) -> str:
    return str(match.lastgroup)


def _href(match: re.Match[str]) -> str:
    read = references(ALONE[_kind(match)].format(match[_kind(match)]))
    return read[0].url if read else ""


def _real_links(text: str, found: list[re.Match[str]]) -> list[re.Match[str]]:
    """A marker that is put in code, or in a comment, does not come out as a link."""
    markers = {match: f"https:{uuid4().hex}" for match in found}
    hrefs = {each.url for each in references(_replace(text, markers))}
    return [match for match in found if markers[match] in hrefs]


def _written(match: re.Match[str], target: str) -> str:
    kind, url = _kind(match), quote(target, safe=URL_PUNCTUATION)
    if kind in {"bare", "bracketed"}:
        url = re.sub(r"&(?=\w+;)", "&amp;", url)
        url = re.sub(r"[()]", r"\\\g<0>", url) if kind == "bare" else url
    elif kind != "autolink":
        url = html.escape(url)
    return with_fragment(url, match[kind])


def _replace(text: str, destinations: Mapping[re.Match[str], str]) -> str:
    pieces, done = [], 0
    for match, destination in destinations.items():
        start, end = match.span(_kind(match))
        pieces += [text[done:start], destination]
        done = end
    return "".join([*pieces, text[done:]])
