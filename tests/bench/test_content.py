import pytest

from articles.actions.items import create, update
from articles.actions.publish import publish_articles
from articles.actors import SYSTEM
from articles.languages import status
from articles.models import Alias, Article, ArticleLink, Basis, LiveArticle, Revision, Todo
from bench.content import fill
from readpaths import live
from readpaths.actions import mentions
from readpaths.actions.outline import move_step, steps_of
from readpaths.actions.publish import publish_path
from readpaths.models import LiveStep, Mention, Path, SearchEntry
from tests.factories import fresh

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def site(db):
    fill(articles=12, paths=2)


def rows(queryset, *ignored):
    ignored = {"id", "item_id", "article", "article_id", "slug", *ignored}
    kept = ({k: v for k, v in row.items() if k not in ignored} for row in queryset.values())
    return sorted(str(sorted(row.items())) for row in kept)


def traces(article):
    own = {"kind": "article", "item_id": article.pk}
    times = ("created_at", "updated_at", "published_at")
    return [
        rows(Revision.objects.filter(**own), "content", *times),
        rows(LiveArticle.objects.filter(pk=article.pk), "revision_id", "text", *times),
        rows(Alias.objects.filter(**own), "name"),
        *(rows(model.objects.filter(**own)) for model in (Basis, Todo)),
        *(rows(m.objects.filter(article=article.pk)) for m in (ArticleLink, Mention, SearchEntry)),
    ]


def test_an_article_leaves_the_rows_that_the_actions_do():
    articles = list(Article.objects.all())
    assert {article.is_hosted for article in articles} == {True, False}
    for article in articles:
        plain = {name: getattr(article, name) for name in Article.plain_fields}
        values = article.snapshot()["text"] | plain | {"slug": f"copy-of-{article.slug}"}
        copy = create(SYSTEM, Article, values)
        publish_articles(SYSTEM, [copy])

        assert traces(article) == traces(copy)


def test_the_actions_find_nothing_to_add_to_a_path():
    derived = (Alias, Basis, Todo, Mention, Revision, LiveStep)
    before = [rows(model.objects.all()) for model in derived]

    for path in Path.objects.all():
        status.track(path, path.snapshot())
        mentions.follow_draft(path, path.snapshot(), is_new=False)
        publish_path(SYSTEM, path)

    assert [rows(model.objects.all()) for model in derived] == before


def test_the_site_can_be_edited_and_published(client):
    path = Path.objects.get(slug="path-0")
    first, second, *_rest = steps_of(path)
    move_step(SYSTEM, path, first.uuid, first.stage.uuid, 1)
    update(SYSTEM, second.article, {"title": {"en": "Sourdough"}})
    publish_path(SYSTEM, path, articles=[fresh(second.article)])

    steps = live.find_path("path-0", "en").steps
    assert (len(steps), steps[0].article.title.value) == (25, "Sourdough")
    assert client.get("/api/v1/search/?q=sourdough").json()["count"] == 1
