"""Brings what is derived for each language in step with the setting, at start-up."""

from django.db import transaction

from articles.languages import site_languages, status
from articles.models import Article, Author, Category, ContentVersion, Item
from articles.publishing.version import lock_site
from readpaths.models import Guide, Path, Site
from readpaths.search import index

TRANSLATED: tuple[type[Item], ...] = (Path, Article, Guide, Category, Author, Site)


def follow_languages() -> None:
    languages = ",".join(site_languages())
    if ContentVersion.objects.filter(languages=languages).exists():
        return
    with transaction.atomic():
        lock_site()
        for model in TRANSLATED:
            for item in model._default_manager.iterator(200):
                status.track(item, item.snapshot())
        index.rebuild()
        ContentVersion.objects.update(languages=languages)
