"""Creates, changes and deletes an item of any kind."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actions.conflicts import Seen, assign_over
from articles.actions.values import Values, assign, clean, require_name, require_short_list
from articles.actors import Actor, Verb
from articles.errors import InUse, Missing, invalid
from articles.languages import default_language, first_language, status
from articles.link_keys import link_key
from articles.models import (
    Alias,
    Article,
    ArticleLink,
    Item,
    Publishable,
    Reason,
    Revision,
    Schedule,
    Snapshot,
    Status,
    Tagging,
    Todo,
)
from articles.models.traits import traits_of
from articles.own_apps import own_labels, own_models
from articles.publishing.pointer import save_status, status_of
from articles.publishing.revisions import (
    add_draft_revision,
    add_revision,
    last_draft_revision,
    live_content,
)
from articles.publishing.slugs import claim_slug, free_slug, remember
from articles.publishing.snapshots import first_unlike_part
from articles.publishing.version import announce, lock_site
from articles.signals import draft_changed, listen

ItemT = TypeVar("ItemT", bound=Item)

_PROTECTING = (models.PROTECT, models.RESTRICT)
USERS_NAMED = 20

Listener = Callable[[Item, Snapshot, bool], None]


def on_draft(listener: Listener) -> None:
    listen(draft_changed, listener)


@transaction.atomic
def create(actor: Actor, model: type[ItemT], values: Values) -> ItemT:
    """Only a title, or a name, is needed: the slug and the source language follow from it."""
    actor.require("add", model)
    lock_site()
    item = model()
    derived, lists = {"slug", "source_language"}, model.fields_that_are("lists")
    given = {name: value for name, value in values.items() if value or name not in derived}
    assign(item, {name: value for name, value in given.items() if name not in lists})
    if isinstance(item, Publishable) and not item.source_language:
        titled = (code for code in values.get("title") or {} if code in item.texts("title"))
        item.source_language = first_language(titled)
    require_name(item)
    # Only now is it known which language the name of a new tag is in.
    assign(item, _lists_in(actor, item, values))
    if not _slug(item):
        assign(item, {"slug": free_slug(item, _default_name(item))})
    claim_slug(item, _slug(item))
    item.save()
    # Not record(): there is nothing yet to compare with or to replace, and imports create many.
    content = item.snapshot()
    add_revision(actor, item, Reason.CREATED, content)
    status.track(item, content, is_new=True)
    _derive(item, content, is_new=True)
    return item


@transaction.atomic
def update(
    actor: Actor,
    item: ItemT,
    values: Values,
    reason: Reason = Reason.EDITED,
    *,
    seen: Seen | None = None,
) -> ItemT:
    item = lock_for(actor, "change", item)
    former_slug = _slug(item)
    assign_over(item, item, {**values, **_lists_in(actor, item, values)}, seen)
    require_name(item)
    if _slug(item) != former_slug:
        claim_slug(item, _slug(item))
        # An item without drafts is renamed for readers at once.
        if not isinstance(item, Publishable) and item.is_live:
            remember(item.kind(), former_slug, item.pk)
    item.save()
    record(actor, item, reason)
    return item


@transaction.atomic
def delete(actor: Actor, item: Item) -> Revision:
    """Its history stays, ending in the revision that is returned."""
    item = lock_for(actor, "delete", item)
    require_unused(item)
    revision = add_revision(actor, item, Reason.DELETED, item.snapshot())
    Alias.objects.filter(kind=item.kind(), item_id=item.pk).delete()
    Todo.objects.filter(kind=item.kind(), item_id=item.pk).delete()
    item.delete()
    return revision


def require_unused(item: Item) -> None:
    if isinstance(item, Publishable) and item.is_live:
        raise InUse(_("“%(title)s” is live. Unpublish it first.") % {"title": item}, users_of(item))
    if Schedule.objects.of(item).exists():
        message = _("“%(title)s” is scheduled. Cancel that first.")
        raise InUse(message % {"title": item}, users_of(item))
    if users := users_of(item):
        names = ", ".join(f"“{user}”" for user in users)
        raise InUse(_("“%(title)s” is used by %(names)s.") % {"title": item, "names": names}, users)
    require_unused_by_own_apps(item)


def require_unused_by_own_apps(row: models.Model) -> None:
    """Names their kind only, as the actor may have no right to see their rows."""
    for model in own_models():
        for field in model._meta.fields:
            rule = getattr(field.remote_field, "on_delete", None)
            protects = field.related_model is type(row) and rule in _PROTECTING
            if protects and model._base_manager.filter(**{field.name: row}).exists():
                names = model._meta.verbose_name_plural
                message = _("“%(title)s” is used by %(names)s.") % {"title": row, "names": names}
                raise InUse(message, [])


def users_of(item: Item) -> list[Item]:
    """Some of the items whose draft, live or scheduled version refers to `item`.

    A row that protects what it refers to is either an item, or names the one it is part of.
    """
    users: dict[Item, None] = {}
    for relation in item._meta.related_objects:
        if relation.field.model._meta.app_label in own_labels():
            continue
        if relation.on_delete is models.PROTECT and relation.one_to_many:
            for row in getattr(item, str(relation.get_accessor_name())).all()[:USERS_NAMED]:
                users[row if isinstance(row, Item) else row.item] = None
    holding = Schedule.objects.filter(holds__kind=item.kind(), holds__item_id=item.pk)
    users |= dict.fromkeys(schedule.item for schedule in holding.defer("draft")[:USERS_NAMED])
    return list(users)


def lock_for(actor: Actor, verb: Verb, item: ItemT) -> ItemT:
    """How most actions begin: checks the permission, locks the site, and returns `lock(item)`."""
    actor.require(verb, type(item))
    lock_site()
    return lock(item)


def lock(item: ItemT) -> ItemT:
    """A fresh copy of `item`, which no one else can change until the transaction ends."""
    return lock_all(type(item), [item.pk])[0]


def lock_all(model: type[ItemT], ids: Iterable[int]) -> list[ItemT]:
    wanted = set(ids)
    # no_key, so that others can still add rows that refer to these.
    rows = model._default_manager.select_for_update(no_key=True).filter(pk__in=wanted)
    items = list(rows.order_by("pk"))
    if len(items) < len(wanted):
        raise Missing(_("That %(thing)s has been deleted.") % {"thing": model._meta.verbose_name})
    return items


def record(
    actor: Actor,
    item: Item,
    reason: Reason = Reason.EDITED,
    *,
    parts_only: bool = False,
    redo: Callable[[Snapshot], Snapshot] | None = None,
) -> None:
    """The last step of a write to a locked item: its history, and all that is derived from it.

    `parts_only` promises that the write has changed nothing but rows of the item's parts, and has
    vouched for no translation. Only the parts that differ from the last revision are then followed.
    `redo` makes the item's snapshot out of the last revision's, where that spares reading it all.
    """
    last = last_draft_revision(item)
    content = redo(last.content) if last and redo else item.snapshot()
    before = last.content if last and parts_only else None
    status.track(item, content, before=before, last=last.content if last else None)
    if not add_draft_revision(actor, item, reason, content, last):
        return
    _derive(item, content, is_new=False, before=before)
    if not isinstance(item, Publishable):
        announce([item] if item.is_live else [])
    else:
        item.updated_at = timezone.now()
        is_changed = before and item.is_live and _is_unlike_live_where_edited(item, before, content)
        now = Status.CHANGED if is_changed else status_of(content, live_content(item))
        save_status(item, now, "updated_at")


def _is_unlike_live_where_edited(item: Publishable, before: Snapshot, content: Snapshot) -> bool:
    """Looks at one part alone, which mostly spares reading all of a long live revision."""
    if not (place := first_unlike_part(before, content)):
        return False
    key, index = place
    own = type(item)._default_manager.filter(pk=item.pk)
    live = own.values_list(f"live__revision__content__{key}__{index}", flat=True)[0]
    theirs = item.completed(content | {key: [live] if live else []})
    return status_of(content | {key: [content[key][index]]}, theirs) == Status.CHANGED


def _derive(item: Item, content: Snapshot, *, is_new: bool, before: Snapshot | None = None) -> None:
    if isinstance(item, Article):
        _index_links(item, is_new=is_new)
        _index_tags(item, is_new=is_new)
    draft_changed.send(type(item), item=item, content=content, is_new=is_new, before=before)


def _index_links(article: Article, *, is_new: bool) -> None:
    if not is_new:
        article.links.all().delete()
    keys = {link_key(url) for url in article.texts("url").values()}
    ArticleLink.objects.bulk_create(ArticleLink(article=article, key=key) for key in keys)


def _index_tags(article: Article, *, is_new: bool) -> None:
    if not is_new:
        article.taggings.all().delete()
    Tagging.objects.bulk_create(Tagging(item=article, tag_id=pk) for pk in article.tags)


def _lists_in(actor: Actor, owner: Item, values: Values) -> Values:
    """The list fields among `values`. A bare name in one stands for an item, which may be new."""
    lists = {}
    for field in values.keys() & owner.fields_that_are("lists"):
        try:
            lists[field] = [
                _found_or_made(actor, owner, field, each) if isinstance(each, str) else each
                for each in require_short_list(values[field])
            ]
        except ValidationError as error:
            raise invalid(f"/{field}", " ".join(error.messages)) from error
    return lists


def _found_or_made(actor: Actor, owner: Item, field: str, name: str) -> Item:
    model: type[Item] = traits_of(owner.content_fields[field]).lists
    if not (name := clean(model(), model.name_field, name)):
        raise ValidationError(_("A name cannot be empty."))
    if found := model.called(name, owner.listed(field)):
        return found
    if not actor.may("add", model):
        message = _("There is no %(thing)s “%(name)s”, and your account may not add one.")
        raise ValidationError(message % {"thing": model._meta.verbose_name, "name": name})
    language = getattr(owner, "source_language", default_language())
    return create(actor, model, {model.name_field: {language: name}})


def _default_name(item: Item) -> str:
    return item.texts("title")[item.source_language] if isinstance(item, Publishable) else str(item)


def _slug(item: Item) -> str:
    return str(getattr(item, "slug", ""))
