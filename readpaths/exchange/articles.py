"""Imports articles from a file, folder or zip of any known format, all or nothing."""

import io
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.images import add_image
from articles.actions.publish import publish_articles
from articles.actors import Actor
from articles.errors import Invalid, Refused
from articles.languages import default_language, site_languages
from articles.models import Article
from articles.publishing.schedules import cancellations
from articles.publishing.slugs import free_slug, slug_from, slug_problem
from articles.publishing.version import lock_site
from readpaths.actions.documents import identity
from readpaths.actions.documents.publish import has_edits_of_others
from readpaths.actions.documents.shape import Document, checked_part
from readpaths.actions.documents.shared import Differences, Sharing, listing, share
from readpaths.exchange import collections
from readpaths.exchange.collections import Groups
from readpaths.exchange.options import Options
from readpaths.exchange.outlines import require_site_language
from readpaths.formats.article_files import read_articles
from readpaths.formats.entries import PENDING_LINK, Collection, Entry
from readpaths.formats.files import Unreadable
from readpaths.formats.sources import Source
from readpaths.live import location

# Told how many articles are done, and of how many.
Progress = Callable[[int, int], object]


@dataclass(frozen=True)
class ImportedArticles:
    """After a dry run, this describes rows that were rolled back."""

    by_key: dict[str, Article]
    created: list[Article]
    changed: list[Article]
    warnings: list[str]
    published: Sequence[Article] = ()


def import_articles(
    actor: Actor, source: Source, options: Options, progress: Progress = max
) -> ImportedArticles:
    actor.require("change", Article)
    try:
        collection = read_articles(source, site_languages())
        return import_collection(actor, source, collection, options, progress)
    except Unreadable as error:
        raise Refused(str(error)) from error


def import_collection(
    actor: Actor, source: Source, collection: Collection, options: Options, progress: Progress = max
) -> ImportedArticles:
    warnings = list(collection.warnings)
    groups = _grouped(collection.entries, options.language, warnings)
    # Before the lock, as encoding is slow. A dry run stores none.
    images = {} if options.dry_run else dict(_add_images(actor, source, groups, warnings))
    with transaction.atomic():
        lock_site()
        run = _Run(Sharing(actor, Differences.UPDATE_ARTICLES), groups, images)
        articles = run.write(source.name, progress)
        warnings += run.sharing.warnings()
        if options.publish:
            warnings += _publish(run.sharing, groups, articles)
        transaction.set_rollback(options.dry_run)
    created, changed = (
        [item for item in items if isinstance(item, Article)]
        for items in (run.sharing.created, run.sharing.filled)
    )
    return ImportedArticles(articles, created, changed, warnings)


def _grouped(entries: Sequence[Entry], language: str, warnings: list[str]) -> Groups:
    require_site_language(language or default_language())
    groups: dict[str, dict[str, Entry]] = defaultdict(dict)
    left_out = []
    for entry in entries:
        entry.language = entry.language or language or default_language()
        if entry.language not in site_languages() or entry.language in groups[entry.key]:
            left_out.append(entry.place)
        else:
            groups[entry.key][entry.language] = entry
    if left_out:
        message = _("Left out, as repeats or in a language that the site lacks: %(names)s.")
        warnings.append(message % {"names": listing(left_out)})
    return {key: list(group.values()) for key, group in groups.items() if group}


def _add_images(
    actor: Actor, source: Source, groups: Groups, warnings: list[str]
) -> Iterator[tuple[str, str]]:
    bodies = (entry.body for group in groups.values() for entry in group)
    links = (link for body in bodies for link in PENDING_LINK.findall(body))
    for file in sorted({unquote(target) for kind, target in links if kind == "image"}):
        stream = io.BytesIO(source.read(file) or b"")
        stream.name = file
        try:
            yield file, add_image(actor, stream).url
        except Invalid as refusal:
            warnings.append(f"{file}: {refusal}")


