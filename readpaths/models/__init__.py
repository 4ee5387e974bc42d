from readpaths.models.imports import Import, UploadPart
from readpaths.models.jobs import Heartbeat
from readpaths.models.links import Cause, Link, LinkCheck, Mention, QuietHost, Verdict
from readpaths.models.live import LivePath, LiveStep
from readpaths.models.paths import Guide, Path, Stage, Step
from readpaths.models.receipts import Receipt
from readpaths.models.search import SearchEntry
from readpaths.models.sharing import ShareLink
from readpaths.models.site import Site
from readpaths.models.tokens import Token
from readpaths.models.usage import Usage
from readpaths.models.webhooks import Attempt, Delivery, Webhook

__all__ = [
    "Attempt",
    "Cause",
    "Delivery",
    "Guide",
    "Heartbeat",
    "Import",
    "Link",
    "LinkCheck",
    "LivePath",
    "LiveStep",
    "Mention",
    "Path",
    "QuietHost",
    "Receipt",
    "SearchEntry",
    "ShareLink",
    "Site",
    "Stage",
    "Step",
    "Token",
    "UploadPart",
    "Usage",
    "Verdict",
    "Webhook",
]
