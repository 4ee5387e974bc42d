from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from articles.actions.values import clean
from articles.errors import invalid
from articles.languages import column, stored_languages
from articles.link_keys import link_key
from articles.models import Article, Status
from articles.models.content import URL_LENGTH, without_bodies
from readpaths.actions.documents.shape import Document
from readpaths.api.drafts.item_input import DraftSearch
from readpaths.api.drafts.items import Items, described
from readpaths.library import finding
from readpaths.search.query import MAX_LENGTH

LOOKUPS = {
    "status": "status",
    "category": "category__slug",
    "tag": "taggings__tag__slug",
    "author": "author__slug",
    "url": "links__key",
}


class DraftArticleSearch(DraftSearch):
    q = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=MAX_LENGTH,
        help_text="Words of its title or full text, in any language, matched as for readers.",
    )
    in_no_path = serializers.BooleanField(
        default=False, help_text="Only those that no path's draft has."
    )
    status = serializers.ChoiceField(Status.values, required=False)
    category = serializers.CharField(required=False, help_text="A category's slug.")
    tag = serializers.CharField(required=False, help_text="A tag's slug.")
    author = serializers.CharField(required=False, help_text="An author's slug.")
    url = serializers.CharField(
        required=False, max_length=URL_LENGTH, help_text="Its link, in any language."
    )

    def validate_url(self, url: str) -> str:
        return link_key(clean(Article(), "url", url) or "")


@described("newest first and without bodies")
class Articles(Items[Article]):
    """An article's draft. Readers see a change once it is published."""

    model = Article
    filters = DraftArticleSearch

    def matching(self, query: Document) -> QuerySet[Any]:
        wanted = {lookup: query[name] for name, lookup in LOOKUPS.items() if name in query}
        rows = super().matching(query).filter(finding.matching(query.get("q", "")), **wanted)
        if "in_no_path" in query:
            rows = rows.filter(finding.IN_NO_PATH)
        # By id, so that editing while paging neither skips nor repeats an article.
        return without_bodies(rows.select_related("category", "author")).order_by("-pk")

    def sent(self, item: Article | None) -> Document:
        """A whole document may bring back a status that has since moved on; a patch may not."""
        document = super().sent(item)
        allowed = [item.status] if item and self.request.method == "PATCH" else Status.values
        if document.pop("status", allowed[0]) not in allowed:
            raise invalid("/status", "This changes only through `publish/` and `unpublish/`.")
        if isinstance(document.get("minutes"), str):
            raise invalid("/minutes", "This must be a number.")
        return document

    def document(self, item: Article) -> Document:
        return {**super().document(item), "status": item.status}

    def summary(self, item: Article) -> Document:
        # The bodies were not loaded, and reading them now would take a query each.
        for code in stored_languages():
            setattr(item, column("body", code), None)
        return self.document(item)
