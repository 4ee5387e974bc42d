"""Files many articles at once."""

from collections.abc import Collection, Sequence

from django.db import transaction

from articles.actions.items import lock, update
from articles.actions.values import Values
from articles.actors import Actor
from articles.errors import Invalid, Problem
from articles.models import Article, Tag
from articles.publishing.version import lock_site


@transaction.atomic
def file_articles(
    actor: Actor,
    articles: Sequence[Article],
    values: Values,
    *,
    add_tags: Sequence[str] = (),
    remove_tags: Collection[Tag] = (),
) -> None:
    """Gives `values` to all or to none. Each keeps its other tags; a new name makes a tag."""
    actor.require("change", Article)
    lock_site()
    for article in sorted(articles, key=lambda each: each.pk):
        kept = [tag for tag in lock(article).listed("tags") if tag not in remove_tags]
        try:
            update(actor, article, {**values, "tags": [*kept, *add_tags]})
        except Invalid as error:
            named = (Problem(at, f"“{article}”: {detail}") for at, detail in error.problems)
            raise Invalid(*named) from error
