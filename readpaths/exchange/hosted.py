"""Turns the Markdown files that lie beside an outline into its steps' articles."""

from collections.abc import Iterator

from articles.actors import Actor
from articles.models import Article
from readpaths.actions.documents import identity
from readpaths.actions.documents.shape import Document, located_steps
from readpaths.exchange.entry_links import Links, image_addresses, image_files
from readpaths.exchange.entry_slugs import settle_slugs
from readpaths.exchange.options import Options, Plan
from readpaths.formats.entries import Entry
from readpaths.formats.markdown_articles import read_entry
from readpaths.formats.sources import Source


def host_pages(actor: Actor, source: Source, plan: Plan, options: Options) -> None:
    """Puts the text of each of the plan's pages into its step's article."""
    pages = {
        pointer: plan.pages[file] for pointer, file in plan.files.items() if file in plan.pages
    }
    if not pages:
        return
    nodes = {
        pointer: step["article"]
        for pointer, step in located_steps(plan.document)
        if pointer in pages
    }
    entries = {entry.key: entry for entry in _entries(source, plan, list(pages.values()))}
    groups = {key: [entry] for key, entry in entries.items()}
    found = {pages[pointer]: article for pointer, article in _existing(plan, nodes)}
    images = image_addresses(actor, source, image_files(source, groups), options, plan.warnings)
    links = Links(settle_slugs(groups, found), dict(images))
    plan.drafts = {links.slugs[key] for key, entry in entries.items() if entry.is_draft}
    for pointer, node in nodes.items():
        # Of several steps into one page, the first describes it.
        entry = entries.pop(pages[pointer], None)
        described = _described(entry, node, links) if entry else {}
        node.clear()
        node.update(described, slug=links.slugs[pages[pointer]])


def _entries(source: Source, plan: Plan, files: list[str]) -> Iterator[Entry]:
    known = frozenset(files)
    for file in dict.fromkeys(files):
        entry = read_entry(source, file, known, plan.warnings)
        # Within a path a page is known by its file, and a slug of its own would claim another's.
        entry.language, entry.slug = plan.language, ""
        yield entry


def _existing(plan: Plan, nodes: dict[str, Document]) -> Iterator[tuple[str, Article]]:
    path = identity.find_path(plan.document, plan.files)
    for pointer, node in nodes.items():
        article = identity.by_file(path, plan.files[pointer]) if path else None
        if article := article or identity.find_article(node):
            yield pointer, article


def _described(entry: Entry, node: Document, links: Links) -> Document:
    """The outline's title wins, as it is the one that was chosen for this reading order."""
    title = node.get("title", {}).get(entry.language) or entry.title or entry.slug_hint
    texts = {"title": title, "summary": entry.summary, "body": links.body(entry)}
    described: Document = {name: {entry.language: text} for name, text in texts.items() if text}
    return described | ({"date": entry.date.isoformat()} if entry.date else {})
