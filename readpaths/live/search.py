from dataclasses import dataclass

from django.utils.translation import gettext as _

from articles.errors import invalid
from articles.languages import Text, site_languages
from readpaths.live import types
from readpaths.live.articles import articles
from readpaths.live.paths import paths
from readpaths.models import SearchEntry
from readpaths.search import engines
from readpaths.search.query import MAX_LENGTH, Condition, parse
from readpaths.search.snippets import Marked, mark, snippet


@dataclass(frozen=True)
class Hit:
    item: types.PathCard | types.Article
    title: Marked
    snippet: Marked

    @property
    def kind(self) -> str:
        return "article" if isinstance(self.item, types.Article) else "path"


@dataclass(frozen=True)
class Results:
    """Like a Listing, it reads only the slice that a paginator asks for."""

    conditions: list[Condition]
    language: str
    scope: engines.Scope = engines.EVERYTHING

    def count(self) -> int:
        return engines.count(self.conditions, self.language, self.scope) if self.conditions else 0

    def __getitem__(self, part: slice) -> list[Hit]:
        start = part.start or 0
        if not self.conditions or part.stop <= start:
            return []
        ids = engines.best(self.conditions, self.language, start, part.stop - start, self.scope)
        entries = SearchEntry.objects.in_bulk(ids)
        return self._hits([entries[pk] for pk in ids if pk in entries])

    def _hits(self, entries: list[SearchEntry]) -> list[Hit]:
        found_paths = paths(self.language).filter(pk__in=[e.path for e in entries if e.path])
        found_articles = articles(self.language).filter(pk__in=[e.article for e in entries])
        items: dict[object, types.PathCard | types.Article] = {
            **{(path.id, None): path for path in found_paths},
            **{(None, article.id): article for article in found_articles},
        }
        pairs = ((entry, items.get((entry.path, entry.article))) for entry in entries)
        return [self._hit(entry, item) for entry, item in pairs if item]

    def _hit(self, entry: SearchEntry, item: types.PathCard | types.Article) -> Hit:
        passages = [Text(value, code) for code, value in entry.passages]
        title = mark(item.title, self.conditions)
        return Hit(item, title, snippet(passages, self.conditions, self.language))


def search(query: str, language: str, *, kind: str = "", path: str = "") -> Results:
    """`kind` is "path" or "article". With `path`, a live one's slug, only its articles match."""
    if len(query) > MAX_LENGTH:
        message = _("A search can be at most %(limit)s characters long.")
        raise invalid("/q", message % {"limit": MAX_LENGTH})
    return Results(parse(query, site_languages()), language, engines.Scope(kind, path))
