"""Compares a rendered page with the file that it came from, without asking the importer."""

import re
import unicodedata
from collections.abc import Iterator

from bs4 import BeautifulSoup

RAW = re.compile(
    r"""\{\{.{0,80}?\}\} | \{%.{0,80}?%\} | \[\[[^\]\n]{1,80}\]\] | %% | \[![a-zA-Z]+\]
      | \]\([^)\s]*\)
      | \{[:\ ]*[#.][a-z][^{}\n]{0,80}\} | </?[A-Z][a-z]\w*[\ />].{0,30} | :[a-z]+-[a-z0-9-]+:
      | \+\+\w+(?:\+\w+)*\+\+ | \{[-+~=>]{2} | \*\*\w[^*\n]{0,80}\*\* | ``` | \[\^\w+\]
      | ^[ ]*(?: ::: | !!![ ] | \?\?\?[ +] | ===[ ] | ///[ ] | --8<-- | <<<[ ] | \#{1,6}[ ] | \*\[
               | import[ ].*from[ ] | \|[ :]*-- ).{0,60}""",
    re.MULTILINE | re.VERBOSE,
)
FENCE = re.compile(r"^([ \t>]*)(`{3,}|~{3,})([^`\n]*)\n(.*?)^\1\2[ \t]*$", re.MULTILINE | re.DOTALL)
COMMENT = re.compile(r"<!--.*?-->|%%.*?%%|\{/\*.*?\*/\}|\{%-? *comment.*?endcomment", re.DOTALL)
# What a source file holds besides the words that its readers see.
UNSEEN = re.compile(
    r"""<(script|style|svg)\b.*?</\1> | \$\$.*?\$\$ | \{\{.*?\}\} | \{%.*?%\} | </?[A-Za-z][^<>]*>
      | \]\([^)]*\) | \]\[[^\]]*\] | \[\[[^\]|]*\|? | \{[^{}\n]*\} | :[\w-]+: | https?://\S+
      | :\(fa[\w -]+\):
      | ^[ >]*(?:\*?\[[^\]\n]+\]: | import[ ] | export[ ] | <<< | --8<-- | ::: | !!! | \?\?\?)[^\n]*
    """,
    re.MULTILINE | re.VERBOSE | re.DOTALL,
)


def in_text(source: str, page: BeautifulSoup) -> Iterator[tuple[str, str]]:
    """Each fault's kind, and an example."""
    prose = (t for t in page.find_all(string=True) if not t.find_parent(["pre", "code", "math"]))
    for text in prose:
        # An author may write about a syntax, and then escapes it or spells it out.
        shown = (m[0] for m in RAW.finditer(text) if not _is_escaped(m[0].strip(), source))
        yield from (("raw syntax", each) for each in shown)
    source = COMMENT.sub("", FENCE.sub(lambda fence: re.sub("<!--|%%", "", fence[0]), source))
    listings = [each.get_text() for each in page.select("pre, div.math")]
    written = [fence for fence in FENCE.finditer(source) if not _is_directive(fence[3])]
    if sum(map(bool, map(str.strip, listings))) < sum(bool(f[4].strip()) for f in written):
        yield "lost listing", f"{len(listings)} of {len(written)}"
    if "\\{{#" not in source and (left := re.search(r"\{\{#\w*include.*", "".join(listings))):
        yield "lost listing", left[0]
    labels = (
        f"{tag.get('alt', '')} {tag.get('title', '')}" for tag in page.select("[alt], [title]")
    )
    shown_text = _letters(" ".join([page.get_text(), *labels]))
    for line in UNSEEN.sub(" ", re.sub(r"`[^`\n]+`", " ", FENCE.sub("", source))).splitlines():
        words = [_letters(word) for word in re.findall(r"[^\W_]{3,}", line)]
        if len(words) >= 3 and 2 * sum(word not in shown_text for word in words) > len(words):
            yield "lost text", line.strip()


def has_section(name: str, source: str, page: BeautifulSoup) -> bool:
    """Whether a link to `#name` would have landed in the source, under any generator's rules."""
    stem = _letters(re.sub(r"[-_]\d+$", "", name))
    titles = {_letters(heading.get_text()) for heading in page.select("h1, h2, h3, h4, h5, h6")}
    own_id = rf"""(\{{:? *#|\b(id|name)=["']?|\^){re.escape(name)}(?![\w-])"""
    return bool({stem, _letters(name)} & titles or re.search(own_id, FENCE.sub("", source)))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _is_escaped(shown: str, source: str) -> bool:
    return (
        shown[:6] not in source
        or f"\\{shown[:6]}" in source
        or (shown[:2] == "{{" and "v-pre" in source)
    )


def _is_directive(info: str) -> bool:
    return info.strip().startswith(("{", "mdx-code-block"))
