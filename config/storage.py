from datetime import datetime

from django.contrib.staticfiles.storage import ManifestFilesMixin
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.storage import CompressedManifestStaticFilesStorage

# What the middleware below answers by itself, once Django has loaded it.
static_addresses: set[str] = set()


class StaticFilesStorage(CompressedManifestStaticFilesStorage):
    """Hashed names once `serve` has collected the files, and plain names until then."""

    # References to source maps are left as they are, so that the maps need not be there.
    patterns = tuple(
        (files, tuple(rule for rule in rules if "sourceMappingURL" not in str(rule)))
        for files, rules in CompressedManifestStaticFilesStorage.patterns
    )

    def stored_name(self, name: str) -> str:
        if not self.hashed_files:
            return name
        return ManifestFilesMixin.stored_name(self, name)

    def get_modified_time(self, name: str) -> datetime:
        """Has every file collected afresh: ours is older than an override that was just removed."""
        raise NotImplementedError


class StaticFilesMiddleware(WhiteNoiseMiddleware):
    def add_files_from_finders(self) -> None:
        """Collected copies win, as they are compressed: scripts load each other by plain names."""
        collected = dict(self.files)
        super().add_files_from_finders()  # type: ignore[no-untyped-call]
        self.files.update(collected)
        static_addresses.update(self.files)
