"""Publishes and unpublishes articles."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.items import lock, lock_all
from articles.actors import Actor
from articles.errors import Refused
from articles.models import Article, LiveArticle, Snapshot
from articles.publishing.pointer import (
    chosen_languages,
    go_live,
    languages_for,
    languages_going_live,
    next_live,
    take_down,
)
from articles.publishing.schedules import cancel_all, leave_behind, supersede
from articles.publishing.version import announce, lock_site


@transaction.atomic
def publish_articles(
    actor: Actor, articles: Iterable[Article], languages: Iterable[str] | None = None
) -> list[Article]:
    """Returns those of `articles` in which readers now see something new."""
    actor.require("publish", Article)
    codes = None if languages is None else chosen_languages(languages)
    lock_site()
    locked = lock_all(Article, (article.pk for article in articles))
    changed = [article for article in locked if _publish(actor, article, codes)]
    announce(changed)
    return changed


@transaction.atomic
def unpublish_article(actor: Actor, article: Article) -> Article:
    actor.require("publish", Article)
    lock_site()
    article = lock(article)
    cancel_all(actor, article)
    leave_behind(article)
    if withdraw_article(actor, article):
        announce([article])
    return article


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


def _publish(actor: Actor, article: Article, chosen: Sequence[str] | None) -> bool:
    draft, languages = article.snapshot(), languages_for(article, chosen)
    supersede(actor, article, languages_going_live(article, draft, languages))
    return release_article(actor, article, draft, languages)
