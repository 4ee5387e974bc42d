"""Says why an answer is no translation. Whether it is a good one, only a person can tell."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from django.conf import settings
from django.utils.translation import gettext as _
from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from articles.dialect import parser
from readpaths.machine.client import Unusable
from readpaths.machine.shield import HTML, open_ended, words_of

_SIGNS = "*`<>[]{}|\\#~_"
_ENDS_SENTENCE = re.compile(r"[.!?。！？]$")
_ADDED_BY_THE_PARSER = re.compile(r'<a class="anchor" .*|<span id="[^"]*"></span>| title="[^"]*"')


def check_words(sent: str, answer: str, *, is_same_language: bool = False) -> None:
    source, words = words_of(sent), words_of(answer)
    size, wanted = _size(words), _size(source)
    if not any(map(str.isalnum, words)):
        raise Unusable(_("The answer was empty."))
    strange = (c for c in set(words) - set(source) if c == "\ufffd" or _is_control(c))
    # A short key is a local server's dummy, which may be an ordinary word.
    has_key = len(settings.TRANSLATOR_KEY) > 11 and settings.TRANSLATOR_KEY in words
    if any(strange) or has_key:
        raise Unusable(_("The answer had stray lines or characters."))
    if size > 2 * wanted + 30:
        raise Unusable(_("The answer was much longer than the source."))
    stops_midway = _ENDS_SENTENCE.search(source) and words[-1].isalnum()
    if wanted > 40 and size < wanted * (0.7 if stops_midway else 0.4):
        raise Unusable(_("The answer was cut short."))
    if any(words.count(sign) > source.count(sign) for sign in _SIGNS):
        raise Unusable(_("The answer added markup of its own."))
    if not is_same_language and _is_untranslated(source, words):
        raise Unusable(_("It came back untranslated."))


def check_structure(source: str, translation: str) -> None:
    if list(_outline(source)) != list(_outline(translation)):
        raise Unusable(_("The answer would have changed the Markdown's structure, code or links."))


def _is_control(character: str) -> bool:
    return unicodedata.category(character) in {"Cc", "Cs", "Zl", "Zp"}


def _size(words: str) -> float:
    """A Chinese, Japanese or Korean character says about as much as two and a half letters."""
    return sum(2.5 if unicodedata.east_asian_width(c) == "W" else 1 for c in words)


def _is_untranslated(source: str, words: str) -> bool:
    """Names and titles may well stay as they are, so only words in lower case count."""
    before, after = ([w for w in re.findall(r"\w+", t) if w.islower()] for t in (source, words))
    kept = (Counter(before) & Counter(after)).total()
    return len(before) >= 5 and kept > 0.8 * len(before)


def _outline(text: str) -> Iterator[object]:
    """All that the site's parser finds in `text`, but for its words."""
    # The parser drops a footnote that nothing refers to.
    notes, env = re.findall(r"\[(\^[^\]\s]+)\]:", text), open_ended()
    env["references"].update(dict.fromkeys(map(normalizeReference, notes)))
    for token in parser.parse("".join(f"[{note}] " for note in notes) + f"\n\n{text}", env):
        if token.type == "inline":
            parts = list(_inline_parts(token))
            # A translation may reorder a sentence, but tags must still open before they close.
            yield sorted(parts), [part for part in parts if part[0] == "html_inline"]
        elif token.type == "html_block":
            yield [found[0] for found in re.finditer(HTML, token.content)]
        elif token.type == "heading_open":
            yield token.tag, token.meta.get("id")
        else:
            info = "" if token.type == "container_tab_open" else token.info
            yield token.type, token.tag, token.attrs, token.content, info, token.hidden
    yield [(each["href"], each["title"]) for each in env["references"].values() if each]


def _inline_parts(parent: Token) -> Iterator[tuple[str, ...]]:
    for token in parent.children or ():
        if token.type == "image":
            yield "image", str(token.attrs["src"]), str(token.attrs.get("title", ""))
            yield from (("alt", *part) for part in _inline_parts(token))
        elif token.type not in {"text", "text_special", "softbreak"}:
            is_html = token.type == "html_inline"
            content = _ADDED_BY_THE_PARSER.sub("", token.content) if is_html else token.content
            if content or not is_html:
                label = token.meta.get("label", "")
                yield token.type, " ".join(content.split()), repr(token.attrs), label
