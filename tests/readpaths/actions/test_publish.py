import pytest
from django.utils import timezone

from articles.actions.items import update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden, Invalid, Refused
from articles.models import Article, Revision, Status
from articles.publishing.version import content_version
from readpaths import live
from readpaths.actions import outline
from readpaths.actions.order import move_path
from readpaths.actions.paths import delete_path
from readpaths.actions.publish import (
    mark_reviewed,
    pending_articles,
    publish_path,
    unpublish_path,
)
from tests.factories import fresh, make_article, make_guide, make_path, make_user

pytestmark = pytest.mark.django_db


def notes(language, slug="bread"):
    return [step.note.value for step in live.find_path(slug, language).steps]


def rewrite_and_swap(path):
    first = outline.steps_of(path)[0]
    outline.update_step(SYSTEM, path, first.uuid, {"note": {"en": "New", "id": "Baru"}})
    outline.move_step(SYSTEM, path, first.uuid, first.stage.uuid, 1)


def test_readers_see_no_edit_until_it_is_published():
    path = make_path(live=True)
    rewrite_and_swap(path)
    assert (fresh(path).status, notes("en")) == (Status.CHANGED, ["Why flour", "Why water"])
    assert publish_path(SYSTEM, path).status == Status.LIVE
    assert (notes("en"), notes("id")) == (["Why water", "New"], ["Mengapa water", "Baru"])


def test_the_source_language_brings_the_structure_and_others_keep_their_text():
    path = make_path(live=True)
    rewrite_and_swap(path)
    assert publish_path(SYSTEM, path, ["en"]).status == Status.CHANGED
    assert (notes("en"), notes("id")) == (["Why water", "New"], ["Mengapa water", "Mengapa flour"])


def test_another_language_only_lays_its_text_over_the_live_structure():
    path = make_path(live=True)
    rewrite_and_swap(path)
    outline.remove_step(SYSTEM, path, outline.steps_of(path)[0].uuid)
    publish_path(SYSTEM, update(SYSTEM, path, {"slug": "loaf"}), ["id"])
    assert (notes("en"), notes("id")) == (["Why flour", "Why water"], ["Baru", "Mengapa water"])
    assert live.find_path("bread", "id").slug == "bread"


def test_a_first_publish_includes_each_items_own_source_language():
    article = make_article({"id": "Ragi"})
    path = make_path({"en": "Bread", "id": "Roti"}, [[article]])
    publish_path(SYSTEM, path, ["en"])
    seen = live.find_path("bread", "id")
    assert (seen.languages, seen.title.language) == (("en",), "en")
    assert seen.steps[0].article.title.value == "Ragi"


def test_undoing_an_edit_leaves_nothing_to_publish():
    path = make_path(live=True)
    assert update(SYSTEM, path, {"topic": {"id": "Roti"}}).status == Status.CHANGED
    assert update(SYSTEM, path, {"topic": None}).status == Status.LIVE
    before = content_version(), Revision.objects.count()
    publish_path(SYSTEM, path)
    assert (content_version(), Revision.objects.count()) == before


def test_a_step_leaves_and_returns_with_its_article_and_numbers_close_up():
    salt = make_article("Salt", minutes=5)
    make_path(stages=[[salt], [make_article("Oven", minutes=2)]], live=True)

    def seen():
        path, (card,) = live.find_path("bread", "en"), live.paths("en")
        assert (card.article_count, card.duration) == (path.article_count, path.duration)
        steps = [(st.number, s.number, s.article.slug) for st in path.stages for s in st.steps]
        return steps, card.duration.minutes

    unpublish_article(SYSTEM, salt)
    assert seen() == ([(1, 1, "oven")], 2)
    publish_articles(SYSTEM, [salt])
    assert seen() == ([(1, 1, "salt"), (2, 2, "oven")], 7)


def test_pending_articles_cost_no_queries_of_their_own(django_assert_max_num_queries):
    articles = [make_article(f"Article {n}", live=True) for n in range(6)]
    path = make_path(stages=[[update(SYSTEM, each, {"minutes": 3}) for each in articles]])
    with django_assert_max_num_queries(6):
        assert [each.article for each in pending_articles(path)] == articles


