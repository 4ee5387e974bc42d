"""Keeps what one of this site's own Markdown pages merely echoes from coming back as new text.

A page shows the source language where a translation is missing, and makes links absolute. Taken
at its word, it would pass English off as a translation and rewrite what editors typed.
"""

from collections.abc import Iterable

from articles.models import Publishable, Snapshot
from articles.publishing.revisions import live_content
from articles.publishing.snapshots import nodes
from readpaths.actions.documents import identity
from readpaths.actions.documents.shape import Document, located_steps
from readpaths.formats.markdown_text import absolute_links, section
from readpaths.models import Path

# What was stored, by field and by how a page may show it; None if that was in another language.
Echoes = dict[tuple[str, str], str | None]


def without_echoes(document: Document, path: Path, language: str, url: str) -> None:
    echoes = _echoes(_versions(path), language, url)
    steps = [step for _pointer, step in located_steps(document)]
    for node in (document, *document["stages"], *steps):
        _restore(node, echoes, language)
    for step in steps:
        if article := identity.find_article(step["article"]):
            titles = ({"text": {"title": each["text"]["title"]}} for each in _versions(article))
            _restore(step["article"], _echoes(titles, language, url), language)


def _versions(item: Publishable) -> list[Snapshot]:
    return [version for version in (live_content(item), item.snapshot()) if version]


def _echoes(versions: Iterable[Snapshot], language: str, url: str) -> Echoes:
    own: Echoes = {}
    others: Echoes = {}
    for node in (node for version in versions for node in nodes(version)):
        for field, texts in node["text"].items():
            for code, text in texts.items():
                found, stored = (own, text) if code == language else (others, None)
                found[field, _as_shown(field, text, url)] = stored
    return others | own


def _as_shown(field: str, text: str, url: str) -> str:
    linked = absolute_links(text, url)
    return " ".join(text.split()) if field == "title" else section(linked, top_heading=4)


def _restore(node: Document, echoes: Echoes, language: str) -> None:
    for field, texts in list(node.items()):
        if isinstance(texts, dict) and (key := (field, texts.get(language, ""))) in echoes:
            node[field] = {language: echoes[key]} if echoes[key] else {}
