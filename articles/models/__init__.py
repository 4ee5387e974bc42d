from articles.models import lookups  # noqa: F401 (registers them)
from articles.models.base import Item, Publishable, Snapshot, Status, Translated
from articles.models.content import Article, ArticleLink, Author, Category
from articles.models.history import Alias, ContentVersion, Reason, Revision
from articles.models.images import Image
from articles.models.live import LiveArticle, LiveItem, Reading
from articles.models.schedule import Companion, Hold, Schedule
from articles.models.translations import Assignment, Basis, SourceText, Todo

__all__ = [
    "Alias",
    "Article",
    "ArticleLink",
    "Assignment",
    "Author",
    "Basis",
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
    "SourceText",
    "Status",
    "Todo",
    "Translated",
]
