"""Where a path's translations stand, as marks on the outline's rows and as a card beside it."""

from collections import defaultdict

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.languages import language_name, site_languages
from articles.languages.status import State
from readpaths.admin.outline.marks import Mark, Marks
from readpaths.admin.translate.entries import Entry, entries_of, left_by_language, path_sections
from readpaths.models import Path

CODES_IN_A_MARK = 2


def translation_state(actor: Actor, path: Path) -> tuple[Marks, str]:
    codes = site_languages()
    if len(codes) == 1:
        return {}, ""
    entries = entries_of(path_sections(path, codes))
    counts, allowed = left_by_language(entries), actor.languages(Path)
    rows = [(code, language_name(code), counts[code], code in allowed) for code in codes]
    card = render_to_string("admin/outline/languages.html", {"path": path, "languages": rows})
    return _marks(entries), card


def _marks(entries: list[Entry]) -> Marks:
    """Such as "ID outdated" and "AR, JA missing"."""
    found: dict[str, dict[State, set[str]]] = defaultdict(lambda: defaultdict(set))
    # A language that no one has begun would mark every row, and so tell nothing.
    begun = {entry.unit.language for entry in entries if entry.unit.text}
    for entry in entries:
        if entry.is_left and entry.unit.language in begun:
            found[entry.place][entry.unit.state].add(entry.unit.language.upper())
    words = {State.OUTDATED: _("%(languages)s outdated"), State.MISSING: _("%(languages)s missing")}
    return {
        place: [
            Mark(label=words[s] % {"languages": _listed(codes[s])}, tone="warning", url="")
            for s in words
            if s in codes
        ]
        for place, codes in found.items()
        if place
    }


def _listed(codes: set[str]) -> str:
    """Such as "AR, JA", or "AR +5" where the whole list would crowd the row."""
    if len(codes) > CODES_IN_A_MARK:
        return f"{min(codes)} +{len(codes) - 1}"
    return ", ".join(sorted(codes))
