"""Turns the Markdown files that lie beside an outline into its steps' articles."""

from articles.actors import Actor
from articles.languages import site_languages
from articles.models import Article
from readpaths.actions.documents import identity
from readpaths.actions.documents.shape import Document, located_steps
from readpaths.exchange.collections import Members
from readpaths.exchange.entry_groups import Groups, grouped
from readpaths.exchange.entry_slugs import imported_as
from readpaths.exchange.entry_writes import EntryImport
from readpaths.exchange.options import Options, Plan
from readpaths.exchange.renames import renamed
from readpaths.formats.markdown_articles import read_pages
from readpaths.formats.sources import Source
from readpaths.models import Path, Step


def host_pages(actor: Actor, source: Source, plan: Plan, options: Options) -> EntryImport | None:
    """Imports the plan's pages as articles, and has their steps name those. Needs the lock."""
    files = {p: plan.pages[file] for p, file in plan.files.items() if file in plan.pages}
    if not files:
        return None
    nodes = {p: step["article"] for p, step in located_steps(plan.document) if p in files}
    # Of several steps into one page, the first describes it.
    described: dict[str, Document] = {}
    for pointer, node in nodes.items():
        described.setdefault(files[pointer], node)
    groups = _read(source, plan, described)
    path = identity.find_path(plan.document, plan.files)
    found = {files[p]: article for p, article in _existing(path, plan, nodes).items()}
    if path and plan.language == path.source_language:
        arrived = {key: group for key, group in groups.items() if key not in found}
        moved = renamed(arrived, _without_files(path, plan, found))
        identity.forget_files(path, moved.values())
        found |= moved
    found |= imported_as("articles", groups, found)
    pages = EntryImport(actor, source, groups, options, "pages")
    pages.write(found)
    articles = found | pages.articles
    for pointer, node in nodes.items():
        # A new page that is skipped stays a placeholder.
        if article := articles.get(files[pointer]):
            node.clear()
            node["slug"] = article.slug
    if path:
        # Its files may all have other names now, and then would not find it.
        plan.document["slug"] = path.slug
    return pages


def pages_gone(path: Path, named: list[Article]) -> list[Article]:
    """Those that the outline has ceased to name, unless another path has them."""
    kept = set(named)
    gone = [a for a in identity.articles_from_files(path) if a not in kept and a.is_hosted]
    steps = Step.objects.filter(article__in=gone).exclude(stage__path=path)
    shared = set(steps.values_list("article", flat=True))
    return [article for article in gone if article.pk not in shared]


def _read(source: Source, plan: Plan, nodes: dict[str, Document]) -> Groups:
    collection = read_pages(source, list(nodes), site_languages())
    plan.warnings += collection.warnings
    for entry in collection.entries:
        if entry.place == entry.key:
            entry.language = plan.language
            # The outline's title wins, as it is the one that was chosen for this reading order.
            title = nodes[entry.key].get("title", {}).get(plan.language)
            entry.title = title or entry.title or entry.slug_hint
    # The file that the outline names goes before any other in its language.
    collection.entries.sort(key=lambda entry: entry.place != entry.key)
    groups = grouped(collection, plan.language, plan.warnings)
    return {key: groups[key] for key in nodes if key in groups}


def _existing(path: Path | None, plan: Plan, nodes: dict[str, Document]) -> Members:
    """By pointer. A page is known by its file: a slug that it states would claim another's."""
    found = {
        pointer: (path and identity.by_file(path, plan.files[pointer]))
        or identity.find_article(node)
        for pointer, node in nodes.items()
    }
    return {pointer: article for pointer, article in found.items() if article}


def _without_files(path: Path, plan: Plan, found: Members) -> list[Article]:
    unread = (file for file in plan.files.values() if file not in plan.pages)
    present = {*found.values(), *(identity.by_file(path, file) for file in unread)}
    return [a for a in identity.articles_from_files(path) if a not in present and a.is_hosted]
