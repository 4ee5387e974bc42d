"""The review queue: the live paths that need an editor's eye, and why."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from articles.errors import Missing
from articles.models import Article
from readpaths.api.drafts.base import EditingItems
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.publication import strings
from readpaths.api.drafts.revisions import CHANGE, ChangeSerializer
from readpaths.models import Path
from readpaths.upkeep import review
from readpaths.upkeep.review_details import republished

REVIEW: dict[str, Any] = {
    "slug": "bread",
    "title": "Bread",
    "reviewed_on": "2030-01-30",
    "reasons": [
        {"code": "gone_links", "count": 1, "urls": ["https://example.org/yeast"], "articles": []},
        {"code": "republished_articles", "count": 1, "urls": [], "articles": ["flour"]},
    ],
}


class ReviewReasonSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(
        help_text="One of gone_links, withdrawn_articles, republished_articles, "
        "outdated_translations, readers_stop, overdue. More may be added."
    )
    count = serializers.IntegerField(
        help_text="Of links, articles, translated fields, readers lost, or days since the review."
    )
    urls = strings("The links concerned.")
    articles = strings("The slugs of the articles concerned.")


class ReviewSerializer(Shape):
    slug = serializers.CharField()
    title = serializers.CharField()
    reviewed_on = serializers.DateField(allow_null=True, help_text="The date that readers see.")
    reasons = ReviewReasonSerializer(many=True, help_text="The most urgent first.")

    example = REVIEW


class RepublishedSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="article.slug")
    changes = ChangeSerializer(
        many=True, allow_null=True, help_text="Null if it was not live at the review."
    )


class ReviewDetailSerializer(ReviewSerializer):
    republished = RepublishedSerializer(many=True, help_text="What changed since the review.")

    example = REVIEW | {"republished": [{"slug": "flour", "changes": [CHANGE]}]}


class Reviews(EditingItems[Path]):
    model = Path

    @extend_schema(
        summary="List the paths that need a review, the most urgent first",
        responses=ReviewSerializer(many=True),
    )
    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(cast(Any, review.queue())) or []
        return self.answer_page(ReviewSerializer(_rows(page), many=True).data)

    @extend_schema(
        summary="See whether a live path needs a review", responses=ReviewDetailSerializer
    )
    def retrieve(self, request: Request, slug: str) -> Response:
        path = self.find()
        if not (standing := review.review_of(path)):
            raise Missing("Only a live path has a review.")
        row = _rows([standing])[0] | {"republished": republished(standing)}
        return self.answer(ReviewDetailSerializer(row).data, path)


def _rows(reviews: Sequence[review.Review]) -> list[dict[str, object]]:
    paths = Path.objects.in_bulk([each.path_id for each in reviews])
    article_ids = {pk for each in reviews for pk in each.withdrawn | each.republished}
    article_ids |= {each.drop.after.article_id for each in reviews if each.drop}
    slugs = dict(Article.objects.filter(pk__in=article_ids).values_list("pk", "slug"))
    return [
        {
            "slug": path.slug,
            "title": str(path),
            "reviewed_on": each.reviewed_on,
            "reasons": [reason for reason in _reasons(each, slugs) if reason["count"]],
        }
        for each in reviews
        if (path := paths.get(each.path_id))
    ]


def _reasons(of: review.Review, slugs: dict[int, str]) -> Iterator[dict[str, object]]:
    yield _reason("gone_links", len(of.gone_links), urls=sorted(of.gone_links))
    for code, ids in ("withdrawn_articles", of.withdrawn), ("republished_articles", of.republished):
        yield _reason(code, len(ids), articles=sorted(slugs[pk] for pk in ids))
    yield _reason("outdated_translations", of.outdated_translations)
    if of.drop:
        yield _reason("readers_stop", of.drop.lost, articles=[slugs[of.drop.after.article_id]])
    yield _reason("overdue", of.days if of.is_overdue else 0)


def _reason(code: str, count: int, **concerned: list[str]) -> dict[str, object]:
    return {"code": code, "count": count, "urls": [], "articles": [], **concerned}
