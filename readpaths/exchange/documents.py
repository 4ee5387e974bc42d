"""Lays the options of an import over a path document."""

import copy
from collections.abc import Iterable
from contextlib import suppress

from readpaths.actions.documents import identity
from readpaths.actions.documents.shape import Document, checked, located_steps, with_text
from readpaths.exchange.options import Contents, Options, Plan, apply_options, chosen_stages


def plan_document(document: Document, options: Options, contents: Contents | None = None) -> Plan:
    if options.link_base and isinstance(document, dict):
        document = _with_resolved_links(document, options)
    document = checked(document)
    path = identity.find_path(document | {"slug": options.slug or document.get("slug")}, {})
    language = (
        options.language or document.get("source_language") or (path and path.source_language)
    )
    if options.language and not path:
        document["source_language"] = options.language
    if "stages" in document or options.skip_stages:
        stages = document.get("stages", [])
        document["stages"] = chosen_stages(stages, listed(stages, contents), options)
    plan = Plan(document)
    apply_options(plan, options, language or identity.first_language(with_text(document, "title")))
    return plan


def listed(stages: Iterable[Document], contents: Contents | None) -> Contents:
    """Describes a document's stages, and adds them to `contents` for a preview to show."""
    found = [] if contents is None else contents
    for stage in stages:
        articles = (step.get("article", {}) for step in stage.get("steps", ()))
        found.append((list(with_text(stage, "title").values()), list(map(name_of, articles))))
    return found


def name_of(node: Document) -> str:
    names = (*with_text(node, "title").values(), *with_text(node, "url").values())
    return next(iter(names), node.get("slug") or "")


def _with_resolved_links(document: Document, options: Options) -> Document:
    # What is malformed stays so, for the check that follows to point at.
    with suppress(RecursionError):
        document = copy.deepcopy(document)
    for _pointer, step in located_steps(document):
        with suppress(AttributeError, KeyError, TypeError, ValueError):
            urls = step["article"]["url"]
            urls.update({code: options.resolve(url) for code, url in urls.items() if url})
    return document
