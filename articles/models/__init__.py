from articles.models import lookups  # Registers them.
from articles.models.base import Item, Publishable, Snapshot, Status, Translated
from articles.models.content import Article, ArticleLink, Author, Category, Tag, Tagging
from articles.models.history import Alias, ContentVersion, Reason, Revision
from articles.models.images import Image
from articles.models.live import LiveArticle, LiveItem, LiveTagging, Reading
from articles.models.schedule import Companion, Hold, Schedule
from articles.models.translations import Assignment, Basis, Proposal, SourceText, Todo
