from django.urls import path
from rest_framework.routers import SimpleRouter

from readpaths.api.drafts import articles, guides, images, items, site
from readpaths.api.drafts.paths.parts import Stages, Steps
from readpaths.api.drafts.paths.views import Paths

router = SimpleRouter()
router.register("paths", Paths, "draft-path")
router.register("paths/(?P<slug>[^/]+)/stages", Stages, "draft-stage")
router.register("paths/(?P<slug>[^/]+)/steps", Steps, "draft-step")
router.register("articles", articles.Articles, "draft-article")
router.register("guides", guides.Guides, "draft-guide")
router.register("categories", items.Categories, "draft-category")
router.register("authors", items.Authors, "draft-author")
router.register("images", images.Images, "draft-image")

site_settings = site.SiteSettings.as_view(
    {"get": "retrieve", "put": "update", "patch": "partial_update"}
)

urlpatterns = [path("site/", site_settings, name="draft-site"), *router.urls]
