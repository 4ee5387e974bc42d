"""Turns other sites' HTML into plain words."""

import html
import re

import nh3

BLOCK_EDGE = re.compile(r"<(?=/?(?:p|br|div|li|h\d|t[dh]|d[dt]|blockquote|pre)\b)", re.IGNORECASE)


def words_of(markup: str) -> str:
    return " ".join(html.unescape(nh3.clean(BLOCK_EDGE.sub(" <", markup), tags=set())).split())