@dataclass
class _Run:
    sharing: Sharing
    groups: Groups
    images: dict[str, str]
    slugs: dict[str, str] = field(default_factory=dict)

    def write(self, name: str, progress: Progress) -> dict[str, Article]:
        collection, members = collections.recognise(name, self.groups)
        # Every slug first, because a body may link to an article that comes later.
        found = self.settle_slugs(members)
        articles = {}
        for key, group in self.groups.items():
            try:
                node = checked_part(Article, self.document(key, is_new=key not in found))
                articles[key] = share(self.sharing, Article, found.get(key), node)
            except Invalid as error:
                raise Refused(f"{group[0].place}: {error}") from error
            if members.get(key) != articles[key]:
                collections.enrol(collection, key, articles[key])
            progress(len(articles), len(self.groups))
        return articles

    def settle_slugs(self, members: dict[str, Article]) -> dict[str, Article]:
        """Returns the articles that exist already. No two entries get the same one."""
        found, taken = {}, set[str]()
        for key, group in self.groups.items():
            stated = next((slug_from(e.slug) for e in group if e.slug), "")
            node = {"slug": stated, "url": {e.language: e.url for e in group if e.url}}
            article = members.get(key) or identity.find_article(node)
            if article and article.slug not in taken:
                found[key], slug = article, article.slug
            else:
                slug = _new_slug(stated, group[0], taken)
            self.slugs[key] = slug
            taken.add(slug)
        return found

    def document(self, key: str, *, is_new: bool) -> Document:
        group = self.groups[key]
        stated = next((e.source_language for e in group if e.source_language), "")
        language = stated or identity.first_language(entry.language for entry in group)
        first = next((entry for entry in group if entry.language == language), group[0])
        node: Document = {"slug": self.slugs[key]}
        for name in ("title", "summary", "url"):
            node[name] = {e.language: text for e in group if (text := getattr(e, name))}
        node["body"] = {entry.language: self.body(entry) for entry in group if entry.body}
        if is_new:
            node["source_language"] = first.language
            if not first.title and node["title"]:
                node["title"][first.language] = next(iter(node["title"].values()))
        return node | _plain_fields(first)

    def body(self, entry: Entry) -> str:
        def address(kind: str, target: str) -> str:
            if kind == "entry" and (slug := self.slugs.get(unquote(target))):
                return location(entry.language, "blog", slug)
            return self.images.get(unquote(target)) or target.replace("%2F", "/")

        return PENDING_LINK.sub(lambda link: address(link[1], link[2]), entry.body)


def _plain_fields(entry: Entry) -> Document:
    author, category = entry.author, entry.category
    fields = {
        "date": entry.date and entry.date.isoformat(),
        "minutes": entry.minutes,
        "author": {"name": author} if author and isinstance(author, str) else author,
        "category": category,
    }
    if category and isinstance(category, str):
        fields["category"] = {"name": {entry.language: category}}
    return {name: value for name, value in fields.items() if value}


def _new_slug(stated: str, entry: Entry, taken: set[str]) -> str:
    """On a clash it takes parent segments, and then a number."""
    segments = (entry.slug_hint or entry.title.replace("/", " ") or entry.key).split("/")[-4:]
    derived = (slug_from("-".join(segments[-n:])) for n in range(1, len(segments) + 1))
    for slug in filter(None, (stated, *derived)):
        if slug not in taken and not slug_problem(Article(), slug):
            return slug
    slug = free_slug(Article(), segments[-1])
    stem, number = slug, 1
    while slug in taken or slug_problem(Article(), slug):
        number += 1
        slug = f"{stem}-{number}"
    return slug


def _publish(sharing: Sharing, groups: Groups, articles: dict[str, Article]) -> list[str]:
    """Each article in the languages whose entries are ready. Its source language must be one."""
    batches, behind = defaultdict(list), []
    for key, article in articles.items():
        ready = tuple(e.language for e in groups[key] if not e.is_draft and (e.body or e.url))
        can_go = ready and (article.is_live or article.source_language in ready)
        was_pending = sharing.was_pending.get(article.pk)
        if not can_go or (was_pending and has_edits_of_others(sharing.actor, article, ready)):
            behind.append(article)
        else:
            batches[ready].append(article)
    with cancellations() as cancelled:
        for languages, batch in batches.items():
            publish_articles(sharing.actor, batch, languages)
    message = _("Not published, being drafts, empty or edited by others: %(names)s.")
    return [message % {"names": listing(behind)}, *cancelled] if behind else cancelled
