"""The screens of the articles app, with what only this one knows: paths and public pages."""

from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from articles.actors import Actor
from articles.admin import content
from articles.models import Article, Author, Category
from readpaths.admin.links import public_link
from readpaths.models import LiveStep, Path, Step

admin.site.register(Author, content.AuthorAdmin)
admin.site.register(Category, content.CategoryAdmin)


@admin.register(Article)
class ArticleAdmin(content.ArticleAdmin):
    form_template = "admin/article/form_with_paths.html"
    list_display = [*content.ArticleAdmin.list_display, public_link]

    def form_context(self, request: HttpRequest, item: Article) -> dict[str, Any]:
        return {"used_in": paths_using(item)} if Actor(request.user).may("view", Path) else {}


def paths_using(article: Article) -> QuerySet[Path]:
    """In their drafts, or only in what is live."""
    drafts = Step.objects.filter(article=article).values("stage__path")
    live = LiveStep.objects.filter(article=article).values("path")
    paths = Path.objects.filter(Q(pk__in=drafts) | Q(pk__in=live)).order_by("slug")
    return paths.annotate(in_draft=Exists(drafts.filter(stage__path=OuterRef("pk"))))
