"""The Publish dialog of paths and articles."""

from django import urls

from readpaths.admin.publish import dialog, submit
from readpaths.admin.screens import item_routes

urlpatterns = [
    *item_routes(
        ("<int:item_id>/publish/dialog/", dialog.show, "publish_dialog"),
        ("<int:item_id>/publish/", submit.publish, "publish"),
        ("<int:item_id>/unpublish/", submit.unpublish, "unpublish"),
        ("<int:item_id>/withdraw/", submit.withdraw, "withdraw"),
        ("<int:item_id>/schedule/cancel/", submit.cancel, "schedule_cancel"),
    ),
    urls.path(
        "readpaths/path/<int:item_id>/publish/concerns/",
        dialog.recheck,
        name="path_publish_concerns",
    ),
]
