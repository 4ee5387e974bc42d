"""Applies the document of one article, guide, category, tag or author, sent by itself."""

from django.db import transaction

from articles.actions.items import ItemT, create, update
from articles.actors import Actor
from articles.publishing.version import lock_site
from readpaths.actions.documents.shape import Document, checked_part
from readpaths.actions.documents.shared import Differences, Sharing, own_values


@transaction.atomic
def create_from(actor: Actor, model: type[ItemT], document: Document) -> ItemT:
    actor.require("add", model)
    return create(actor, model, _values(actor, checked_part(model, document)))


@transaction.atomic
def update_from(actor: Actor, item: ItemT, document: Document) -> ItemT:
    actor.require("change", type(item))
    return update(actor, item, _values(actor, checked_part(type(item), document)))


def _values(actor: Actor, document: Document) -> Document:
    lock_site()
    return own_values(Sharing(actor, Differences.REFUSE), document)
