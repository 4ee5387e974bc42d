"""A snapshot as readers would get it, built from live rows that are never saved.

Only previews may use this. Public pages read `readpaths.live`, which cannot reach a draft.
"""

from collections.abc import Sequence

from django.utils import timezone

from articles.languages import Text
from articles.models import Article, Author, LiveArticle, Publishable, Snapshot, Status
from readpaths import live
from readpaths.live.paths import assemble, neighbours, path_card
from readpaths.live.shared import as_author, as_guide, load
from readpaths.models import Guide, LivePath, Path
from readpaths.models.paths import article_ids_in


def article(item: Article, content: Snapshot, language: str) -> tuple[live.Article, Text]:
    """Its card, and its body, which is empty for a link and for a placeholder."""
    card = live.article_cards([_article_row(item, content)], language)[0]
    body = content["text"].get("body", {}).get(card.reading_language, "")
    return card, Text(body, card.reading_language if body else language)


def path(item: Path, content: Snapshot, language: str) -> live.Path:
    """As if it were published along with all of its articles that can be."""
    row = LivePath(item=item, order=_live_order(item))
    _fill(row, item, content)
    author = load(Author, [row.author_id], as_author, language).get(row.author_id)
    card = path_card(row, language, _guide(row.guide_id, language), author)
    related = live.path_cards(neighbours(row), language)
    articles = live.article_cards(_article_rows(article_ids_in(content)), language)
    return assemble(card, content, articles, related)


def _live_order(item: Path) -> int:
    """Where it would stand among its guide's live paths."""
    drafts_before = {"item__guide": item.guide_id, "item__order__lt": item.order}
    return LivePath.objects.filter(guide=item.guide_id, **drafts_before).count()


def _article_rows(ids: Sequence[int]) -> list[LiveArticle]:
    # An article with nothing unpublished has its row already, which spares reading its body.
    unchanged = LiveArticle.objects.filter(pk__in=ids, item__status=Status.LIVE)
    others = Article.objects.filter(pk__in=ids).exclude(status=Status.LIVE).iterator(100)
    drafts = (_article_row(item, item.snapshot()) for item in others if not item.is_placeholder)
    return [*unchanged, *drafts]


def _article_row(item: Article, content: Snapshot) -> LiveArticle:
    row = LiveArticle(item_id=item.pk)
    _fill(row, item, content)
    return row


def _fill(row: LiveArticle | LivePath, item: Publishable, content: Snapshot) -> None:
    row.updated_at = item.updated_at
    row.published_at = item.first_published_at or timezone.now()
    row.fill(content)


def _guide(guide_id: int | None, language: str) -> live.Guide:
    """A draft may have none yet, and an old revision's may be gone: then one with no title."""
    stored = load(Guide, [guide_id], as_guide, language)
    return stored.get(guide_id) or as_guide(Guide(pk=0, slug="-"), language)
