"""Which paths an article stands in, and so lose a step if it is unpublished."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from articles.actors import Actor
from articles.models import Publishable
from readpaths.models import LiveStep, Path, Step


def paths_using(article: Publishable) -> QuerySet[Path]:
    """In their drafts, or only in what is live."""
    drafts = Step.objects.filter(article=article.pk).values("stage__path")
    live = LiveStep.objects.filter(article=article.pk).values("path")
    paths = Path.objects.filter(Q(pk__in=drafts) | Q(pk__in=live)).order_by("slug")
    return paths.annotate(in_draft=Exists(drafts.filter(stage__path=OuterRef("pk"))))


def may_view_paths(actor: Actor) -> bool:
    return actor.may_see(Path)
