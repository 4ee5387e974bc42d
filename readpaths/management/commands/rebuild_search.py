from typing import Any

from readpaths.management.base import ContentCommand
from readpaths.search.index import rebuild


class Command(ContentCommand):
    help = "Builds the search indexes anew: of what is live, and of drafts for editors."

    def handle(self, *args: Any, **options: Any) -> None:
        count = rebuild(lambda done: self.show_progress(f"Indexing: {done}"))
        self.show_progress("")
        self.stdout.write(f"Indexed {count} paths and articles.")
