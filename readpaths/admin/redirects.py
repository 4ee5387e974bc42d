"""The Redirects screens: the list, one redirect's form, and importing a list of them."""

from typing import Any

from django import forms, urls
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from articles.actions.values import UNSTORABLE
from articles.actors import Actor
from articles.admin.fields import input_for
from articles.errors import Invalid, Refused
from articles.languages import language_name, site_languages
from readpaths.actions import redirects
from readpaths.admin.screens import admin_page, page_of, showing_refusals, way_back
from readpaths.formats.sources import MAX_BYTES
from readpaths.live.redirects import destination, has_page
from readpaths.models import Redirect

_PER_PAGE = 50
_ADDRESS = {"dir": "ltr", "inputmode": "url", "autocomplete": "off"}


class RedirectForm(forms.Form):
    address = forms.CharField(
        label=_("Old address"), widget=forms.TextInput(_ADDRESS | {"placeholder": "/2024/07/rye/"})
    )
    kind = forms.ChoiceField(
        label=_("Leads to"),
        choices={"article": _("An article"), "path": _("A path"), "url": _("Any address")},
        initial="article",
        widget=forms.RadioSelect,
    )
    url = forms.CharField(
        label=_("New address"),
        help_text=_("On this site, like /en/about/, or on another, like https://example.org/."),
        widget=forms.TextInput(_ADDRESS),
        required=False,
    )
    language = forms.ChoiceField(label=_("Language"), required=False)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, request: HttpRequest, row: Redirect | None) -> None:
        super().__init__(request.POST.copy() or None, initial=_initial(row) if row else {})
        self.actor, self.row = Actor(request.user), row
        for name, label in (("article", _("Article")), ("path", _("Path"))):
            field: Any = Redirect._meta.get_field(name)
            self.fields[name] = input_for(field)
            self.fields[name].label = label
        languages: Any = self.fields["language"]
        names = {code: language_name(code) for code in site_languages()}
        languages.choices = {"": _("As in the old address, or else the original"), **names}

    def clean(self) -> None:
        kind = self.cleaned_data.get("kind")
        if kind and kind not in self.errors and not self.cleaned_data[kind]:
            self.add_error(kind, self.fields[kind].error_messages["required"])

    def submit(self) -> Redirect | None:
        """None leaves the problems beside their fields."""
        if not self.is_valid():
            return None
        data = self.cleaned_data
        values = data["address"], data[data["kind"]], data["language"]
        try:
            if self.row:
                return redirects.change_redirect(self.actor, self.row, *values, seen=data["seen"])
            return redirects.add_redirect(self.actor, *values)
        except Invalid as error:
            for pointer, detail in error.problems:
                self.add_error(pointer.removeprefix("/"), detail)
        except Refused as refusal:
            self.add_error(None, str(refusal))
            # The screen shows the colleague's version, so a second Save means to replace it.
            self.data["seen"] = self.initial["seen"]  # type: ignore[index]
        return None


class RedirectListForm(forms.Form):
    text = forms.CharField(
        label=_("Paste the list"),
        help_text=_(
            "An old and a new address on each line, as in a _redirects file, or two columns "
            "copied from a spreadsheet."
        ),
        widget=forms.Textarea(
            {"dir": "ltr", "rows": 6, "placeholder": "/2024/07/rye/  /en/blog/rye/"}
        ),
        required=False,
        strip=False,
    )
    file = forms.FileField(
        label=_("Or choose a file"), help_text=_("CSV, Excel or _redirects."), required=False
    )
    overwrite = forms.BooleanField(
        label=_("Replace the redirects that are there, and bring back removed ones"), required=False
    )

    def clean(self) -> None:
        text, file = self.cleaned_data.get("text", "").strip(), self.cleaned_data.get("file")
        if not self.errors and bool(text) == bool(file):
            raise forms.ValidationError(_("Either choose a file or paste text."))
        if file and file.size > MAX_BYTES:
            self.add_error("file", _("An import can be at most 100 MB."))

    def submit(self, actor: Actor) -> redirects.ImportedRedirects | None:
        if not self.is_valid():
            return None
        data = self.cleaned_data
        content = data["file"].read() if data["file"] else data["text"].encode()
        try:
            return redirects.import_redirects(actor, content, overwrite=data["overwrite"])
        except Invalid as error:
            self.add_error("file" if data["file"] else "text", str(error))
            return None


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    Actor(request.user).require_view(Redirect)
    words = UNSTORABLE.sub("", request.GET.get("q", ""))[:200]
    page = page_of(request, Redirect.objects.search(words), _PER_PAGE)
    rows = [(row, has_page(row.address), destination(row.address)) for row in page]
    return _render(request, "index", title=_("Redirects"), words=words, page=page, rows=rows)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, redirect_id: int | None = None) -> HttpResponse:
    Actor(request.user).require("add" if redirect_id is None else "change", Redirect)
    row = None if redirect_id is None else _find(redirect_id)
    form = RedirectForm(request, row)
    if saved := form.submit():
        if destination(saved.address):
            messages.success(request, _("Saved"))
        else:
            messages.warning(request, _("Saved, but readers are not sent on yet."))
        return redirect("admin:redirects")
    title = _("Change the redirect") if row else _("Add a redirect")
    return _render(request, "form", title=title, form=form)


@require_POST
def remove(request: HttpRequest, redirect_id: int) -> HttpResponse:
    actor = Actor(request.user)
    actor.require("delete", Redirect)
    with showing_refusals(request):
        row = get_object_or_404(Redirect, pk=redirect_id)
        redirects.remove_redirect(actor, row, seen=request.POST.get("seen"))
        message = _("Removed the redirect from %(address)s to %(target)s.")
        messages.success(request, message % {"address": row, "target": row.target_name})
    return redirect(way_back(request.POST.get("next", ""), "admin:redirects"))


@require_http_methods(["GET", "HEAD", "POST"])
def _import_list(request: HttpRequest) -> HttpResponse:
    actor = Actor(request.user)
    actor.require("add", Redirect)
    form = RedirectListForm(request.POST or None, request.FILES or None)
    if result := form.submit(actor):
        message = _("Added: %(added)s. Changed: %(changed)s. Already there: %(unchanged)s.")
        messages.success(request, message % vars(result))
        if not result.warnings:
            return redirect("admin:redirects")
    return _render(request, "import", title=_("Import redirects"), form=form, result=result)


def _find(redirect_id: int) -> Redirect:
    return get_object_or_404(Redirect.objects.in_force(), pk=redirect_id)


def _initial(row: Redirect) -> dict[str, Any]:
    kind = "url" if row.url else "path" if row.path_id else "article"
    items = {"article": row.article_id, "path": row.path_id}
    texts = {"address": row.address, "url": row.url, "language": row.language}
    return {"kind": kind, "seen": row.fingerprint, **items, **texts}


def _render(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    return admin_page(request, f"admin/redirects/{name}.html", **context)


urlpatterns = [
    urls.path("redirects/", index, name="redirects"),
    urls.path("redirects/add/", edit, name="redirects_add"),
    urls.path("redirects/import/", _import_list, name="redirects_import"),
    urls.path("redirects/<int:redirect_id>/", edit, name="redirect"),
    urls.path("redirects/<int:redirect_id>/remove/", remove, name="redirect_remove"),
]
