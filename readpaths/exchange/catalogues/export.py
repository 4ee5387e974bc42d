"""Writes the drafts of a path, or of the whole site, as a file for a translator."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.errors import Refused
from articles.languages import language_name, status
from articles.languages.status import State
from articles.models import Item
from readpaths.actions.documents.identity import articles_of
from readpaths.exchange.catalogues.languages import site_language
from readpaths.exchange.catalogues.units import (
    MODELS,
    Placed,
    all_of,
    by_paragraph,
    placed_units,
    short_digest,
)
from readpaths.formats.catalogue import Catalogue, Entry
from readpaths.formats.po import write_po
from readpaths.formats.xliff import write_xliff
from readpaths.models import Path, Site


class Format(NamedTuple):
    label: str
    extension: str
    content_type: str
    write: Callable[[Catalogue], str]


def _po(catalogue: Catalogue) -> str:
    return write_po(catalogue, project=str(Site.load()), date=f"{timezone.now():%Y-%m-%d %H:%M%z}")


FORMATS = {
    "po": Format("PO", "po", "text/x-gettext-translation", _po),
    "xliff": Format("XLIFF 1.2", "xlf", "application/xliff+xml", write_xliff),
}


def export_catalogue(
    actor: Actor, language: str, path: Path | None = None, *, paragraphs: bool = False
) -> Catalogue:
    """It holds only the kinds of item that `actor` may translate."""
    language = site_language(language)
    actor.require_language(language, Path)
    found = [
        placed
        for items in _items(path)
        if items and language in actor.languages(type(items[0]))
        for placed in placed_units(items, language)
    ]
    if paragraphs:
        found = [each for placed in found for each in by_paragraph(placed)]
    if not found:
        message = _("There is nothing to translate into %(language)s: it is the source language.")
        raise Refused(message % {"language": language_name(language)})
    former = status.former_sources(placed.unit for placed in found)
    return Catalogue(language, [_entry(each, former.get(each.unit.basis, "")) for each in found])


def _items(path: Path | None) -> list[list[Item]]:
    """Grouped by kind."""
    return [[path], [*articles_of(path)]] if path else [all_of(model) for model in MODELS]


def _entry(placed: Placed, former_source: str) -> Entry:
    unit = placed.unit
    kind = "Markdown, " if placed.is_markdown else ""
    return Entry(
        id=placed.id,
        source=unit.source,
        target=unit.text,
        is_fuzzy=unit.state == State.OUTDATED or unit.machine,
        is_machine=unit.machine,
        stamp=short_digest(unit.source) + short_digest(unit.text),
        note=f"{placed.label} ({kind}{language_name(unit.source_language)})",
        former_source=placed.paragraph.former if placed.paragraph else former_source,
        document=f"{placed.item.kind()}/{getattr(placed.item, 'slug', 'text')}",
        source_language=unit.source_language,
    )
