"""Makes a path's draft say what a document says."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.items import lock, update
from articles.actors import Actor
from articles.languages import on_site, pick
from articles.models import Article, Item, Reason, Snapshot
from articles.publishing.revisions import revisions_of
from articles.publishing.version import lock_site
from readpaths.actions.documents import identity
from readpaths.actions.documents.baselines import Comparison
from readpaths.actions.documents.identity import Files
from readpaths.actions.documents.matching import restructured
from readpaths.actions.documents.path_merge import PathMerge
from readpaths.actions.documents.shape import (
    Document,
    checked,
    languages_in,
    located_steps,
    with_text,
)
from readpaths.actions.documents.shared import (
    Differences,
    Sharing,
    at,
    create_named,
    own_values,
    share,
)
from readpaths.actions.structure import write_structure
from readpaths.models import Path
from readpaths.models.paths import every_step


@dataclass(frozen=True)
class Applied:
    path: Path
    languages: list[str]  # Those that the document speaks for.
    articles: list[Article]  # Those that it names.
    pending_before: set[int]  # The ids of the ones that already had something unpublished.
    created: list[Item]
    filled: list[Item]
    warnings: list[str]
    comparison: Comparison | None = None


def apply_document(
    actor: Actor,
    document: object,
    path: Path | None = None,
    *,
    differences: Differences = Differences.REFUSE,
    files: Files | None = None,
) -> Applied:
    """Applies `document` to `path`, or to a new one. Every problem points into the document."""
    return apply_checked(actor, checked(document), path, differences, files or {})


@transaction.atomic
def apply_checked(
    actor: Actor,
    node: Document,
    path: Path | None,
    differences: Differences,
    files: Files,
    comparison: Comparison | None = None,
) -> Applied:
    """Likewise for what `checked` returned, which it changes. An import brings a `comparison`."""
    actor.require("change" if path else "add", Path)
    languages = on_site(languages_in(node))
    lock_site()
    path = path and lock(path)
    language = path.source_language if path else _source_language(node)
    sharing = Sharing(actor, differences, language, comparison=comparison)
    values = own_values(sharing, node)
    reason = Reason.IMPORTED if path else Reason.CREATED
    if path is None:
        path = create_named(sharing, Path, values)
        values = {name: value for name, value in values.items() if value and name != "slug"}
        # Its history begins below, once it has its steps.
        revisions_of(path).delete()
    before = path.snapshot()["stages"]
    merge = PathMerge(comparison, path) if comparison else None
    if merge:
        merge.comparison.known |= merge.imported_articles()
    articles = _share_articles(sharing, path, node, files)
    if merge:
        values, after = merge.result(values, node.get("stages"))
    else:
        after = restructured(before, node["stages"]) if "stages" in node else before
    if after != before:
        write_structure(path, after)
    # Last, so that one revision holds both the fields and the structure.
    path = update(actor, path, values, reason)
    return Applied(
        path=path,
        languages=languages or [path.source_language],
        articles=articles,
        pending_before={pk for pk, was_pending in sharing.was_pending.items() if was_pending},
        created=sharing.created,
        filled=sharing.filled,
        warnings=[*sharing.warnings(), *_removals(before, after, language)],
        comparison=comparison,
    )


def _source_language(node: Document) -> str:
    return node.get("source_language") or identity.first_language(with_text(node, "title"))


def _share_articles(sharing: Sharing, path: Path, node: Document, files: Files) -> list[Article]:
    """Finds or creates the article of each step, and leaves its id there in its place."""
    own = dict.fromkeys(identity.articles_of(path))
    former: dict[str, Article] = {}
    if sharing.comparison:
        # Also those whose steps an editor has removed, or they would be made again.
        own |= dict.fromkeys(Article.objects.filter(pk__in=sharing.comparison.known))
        former = identity.former_links(own)
    named: dict[int, Article] = {}
    for pointer, step in located_steps(node):
        if "article" not in step:
            continue
        with at(f"{pointer}/article"):
            file, entry = files.get(pointer, ""), identity.relinked(step["article"], former)
            article = share_article(sharing, path, entry, own, named, file)
        step["article"], named[article.pk] = article.pk, article
    return list(named.values())


def share_article(
    sharing: Sharing,
    path: Path,
    entry: Document,
    own: dict[Article, None],
    named: dict[int, Article],
    file: str = "",
) -> Article:
    """`own` are the path's articles, and `named` those that other steps have already claimed."""
    found = _find_article(path, entry, file, own, named)
    link = file or next(iter(with_text(entry, "url").values()), "")
    if found and not entry.get("slug"):
        entry = identity.without_known_links(found, entry)
    article = share(sharing, Article, found, entry, link)
    if file:
        identity.remember_file(path, file, article)
    return article


def _find_article(
    path: Path, entry: Document, file: str, own: dict[Article, None], named: dict[int, Article]
) -> Article | None:
    if entry.get("slug") or with_text(entry, "url") or file:
        return identity.find_article(entry, own) or (identity.by_file(path, file) if file else None)
    # With nothing but a title to go by, it can only be one that this path has already.
    unnamed = (article for article in own if article.pk not in named)
    return next((article for article in unnamed if identity.shares_title(entry, article)), None)


def _removals(
    before: Sequence[Snapshot], after: Sequence[Snapshot], language: str
) -> Iterator[str]:
    kept = {node["id"] for node in (*after, *every_step(after))}
    for number, stage in enumerate(before, 1):
        if stage["id"] not in kept:
            title = pick(stage["text"].get("title", {}), language).value or number
            yield _("Removed the stage “%(title)s”.") % {"title": title}
    gone = [step["article"] for step in every_step(before) if step["id"] not in kept]
    articles = Article.objects.in_bulk(gone)
    for article_id in gone:
        yield _("Removed the step “%(title)s”.") % {"title": articles[article_id]}
