from readpaths.models.jobs import Heartbeat
from readpaths.models.live import LivePath, LiveStep
from readpaths.models.paths import Guide, Path, Stage, Step
from readpaths.models.sharing import ShareLink
from readpaths.models.site import Site

__all__ = [
    "Guide",
    "Heartbeat",
    "LivePath",
    "LiveStep",
    "Path",
    "ShareLink",
    "Site",
    "Stage",
    "Step",
]
