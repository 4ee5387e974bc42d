from articles.models import lookups  # noqa: F401 (registers them)
from articles.models.base import Item, Publishable, Snapshot, Status, Translated
from articles.models.content import Article, ArticleLink, Author, Category
from articles.models.history import Alias, ContentVersion, Reason, Revision
from articles.models.images import Image
from articles.models.live import LiveArticle, LiveItem, Reading
from articles.models.schedule import Companion, Hold, Schedule

__all__ = [
    "Alias",
    "Article",
    "ArticleLink",
    "Author",
    "Category",
    "Companion",
    "ContentVersion",
    "Hold",
    "Image",
    "Item",
    "LiveArticle",
    "LiveItem",
    "Publishable",
    "Reading",
    "Reason",
    "Revision",
    "Schedule",
    "Snapshot",
    "Status",
    "Translated",
]
