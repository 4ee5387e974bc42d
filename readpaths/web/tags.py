"""The templates' `reading` library. Text in another language than the page's is marked as such."""

import html
from collections.abc import Iterable
from functools import cache
from urllib.parse import urlsplit

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import get_language, gettext, pgettext

from articles import markdown
from articles.languages import Text, direction, language_name, language_tag
from readpaths import live
from readpaths.web import wording

DESCRIPTION_LENGTH = 300
HEADINGS_FOR_CONTENTS = 4

register = template.Library()
for _function in (
    direction,
    language_name,
    language_tag,
    live.absolute,
    wording.article_count,
    wording.long_date,
    wording.path_count,
    wording.read_count,
    wording.reading_time,
    wording.total_time,
):
    register.filter(_function.__name__, _function)
register.simple_tag(wording.progress_messages)


@register.filter
def marked(text: Text) -> SafeString:
    words, language = html.escape(text.value), _language_attributes(text)
    return SafeString(f"<span{language}>{words}</span>" if language else words)


@register.simple_tag(takes_context=True)
def prose(context: Context, text: Text, scope: str = "text", home: str = "") -> SafeString:
    """Markdown as blocks. Its relative links start from `home`, by default this page."""
    if not text:
        return SafeString()
    blocks = markdown.render(text.value, scope, home or context["address"].url)
    return format_html('<div class="prose"{}>{}</div>', _language_attributes(text), blocks)


@register.filter
def note(step: live.Step, home: str) -> SafeString:
    """A step's note, which runs on from its label unless it has several blocks."""
    inline = markdown.render_inline(step.note.value, f"note{step.number}", home)
    return SafeString(f'<div class="prose"{_language_attributes(step.note)}>{inline}</div>')


@register.filter
def step_cards(stage: live.Stage, home: str) -> list[dict[str, str]]:
    """Its steps as finished strings: worked out in the template, they took half a page's time."""
    return [
        {
            "number": SafeString(step.number),
            "label": SafeString(f"{step.number:02}"),
            "article_id": SafeString(step.article.id),
            "minutes": SafeString(step.article.minutes or 0),
            "url": step.url,
            "page_url": step.page_url,
            "title": marked(step.article.title),
            "facts": _facts(step.article),
            "tick": tick(step.article),
            "note": note(step, home) if step.note else "",
        }
        for step in stage.steps
    ]


@register.filter
def tick(article: live.Article) -> SafeString:
    mark, read = _tick_words(article.language)
    return SafeString(
        '<label class="tick scripted"><input type="checkbox" autocomplete="off" '
        f'aria-label="{mark}: {html.escape(article.title.value)}"> '
        f'<span class="unticked">{mark}</span><span class="ticked">{read}</span></label>'
    )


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
def id_list(ids: Iterable[int]) -> str:
    return " ".join(map(str, ids))


@register.filter
def host(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


@register.filter
def theme_url(site: live.Site) -> str:
    return reverse("site:theme", args=[site.accent.removeprefix("#").lower()])


def _facts(article: live.Article) -> SafeString:
    category, minutes, link = article.category, article.minutes, article.link
    facts = (
        category and f'<span class="chip">{marked(category.name)}</span>',
        minutes and f"<span>{html.escape(wording.reading_time(minutes))}</span>",
        link and f'<span class="host">{html.escape(host(link))}</span>',
    )
    return SafeString(" ".join(fact for fact in facts if fact))


@cache
def _tick_words(_active_language: str) -> tuple[str, str]:
    return html.escape(gettext("Mark as read")), html.escape(pgettext("finished", "Read"))


def _language_attributes(text: Text) -> SafeString:
    # The language is a code from the settings, which Django's get_language() gives in lower case.
    if text.language.lower() == get_language():
        return SafeString()
    return format_html(' lang="{}" dir="{}"', language_tag(text.language), direction(text.language))
