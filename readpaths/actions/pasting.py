"""Turns pasted links into steps, in two parts, so that no lock waits for another site."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import translation
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext as _

from articles.actions.items import create
from articles.actions.values import clean
from articles.actors import Actor
from articles.errors import invalid
from articles.link_keys import link_key
from articles.models import Article
from articles.models.base import TITLE_LENGTH
from articles.publishing.version import lock_site
from articles.reading import reading_minutes
from readpaths import outbound
from readpaths.actions.documents.identity import find_article, name_segments, slug_for
from readpaths.actions.outline import Id, append_steps, steps_of
from readpaths.formats.web_page import is_html, links_in, read_page
from readpaths.models import Path, Step

MAX_LINKS = 50
SECONDS = 6.0
SUMMARY_LENGTH = 1000
# A page with less is filled in by its scripts, so its reading time is unknown.
SHORTEST_TEXT = 200


@dataclass(frozen=True)
class Pasted:
    url: str
    title: str = ""
    summary: str = ""
    minutes: int | None = None
    # Why the page gave no title.
    problem: str = ""


def look_up(actor: Actor, text: str, language: str) -> list[Pasted]:
    """The links in `text`, each once. Those that no article has are fetched, all at once."""
    actor.require("change", Path)
    urls = _urls_in(text)
    new = [_checked(url) for url in urls if not _article_at(url, language)]
    if new:
        actor.require("add", Article)
    editors_language = translation.get_language()

    def fetch(url: str) -> Pasted:
        with translation.override(editors_language):
            return _fetch(url, language)

    with ThreadPoolExecutor(MAX_LINKS) as threads:
        fetched = {link.url: link for link in threads.map(fetch, new)}
    return [fetched.get(url, Pasted(url)) for url in urls]


@transaction.atomic
def add_links(
    actor: Actor, path: Path, stage_id: Id, links: Mapping[UUID, Pasted], language: str
) -> list[Step]:
    """`links` are keyed by the ids that their steps get."""
    actor.require("change", Path)
    lock_site()
    articles = {step_id: article_for(actor, link, language) for step_id, link in links.items()}
    return append_steps(actor, path, stage_id, articles)


def article_for(actor: Actor, link: Pasted, language: str) -> Article:
    """The one that has this link, or else a new one. Callers hold the site's lock."""
    return _article_at(link.url, language) or _create_linked(actor, link, language)


@transaction.atomic
def add_placeholder(
    actor: Actor, path: Path, stage_id: Id, title: Mapping[str, str], step_id: UUID
) -> Step:
    """A step for an article that is still to be written."""
    actor.require("change", Path)
    lock_site()
    if added := steps_of(path).filter(uuid=step_id).first():
        return added
    article = create(actor, Article, {"title": title})
    return append_steps(actor, path, stage_id, {step_id: article})[0]


def _urls_in(text: str) -> list[str]:
    by_key: dict[str, str] = {}
    for url in links_in(text):
        by_key.setdefault(link_key(url), url)
        if len(by_key) > MAX_LINKS:
            message = _("Paste at most %(limit)s links at a time.")
            raise invalid("/text", message % {"limit": MAX_LINKS})
    if not by_key:
        raise invalid("/text", _("This text holds no link."))
    return list(by_key.values())


def _checked(url: str) -> str:
    try:
        return str(clean(Article(), "url", url))
    except ValidationError as error:
        raise invalid("/text", f"{url[:80]}: {' '.join(error.messages)}") from error


def _article_at(url: str, language: str) -> Article | None:
    return find_article({"url": {language: url}})


def _fetch(url: str, language: str) -> Pasted:
    headers = {"Accept": "text/html, */*;q=0.5", "Accept-Language": f"{language}, *;q=0.5"}
    try:
        return _described(url, outbound.request("GET", url, headers=headers, seconds=SECONDS))
    except outbound.Unreachable as error:
        return Pasted(url, problem=str(error))


def _described(url: str, reply: outbound.Reply) -> Pasted:
    content_type = reply.headers.get("content-type", "")
    if reply.status >= 300:
        return Pasted(url, problem=_("The site answered with error %(n)s.") % {"n": reply.status})
    if not is_html(content_type, reply.body):
        return Pasted(url, problem=_("This link leads to a file, not a web page."))
    page = read_page(reply.body, content_type)
    return Pasted(
        url,
        title=Truncator(page.title).chars(TITLE_LENGTH)[:TITLE_LENGTH],
        summary=Truncator(page.description).chars(SUMMARY_LENGTH)[: 2 * SUMMARY_LENGTH],
        minutes=reading_minutes(page.text) if len(page.text) >= SHORTEST_TEXT else None,
        problem="" if page.title else _("The page has no title."),
    )


def _create_linked(actor: Actor, link: Pasted, language: str) -> Article:
    texts = {"title": link.title or _title_from(link.url), "summary": link.summary, "url": link.url}
    values = {name: {language: text} for name, text in texts.items()}
    return create(actor, Article, {**values, "minutes": link.minutes, "slug": slug_for(link.url)})


def _title_from(url: str) -> str:
    name = [url, *name_segments(url)][-1]
    return capfirst(name.replace("-", " ").replace("_", " "))[:TITLE_LENGTH]
