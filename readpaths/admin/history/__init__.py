"""The History tab, discarding changes, and "Recently deleted", for paths and articles alike."""

from django import urls

from articles.models import Publishable
from readpaths.admin.history import deleted, revisions
from readpaths.history.compare import MODELS
from readpaths.view_types import View


def _routes(model: type[Publishable]) -> list[urls.URLPattern]:
    routes: list[tuple[str, View, str]] = [
        ("<int:item_id>/history/", revisions.history, "history"),
        ("<int:item_id>/history/<int:number>/", revisions.revision, "revision"),
        ("<int:item_id>/history/<int:number>/restore/", revisions.restore, "restore"),
        ("<int:item_id>/discard/", revisions.discard, "discard"),
        ("deleted/", deleted.recently_deleted, "deleted"),
        ("deleted/<int:item_id>/bring-back/", deleted.bring_back, "bring_back"),
    ]
    app, kind = model._meta.app_label, model.kind()
    return [
        urls.path(f"{app}/{kind}/{route}", view, {"model": model}, f"{kind}_{name}")
        for route, view, name in routes
    ]


urlpatterns = [route for model in MODELS.values() for route in _routes(model)]
