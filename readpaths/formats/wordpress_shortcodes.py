"""Replaces WordPress's shortcodes with HTML that keeps their words and links."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass, field

CODE = re.compile(
    r"""
      <(?P<tag>pre|code)\b.*?(?:</(?P=tag)>|\Z) | <!--.*?(?:-->|\Z)
    | \[(?P<name>code|sourcecode)\b(?P<given>[^\[\]]*)\](?P<code>.*?)(?:\[/(?P=name)\]|\Z)
    """,
    re.VERBOSE | re.DOTALL,
)
SHORTCODE = re.compile(r"\[(\[?)(/?)([a-z][\w-]*)((?:[\s=][^\[\]]*)?)/?\](\]?)")
ATTRIBUTE = re.compile(r"""\b([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
CAPTIONED = re.compile(r"(\[(?:wp_)?caption\b[^\[\]]*\]\s*(?:<a\b[^<>]*>\s*)?<img[^<>]*>(?:</a>)?)")
URL = re.compile(r"""https?://[^\s"'<>]+""")
WORDED = ("title", "caption", "text", "label", "heading")
CONVERTED = {"caption", "wp_caption", "gallery", "embed", "audio", "video", "youtube", "vimeo"}


@dataclass
class Shortcodes:
    """Those of one post."""

    # The HTML of the pictures with these ids, or with none, of those attached to the post.
    gallery: Callable[[list[str]], str]
    unknown: set[str] = field(default_factory=set)

    def expand(self, content: str) -> str:
        closed = set(re.findall(r"\[/([\w-]+)\]", content))
        parts, position = [], 0
        for code in CODE.finditer(content):
            parts += [self.prose(content[position : code.start()], closed), _code(code)]
            position = code.end()
        return "".join([*parts, self.prose(content[position:], closed)])

    def prose(self, text: str, closed: set[str]) -> str:
        text = CAPTIONED.sub(r"<p>\1</p>", text)
        return SHORTCODE.sub(lambda found: self.replacement(found, closed), text)

    def replacement(self, found: re.Match[str], closed: set[str]) -> str:
        before, is_closing, name, given, after = found.groups()
        if before and after:
            return found[0][1:-1]
        values = {key: "".join(value) for key, *value in ATTRIBUTE.findall(given)}
        urls = URL.findall(given)
        # Words in square brackets, such as [sic], are no shortcode.
        if not (name in CONVERTED or name in closed or values or urls or "_" in name):
            return found[0]
        if name == "gallery" and not is_closing:
            ids = re.findall(r"\d+", values.get("ids") or values.get("include", ""))
            if pictures := self.gallery(ids):
                return pictures
        words = [values[key] for key in WORDED if key in values] + [_link(url) for url in urls]
        if name not in CONVERTED or not (words or name in closed):
            self.unknown.add(name)
        gap = "\n\n" if name in CONVERTED else ""
        return f"{before}{gap}{' '.join(words)}{gap or ' ' * bool(words)}{after}"


def _link(url: str) -> str:
    return f'<a href="{url}">{url}</a>'


def _code(found: re.Match[str]) -> str:
    if not found["name"] or not found[0].endswith(f"[/{found['name']}]"):
        return found[0]
    language = re.search(r"""lang(?:uage)?=["']?([\w+#-]+)""", found["given"])
    code = html.escape(html.unescape(found["code"]))
    return f'<pre class="language-{language[1] if language else ""}">{code}</pre>'
