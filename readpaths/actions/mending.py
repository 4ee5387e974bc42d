"""What an editor does about a link that a check has found fault with."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actions.items import ItemT, lock_all, record
from articles.actions.publish import unpublish_article
from articles.actions.values import UNSTORABLE, assign
from articles.actors import Actor
from articles.errors import Invalid, Missing, Refused
from articles.languages import site_languages, status
from articles.link_keys import link_key
from articles.models import Article
from articles.publishing.version import lock_site
from articles.relink import relink, with_fragment
from readpaths.actions.translate import rows_of
from readpaths.live import absolute
from readpaths.models import Link, Mention, Path, Verdict
from readpaths.models.links import dead_articles


@dataclass
class Adoption:
    changed: list[Path | Article] = field(default_factory=list)
    # Where the old address is left and why, and which articles now share an address.
    warnings: list[str] = field(default_factory=list)


def may_mend(actor: Actor) -> bool:
    return actor.may("change", Path) or actor.may("change", Article)


def require_may_mend(actor: Actor) -> None:
    if not may_mend(actor):
        actor.require("change", Article)


@transaction.atomic
def unpublish_dead_article(actor: Actor, article: Article) -> None:
    """Refuses if it has been mended, or put in a live path, since the offer was made."""
    actor.require("publish", Article)
    lock_site()
    if Article.objects.filter(pk=article.pk, live__isnull=False).exclude(pk__in=dead_articles()):
        message = _("“%(title)s” stays live, as it has been mended or put in a live path.")
        raise Refused(message % {"title": article})
    unpublish_article(actor, article)


@transaction.atomic
def adopt(actor: Actor, key: str, moved_to: str) -> Adoption:
    """Puts a moved link's new address, `moved_to` as the editor saw it, in the drafts with it."""
    require_may_mend(actor)
    lock_site()
    link = _lock(key)
    if link.status != Verdict.MOVED or absolute(link.moved_to) != absolute(moved_to):
        raise _changed()
    mentions = Mention.objects.on_site().filter(link=link, is_live=False)
    if not mentions.exists():
        raise Refused(_("No draft has this link any more."))
    adoption = Adoption()
    paths = _changeable(actor, Path, mentions, adoption)
    articles = _changeable(actor, Article, mentions, adoption)
    items: list[Path | Article] = [*paths, *articles]
    for item in items:
        _adopt_in(actor, item, link, adoption)
    return adoption


@transaction.atomic
def dismiss(actor: Actor, key: str, seen: str | None = None) -> Link:
    """Hides a finding until the link's status changes. `seen` is the status that the editor saw."""
    require_may_mend(actor)
    link = _lock(key)
    if link.status == Verdict.OK or seen not in (None, link.status):
        raise _changed()
    link.dismissed_at = link.dismissed_at or timezone.now()
    link.save(update_fields=["dismissed_at"])
    return link


@transaction.atomic
def undismiss(actor: Actor, key: str) -> Link:
    require_may_mend(actor)
    link = _lock(key)
    link.dismissed_at = None
    link.save(update_fields=["dismissed_at"])
    return link


def _lock(key: str) -> Link:
    rows = Link.objects.select_for_update()
    if not UNSTORABLE.search(key) and (link := rows.filter(key=key).first()):
        return link
    raise Missing(_("There is no such link. It may have just been removed."))


def _changed() -> Refused:
    return Refused(_("A later check found something else for this link, so nothing was changed."))


def _changeable(
    actor: Actor, model: type[ItemT], mentions: QuerySet[Mention], adoption: Adoption
) -> list[ItemT]:
    """The items of one kind that hold `mentions`, locked."""
    ids = set(mentions.values_list(model.kind(), flat=True)) - {None}
    if ids and not actor.may("change", model):
        message = _("It is left in some %(things)s, which you may not change.")
        adoption.warnings.append(message % {"things": model._meta.verbose_name_plural})
        return []
    return lock_all(model, ids)


def _adopt_in(actor: Actor, item: Path | Article, link: Link, adoption: Adoption) -> None:
    mentions = item.mentions.filter(link=link, is_live=False, language__in=site_languages())
    units = status.units(item, site_languages())
    try:
        with transaction.atomic():
            changed = _rewrite(item, mentions, link.moved_to)
    except Invalid as error:
        message = _("It is left in “%(title)s”. %(reason)s")
        adoption.warnings.append(message % {"title": item, "reason": error})
        return
    if changed:
        status.keep_states(item, units)
        record(actor, item)
        adoption.changed.append(item)
    if isinstance(item, Article) and "url" in changed:
        adoption.warnings += _twins(item)
    if mentions.exists():
        message = _("It could not be replaced everywhere in “%(title)s”. Change it there yourself.")
        adoption.warnings.append(message % {"title": item})


def _rewrite(item: Path | Article, mentions: QuerySet[Mention], moved_to: str) -> set[str]:
    """Returns the names of the fields that changed."""
    targets: dict[tuple[str, str, str], dict[str, str]] = defaultdict(dict)
    for each in mentions.all():
        targets[each.part, each.field, each.language][each.href] = _target(each.href, moved_to)
    rows, changed = rows_of(item), set()
    for (part, name, language), hrefs in targets.items():
        row = rows[part]
        old = row.texts(name)[language]
        new = with_fragment(hrefs[old], old) if name == "url" else relink(old, hrefs)
        if new != old:
            assign(row, {name: {language: new}})
            row.save()
            changed.add(name)
    return changed


def _target(href: str, moved_to: str) -> str:
    """A link to this site stays absolute if it was."""
    return absolute(moved_to) if urlsplit(href).scheme else moved_to


def _twins(article: Article) -> Iterator[str]:
    """Not merged: which title, summary and steps to keep is for an editor to say."""
    keys = {link_key(url) for url in article.texts("url").values()}
    message = _("“%(title)s” now has the same address as “%(other)s”. You may need only one.")
    for other in Article.objects.filter(links__key__in=keys).exclude(pk=article.pk).distinct():
        yield message % {"title": article, "other": other}
