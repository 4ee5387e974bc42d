"""Publishes and unpublishes articles."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.items import lock_all, lock_for
from articles.actors import Actor
from articles.errors import Refused
from articles.languages import on_site, site_languages
from articles.models import Article, LiveArticle, Publishable, Snapshot
from articles.publishing.pointer import (
    batch,
    chosen_languages,
    go_live,
    languages_going_live,
    next_live,
    take_down,
    withdrawn_languages_of,
)
from articles.publishing.schedules import cancel_all, leave_behind, scheduled_article_ids, supersede
from articles.publishing.version import announce, lock_site

_Item = TypeVar("_Item", bound=Publishable)


@transaction.atomic
def publish_articles(
    actor: Actor, articles: Iterable[Article], languages: Iterable[str] | None = None
) -> list[Article]:
    """Returns those of `articles` in which readers now see something new."""
    actor.require("publish", Article)
    codes = None if languages is None else chosen_languages(languages)
    lock_site()
    locked = lock_all(Article, (article.pk for article in articles))
    scheduled, changed = scheduled_article_ids(), []
    withdrawn = withdrawn_languages_of(Article, locked) if codes is None else {}
    with batch():
        for article in locked:
            draft = article.snapshot()
            own = codes or on_site(set(site_languages()) - withdrawn[article.pk])
            if article.pk in scheduled:
                supersede(actor, article, languages_going_live(article, draft, own))
            if release_article(actor, article, draft, own):
                changed.append(article)
    announce(changed)
    return changed


def unpublish_article(actor: Actor, article: Article) -> Article:
    return unpublish_now(actor, article, withdraw_article)


@transaction.atomic
def unpublish_now(actor: Actor, item: _Item, withdraw: Callable[[Actor, _Item], bool]) -> _Item:
    """For any kind of item. Nothing that was scheduled brings it back."""
    item = lock_for(actor, "publish", item)
    cancel_all(actor, item)
    leave_behind(item)
    if withdraw(actor, item):
        announce([item])
    return item


def withdraw_article(actor: Actor, article: Article) -> bool:
    """The caller holds the locks, and announces the change if there is one."""
    if not article.is_live:
        return False
    take_down(actor, article, article.live)
    return True


def release_article(
    actor: Actor, article: Article, draft: Snapshot, languages: Sequence[str]
) -> bool:
    """The caller holds the locks, and announces the change if there is one."""
    content = next_live(article, draft, languages)
    if content is None:
        return False
    text = content["text"]
    if content["source_language"] not in text.get("body", {}) | text.get("url", {}):
        message = _("“%(title)s” needs a body or a link in its source language to be published.")
        raise Refused(message % {"title": article})
    go_live(actor, article, LiveArticle(item=article), content, languages)
    return True
