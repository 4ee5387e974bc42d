from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Count

from articles.languages import Text, site_languages
from articles.models import Article, Author, Category, LiveArticle, Revision, Snapshot, Tag
from readpaths.live import types
from readpaths.live.addresses import live_row
from readpaths.live.listing import Listing
from readpaths.live.shared import as_author, as_category, as_tag, load, values_for

RELATED = 3


def articles(language: str) -> Listing[types.Article]:
    """Newest first."""
    rows = LiveArticle.objects.order_by("-listed_on", "-pk")
    return Listing(rows, lambda part: article_cards(part, language))


def related_articles(article: types.Article) -> list[types.Article]:
    """Those that share the most tags with it, and then the newest of its category."""
    newest = articles(article.language).rows.exclude(pk=article.id)
    tagged = newest.filter(taggings__tag__in=[tag.id for tag in article.tags])
    ranked = (
        tagged.values("pk").annotate(shared=Count("*")).order_by("-shared", "-listed_on", "-pk")
    )
    ids = [row["pk"] for row in ranked[:RELATED]]
    rows = sorted(newest.filter(pk__in=ids), key=lambda row: ids.index(row.pk))
    if article.category:
        filed = newest.filter(category__slug=article.category.slug).exclude(pk__in=ids)
        rows += filed[: RELATED - len(rows)]
    return article_cards(rows, article.language)


def find_article(slug: str, language: str) -> types.Article:
    return article_cards([live_row(LiveArticle.objects.all(), Article.kind(), slug)], language)[0]


def article_body(article: types.Article) -> Text:
    """In Markdown; empty for an article that this reader gets as a link."""
    return body_and_source(article)[0]


def body_and_source(article: types.Article) -> tuple[Text, str]:
    """Its body, and the one that this translates, if it is a translation."""
    if not article.is_hosted:
        return Text("", article.language), ""
    content = Revision.objects.values_list("content", flat=True).get(pk=article.revision_id)
    return _body_in(content, article)


def bodies_and_sources(articles: Sequence[types.Article]) -> Iterator[tuple[Text, str]]:
    """As `body_and_source` for each, in one query."""
    hosted = {article.revision_id: article for article in articles if article.is_hosted}
    # A few at a time, since a revision holds its body in every language.
    contents = Revision.objects.filter(pk__in=hosted).values_list("pk", "content").iterator(10)
    found = {pk: _body_in(content, hosted[pk]) for pk, content in contents}
    return (found.get(each.revision_id, (Text("", each.language), "")) for each in articles)


def _body_in(content: Snapshot, article: types.Article) -> tuple[Text, str]:
    body = Text(content["text"]["body"][article.reading_language], article.reading_language)
    return body, source_of(body, content)


def source_of(body: Text, content: Snapshot) -> str:
    source = content["source_language"]
    return "" if body.language == source else content["text"].get("body", {}).get(source, "")


def article_cards(rows: Sequence[LiveArticle], language: str) -> list[types.Article]:
    categories = load(Category, (row.category_id for row in rows), as_category, language)
    authors = load(Author, (row.author_id for row in rows), as_author, language)
    tags = load(Tag, (pk for row in rows for pk in row.tag_ids), as_tag, language)
    codes = site_languages()
    return [
        _card(
            row, language, codes, categories.get(row.category_id), authors.get(row.author_id), tags
        )
        for row in rows
    ]


def linked_in(row: LiveArticle, codes: Sequence[str]) -> tuple[str, ...]:
    """Those of `codes` whose readers get a link."""
    return tuple(code for code in codes if not row.body_minutes or row.reading(code).url)


def _card(
    row: LiveArticle,
    language: str,
    codes: Sequence[str],
    category: types.Category | None,
    author: types.Author | None,
    tags: Mapping[int | None, types.Tag],
) -> types.Article:
    reading, node = row.reading(language), {"text": row.text, **row.plain}
    return types.Article(
        id=row.item_id,
        slug=row.slug,
        language=language,
        languages=tuple(code for code in codes if code in row.text["title"]),
        source_language=row.source_language,
        link=reading.url,
        reading_language=reading.language,
        minutes=reading.minutes,
        category=category,
        author=author,
        date=row.date,
        published_at=row.published_at,
        updated_at=row.updated_at,
        revision_id=row.revision_id,
        linked_in=linked_in(row, codes),
        # An old revision, in a preview, may name one that has been deleted.
        tags=tuple(tags[pk] for pk in row.tag_ids if pk in tags),
        **values_for(types.Article, Article, node, language, row.source_language),
    )
