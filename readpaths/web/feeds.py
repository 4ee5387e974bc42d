"""Atom feeds: what is new in a language, and the steps that a path has gained."""

import datetime
from dataclasses import dataclass

from articles.languages import Text
from readpaths import live
from readpaths.formats.xml_text import xml_safe
from readpaths.web.rendering import render

ATOM = "application/atom+xml; charset=utf-8"
LENGTH = 50
NEVER = datetime.datetime.fromtimestamp(0, datetime.UTC)


@dataclass(frozen=True)
class Entry:
    id: str
    title: Text
    url: str
    summary: Text
    author: live.Author | None
    published: datetime.datetime
    updated: datetime.datetime
    optional: bool = False


def language_feed(language: str) -> str:
    site = live.site(language)
    entries = [_item_entry(item) for item in live.newest(language, LENGTH)]
    head = {"id": live.lasting_id("feed", language), "title": site.name, "author": site.name}
    return _feed(live.location(language), entries, NEVER, language=language, **head)


def path_feed(path: live.Path) -> str:
    entries = [_step_entry(path, step, at) for at, step in live.newest_steps(path, LENGTH)]
    return _feed(
        path.url,
        entries,
        path.updated_at,
        id=live.lasting_id("feed", path.language, path.id),
        title=path.title,
        author=path.author.name if path.author else live.site(path.language).name,
        language=path.language,
    )


def _item_entry(item: live.PathCard | live.Article) -> Entry:
    kind = "article" if isinstance(item, live.Article) else "path"
    name, url = live.lasting_id(kind, item.language, item.id), live.absolute(item.url)
    times = item.published_at, item.updated_at
    return Entry(name, item.title, url, item.summary, item.author, *times)


def _step_entry(path: live.Path, step: live.Step, added: datetime.datetime) -> Entry:
    article = step.article
    name, url = live.lasting_id("step", path.language, path.id, step.id), live.absolute(step.url)
    times = added, max(added, article.updated_at)
    summary = step.note or article.summary
    return Entry(name, article.title, url, summary, article.author, *times, optional=step.optional)


def _feed(url: str, entries: list[Entry], changed: datetime.datetime, **head: object) -> str:
    updated = max([changed, *(entry.updated for entry in entries)])
    context = {"url": live.absolute(url), "entries": entries, "updated": updated, **head}
    return xml_safe(render("feeds/atom.xml", context))
