"""Imports articles from a file, folder or zip of any known format, all or nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import unquote

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.publish import publish_articles
from articles.actors import Actor
from articles.errors import Invalid, Refused
from articles.languages import site_languages
from articles.models import Article
from articles.publishing.schedules import cancellations
from articles.publishing.version import lock_site
from readpaths.actions.documents import identity
from readpaths.actions.documents.publish import has_edits_of_others
from readpaths.actions.documents.shape import Document, checked_part
from readpaths.actions.documents.shared import Differences, Sharing, listing, share
from readpaths.exchange import collections
from readpaths.exchange.collections import Members
from readpaths.exchange.entry_groups import Groups, grouped
from readpaths.exchange.entry_links import Links, image_addresses, image_files
from readpaths.exchange.entry_slugs import existing, settle_slugs
from readpaths.exchange.options import Options, reading
from readpaths.exchange.overwrites import sparing_edits_since
from readpaths.exchange.table_fields import other_fields
from readpaths.exchange.tables import is_table, table_entries
from readpaths.formats.article_files import read_articles
from readpaths.formats.entries import PENDING_LINK, Collection, Entry
from readpaths.formats.sources import Source

# Told how many articles are done, and of how many.
Progress = Callable[[int, int], object]


def no_progress(done: int, total: int) -> None:
    """For an import that nobody watches."""


@dataclass(frozen=True)
class ImportedArticles:
    """After a dry run, this describes rows that were rolled back."""

    by_key: dict[str, Article]
    created: list[Article]
    changed: list[Article]
    warnings: list[str]
    published: Sequence[Article] = ()


def import_articles(
    actor: Actor, source: Source, options: Options, progress: Progress = no_progress
) -> ImportedArticles:
    actor.require("change", Article)
    with reading(source, options) as source:
        return import_collection(actor, source, read_collection(source), options, progress)


def read_collection(source: Source) -> Collection:
    return table_entries(source) if is_table(source) else read_articles(source, site_languages())


def import_collection(
    actor: Actor,
    source: Source,
    collection: Collection,
    options: Options,
    progress: Progress = no_progress,
) -> ImportedArticles:
    warnings = [*collection.warnings, *source.warnings]
    groups = grouped(collection, options.language, warnings)
    # Images are stored before the lock, as encoding is slow, and so only after a check.
    if files := image_files(source, groups):
        _check(groups)
    images = dict(image_addresses(actor, source, files, options, warnings))
    sharing = Sharing(actor, Differences.UPDATE_ARTICLES)
    with transaction.atomic():
        lock_site()
        name, members = collections.recognise(source, collection.origin, groups)
        found = existing(groups, members)
        strangers = _strangers(groups, found, members)
        # Every slug first, because a body may link to an article that comes later.
        links = Links(settle_slugs(groups, found), images)
        with sparing_edits_since(options.previewed_at):
            articles = _write(sharing, groups, found, links, progress)
        collections.enrol(name, articles)
        warnings += [*sharing.warnings(), *_overwritten(sharing, strangers)]
        published = _publish(sharing, groups, articles, warnings) if options.publish else []
        transaction.set_rollback(options.dry_run)
    if not options.publish and (drafts := _drafts(groups)):
        warnings.append(_("Not public where they come from: %(names)s.") % {"names": drafts})
    created, changed = (
        [item for item in items if isinstance(item, Article)]
        for items in (sharing.created, sharing.filled)
    )
    return ImportedArticles(articles, created, changed, warnings, published)


def _check(groups: Groups) -> None:
    for group in groups.values():
        with _naming(group):
            checked_part(Article, _document(group, Links({}, {}), is_new=True))


def _write(
    sharing: Sharing, groups: Groups, found: Members, links: Links, progress: Progress
) -> Members:
    articles = {}
    for key, group in groups.items():
        node = _document(group, links, is_new=key not in found) | {"slug": links.slugs[key]}
        if article := found.get(key):
            node = identity.without_known_links(article, node)
        with _naming(group):
            articles[key] = share(sharing, Article, article, checked_part(Article, node))
        progress(len(articles), len(groups))
    return articles


@contextmanager
def _naming(group: Sequence[Entry]) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        raise Refused(f"{group[0].place}: {error}") from error


def _strangers(groups: Groups, found: Members, members: Members) -> dict[int, str]:
    """The titles, by id, of articles that share little with the file but a slug or a link."""
    return {
        article.pk: f"{article} ({article.slug})"
        for key, article in found.items()
        if key not in members and collections.likeness(groups[key], article) < 2
    }


def _overwritten(sharing: Sharing, strangers: dict[int, str]) -> Iterator[str]:
    changed = (item.pk for item in sharing.filled if isinstance(item, Article))
    if names := listing([strangers[pk] for pk in changed if pk in strangers]):
        message = _("Same slug or link, so overwritten (History has the old text): %(names)s.")
        yield message % {"names": names}


def _drafts(groups: Groups) -> str:
    return listing([entry.place for group in groups.values() for entry in group if entry.is_draft])


def _document(group: Sequence[Entry], links: Links, *, is_new: bool) -> Document:
    stated = next((entry.source_language for entry in group if entry.source_language), "")
    language = stated or identity.first_language(entry.language for entry in group)
    first = next((entry for entry in group if entry.language == language), group[0])
    node: Document = {"body": {e.language: links.body(e) for e in group if e.body}}
    for name in ("title", "summary", "url"):
        node[name] = {e.language: text for e in group if (text := getattr(e, name))}
    if is_new:
        node["source_language"] = first.language
        if not first.title and node["title"]:
            node["title"][first.language] = next(iter(node["title"].values()))
    # What the source language's file leaves out, a translation's may say.
    for entry in (*group, first):
        node |= _plain_fields(entry, links)
        for name, value in other_fields(entry):
            is_text = name in Article.translated_fields
            node[name] = node.get(name, {}) | {entry.language: value} if is_text else value
    return node


def _plain_fields(entry: Entry, links: Links) -> Document:
    def named(item: object) -> object:
        return {"name": {entry.language: item}} if item and isinstance(item, str) else item

    author = entry.author
    fields: Document = {
        "date": entry.date and entry.date.isoformat(),
        "minutes": entry.minutes,
        "author": {"name": author} if author and isinstance(author, str) else author,
        "category": named(entry.category),
        "tags": [named(tag) for tag in entry.tags],
        "updated_on": entry.updated_on and entry.updated_on.isoformat(),
        "cover": _cover(entry, links),
    }
    return {name: value for name, value in fields.items() if value}


def _cover(entry: Entry, links: Links) -> str:
    """A file that could not be stored has been reported."""
    file = PENDING_LINK.fullmatch(entry.cover)
    return links.images.get(unquote(file[2]), "") if file else entry.cover


def _publish(
    sharing: Sharing, groups: Groups, articles: Members, warnings: list[str]
) -> list[Article]:
    """Each article in the languages whose entries are ready. Its source language must be one."""
    batches, behind = defaultdict(list), []
    for key, article in articles.items():
        ready = tuple(e.language for e in groups[key] if not e.is_draft)
        has_text = any(entry.body or entry.url for entry in groups[key] if not entry.is_draft)
        has_source = article.is_live or article.source_language in ready
        can_go = has_text and has_source and not article.is_placeholder
        was_pending = sharing.was_pending.get(article.pk)
        if not can_go or (was_pending and has_edits_of_others(sharing.actor, article, ready)):
            behind.append(article)
        else:
            batches[ready].append(article)
    with cancellations() as cancelled:
        for languages, batch in batches.items():
            publish_articles(sharing.actor, batch, languages)
    message = _("Not published, being drafts, empty or edited by others: %(names)s.")
    warnings += [message % {"names": listing(behind)}, *cancelled] if behind else cancelled
    return [article for batch in batches.values() for article in batch]
