from articles.models import Article, Author, Category, Item, Tag
from readpaths.models.changes import ChangeBatch, LiveChange
from readpaths.models.comments import Comment, EmailOptOut, Thread
from readpaths.models.counts import ReaderCount, ReviewCount
from readpaths.models.imports import Baseline, Import, UploadPart
from readpaths.models.jobs import Heartbeat
from readpaths.models.links import Cause, Link, LinkCheck, Mention, QuietHost, Verdict
from readpaths.models.live import LivePath, LiveStep
from readpaths.models.paths import Guide, Path, Stage, Step
from readpaths.models.presence import Presence
from readpaths.models.receipts import Receipt
from readpaths.models.redirects import Redirect
from readpaths.models.search import DraftWords, SearchEntry
from readpaths.models.sharing import ShareLink
from readpaths.models.site import Site
from readpaths.models.tokens import Token
from readpaths.models.translating import DraftingRun, GlossaryTerm, glossary_for
from readpaths.models.usage import Usage
from readpaths.models.webhooks import Attempt, Delivery, Webhook

# Every kind of item by its name, in the order in which they are locked.
KINDS: dict[str, type[Item]] = {
    model.kind(): model for model in (Site, Guide, Path, Article, Category, Author, Tag)
}
