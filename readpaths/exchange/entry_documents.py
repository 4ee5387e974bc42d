"""Restates the entries of one article as its part of a path document."""

from collections.abc import Sequence
from urllib.parse import unquote

from articles.models import Article
from readpaths.actions.documents import identity
from readpaths.actions.documents.shape import Document
from readpaths.exchange.entry_links import Links
from readpaths.exchange.table_fields import other_fields
from readpaths.formats.entries import PENDING_LINK, Entry


def entry_document(group: Sequence[Entry], links: Links, *, is_new: bool) -> Document:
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
