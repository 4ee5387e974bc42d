"""When two URLs are the same link."""

import hashlib
import re
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

TRACKING = re.compile(r"utm_\w+|fbclid|gclid|dclid|msclkid|igshid|mc_[ce]id|ref_src|_hs(enc|mi)")


def normalise_url(url: str) -> str:
    """`url` without what does not change the page: scheme, `www.`, last slash, tracking.

    The fragment stays, because reading lists do point at different parts of one long page.
    """
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return url
    host = re.sub(r"^www\.|:(80|443)$", "", parts.netloc.lower())
    pairs = parse_qsl(parts.query, keep_blank_values=True)
    query = urlencode(sorted(pair for pair in pairs if not TRACKING.fullmatch(pair[0].lower())))
    path = unquote(parts.path).rstrip("/")
    return host + path + (query and f"?{query}") + (parts.fragment and f"#{parts.fragment}")


def link_key(url: str) -> str:
    """A fixed-length stand-in for the normalised URL, which may be too long to index."""
    return hashlib.sha256(normalise_url(url).encode(errors="replace")).hexdigest()
