"""Reads a translator's file, and imports all of it or none."""

import re
from collections import defaultdict

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.conflicts import fingerprint
from articles.actors import Actor
from articles.errors import Refused
from articles.models import Item, Reason
from articles.publishing.version import lock_site
from readpaths.actions.translate import Translation, translate
from readpaths.exchange.catalogues.languages import file_language
from readpaths.exchange.catalogues.plan import Change, Plan, plan_import
from readpaths.exchange.catalogues.units import MODELS
from readpaths.formats.catalogue import Catalogue, decode_declared
from readpaths.formats.files import Unreadable
from readpaths.formats.po import read_po
from readpaths.formats.sources import MAX_BYTES
from readpaths.formats.xliff import read_xliff


class Overtaken(Refused):
    """The site has changed since the preview, in a way that matters to the file."""


def preview(actor: Actor, data: bytes, language: str = "") -> Plan:
    catalogue = _read(data)
    return plan_import(actor, file_language(catalogue.language, language), catalogue.entries)


def import_catalogue(
    actor: Actor, data: bytes, language: str = "", *, seen: str | None = None
) -> Plan:
    """`seen` is the fingerprint of a plan that was agreed to."""
    catalogue = _read(data)
    with transaction.atomic():
        lock_site()
        plan = plan_import(actor, file_language(catalogue.language, language), catalogue.entries)
        if seen not in (None, plan.fingerprint):
            raise Overtaken(_("Some of this text has just been edited. Check the changes again."))
        _write(actor, plan)
    return plan


def _read(data: bytes) -> Catalogue:
    if len(data) > MAX_BYTES:
        raise Refused(_("An import can be at most 100 MB."))
    try:
        text = decode_declared(data)
        if text.lstrip().startswith("<"):
            return read_xliff(text)
        if re.search(r'^[ \t]*msgid[ \t]+"', text, re.MULTILINE):
            return read_po(text)
    except Unreadable as error:
        raise Refused(str(error)) from error
    raise Refused(_("This is neither a PO nor an XLIFF file."))


def _write(actor: Actor, plan: Plan) -> None:
    by_item: dict[Item, list[Translation]] = defaultdict(list)
    for change in plan.writes:
        by_item[change.placed.item].append(_translation(change))
    for item in sorted(by_item, key=lambda item: (MODELS.index(type(item)), item.pk)):
        translate(actor, item, plan.language, by_item[item], Reason.IMPORTED)


def _translation(change: Change) -> Translation:
    unit, entry = change.placed.unit, change.entry
    source = unit.source if change.is_sure else entry.source
    if entry.is_fuzzy or (source == unit.source and not change.is_sure):
        source = ""
    seen, key = fingerprint(unit.text), change.placed.key
    return Translation(unit.part, unit.field, change.text, source, seen, paragraph=key)
