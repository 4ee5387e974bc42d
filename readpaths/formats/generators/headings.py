"""A page's opening heading, which may be its title."""

import re

from readpaths.formats.generators.plain import split_id, words_of

# After any badges, logo or anchors.
HEADING = re.compile(
    r"((?:[ \t]*\n|\[?!\[.*\n|<a [^<>\n]*></a>[ \t]*\n)*+)"
    r"(?:(#{1,6})[ \t]+(\S.*)|(\S.*)\n=+[ \t]*)(?:\n|\Z)"
)


def titled(title: str, body: str) -> tuple[str, str]:
    """An opening heading leaves the body if it is the title, or there is no other."""
    if not (heading := HEADING.match(body)):
        return title, body
    written, own_id = split_id(heading[3] or heading[4])
    words = words_of(written)
    if title and title.casefold() != words.casefold():
        return title, body
    anchor = f'<a id="{own_id}"></a>\n\n' if own_id and body[heading.end() :].strip() else ""
    return title or words, (heading[1] + anchor + body[heading.end() :].lstrip("\n")).rstrip()
