"""The stylesheet and scripts that a page's prose calls for, and what those scripts say."""

import re

from django.utils.html import json_script
from django.utils.translation import gettext as _

FOLDER = "readpaths/site/prose/"
# The page's own images, such as covers, have a class. The sanitiser leaves none on the text's.
IMAGE = r"<img\b(?![^>]* class=)"
# Each starts at a "<", which the text of a page cannot hold unescaped.
_SIGNS = {
    "technical.css": re.compile(
        rf"{IMAGE}|<(?:pre|math|dl|video)\b"
        r'|<(?:d\w+|p|li|code) class="(?:callout callout-|(?:tabs|embed|task|faulty)")'
    ),
    "tabs.js": re.compile(r'<(?:div class="tabs"|details class="callout)'),
    "code.js": re.compile(r'<pre\b[^>]*>(?!<code class="language-mermaid")'),
    "diagrams.js": re.compile(r'<div class="diagram"'),
    "embeds.js": re.compile(r'<p class="embed"'),
    "zoom.js": re.compile(f'{IMAGE}|<div class="diagram"'),
}


def prose_files(html: str) -> list[str]:
    if not _SIGNS["technical.css"].search(html):
        return []
    return [FOLDER + name for name, sign in _SIGNS.items() if sign.search(html)]


def prose_words() -> str:
    words = {
        "copy": _("Copy"),
        "copied": _("Copied"),
        "source": _("Diagram as text"),
        "play": _("Play the video from %(host)s"),
        "enlarge": _("Enlarge the image"),
        "close": _("Close"),
    }
    return json_script(words, "page-words")
