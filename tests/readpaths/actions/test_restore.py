import datetime
import random

import pytest
from django.db.models import F

from articles.actions.items import delete, update
from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden, Missing, Refused
from articles.models import Article, Reason, Revision, Status
from articles.publishing.revisions import live_content, recent_deletions, revisions_of
from readpaths.actions import outline as edit
from readpaths.actions.deleted import bring_back
from readpaths.actions.paths import delete_path
from readpaths.actions.publish import publish_path, unpublish_path
from readpaths.actions.restore import discard_changes, restore
from readpaths.history import changes
from readpaths.jobs.housekeeping import keep_house
from readpaths.models import Path
from tests.factories import (
    fresh,
    make_article,
    make_author,
    make_category,
    make_guide,
    make_path,
    make_user,
    outline,
)

pytestmark = pytest.mark.django_db


def latest(item):
    return revisions_of(item).first()


def age(days):
    Revision.objects.update(updated_at=F("updated_at") - datetime.timedelta(days=days))


def edit_at_random(chance, actor, path, articles, guides):
    stage = chance.choice(list(path.stages.all())).uuid
    step = chance.choice(list(edit.steps_of(path))).uuid
    text = {chance.choice(["en", "id"]): chance.choice([None, f"Text {chance.random()}"])}
    plain = {"slug": f"s{chance.randrange(3)}", "guide": chance.choice(guides)}
    edits = [
        lambda: edit.add_stage(actor, path, {"title": text}),
        lambda: edit.move_stage(actor, path, stage, 0),
        lambda: edit.add_step(actor, path, stage, {"article": chance.choice(articles)}),
        lambda: edit.move_step(actor, path, step, stage, 0),
        lambda: edit.update_step(actor, path, step, {"note": text}),
        lambda: edit.steps_of(path).count() > 1 and edit.remove_step(actor, path, step),
        lambda: update(actor, path, {"intro": text, "reviewed_on": "2026-01-02", **plain}),
        lambda: publish_path(actor, path, languages=list(text)),
    ]
    chance.choice(edits)()


@pytest.mark.parametrize("seed", range(3))
def test_after_random_edits_any_revision_is_restored_exactly(seed):
    chance, guides = random.Random(seed), [make_guide("One"), make_guide("Two")]
    articles = [make_article(title, live=True) for title in "ABC"]
    path = make_path(stages=[articles, articles[:1]])
    actors = [SYSTEM, Actor(make_user(is_superuser=True))]
    for turn in range(25):
        edit_at_random(chance, actors[turn % 2], path, articles, guides)
    revisions = list(revisions_of(path))
    for revision in chance.sample(revisions, len(revisions)):
        before = fresh(path).snapshot()
        assert restore(SYSTEM, path, revision.number).warnings == []
        assert fresh(path).snapshot() == revision.content
        assert bool(changes("path", before, revision.content)) == (before != revision.content)


def test_a_restore_leaves_what_is_live_and_can_be_undone():
    path = make_path(live=True)
    live, number = live_content(path), latest(path).number
    restore(SYSTEM, path, 1)
    assert (outline(path), latest(path).reason) == ([], Reason.RESTORED)
    assert (live_content(path), fresh(path).status) == (live, Status.CHANGED)
    assert restore(SYSTEM, path, number).item.status == Status.LIVE


def test_what_was_deleted_or_taken_since_is_reported_and_the_rest_restored():
    author = make_author("Ann")
    path = make_path(author=author, live=False)
    number, other = latest(path).number, Actor(make_user(is_superuser=True))
    update(other, path, {"slug": "loaf", "author": None})
    edit.remove_step(other, path, edit.steps_of(path).first().uuid)
    delete(SYSTEM, Article.objects.get(slug="flour"))
    delete(SYSTEM, author)
    make_path("Rival", stages=[], slug="bread")
    assert restore(SYSTEM, path, number).warnings == [
        "The author “Ann” has been deleted, so it was not restored.",
        "The slug “bread” belongs to “Rival”. “Bread” has the slug “loaf” instead.",
        "The article “Flour” has been deleted, so its step was left out.",
    ]
    assert outline(path) == [["water"]]


