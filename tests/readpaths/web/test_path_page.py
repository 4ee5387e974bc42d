import copy
import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from articles.actions.items import update
from articles.actions.publish import unpublish_article
from articles.actors import SYSTEM
from readpaths.web import rendering
from tests.factories import make_article, make_author, make_category, make_path


def without_scripts(page):
    page = copy.copy(page)
    for control in page.select(".scripted"):
        control.extract()
    return page


def words(page, selector):
    return [" ".join(each.text.split()) for each in page.select(selector)]


@pytest.fixture
def bread():
    flour = make_article(minutes=72, category=make_category({"en": "Basics", "id": "Dasar"}))
    make_path("Cake", [["Sugar"]], live=True)
    return make_path(
        {"en": "Bread", "id": "Roti"},
        [[flour, "Water"], ["Salt"]],
        topic={"en": "Loaves"},
        takeaway={"en": "Be *patient*.", "id": "Sabarlah."},
        author=make_author(),
        reviewed_on=datetime.date(2026, 10, 17),
        live=True,
    )


def test_the_page_shows_the_whole_path(read, bread):
    page = read("/en/baking/bread/")
    assert words(page, ".path .eyebrow") == [
        "Baking · Loaves",
        "Key takeaway",
        "Reading path · 3 articles · at least 1 h 12 min",
        "Stage 1 / 2 · at least 1 h 12 min",
        "Stage 2 / 2",
    ]
    assert words(page, ".page-head .facts") == ["By The Editors Reviewed on 17 October 2026"]
    assert words(page, ".step-number") == ["01", "02", "03"]
    assert words(without_scripts(page), "#step-1") == [
        "01 Basics 72 min read example.org Flour Why this step: Why flour"
    ]
    assert words(page, ".card") == ["Cake 1 article"]


def test_the_indonesian_page_has_its_own_labels_and_dates(read, bread):
    page = read("/id/baking/bread/")
    assert words(page, ".page-head .facts") == ["Oleh The Editors Ditinjau pada 17 Oktober 2026"]
    assert words(without_scripts(page), "#step-1") == [
        "01 Dasar 72 menit baca example.org Flour Mengapa langkah ini: Mengapa flour"
    ]


def test_only_fallback_text_carries_another_language(read, bread):
    page = read("/id/baking/bread/")
    assert words(page, '.path [lang="en"][dir="ltr"]') == [
        "Baking",
        "Loaves",
        "Flour",
        "Water",
        "Salt",
    ]
    assert not page.select(".notice")
    assert page.select_one("[rel=canonical]")["href"] == "http://testserver/id/baking/bread/"
    assert [link["hreflang"] for link in page.select("link[hreflang]")] == ["en", "id", "x-default"]


def test_an_untranslated_path_says_so_and_points_at_its_source(read, bread):
    page = read("/id/baking/cake/")
    assert "belum diterjemahkan" in page.select_one(".notice").text
    assert page.select_one("[rel=canonical]")["href"] == "http://testserver/en/baking/cake/"
    assert [link["hreflang"] for link in page.select("link[hreflang]")] == []


def test_a_draft_change_is_not_shown(read, bread):
    update(SYSTEM, bread, {"title": {"en": "Secret"}})
    assert "Secret" not in str(read("/en/baking/bread/"))


def test_numbers_close_up_around_an_article_that_is_not_live(read):
    water = make_article("Water")
    make_path(stages=[["Flour"], [water], ["Salt"]], live=True)
    unpublish_article(SYSTEM, water)
    page = read("/en/baking/bread/")
    assert words(page, ".step-number, .step h4") == ["01", "Flour", "02", "Salt"]
    assert words(page, ".stage .eyebrow") == ["Stage 1 / 2", "Stage 2 / 2"]


@pytest.mark.parametrize("suffix", ["", "index.md"])
def test_the_query_count_does_not_grow_with_the_steps(client, suffix):
    def queries(slug, size):
        shared = [{"category": make_category(), "author": make_author()} for _ in range(size)]
        make_path(slug, [[make_article(**values)] for values in shared], live=True)
        with CaptureQueriesContext(connection) as captured:
            assert client.get(f"/en/baking/{slug}/{suffix}").status_code == 200
        return len(captured)

    assert queries("short", 1) == queries("long", 8)


def test_an_operators_copy_of_the_released_macros_is_enough(
    read, bread, settings, tmp_path, request
):
    released = ["by(author)", "description(text)", "read_count(ids, bar=false, announced=false)"]
    file = tmp_path / "site/parts/macros.html"
    file.parent.mkdir(parents=True)
    file.write_text("".join(f"{{% macro {each} %}}mine{{% endmacro %}}" for each in released))
    settings.OWN_TEMPLATES_DIR = tmp_path
    rendering._environment.cache_clear()
    request.addfinalizer(rendering._environment.cache_clear)
    page = read("/en/baking/bread/")
    assert "mine" in page.select_one(".facts").text
    assert read(page.select(".step")[1]["data-page"]).h1.text == "Water"
