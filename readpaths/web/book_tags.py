"""Template filters for books and feeds, which are read away from the site."""

import datetime

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from articles import markdown
from articles.languages import Text, direction, language_tag
from readpaths import live

register = template.Library()
register.filter(language_tag)


@register.filter
def utc(moment: datetime.datetime) -> str:
    return moment.astimezone(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@register.filter
def words(text: Text) -> str:
    return markdown.plain_text(text.value)


@register.filter
def site_url(page: live.Path | live.Article) -> str:
    return live.absolute(page.url)


@register.simple_tag
def passage(text: Text, scope: str, home: live.Path | live.Article) -> SafeString:
    """Markdown as blocks, with its links as they resolve from the page of `home`."""
    if not text:
        return SafeString()
    blocks = markdown.render(text.value, scope, site_url(home))
    tag, side = language_tag(text.language), direction(text.language)
    return format_html('<div lang="{}" dir="{}">{}</div>', tag, side, blocks)
