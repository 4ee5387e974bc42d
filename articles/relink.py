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
      | (?<![^\s*_~(])(?P<in_text>https?://[^\s<>()\[\]]*[^\s<>()\[\]?!.,:;*_~'"])
      | \b(?:href|src)\s*+=\s*+
        (?:"(?P<double>[^"<>]++)"|'(?P<single>[^'<>]++)'|(?P<unquoted>[^\s"'<>]++))""",
    re.VERBOSE | re.IGNORECASE,
)
# A whole link around each kind of destination, for the parser to read by itself.
ALONE = {
    "bracketed": "[](<{}>)",
    "bare": "[]({})",
    "autolink": "<{}>",
    "in_text": "{}",
    "double": '<a href="{}">',
    "single": "<a href='{}'>",
    "unquoted": "<a href={}>",
}
# Where the address is the link's text too, and so must be whole.
_SPELT_OUT = {"autolink", "in_text"}
# Not the # of a character reference such as &#38;.
FRAGMENT = re.compile(r"(?<!&)#.*", re.DOTALL)
URL_PUNCTUATION = "%/:?#[]@!$&'()*+,;="


def relink(text: str, targets: Mapping[str, str], origin: str = "") -> str:
    """`targets` maps hrefs, as `references` gives them, to the pages that they should lead to.

    With an `origin`, bare addresses in the text change too, and it goes before a target that has
    none wherever readers see the address.
    """
    found = [match for match in DESTINATION.finditer(text) if _href(match) in targets]
    found = [match for match in found if origin or _kind(match) != "in_text"]
    written = {
        match: _written(match, targets[_href(match)], origin) for match in _real_links(text, found)
    }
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
    markers = {match: _marker(match) for match in found}
    hrefs = {each.url for each in references(_replace(text, markers))}
    return [match for match in found if markers[match] in hrefs]


def _marker(match: re.Match[str]) -> str:
    """Only a bare address gets one that would be a link wherever it stood."""
    return f"https://{uuid4().hex}.invalid" if match["in_text"] else f"https:{uuid4().hex}"


def _written(match: re.Match[str], target: str, origin: str) -> str:
    kind, url = _kind(match), quote(target, safe=URL_PUNCTUATION)
    if kind in {"bare", "bracketed"}:
        url = re.sub(r"&(?=\w+;)", "&amp;", url)
        url = re.sub(r"[()]", r"\\\g<0>", url) if kind == "bare" else url
    elif kind not in _SPELT_OUT:
        url = html.escape(url)
    elif "://" not in url:
        url = origin + url
    url = with_fragment(url, match[kind])
    return f"<{url}>" if kind == "in_text" else url


def _replace(text: str, destinations: Mapping[re.Match[str], str]) -> str:
    pieces, done = [], 0
    for match, destination in destinations.items():
        start, end = match.span(_kind(match))
        pieces += [text[done:start], destination]
        done = end
    return "".join([*pieces, text[done:]])
