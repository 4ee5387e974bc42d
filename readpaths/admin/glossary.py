"""A language's glossary, edited as lines of text so that a list can be pasted in."""

from collections.abc import Mapping

from django import forms, urls
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from articles.actors import Actor
from articles.errors import Conflict, Refused
from articles.languages import language_name, site_languages
from readpaths.actions.glossary import edit_glossary, require_translator
from readpaths.admin.screens import admin_page, way_back
from readpaths.models import glossary_for


class _GlossaryForm(forms.Form):
    terms = forms.CharField(
        label=gettext_lazy("Terms"),
        help_text=gettext_lazy(
            "One on each line, as “term = translation”. A term alone is left untranslated."
        ),
        required=False,
        widget=forms.Textarea({"rows": 16, "dir": "auto", "spellcheck": "false"}),
    )


def edit(request: HttpRequest, language: str) -> HttpResponse:
    actor = Actor(request.user)
    if language not in site_languages():
        raise Http404
    require_translator(actor, language)
    stored, is_sent = glossary_for(language), request.method == "POST"
    form = _GlossaryForm(request.POST if is_sent else None, initial={"terms": _lines(stored)})
    seen = request.POST.get("seen", _lines(stored))
    if form.is_valid():
        try:
            before, after = _terms(seen), _terms(form.cleaned_data["terms"])
            # Only what differs, so that the terms which a colleague has just added stay.
            changes = {t: after.get(t) for t in before | after if before.get(t) != after.get(t)}
            edit_glossary(actor, language, changes, before)
        except Refused as refusal:
            form.add_error("terms", str(refusal))
            if isinstance(refusal, Conflict):
                theirs = {clash.pointer: clash.theirs for clash in refusal.clashes}
                seen = _lines({term: str(text) for term, text in (before | theirs).items() if text})
        else:
            messages.success(request, _("The glossary was saved."))
            return redirect(way_back(request.GET.get("next", ""), "admin:translations"))
    title = _("Glossary: %(language)s") % {"language": language_name(language)}
    return admin_page(
        request, "admin/translations/glossary.html", title=title, form=form, seen=seen
    )


def _lines(terms: Mapping[str, str]) -> str:
    return "\n".join(term if term == text else f"{term} = {text}" for term, text in terms.items())


def _terms(lines: str) -> dict[str, str]:
    terms: dict[str, str] = {}
    for line in filter(str.strip, lines.splitlines()):
        # Two columns that are copied from a spreadsheet have a tab between them.
        pair = line.strip().partition("=" if "=" in line else "\t")[::2]
        term, text = (" ".join(each.split()) for each in pair)
        if terms.setdefault(term, text or term) != (text or term):
            raise Refused(_("“%(term)s” has two translations.") % {"term": term})
    return terms


urlpatterns = [urls.path("translations/glossary/<language>/", edit, name="glossary")]
