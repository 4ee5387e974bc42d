"""The templates' `reading` library. Text in another language than the page's is marked as such."""

import html
import re
from functools import lru_cache
from urllib.parse import urlsplit

from django import template
from django.template import Context
from django.template.base import Parser, Token
from django.templatetags import i18n
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import get_language

from articles import markdown
from articles.languages import Text, direction, language_name, language_tag
from readpaths import live
from readpaths.web import wording

DESCRIPTION_LENGTH = 300
HEADINGS_FOR_CONTENTS = 4
PLAIN_PHRASE = re.compile(r"""translate ("[^"]*"|'[^']*')""")

register = template.Library()
for _function in (
    direction,
    language_name,
    language_tag,
    live.absolute,
    wording.article_count,
    wording.long_date,
    wording.path_count,
    wording.reading_time,
    wording.total_time,
):
    register.filter(_function.__name__, _function)
register.simple_tag(wording.progress_messages)


class Phrase(template.Node):
    """A fixed message, which is translated once for each language."""

    def __init__(self, message: template.Node) -> None:
        self.message, self.by_language = message, dict[str, str]()

    def render(self, context: Context) -> str:
        language = get_language()
        if language not in self.by_language:
            self.by_language[language] = self.message.render(context)
        return self.by_language[language]


@register.tag
def translate(parser: Parser, token: Token) -> template.Node:
    """Django's tag, but quicker for the plain `{% translate "Search" %}`."""
    node = i18n.do_translate(parser, token)
    return Phrase(node) if PLAIN_PHRASE.fullmatch(token.contents) else node


@register.filter
def marked(text: Text, page_language: str = "") -> SafeString:
    words, language = html.escape(text.value), _language_attributes(text, page_language)
    return SafeString(f"<span{language}>{words}</span>" if language else words)


@register.simple_tag(takes_context=True)
def prose(context: Context, text: Text, scope: str = "text", home: str = "") -> SafeString:
    """Markdown as blocks. Its relative links start from `home`, by default this page."""
    return _prose(text, scope, home or context["address"].url)


@register.filter
def summary(stage: live.Stage, home: str) -> SafeString:
    return _prose(stage.summary, f"summary{stage.number}", home)


@register.filter
def place_in(stage: live.Stage, path: live.Path) -> str:
    """As in "Stage 2 / 4 · 47 min"."""
    parts = wording.stage_of(stage.number, len(path.stages)), wording.total_time(stage.duration)
    return " · ".join(filter(None, parts))


@register.filter
def note(step: live.Step, home: str) -> SafeString:
    """A step's note, which runs on from its label unless it has several blocks."""
    inline = markdown.render_inline(step.note.value, f"note{step.number}", home)
    language = _language_attributes(step.note, step.article.language)
    return SafeString(f'<div class="prose"{language}>{inline}</div>')


@register.filter
def plain(text: Text) -> Text:
    """Markdown as a short line of words, for a card or a meta description."""
    words = markdown.plain_text(text.value)
    short = (
        words if len(words) <= DESCRIPTION_LENGTH else Truncator(words).chars(DESCRIPTION_LENGTH)
    )
    return Text(short, text.language)


@register.simple_tag
def contents(body: SafeString) -> list[markdown.Heading]:
    """The headings of a rendered body, if it has enough to need a table of them."""
    headings = markdown.headings(body)
    return headings if len(headings) >= HEADINGS_FOR_CONTENTS else []


@register.filter
def host(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


@register.filter
def theme_url(site: live.Site) -> str:
    return _theme_url(site.accent)


@lru_cache(maxsize=8)
def _theme_url(accent: str) -> str:
    return reverse("site:theme", args=[accent.removeprefix("#").lower()])


def _prose(text: Text, scope: str, home: str) -> SafeString:
    if not text:
        return SafeString()
    blocks = markdown.render(text.value, scope, home)
    return SafeString(f'<div class="prose"{_language_attributes(text)}>{blocks}</div>')


def _language_attributes(text: Text, page_language: str = "") -> SafeString:
    # The language is a code from the settings, which Django's get_language() gives in lower case.
    if text.language.lower() == (page_language or get_language()):
        return SafeString()
    return format_html(' lang="{}" dir="{}"', language_tag(text.language), direction(text.language))
