"""The site's own name and look. There is one row, so its list is its form."""

from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import URLPattern
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from articles.actions.conflicts import Seen
from articles.actions.images import add_image
from articles.actions.values import Values
from articles.actors import Actor
from articles.admin.base import ItemAdmin
from articles.admin.forms import ItemForm
from articles.errors import Invalid, Refused, invalid
from articles.models import Image
from readpaths.actions.site import update_site
from readpaths.models import Site


class SettingsForm(ItemForm):
    def __init__(self, item: Site, names: Sequence[str], data: QueryDict | None) -> None:
        super().__init__(item, names, data)
        self.fields["accent"].widget = forms.TextInput({"type": "color"})
        self.fields["logo"] = forms.FileField(
            label=capfirst(_("logo")), required=False, widget=forms.FileInput({"accept": "image/*"})
        )
        self.fields["remove_logo"] = forms.BooleanField(label=_("Remove the logo"), required=False)
        # A browser cannot be given its file back, so a refused form carries the stored image.
        self.fields["chosen_logo"] = forms.ModelChoiceField(
            Image.objects.all(), required=False, widget=forms.HiddenInput
        )

    def keep_logo(self, image: Image) -> None:
        self.data = data = cast("QueryDict", self.data).copy()
        data["chosen_logo"], data["remove_logo"] = str(image.pk), ""
        self.cleaned_data["chosen_logo"] = image


@admin.register(Site)
class SettingsAdmin(ItemAdmin[Site]):
    form_template = "admin/settings.html"

    def get_urls(self) -> list[URLPattern]:
        return [url for url in super().get_urls() if url.name == "readpaths_site_changelist"]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return self.changeform_view(request, "site")

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Site:
        return Site.load()

    def field_names(self, *, is_new: bool) -> Sequence[str]:
        return [name for name in super().field_names(is_new=is_new) if name != "logo"]

    def make_form(self, item: Site, names: Sequence[str], data: Any) -> ItemForm:
        return SettingsForm(item, names, data)

    def form_context(self, request: HttpRequest, item: Site) -> dict[str, Any]:
        return {"title": capfirst(self.opts.verbose_name_plural), "may_delete": False}

    def update(self, actor: Actor, item: Site, values: Values, seen: Seen) -> Site:
        return update_site(actor, values, seen=seen)

    def _save(self, request: HttpRequest, form: ItemForm, edits: Values) -> Site:
        if file := request.FILES.get("logo"):
            edits = {**edits, "logo": _add_logo(Actor(request.user), file)}
        elif form.cleaned_data.get("remove_logo"):
            edits = {**edits, "logo": None}
        elif chosen := form.cleaned_data.get("chosen_logo"):
            edits = {**edits, "logo": chosen}
        return super()._save(request, form, edits)

    def _render_form(self, request: HttpRequest, item: Site, form: ItemForm) -> HttpResponse:
        if (file := request.FILES.get("logo")) and "logo" not in form.errors:
            try:
                cast("SettingsForm", form).keep_logo(_add_logo(Actor(request.user), file))
            except Invalid as refusal:
                form.add_refusal(refusal)
        return super()._render_form(request, item, form)


def _add_logo(actor: Actor, file: UploadedFile) -> Image:
    try:
        return add_image(actor, file)
    except Refused as refusal:
        raise invalid("/logo", str(refusal)) from refusal
