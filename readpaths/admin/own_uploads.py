"""Lets the admin's link to a file in an own app's `FileField` work, for those who see its row."""

from pathlib import PurePosixPath

from django.contrib import admin
from django.core.files.storage import default_storage
from django.db.models import FileField
from django.http import FileResponse, Http404, HttpRequest
from django.urls import path, register_converter
from django.urls.converters import PathConverter
from django.views.decorators.cache import never_cache

from articles.images import Picture
from articles.own_apps import own_models


class _UploadConverter(PathConverter):
    regex = r"[^\x00]+"

    def to_python(self, value: str) -> str:
        """The site's own images are at the same address."""
        if Picture.named(value):
            raise ValueError(value)
        return value


@never_cache
def _download(request: HttpRequest, name: str) -> FileResponse:
    if not (admin.site.has_permission(request) and _may_see(request, name)):
        raise Http404
    try:
        file = default_storage.open(name)
    except FileNotFoundError:
        raise Http404 from None
    # Nothing has checked what is in it, so it is never opened as a page of this site.
    return FileResponse(file, as_attachment=True, filename=PurePosixPath(name).name)


def _may_see(request: HttpRequest, name: str) -> bool:
    for model in own_models():
        meta = model._meta
        codes = (f"{meta.app_label}.{verb}_{meta.model_name}" for verb in ("view", "change"))
        if not any(map(request.user.has_perm, codes)):
            continue
        rows = model._default_manager.all()
        if admin.site.is_registered(model):
            rows = admin.site.get_model_admin(model).get_queryset(request)
        fields = (field.name for field in meta.fields if isinstance(field, FileField))
        if any(rows.filter(**{field: name}).exists() for field in fields):
            return True
    return False


register_converter(_UploadConverter, "upload")
urlpatterns = [path("media/<upload:name>", _download)]
