"""Lays the options of an import over a path document."""

import copy
from contextlib import suppress

from readpaths.actions.documents import identity
from readpaths.actions.documents.shape import Document, checked, located_steps, with_text
from readpaths.exchange.options import Options, Plan


def plan_document(document: Document, options: Options) -> Plan:
    if options.link_base and isinstance(document, dict):
        document = _with_resolved_links(document, options)
    document = checked(document)
    if options.slug:
        document["slug"] = options.slug
    if options.guide and options.guide != (document.get("guide") or {}).get("slug"):
        document["guide"] = {"slug": options.guide}
    path = identity.find_path(document, {})
    language = (
        options.language or document.get("source_language") or (path and path.source_language)
    )
    if options.title:
        code = language or identity.first_language(with_text(document, "title"))
        document["title"] = {**(document.get("title") or {}), code: options.title}
    if options.language and not path:
        document["source_language"] = options.language
    return Plan(document)


def _with_resolved_links(document: Document, options: Options) -> Document:
    # What is malformed stays so, for the check that follows to point at.
    with suppress(RecursionError):
        document = copy.deepcopy(document)
    for _pointer, step in located_steps(document):
        with suppress(AttributeError, KeyError, TypeError, ValueError):
            urls = step["article"]["url"]
            urls.update({code: options.resolve(url) for code, url in urls.items() if url})
    return document
