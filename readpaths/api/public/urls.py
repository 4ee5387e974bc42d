from django.urls import path
from rest_framework.routers import SimpleRouter

from readpaths.api.public import changes, index, search, views

router = SimpleRouter()
router.register("guides", views.Guides, "guide")
router.register("paths", views.Paths, "path")
router.register("articles", views.Articles, "article")
router.register("categories", views.Categories, "category")
router.register("tags", views.Tags, "tag")
router.register("authors", views.Authors, "author")
router.register("languages", views.Languages, "language")
router.register("search", search.Search, "search")

urlpatterns = [
    path("", index.Index.as_view(), name="index"),
    path("site/", views.Site.as_view({"get": "retrieve"}), name="site-detail"),
    path("changes/", changes.Changes.as_view(), name="changes"),
    *router.urls,
]
