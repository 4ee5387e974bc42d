"""The addresses on this site that a rendered file refers to."""

import re
from html import unescape
from urllib.parse import unquote, urljoin, urlsplit

from django.conf import settings

TAG = re.compile(r"<[a-zA-Z][^<>]*>")
ATTRIBUTE = re.compile(r"""\s(href|src|srcset|poster)=(["'])(.*?)\2""", re.DOTALL)
REFERENCES = {
    ".css": re.compile(r"""(?:url\(\s*["']?|@import\s+["'])([^"')]+)"""),
    ".js": re.compile(r"""\b(?:from|import|URL)\s*\(?["'](\.{0,2}/[^"']+)"""),
}


def needed_by(url: str, name: str, text: str) -> set[str]:
    """What a page, stylesheet or script links to or loads."""
    if name.endswith(".html"):
        return _local(url, _in_html(text))
    pattern = next((each for end, each in REFERENCES.items() if name.endswith(end)), None)
    return _local(url, pattern.findall(text)) if pattern else set()


def mentioned_in(text: str) -> set[str]:
    """Absolute URLs, as twins, feeds, sitemaps and metadata have them."""
    return _local("/", re.findall(re.escape(settings.BASE_URL) + r"/[\w%./-]*", text))


def _in_html(text: str) -> list[str]:
    targets = []
    for name, _quote, value in ATTRIBUTE.findall(" ".join(TAG.findall(text))):
        targets += re.findall(r"(?:^|,)\s*([^\s,]+)", value) if name == "srcset" else [value]
    return [unescape(target) for target in targets]


def _local(base: str, targets: list[str]) -> set[str]:
    paths = set()
    for target in targets:
        try:
            url = urljoin(settings.BASE_URL + base, target)
        except ValueError:
            continue
        if url.startswith(f"{settings.BASE_URL}/"):
            paths.add(unquote(urlsplit(url).path))
    return paths
