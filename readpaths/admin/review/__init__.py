"""The review queue, and a path's Review tab."""

from django.urls import path

from readpaths.admin.review import dead, queue, tab

urlpatterns = [
    path("review/", queue.screen, name="review_queue"),
    path("readpaths/path/<int:path_id>/review/", tab.screen, name="path_review"),
    path("readpaths/path/<int:path_id>/reviewed/", tab.mark, name="path_reviewed"),
    path("review/<int:article_id>/unpublish/", dead.unpublish, name="article_unpublish_dead"),
]
