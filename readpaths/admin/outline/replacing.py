"""Gives a step another article. The step keeps its id, its place and its notes."""

from uuid import UUID

from django import forms
from django.utils.translation import gettext as _

from articles.actions.conflicts import fingerprint
from articles.actions.items import create
from articles.errors import invalid
from articles.models import Article
from readpaths.actions import outline, pasting
from readpaths.admin.outline.adding import looked_up, problem_of
from readpaths.admin.outline.edits import Edit, edit_view
from readpaths.admin.replies import find, parse


@edit_view
def replace_article(edit: Edit, step_id: UUID) -> None:
    """Takes what `add_step` takes, but only one link."""
    edit.actor.require_view(Article)
    with edit.undoable(step_id):
        former, article = outline.find_step(edit.path, step_id).article_id, _chosen(edit)
        seen = {"/article": fingerprint(edit.data.get("former", former))}
        outline.update_step(edit.actor, edit.path, step_id, {"article": article}, seen)
    if article.pk == former:
        edit.reply["warning"] = _("This step has that article already.")


def _chosen(edit: Edit) -> Article:
    if "links" in edit.data:
        link, *others = looked_up(edit)
        if others:
            raise invalid("/links", _("A step has one article, so paste only one link."))
        edit.reply["warning"] = problem_of(link)
        return pasting.article_for(edit.actor, link, edit.language)
    if "title" in edit.data:
        title = parse(edit.data, title=forms.CharField())["title"]
        return create(edit.actor, Article, {"title": {edit.language: title}})
    return find(Article, parse(edit.data, article=forms.IntegerField())["article"])
