"""The Publish dialog of paths and articles."""

from django import urls

from articles.models import Article
from readpaths.admin.publish import dialog, submit
from readpaths.models import Path

urlpatterns = [
    urls.path(
        f"{model._meta.app_label}/{model.kind()}/<int:item_id>/{route}",
        view,
        {"model": model},
        name=f"{model.kind()}_{name}",
    )
    for model in (Path, Article)
    for route, view, name in (
        ("publish/dialog/", dialog.show, "publish_dialog"),
        ("publish/", submit.publish, "publish"),
        ("unpublish/", submit.unpublish, "unpublish"),
        ("withdraw/", submit.withdraw, "withdraw"),
        ("schedule/cancel/", submit.cancel, "schedule_cancel"),
    )
] + [
    urls.path(
        "readpaths/path/<int:item_id>/publish/concerns/",
        dialog.recheck,
        name="path_publish_concerns",
    )
]
