from articles.models import lookups  # noqa: F401 (registers them)
from articles.models.base import Item, Publishable, Snapshot, Status, Translated
from articles.models.content import Article, ArticleLink, Author, Category
from articles.models.history import Alias, ContentVersion, Reason, Revision
from articles.models.live import LiveArticle, LiveItem, Reading

__all__ = [
    "Alias",
    "Article",
    "ArticleLink",
    "Author",
    "Category",
    "ContentVersion",
    "Item",
    "LiveArticle",
    "LiveItem",
    "Publishable",
    "Reading",
    "Reason",
    "Revision",
    "Snapshot",
    "Status",
    "Translated",
]
