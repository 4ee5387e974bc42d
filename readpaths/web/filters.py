"""What the readers' templates do with text. Text in another language than the page's is marked."""

import datetime
from collections.abc import Iterable
from html import escape
from urllib.parse import urlsplit

from django.urls import reverse
from django.utils.text import Truncator
from markupsafe import Markup

from articles import markdown
from articles.languages import Text, direction, language_tag
from readpaths import live

DESCRIPTION_LENGTH = 300
HEADINGS_FOR_CONTENTS = 4


def marked(language: str, text: Text) -> str:
    if text.language == language:
        return text.value
    return Markup(f"<span{_attributes(text)}>{escape(text.value)}</span>")


def prose(language: str, text: Text, scope: str, home: str, source: str = "") -> str:
    """Markdown as blocks. Its relative links start from `home`. `source` is what it translates."""
    return _box(language, text, markdown.render(text.value, scope, home, source)) if text else ""


def note(language: str, step: live.Step, home: str) -> str:
    """A step's note, which runs on from its label unless it has several blocks."""
    inline = markdown.render_inline(step.note.value, f"note{step.number}", home)
    return _box(language, step.note, inline)


def passage(text: Text, scope: str, home: live.Path | live.Article) -> str:
    """As `prose`, for a book: its links lead to the site, and it always names its language."""
    blocks = markdown.render(text.value, scope, site_url(home))
    return Markup(f"<div{_attributes(text)}>{blocks}</div>") if text else ""


def words(text: Text) -> str:
    return markdown.plain_text(text.value)


def plain(text: Text) -> Text:
    """Markdown as a short line of words, for a card or a meta description."""
    line = words(text)
    short = line if len(line) <= DESCRIPTION_LENGTH else Truncator(line).chars(DESCRIPTION_LENGTH)
    return Text(short, text.language)


def contents(body: str) -> list[markdown.Heading]:
    """The headings of a rendered body, if it has enough to need a table of them."""
    headings = markdown.headings(str(body))
    return headings if len(headings) >= HEADINGS_FOR_CONTENTS else []


def id_list(ids: Iterable[int]) -> str:
    return " ".join(map(str, ids))


def host(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def site_url(page: live.Path | live.Article) -> str:
    return live.absolute(page.url)


def theme_url(accent: str) -> str:
    return reverse("site:theme", args=[accent.removeprefix("#").lower()])


def utc(moment: datetime.datetime) -> str:
    return moment.astimezone(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _box(language: str, text: Text, html: str) -> Markup:
    attributes = "" if text.language == language else _attributes(text)
    return Markup(f'<div class="prose"{attributes}>{html}</div>')


def _attributes(text: Text) -> str:
    return f' lang="{language_tag(text.language)}" dir="{direction(text.language)}"'
