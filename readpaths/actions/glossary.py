"""Edits the terms that a language's translators have agreed on."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.values import UNSTORABLE
from articles.actors import Actor
from articles.errors import Clash, Conflict, Forbidden, invalid
from articles.publishing.version import lock_site
from readpaths.models import KINDS, GlossaryTerm, glossary_for

# It is read by people, and goes along with requests to a machine.
_MOST_TERMS = 500
_LONGEST_TERM = 100


def require_translator(actor: Actor, language: str) -> None:
    if not any(language in actor.languages(model) for model in KINDS.values()):
        raise Forbidden(_("You do not have permission to translate."))


@transaction.atomic
def edit_glossary(
    actor: Actor,
    language: str,
    changes: Mapping[str, str | None],
    seen: Mapping[str, str] | None = None,
) -> dict[str, str]:
    """None removes a term, and "" leaves it untranslated. `seen` is what the screen showed."""
    require_translator(actor, language)
    lock_site()
    terms, clashes = glossary_for(language), []
    for raw, wanted in changes.items():
        term = _tidied(raw)
        if not term or "=" in term:
            raise invalid("/terms", _("A term cannot be empty, or have “=” in it."))
        new = None if wanted is None else _tidied(wanted) or term
        if seen is not None and terms.get(term) not in (seen.get(term), new):
            clashes.append(Clash(term, "", terms.get(term), new, ""))
        rows = GlossaryTerm.objects.filter(language=language, term=term)
        if new is None:
            rows.delete()
        elif not rows.update(translation=new):
            rows.create(language=language, term=term, translation=new)
    if clashes:
        message = _("Someone else has just changed: %(terms)s. Save again to replace that.")
        theirs = "; ".join(f"{clash.pointer} = {clash.theirs or '—'}" for clash in clashes)
        raise Conflict(message % {"terms": theirs}, clashes)
    if len(terms := glossary_for(language)) > _MOST_TERMS:
        raise invalid("/terms", _("There can be at most %(limit)s.") % {"limit": _MOST_TERMS})
    return terms


def _tidied(text: str) -> str:
    text = " ".join(text.split())
    if len(text) > _LONGEST_TERM:
        message = _("This can be at most %(limit)s characters long.") % {"limit": _LONGEST_TERM}
        raise invalid("/terms", f"“{text[:20]}…”: {message}")
    if UNSTORABLE.search(text):
        raise invalid("/terms", _("This holds a character that cannot be stored."))
    return text
