"""Makes the links and images of a book's pages work without the site."""

import re
from collections.abc import Callable, Mapping
from urllib.parse import quote, unquote, urlsplit, urlunsplit
from xml.etree.ElementTree import Element

LABEL = r"(?!-)[a-z0-9-]+(?<!-)"
# A name whose last part starts with a letter, an IPv4 address or an IPv6 one.
HOST = re.compile(rf"({LABEL}\.)*(?=[a-z]){LABEL}\.?|(\d+\.){{3}}\d+|\[[0-9a-f:]+\]")


def embed_images(body: Element, file_of: Callable[[str], str | None]) -> None:
    """An image that has no file in the book becomes a link to it."""
    linked = set(body.iterfind(".//a//img"))
    for image in list(body.iter("img")):
        source, alt = image.attrib.pop("src", ""), image.attrib.pop("alt", "")
        if file := file_of(source):
            image.attrib |= {"src": file, "alt": alt}
        elif image in linked:
            image.tag, image.text = "span", alt or source
        else:
            image.tag, image.text = "a", alt or source
            image.set("href", source)


def relink(pages: Mapping[str, Element], homes: Mapping[str, str]) -> None:
    """`homes` gives the file that stands in for a URL. A link that leads nowhere becomes text."""
    ids = {file: {each.get("id") for each in body.iter()} for file, body in pages.items()}
    files = {unquote(url).rstrip("/"): file for url, file in homes.items()}

    def target(href: str, here: str) -> str:
        url, _, fragment = map(unquote, href.partition("#"))
        file = files.get(url.rstrip("/")) if url else here
        if file is None:
            return _outside(href)
        for name in (fragment, f"text-{fragment}"):
            if name in ids[file]:
                return f"{file}#{quote(name)}"
        return file if url else ""

    for file, body in pages.items():
        for link in body.iter("a"):
            if href := target(link.attrib.pop("href", ""), file):
                link.set("href", href)


def _outside(url: str) -> str:
    """`url` as strictly as a book must write it; empty if it cannot be."""
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        return ""
    host = f"[{host}]" if ":" in host else host
    is_web = parts.scheme in {"http", "https"} and HOST.fullmatch(host)
    if not is_web and not (parts.scheme in {"mailto", "tel"} and parts.path and not host):
        return ""
    path, query, fragment = map(_quoted, parts[2:])
    return urlunsplit((parts.scheme, host + port, path, query, fragment))


def _quoted(part: str) -> str:
    return quote(re.sub("%(?![0-9a-fA-F]{2})", "%25", part), safe="%/?:@!$&'()*+,;=")
