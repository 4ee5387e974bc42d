import pytest

from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden, Refused
from articles.models import Article, Status
from readpaths import demo, live
from readpaths.actions.site import update_site
from readpaths.models import Path, Site
from tests.factories import make_article, make_user

pytestmark = pytest.mark.django_db


def test_the_demo_is_published_whole_in_both_languages():
    assert demo.fill(SYSTEM)
    assert [str(live.site(code).name) for code in ("en", "id")] == [
        "Field Notes",
        "Catatan Lapangan",
    ]
    assert [(path.guide.slug, path.slug, path.languages) for path in live.paths("id")] == [
        ("how-the-web-works", "http", ("en", "id")),
        ("how-the-web-works", "caching", ("en", "id")),
        ("writing-and-curating", "clear-writing", ("en", "id")),
        ("writing-and-curating", "reading-paths", ("en", "id")),
    ]
    assert {item.status for item in [*Article.objects.all(), *Path.objects.all()]} == {Status.LIVE}

    hosted = [article for article in live.articles("id") if article.is_hosted]
    assert {article.slug for article in hosted} == {
        file.name.partition(".")[0] for file in demo.FOLDER.glob("articles/*.md")
    }
    assert [a.slug for a in hosted if a.reading_language != "id"] == ["writing-for-translation"]
    assert len(live.paths_with(live.find_article("links-that-last", "en"))) == 2
    assert not demo.fill(SYSTEM)


@pytest.mark.parametrize(
    "begin", [make_article, lambda: update_site(SYSTEM, {"name": {"en": "Mine"}})]
)
def test_a_site_that_someone_has_begun_is_left_alone(begin):
    begin()
    assert not demo.fill(SYSTEM)
    assert not Path.objects.exists()
    assert str(live.site("en").name) != "Field Notes"


def test_a_failure_part_way_leaves_the_site_empty():
    with pytest.raises(Forbidden):
        demo.fill(Actor(make_user("change_site")))
    assert not Site.objects.exists()


def test_a_site_without_indonesian_gets_the_english(settings):
    settings.LANGUAGES, settings.MODELTRANSLATION_LANGUAGES = [("en", "English")], ["en"]
    assert demo.fill(SYSTEM)
    assert [path.languages for path in live.paths("en")] == [("en",)] * 4


def test_a_site_without_english_is_told_what_to_change(settings):
    settings.LANGUAGES = [("id", "Indonesian")]
    with pytest.raises(Refused, match="READPATHS_LANGUAGES"):
        demo.fill(SYSTEM)