def test_rewrites_withdrawn_articles_and_placeholders_stay_behind_by_default():
    articles = [
        make_article("New"),
        update(SYSTEM, make_article("Relinked", live=True), {"minutes": 3}),
        update(SYSTEM, make_article("Rewritten", body={"en": "A"}, live=True), {"minutes": 3}),
        unpublish_article(SYSTEM, make_article("Withdrawn", live=True)),
        make_article("Placeholder", url={}),
        make_article("Settled", live=True),
    ]
    path = make_path(stages=[articles])
    ticks = [each.goes_by_default for each in pending_articles(path)]
    assert ticks == [True, True, False, False, False]
    publish_path(SYSTEM, path)
    statuses = [fresh(article).status for article in articles]
    assert statuses == ["live", "live", "changed", "draft", "draft", "live"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"articles": []}, "at least one step"),
        ({"languages": []}, "at least one language"),
        ({"languages": ["fr"]}, "no language “fr”"),
    ],
)
def test_a_publish_that_would_show_nothing_is_refused(arguments, message):
    with pytest.raises(Refused, match=message):
        publish_path(SYSTEM, make_path(), **arguments)


def test_a_refused_path_takes_no_article_live():
    with pytest.raises(Invalid, match="needs a guide"):
        publish_path(SYSTEM, make_path(guide=None))
    assert live.articles("en").count() == 0


def test_a_placeholder_cannot_be_published():
    with pytest.raises(Refused, match="needs a body or a link"):
        publish_articles(SYSTEM, [make_article(url={"id": "https://example.org/"})])


def test_taking_articles_along_needs_permission_to_publish_them():
    with pytest.raises(Forbidden, match="publish articles"):
        publish_path(Actor(make_user("publish_path")), make_path())


def test_marking_as_reviewed_publishes_the_date_alone():
    path = make_path(live=True)
    rewrite_and_swap(path)
    assert mark_reviewed(SYSTEM, path).status == Status.CHANGED
    assert live.find_path("bread", "en").reviewed_on == timezone.localdate()
    assert notes("en") == ["Why flour", "Why water"]


def test_a_draft_that_moves_to_another_guide_keeps_its_live_place():
    a, b, c = (make_path(title, live=True) for title in "abc")
    update(SYSTEM, b, {"guide": make_guide("Other")})
    move_path(SYSTEM, c, 0)
    assert [path.slug for path in live.paths("en")] == ["c", "b", "a"]
    publish_path(SYSTEM, b)
    assert [path.segments for path in live.paths("en")] == [
        ("baking", "c"),
        ("baking", "a"),
        ("other", "b"),
    ]
    assert [fresh(path).order for path in (c, a, b)] == [0, 1, 0]


def test_every_address_that_a_path_had_leads_to_it_while_it_is_live():
    path = make_path(live=True)
    update(SYSTEM, path.guide, {"slug": "ovens"})
    publish_path(SYSTEM, update(SYSTEM, path, {"slug": "loaf", "guide": make_guide("Food")}))
    for address in (("baking", "bread"), ("ovens", "bread"), ("food", "loaf")):
        assert live.find_path_at(*address, "en").url == "/en/food/loaf/"
    with pytest.raises(live.NotLive):
        live.find_path_at("baking", "loaf", "en")
    unpublish_path(SYSTEM, path)
    with pytest.raises(live.NotLive):
        live.find_path_at("food", "loaf", "en")


def test_deleting_a_path_can_take_the_never_published_articles_that_only_it_uses():
    shared, once_live = make_article("Shared"), make_article("Once live", live=True)
    path = make_path(stages=[["Own", shared, unpublish_article(SYSTEM, once_live)]])
    other = make_path("Other", [[shared]])
    delete_path(SYSTEM, path, with_articles=True)
    assert set(Article.objects.all()) == {shared, once_live}
    assert fresh(other).order == 0
