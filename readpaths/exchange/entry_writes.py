"""Writes, publishes and prunes articles that come from entries: a folder's, or a path's pages."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from articles.actions.publish import publish_articles, unpublish_article
from articles.actions.withdraw import withdraw_language
from articles.actors import Actor
from articles.errors import Invalid, Refused
from articles.models import Article
from articles.publishing.revisions import live_content
from articles.publishing.schedules import cancellations
from articles.publishing.snapshots import languages_of
from readpaths.actions.documents import identity
from readpaths.actions.documents.baselines import Comparison, keep
from readpaths.actions.documents.publish import edited_languages, held_back, taken_down
from readpaths.actions.documents.shape import checked_part
from readpaths.actions.documents.shared import Differences, Sharing, listing, share
from readpaths.exchange.collections import Members
from readpaths.exchange.entry_documents import entry_document
from readpaths.exchange.entry_groups import Groups
from readpaths.exchange.entry_links import Links, image_addresses, image_files
from readpaths.exchange.entry_slugs import settle_slugs
from readpaths.exchange.old_addresses import follow_old_site, keep_old_addresses
from readpaths.exchange.options import Options
from readpaths.formats.entries import Entry
from readpaths.formats.files import some
from readpaths.formats.sources import Source
from readpaths.models import Baseline

# Told how many articles are done, and of how many.
Progress = Callable[[int, int], object]

# A file with a body says all there is to say of its article. A feed or a table may say less.
_CLEARED = Article.content_fields.keys() - {"slug", "source_language", "title", "url"}
_LEFT_NAMED = 100


def no_progress(done: int, total: int) -> None:
    """For an import that nobody watches."""


class EntryImport:
    """Make it before taking the site's lock, as storing images is slow. The rest needs the lock."""

    def __init__(
        self, actor: Actor, source: Source, groups: Groups, options: Options, sort: str
    ) -> None:
        self.actor, self.groups, self.options = actor, groups, options
        self.warnings = follow_old_site(groups, options.old_site)
        if files := image_files(source, groups):
            self._check()
        self.images = dict(image_addresses(actor, source, files, options, self.warnings))
        has_bodies = any(entry.body for group in groups.values() for entry in group)
        self.comparison = (
            Comparison(sort, options.overwrite, _CLEARED)
            if has_bodies
            else Comparison(f"{sort} listed", options.overwrite)
        )
        self.sharing = Sharing(actor, Differences.UPDATE_ARTICLES, comparison=self.comparison)
        # Those that were written, and with them those that were skipped.
        self.articles: Members = {}
        self.named: set[Article] = set()
        # What has no file any more, by slug: an article, or one language of it.
        self.left: list[str] = []

    def write(self, found: Members, progress: Progress = no_progress) -> None:
        """`found` are the articles that exist already."""
        skipped = set(self.options.skip_articles)
        groups = {key: group for key, group in self.groups.items() if key not in skipped}
        # Every slug first, because a body may link to an article that comes later.
        links = Links(settle_slugs(groups, found), self.images)
        for key, group in groups.items():
            node = entry_document(group, links, is_new=key not in found)
            node["slug"] = links.slugs[key]
            if article := found.get(key):
                node = identity.without_known_links(article, node)
                # One of our own exports was made from the draft, and not from an earlier import.
                if not any(entry.source_language for entry in group):
                    self.comparison.known.add(article.pk)
            with _naming(group):
                node = checked_part(Article, node)
                self.articles[key] = share(self.sharing, Article, article, node)
            progress(len(self.articles), len(groups))
        self.named = {*found.values(), *self.articles.values()}
        self.warnings += self.sharing.warnings()
        self.warnings += keep_old_addresses(
            self.actor, groups, self.articles, self.options.old_site
        )

    def publish(self) -> list[Article]:
        """Each article in the languages that are ready. Its source language must be one."""
        batches, drafts = defaultdict(list), []
        edited, withheld = list[Article](), list[Article]()
        for key, article in self.articles.items():
            entries = [entry for entry in self.groups[key] if not entry.is_draft]
            ready = [entry.language for entry in entries]
            down, pending = set[str](), set[str]()
            if self.sharing.was_pending.get(article.pk) and ready:
                said = self.comparison.said[article]
                down = taken_down(article, ready)
                pending = edited_languages(self.actor, article, ready, said)
            going = tuple(code for code in ready if code not in down | pending)
            has_source = article.is_live or article.source_language in going
            has_text = any(entry.body or entry.url for entry in entries)
            if can_go := going and has_source and has_text and not article.is_placeholder:
                batches[going].append(article)
            if down or pending:
                (withheld if down else edited).append(article)
            elif not can_go:
                drafts.append(article)
        with cancellations() as cancelled:
            for languages, batch in batches.items():
                publish_articles(self.actor, batch, languages)
                for baseline in Baseline.objects.filter(article__in=batch).exclude(pruned=[]):
                    keep(baseline, pruned=[c for c in baseline.pruned if c not in languages])
        if drafts:
            message = _("Not published, being drafts or empty: %(names)s.")
            self.warnings.append(message % {"names": listing(drafts)})
        self.warnings += [*held_back(edited, withheld), *cancelled]
        return [article for batch in batches.values() for article in batch]

    def take_leave(self, gone: Sequence[Article], folder: str = "", former: str = "") -> None:
        """Lists what has left, and with --prune unpublishes it.

        `gone` are the articles with no file. With the `folder` that all of these files are in,
        and what that was called before, translations whose files have left are found too.
        """
        left = [(each, each.source_language) for each in gone if not each.was_unpublished]
        left += self._translations_gone(folder, former) if folder else ()
        for article, language in left:
            is_whole = language == article.source_language
            self.left.append(article.slug if is_whole else f"{article.slug} ({language})")
            if self.options.prune:
                self._prune(article, language)
        if left:
            message = (
                _("Their files have left, so this import unpublishes them: %(names)s.")
                if self.options.prune
                else _("Their files have left, and --prune would unpublish them: %(names)s.")
            )
            self.warnings.append(message % {"names": some(self.left, _LEFT_NAMED)})

    def _translations_gone(self, folder: str, former: str) -> Iterator[tuple[Article, str]]:
        rows = Baseline.objects.filter(source=self.comparison.source).defer("said", "references")
        baselines = {row.article_id: row for row in rows.filter(article__in=self.articles.values())}
        moved = []
        for key, article in self.articles.items():
            baseline, present = baselines[article.pk], {e.language for e in self.groups[key]}
            own = {code for code, name in baseline.folders.items() if name in (folder, former)}
            yield from ((article, code) for code in sorted(own - present - {*baseline.pruned}))
            if (
                folders := baseline.folders | dict.fromkeys(own | present, folder)
            ) != baseline.folders:
                baseline.folders = folders
                moved.append(baseline)
        Baseline.objects.bulk_update(moved, ["folders"], batch_size=100)

    def _prune(self, article: Article, language: str) -> None:
        article.refresh_from_db()
        live = live_content(article)
        if language == article.source_language:
            # Also for a draft, which may be scheduled.
            unpublish_article(self.actor, article)
        elif live and language in languages_of(live):
            withdraw_language(self.actor, article, language)
        baseline = self.comparison.baseline(article)
        keep(baseline, pruned=sorted({*baseline.pruned, language}))

    def _check(self) -> None:
        for group in self.groups.values():
            with _naming(group):
                checked_part(Article, entry_document(group, Links({}, {}), is_new=True))


@contextmanager
def _naming(group: Sequence[Entry]) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        raise Refused(f"{group[0].place}: {error}") from error
