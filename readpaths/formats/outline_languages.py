"""Tells a README's links to its own translations from its steps."""

import re

from markdown_it.tree import SyntaxTreeNode as Node

from readpaths.formats.markdown_source import level, plain
from readpaths.formats.outline_links import Link, links_in
from readpaths.formats.outline_steps import has_steps

_CODE = r"[a-z]{2}(?:[-_][a-z]{2,4})?"
_IN_A_LANGUAGE = re.compile(
    rf"(?:^[./]*|/blob/[^/]+/|(?:^|/){_CODE}/)readme\.md$|readme[._-](?!md$){_CODE}(?:\.md)?$"
    rf"|^(?:[\w.-]+/)*{_CODE}/?$",
    re.IGNORECASE,
)
_NAME = re.compile(
    r"[\U0001f1e6-\U0001f1ff]{2}|中文|日本語|한국어|\b(?:english|chinese|japanese|korean|spanish"
    r"|french|german|italian|portuguese|russian|arabic|persian|hindi|indonesian?|turkish|polish"
    r"|vietnamese|ukrainian|español|français|deutsch|italiano|português|русский|українська|polski"
    r"|türkçe|tiếng việt|nederlands|العربية|فارسی|עברית|ελληνικά|ไทย)\b|हिन्दी|हिंदी|বাংলা",
    re.IGNORECASE,
)
_LONGEST_ROW = 200


def is_language_row(block: Node) -> bool:
    """Most of its links are enough, as such a row often ends in "Add a translation"."""
    if level(block):
        return False
    links = [link for node in block.walk() if node.type == "inline" for link in links_in(node)]
    own = sum(map(_is_translation, links))
    is_row = own and 2 * own >= len(links)
    return bool(is_row) and (len(plain(block)) <= _LONGEST_ROW or has_steps(block))


def _is_translation(link: Link) -> bool:
    """A name alone is not enough: a list of courses may be of Spanish and French."""
    is_code = re.fullmatch("[A-Z]{2}", link.text)
    is_named = is_code or (len(link.text) <= 30 and _NAME.search(link.text))
    return bool(is_named and _IN_A_LANGUAGE.search(link.target))
