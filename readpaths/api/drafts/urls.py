from django.urls import path
from rest_framework.routers import SimpleRouter

from readpaths.api.drafts import (
    articles,
    comments,
    deleted,
    glossaries,
    guides,
    images,
    imports,
    items,
    links,
    machine,
    publishing,
    readers,
    redirects,
    reviews,
    revisions,
    schedules,
    share_links,
    site,
    suggestions,
    todo,
)
from readpaths.api.drafts.paths.many import RegroupedStages, StepsAtOnce
from readpaths.api.drafts.paths.views import Paths

router = SimpleRouter()
router.register("paths", Paths, "draft-path")
router.register("paths/(?P<slug>[^/]+)/stages", RegroupedStages, "draft-stage")
router.register("paths/(?P<slug>[^/]+)/steps", StepsAtOnce, "draft-step")
router.register("articles", articles.Articles, "draft-article")
router.register("guides", guides.Guides, "draft-guide")
router.register("categories", items.Categories, "draft-category")
router.register("tags", items.Tags, "draft-tag")
router.register("authors", items.Authors, "draft-author")
router.register("images", images.Images, "draft-image")
router.register("imports", imports.Imports, "draft-import")
router.register("links", links.Links, "draft-link")
router.register("redirects", redirects.Redirects, "draft-redirect")

site_settings = site.SiteSettings.as_view(
    {"get": "retrieve", "put": "update", "patch": "partial_update"}
)

SLUG = "(?P<slug>[^/]+)"
router.register("paths", publishing.PathPublishing, "draft-path-publishing")
router.register("paths", schedules.PathSchedules, "draft-path-schedules")
router.register("paths", suggestions.PathSuggestions, "draft-path-suggestions")
router.register("paths", readers.PathReaders, "draft-path-readers")
router.register(f"paths/{SLUG}/revisions", revisions.PathRevisions, "draft-path-revisions")
router.register("articles", publishing.ArticlePublishing, "draft-article-publishing")
router.register("articles", schedules.ArticleSchedules, "draft-article-schedules")
router.register(f"articles/{SLUG}/revisions", revisions.ArticleRevisions, "draft-article-revisions")
router.register(f"paths/{SLUG}/share-links", share_links.PathShareLinks, "draft-path-shares")
router.register(
    f"articles/{SLUG}/share-links", share_links.ArticleShareLinks, "draft-article-shares"
)
router.register("comments", comments.Comments, "draft-comment")
router.register("deleted-paths", deleted.DeletedPaths, "draft-deleted-paths")
router.register("deleted-articles", deleted.DeletedArticles, "draft-deleted-articles")
router.register("reviews", reviews.Reviews, "draft-reviews")
router.register("glossaries", glossaries.Glossaries, "draft-glossary")
router.register("translations", todo.TodoList, "draft-translations")
router.register(f"translations/(?P<kind>[^/]+)/{SLUG}", machine.MachineUnits, "draft-units")

urlpatterns = [path("site/", site_settings, name="draft-site"), *router.urls]
