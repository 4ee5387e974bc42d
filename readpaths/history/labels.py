"""Unpublished edits to the titles and links of a path's articles, which count as the path's."""

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, TextField, Value, When
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact
from django.utils.translation import gettext as _

from articles.languages import column, site_languages
from articles.models import Article, Publishable, Snapshot, Status
from articles.models.content import without_bodies
from readpaths.history.compare import unpublished_changes
from readpaths.history.fields import text_changes
from readpaths.history.phrases import Change, Phrase, told
from readpaths.models import Path, Step

# The fields of an article that are edited on a path's own screens.
LABELS = ("title", "url")


def all_unpublished_changes(item: Publishable, draft: Snapshot | None = None) -> list[Change]:
    return unpublished_changes(item, draft) + label_changes(item)


def label_changes(item: Publishable) -> list[Change]:
    """Empty for anything but a live path."""
    if not (isinstance(item, Path) and item.is_live):
        return []
    ids = _relabelled_steps().filter(stage__path=item).values("article")
    articles = without_bodies(Article.objects.filter(pk__in=ids)).select_related("live")
    message = _("Edited the %(field)s of “%(title)s” in %(language)s")
    phrases: list[Phrase] = []
    for article in articles.order_by("pk"):
        live = {"text": {field: article.live.text.get(field, {}) for field in LABELS}}
        draft = {"text": {field: article.texts(field) for field in LABELS}}
        phrases += text_changes(Article, live, draft, message, title=article)
    return told(phrases)


def path_standing() -> Case:
    """For a query of paths: the status, but "changed" too if an article's label is."""
    relabelled = Exists(_relabelled_steps().filter(stage__path=OuterRef("pk")))
    changed = When(relabelled & Q(status=Status.LIVE), then=Value(Status.CHANGED.value))
    return Case(changed, default=F("status"))


def _relabelled_steps() -> QuerySet[Step]:
    same = Q()
    for field in LABELS:
        for code in site_languages():
            live = KeyTextTransform(code, KeyTextTransform(field, "article__live__text"))
            same &= Q(Exact(_or_empty(live), _or_empty(F(f"article__{column(field, code)}"))))
    # A plain QuerySet, because modeltranslation's rewrites the names in expressions.
    return QuerySet(Step).filter(~same, article__status=Status.CHANGED)


def _or_empty(text: F | KeyTextTransform) -> Coalesce:
    return Coalesce(text, Value(""), output_field=TextField())
