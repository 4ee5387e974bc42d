"""Downloads a file for a translator, and previews and imports the one that comes back."""

from typing import Any

from django import forms, urls
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from articles.actors import Actor
from articles.errors import Refused
from articles.languages import default_language, direction, language_name
from readpaths.exchange.catalogues import uploads
from readpaths.exchange.catalogues.export import FORMATS, export_catalogue
from readpaths.exchange.catalogues.imports import Overtaken, import_catalogue, preview
from readpaths.exchange.catalogues.plan import Outcome
from readpaths.formats.sources import MAX_BYTES
from readpaths.history.words import word_diff
from readpaths.models import Path

ROWS_SHOWN = 500


class DownloadForm(forms.Form):
    path = forms.ModelChoiceField(
        Path.objects.order_by("slug"),
        label=gettext_lazy("Text"),
        empty_label=gettext_lazy("The whole site"),
        help_text=gettext_lazy("A path comes with its articles."),
        required=False,
    )
    language = forms.ChoiceField(label=gettext_lazy("Language"))
    format = forms.ChoiceField(
        label=gettext_lazy("Format"), choices=[(key, each.label) for key, each in FORMATS.items()]
    )
    paragraphs = forms.BooleanField(
        label=gettext_lazy("Cut bodies into paragraphs"), required=False
    )


class UploadForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("PO or XLIFF file"))


def files(request: HttpRequest) -> HttpResponse:
    actor = Actor(request.user)
    if not actor.languages(Path):
        raise PermissionDenied
    download, upload = _forms(request, actor)
    try:
        if "key" in request.POST:
            return _confirm(request, actor)
        if upload.is_valid():
            data = upload.cleaned_data["file"].read(MAX_BYTES + 1)
            return _preview(request, actor, data, upload.cleaned_data["language"])
        if download.is_valid():
            return _download(actor, **download.cleaned_data)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return _page(request, "page", _("Translators’ files"), download=download, upload=upload)


def _forms(request: HttpRequest, actor: Actor) -> tuple[DownloadForm, UploadForm]:
    # The default language is the one least often translated into.
    codes = sorted(actor.languages(Path), key=lambda code: code == default_language())
    choices = [(code, language_name(code)) for code in codes]
    asked = request.GET if "format" in request.GET else None
    download = DownloadForm(asked, initial=request.GET.dict(), auto_id="download_%s")
    is_sent = request.method == "POST" and "key" not in request.POST
    upload = UploadForm(request.POST, request.FILES) if is_sent else UploadForm()
    download.fields["language"] = forms.ChoiceField(label=_("Language"), choices=choices)
    upload.fields["language"] = forms.ChoiceField(
        label=_("Language"), choices=[("", _("As the file says")), *choices], required=False
    )
    return download, upload


def _download(
    actor: Actor, path: Path | None, language: str, format: str, paragraphs: bool
) -> HttpResponse:
    chosen = FORMATS[format]
    name = f"{path.slug if path else 'site'}.{language}.{chosen.extension}"
    return HttpResponse(
        chosen.write(export_catalogue(actor, language, path, paragraphs=paragraphs)),
        content_type=f"{chosen.content_type}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def _preview(request: HttpRequest, actor: Actor, data: bytes, language: str) -> HttpResponse:
    plan = preview(actor, data, language)
    # What readers would see at once comes first, and then whatever else has a warning.
    notable = sorted(plan.notable, key=lambda c: (not c.shows_at_once, not c.warnings))
    rows = [
        (c, [] if c.outcome == Outcome.UNCHANGED else word_diff(c.placed.unit.text, c.text))
        for c in notable[:ROWS_SHOWN]
    ]
    return _page(
        request,
        "preview",
        _("Import into %(language)s") % {"language": language_name(plan.language)},
        plan=plan,
        rows=rows,
        unknown=plan.unknown[:ROWS_SHOWN],
        more=len(notable[ROWS_SHOWN:]) + len(plan.unknown[ROWS_SHOWN:]),
        at_once=sum(change.shows_at_once for change in notable),
        key=uploads.keep(actor, data) if plan.writes else "",
        language=plan.language,
        direction=direction(plan.language),
    )


def _confirm(request: HttpRequest, actor: Actor) -> HttpResponse:
    data, language = uploads.fetch(actor, request.POST["key"]), request.POST.get("language", "")
    try:
        plan = import_catalogue(actor, data, language, seen=request.POST.get("seen", ""))
    except Overtaken as refusal:
        messages.warning(request, str(refusal))
        return _preview(request, actor, data, language)
    uploads.discard(actor)
    count = len(plan.writes)
    done = ngettext("Imported %(count)s translation.", "Imported %(count)s translations.", count)
    messages.success(request, done % {"count": count})
    return redirect("admin:translation_files")


def _page(request: HttpRequest, name: str, title: str, **context: Any) -> HttpResponse:
    context = {**admin.site.each_context(request), "title": title, **context}
    return TemplateResponse(request, f"admin/translation_files/{name}.html", context)


urlpatterns = [urls.path("translations/files/", files, name="translation_files")]
