"""The History tab, discarding changes, and "Recently deleted", for paths and articles alike."""

from readpaths.admin.history import deleted, revisions
from readpaths.admin.screens import item_routes

urlpatterns = item_routes(
    ("<int:item_id>/history/", revisions.history, "history"),
    ("<int:item_id>/history/<int:number>/", revisions.revision, "revision"),
    ("<int:item_id>/history/<int:number>/restore/", revisions.restore, "restore"),
    ("<int:item_id>/discard/", revisions.discard, "discard"),
    ("deleted/", deleted.recently_deleted, "deleted"),
    ("deleted/<int:item_id>/bring-back/", deleted.bring_back, "bring_back"),
)
