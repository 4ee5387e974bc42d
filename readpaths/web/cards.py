"""The templates' `cards` library: markup that one page repeats dozens of times.

As templates, these took a third of a path page's time. Every value is escaped where it goes in.
"""

from collections.abc import Sequence
from html import escape

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from readpaths import live
from readpaths.web import wording
from readpaths.web.tags import host, marked, note

register = template.Library()

STEP = """\
<li class="step" id="step-{number}" data-article="{id}" data-minutes="{minutes}" data-page="{page}">
  <span class="step-number">{number:02}</span>
  <div class="step-card">
    <div class="step-top"><p class="facts">{facts}</p>{tick}</div>
    <h4><a href="{url}">{title}</a></h4>
    {note}
  </div>
</li>
"""
TICK = (
    '<label class="tick scripted"><input type="checkbox" autocomplete="off"'
    ' aria-label="{mark}: {title}"> <span class="unticked">{mark}</span>'
    '<span class="ticked">{read}</span></label>'
)
READ_COUNT = (
    '<read-count class="scripted" data-articles="{ids}" data-message="{message}">'
    "<span{live}>&nbsp;</span>{bar}</read-count>"
)


@register.simple_tag
def step_cards(stage: live.Stage, home: str, *, is_preview: bool) -> SafeString:
    words = _words()
    steps = "".join(_step(step, home, words, is_preview) for step in stage.steps)
    return SafeString(f'<ol class="steps" start="{stage.steps[0].number}">{steps}</ol>')


@register.simple_tag
def tick(article: live.Article) -> SafeString:
    return SafeString(_tick(article, _words()))


@register.simple_tag
def read_count(ids: Sequence[int], *, bar: bool = False, announced: bool = False) -> SafeString:
    html = READ_COUNT.format(
        ids=" ".join(map(str, ids)),
        message=escape(wording.read_count(len(ids))),
        live=' aria-live="polite"' if announced else "",
        bar='<progress value="0" aria-hidden="true"></progress>' if bar else "",
    )
    return SafeString(html)


def _step(step: live.Step, home: str, words: dict[str, str], is_preview: bool) -> str:
    article = step.article
    why = step.note and f'<div class="note"><b>{words["why"]}:</b> {note(step, home)}</div>'
    return STEP.format(
        number=step.number,
        id=article.id,
        minutes=article.minutes or 0,
        page=escape(step.page_url),
        facts=_facts(article),
        tick="" if is_preview else _tick(article, words),
        url=escape(step.url),
        title=marked(article.title, article.language),
        note=why or "",
    )


def _facts(article: live.Article) -> str:
    category, minutes, link = article.category, article.minutes, article.link
    facts = (
        category and f'<span class="chip">{marked(category.name, article.language)}</span>',
        minutes and f"<span>{escape(wording.reading_time(minutes))}</span>",
        link and f'<span class="host">{escape(host(link))}</span>',
    )
    return " ".join(fact for fact in facts if fact)


def _tick(article: live.Article, words: dict[str, str]) -> str:
    return TICK.format(title=escape(article.title.value), **words)


@wording.once_per_language
def _words() -> dict[str, str]:
    why, mark, read = _("Why this step"), _("Mark as read"), pgettext("finished", "Read")
    return {"why": escape(why), "mark": escape(mark), "read": escape(read)}
