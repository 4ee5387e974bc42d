"""What a program does to a draft: it sends a document, a patch, or one step of a document."""

from collections.abc import Iterator

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.items import lock
from articles.actors import Actor
from articles.errors import Invalid, Problem
from articles.models import Article
from articles.publishing.version import lock_site
from readpaths.actions import outline
from readpaths.actions.documents import identity
from readpaths.actions.documents.apply import apply_checked, share_article
from readpaths.actions.documents.shape import Document, checked, checked_part, located_steps
from readpaths.actions.documents.shared import Differences, Sharing, at
from readpaths.models import Path, Stage, Step


@transaction.atomic
def save_document(actor: Actor, document: Document, path: Path | None = None) -> Path:
    """Stricter than an import, which may be a copy of another path, ids and all."""
    actor.require("change" if path else "add", Path)
    lock_site()
    document = checked(document)
    if problems := list(_foreign_ids(document, path)):
        raise Invalid(*problems)
    return apply_checked(actor, document, path, Differences.REFUSE, {}).path


@transaction.atomic
def patch_path(actor: Actor, path: Path, patch: Document) -> Path:
    """A document merges already, but for this: a guide or author without a slug is the path's."""
    path = _locked(actor, path)
    for name in ("guide", "author"):
        if isinstance(patch.get(name), dict) and (current := getattr(path, name)):
            patch = {**patch, name: {"slug": current.slug, **patch[name]}}
    return save_document(actor, patch, path)


@transaction.atomic
def add_step_from(
    actor: Actor, path: Path, stage_id: outline.Id, node: Document, position: int | None = None
) -> Step:
    path = _locked(actor, path)
    return outline.add_step(actor, path, stage_id, _step_values(actor, path, node), position)


@transaction.atomic
def update_step_from(actor: Actor, path: Path, step_id: outline.Id, node: Document) -> Step:
    path = _locked(actor, path)
    current = outline.find_step(path, step_id).article
    return outline.update_step(actor, path, step_id, _step_values(actor, path, node, current))


def _locked(actor: Actor, path: Path) -> Path:
    actor.require("change", Path)
    lock_site()
    return lock(path)


def _step_values(actor: Actor, path: Path, node: Document, own: Article | None = None) -> Document:
    values = checked_part(Step, node)
    if "article" in values:
        sharing = Sharing(actor, Differences.REFUSE, path.source_language)
        articles = dict.fromkeys(identity.articles_of(path))
        # A bare title never means the article of another step.
        taken = {article.pk: article for article in articles if article != own}
        with at("/article"):
            values["article"] = share_article(sharing, path, values["article"], articles, taken)
    return values


def _foreign_ids(document: Document, path: Path | None) -> Iterator[Problem]:
    """An id that nothing has yet is fine: a client may choose its own."""
    stages = [(f"/stages/{row}", stage) for row, stage in enumerate(document.get("stages", ()))]
    for parts, own in (
        (stages, Stage.objects.filter(path=path)),
        (located_steps(document), Step.objects.filter(stage__path=path)),
    ):
        pointers = {part["id"]: pointer for pointer, part in parts if part.get("id")}
        unknown = pointers.keys() - map(str, own.values_list("uuid", flat=True))
        taken = _ids_in_use(unknown)
        message = _("This id belongs to a stage or step elsewhere. Leave it out to get a new one.")
        yield from (
            Problem(f"{where}/id", message) for key, where in pointers.items() if key in taken
        )


def _ids_in_use(ids: set[str]) -> set[str]:
    found = (model.objects.filter(uuid__in=ids) for model in (Stage, Step))
    return {str(key) for rows in found for key in rows.values_list("uuid", flat=True)}
