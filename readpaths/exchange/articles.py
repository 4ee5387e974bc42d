"""Imports articles from a file, folder or zip of any known format, all or nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.languages import site_languages
from articles.models import Article
from articles.publishing.version import lock_site
from readpaths.actions.documents.shared import Sharing, listing
from readpaths.exchange import collections
from readpaths.exchange.collections import Members
from readpaths.exchange.entry_groups import Groups, grouped
from readpaths.exchange.entry_slugs import existing, imported_as
from readpaths.exchange.entry_writes import EntryImport
from readpaths.exchange.entry_writes import Progress as Progress
from readpaths.exchange.entry_writes import no_progress as no_progress
from readpaths.exchange.options import Options, reading
from readpaths.exchange.overwrites import sparing_edits_since
from readpaths.exchange.renames import renamed
from readpaths.exchange.tables import is_table, table_entries
from readpaths.formats.article_files import read_articles
from readpaths.formats.entries import Collection
from readpaths.formats.sources import Source


@dataclass(frozen=True)
class ImportedArticles:
    """After a dry run, this describes rows that were rolled back."""

    by_key: dict[str, Article]
    created: list[Article]
    changed: list[Article]
    warnings: list[str]
    published: Sequence[Article] = ()
    # By slug: what both the files and an editor changed, and what has no file any more.
    conflicts: Sequence[str] = ()
    left: Sequence[str] = ()
    entries: EntryImport | None = None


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
    entries = EntryImport(actor, source, groups, options, "articles")
    with transaction.atomic():
        lock_site()
        known = collections.find(source, collection.origin, groups)
        found = existing(groups, known.members)
        gone = _without(known.absent, found)
        strangers = _strangers(groups, found, known.members, set(known.absent))
        found |= renamed({key: groups[key] for key in groups if key not in found}, gone)
        found |= imported_as("pages", groups, found)
        with sparing_edits_since(options.previewed_at):
            entries.write(found, progress)
        collections.move(known, found)
        collections.enrol(known.name, found | entries.articles)
        published = entries.publish() if options.publish else []
        # A lone file says nothing of those beside it, and a feed drops its older entries.
        if source.data is None:
            entries.take_leave(_without(gone, found), known.name, known.former_name)
        transaction.set_rollback(options.dry_run)
    warnings += [*entries.warnings, *_overwritten(entries.sharing, strangers)]
    if not options.publish and (drafts := _drafts(groups)):
        warnings.append(_("Not public where they come from: %(names)s.") % {"names": drafts})
    created, changed = (
        [item for item in items if isinstance(item, Article)]
        for items in (entries.sharing.created, entries.sharing.filled)
    )
    conflicts = [item.slug for item in entries.comparison.conflicts]
    return ImportedArticles(
        entries.articles, created, changed, warnings, published, conflicts, entries.left, entries
    )


def _without(articles: Sequence[Article], found: Members) -> list[Article]:
    present = set(found.values())
    return [article for article in articles if article not in present]


def _strangers(
    groups: Groups, found: Members, members: Members, absent: set[Article]
) -> dict[int, str]:
    """The titles, by id, of articles that share little with the file but a slug or a link."""
    return {
        article.pk: f"{article} ({article.slug})"
        for key, article in found.items()
        if key not in members and article not in absent
        if collections.likeness(groups[key], article) < 2
    }


def _overwritten(sharing: Sharing, strangers: dict[int, str]) -> Iterator[str]:
    changed = (item.pk for item in sharing.filled if isinstance(item, Article))
    if names := listing([strangers[pk] for pk in changed if pk in strangers]):
        message = _("Same slug or link, so overwritten (History has the old text): %(names)s.")
        yield message % {"names": names}


def _drafts(groups: Groups) -> str:
    """Those of our own exports. The reader of any other format names its drafts, and says why."""
    entries = (entry for group in groups.values() for entry in group)
    return listing([entry.place for entry in entries if entry.is_draft and entry.source_language])