def test_discarding_goes_back_to_what_is_live():
    path = make_path(live=True)
    edit.remove_stage(SYSTEM, path, path.stages.get().uuid)
    update(SYSTEM, path, {"title": {"id": "Roti"}})
    discard_changes(SYSTEM, path)
    assert (fresh(path).snapshot(), fresh(path).status) == (live_content(path), Status.LIVE)


def test_discarding_keeps_text_in_a_retired_language(settings):
    article = make_article(live=True)
    update(SYSTEM, article, {"title": {"en": "Rye", "id": "Tepung"}})
    settings.LANGUAGES = [("en", "English")]
    assert discard_changes(SYSTEM, article).item.texts("title") == {"en": "Flour", "id": "Tepung"}


def test_a_retired_source_language_gives_way_to_the_default(settings):
    article = make_article({"id": "Tepung"})
    settings.LANGUAGES = [("en", "English")]
    item, warnings = restore(SYSTEM, article, 1)
    assert (item.source_language, item.texts("title")["en"], len(warnings)) == ("en", "Tepung", 1)


def test_what_is_not_live_has_no_changes_to_discard():
    with pytest.raises(Refused, match="not live"):
        discard_changes(SYSTEM, make_article())


def test_a_path_comes_back_with_its_id_history_and_own_articles():
    path = make_path()
    content, count = path.snapshot(), revisions_of(path).count()
    delete_path(SYSTEM, path, with_articles=True)
    assert bring_back(SYSTEM, Path, path.pk).warnings == []
    assert (fresh(path).snapshot(), revisions_of(path).count()) == (content, count + 2)
    assert Article.objects.get(slug="flour").links.exists()
    assert not recent_deletions(Article)
    with pytest.raises(Missing):
        bring_back(SYSTEM, Path, path.pk)


def test_an_article_that_was_deleted_by_itself_stays_deleted():
    path = make_path()
    delete_path(SYSTEM, path)
    delete(SYSTEM, Article.objects.get(slug="flour"))
    assert "“Flour”" in bring_back(SYSTEM, Path, path.pk).warnings[0]
    assert outline(path) == [["water"]]


def test_a_path_comes_back_last_in_its_guide_and_as_unpublished():
    path, _other = make_path(live=True), make_path("Cake", stages=[])
    delete_path(SYSTEM, unpublish_path(SYSTEM, path))
    assert bring_back(SYSTEM, Path, path.pk).item.was_unpublished
    assert list(Path.objects.values_list("slug", "order")) == [("cake", 0), ("bread", 1)]


def test_an_article_comes_back_without_its_taken_slug_or_deleted_category():
    article = make_article(category=make_category())
    delete(SYSTEM, article)
    delete(SYSTEM, article.category)
    make_article()
    item, warnings = bring_back(SYSTEM, Article, article.pk)
    assert (item.slug, item.category, len(warnings)) == ("flour-2", None, 2)


def test_bringing_back_a_path_with_articles_takes_the_permissions_for_both():
    path = make_path()
    delete_path(SYSTEM, path, with_articles=True)
    with pytest.raises(Forbidden):
        bring_back(Actor(make_user("add_path", "delete_path")), Path, path.pk)


def test_only_what_has_stayed_deleted_for_thirty_days_is_purged():
    old, back, twice = (make_article(title) for title in "ABC")
    for article in (old, back, twice):
        delete(SYSTEM, article)
    age(29)
    bring_back(SYSTEM, Article, back.pk)
    delete(SYSTEM, bring_back(SYSTEM, Article, twice.pk).item)
    age(2)
    with pytest.raises(Missing):
        bring_back(SYSTEM, Article, old.pk)
    keep_house.call()
    assert [revisions_of(article).count() for article in (old, back, twice)] == [0, 3, 4]
