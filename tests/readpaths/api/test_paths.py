from django.db import connection
from django.test.utils import CaptureQueriesContext

from articles.actions.items import update
from articles.actors import SYSTEM
from readpaths.actions.publish import publish_path
from tests.factories import make_article, make_author, make_category, make_path


def test_a_path_has_the_promised_fields(bread, get):
    promised = """slug url language languages title short_title topic summary teaser intro takeaway
        guide author reviewed_on updated_at article_count minutes minutes_at_least stages related
        cover fallbacks optional_count required_minutes required_minutes_at_least"""
    path = get("paths/bread/").json()
    assert set(path) == set(promised.split())
    assert path["url"] == "http://testserver/en/baking/bread/"
    assert (path["article_count"], path["minutes"], path["minutes_at_least"]) == (3, 2, True)
    assert [(other["slug"], other["article_count"]) for other in path["related"]] == [("cake", 1)]
    assert path["fallbacks"] == []


def test_steps_are_numbered_throughout_and_point_where_they_are_read(bread, get):
    stages = get("paths/bread/?lang=id").json()["stages"]
    assert [[step["number"] for step in stage["steps"]] for stage in stages] == [[1], [2, 3]]
    assert stages[0]["steps"][0]["article"] == {
        "slug": "flour",
        "title": "Tepung",
        "url": "http://testserver/id/baking/bread/flour/",
        "category": {"slug": "basics", "name": "Dasar"},
        "minutes": 1,
    }
    assert stages[1]["steps"][0]["article"]["url"] == "https://example.org/water"


def test_fallbacks_point_at_text_in_another_language(bread, get):
    assert get("paths/bread/?lang=id").json()["fallbacks"] == [
        "/intro",
        "/stages/1/steps/0/article/title",
        "/stages/1/steps/0/article/url",
        "/related/0/title",
        "/related/0/short_title",
    ]


def test_drafts_are_not_shown(bread, get):
    update(SYSTEM, bread, {"title": {"en": "Secret"}})
    make_path("Buns")
    assert [path["title"] for path in get("paths/").json()["results"]] == ["Bread", "Cake"]
    assert get("paths/buns/").status_code == 404


def test_every_former_slug_redirects_in_one_hop_and_keeps_the_query(bread, get):
    for slug in ("loaf", "roti-ß"):
        publish_path(SYSTEM, update(SYSTEM, bread, {"slug": slug}))
    for slug in ("bread", "loaf"):
        response = get(f"paths/{slug}/?lang=id")
        assert response.status_code == 301
        assert response["Location"] == "/api/v1/paths/roti-%C3%9F/?lang=id"


def test_query_counts_do_not_grow_with_steps_or_rows(bread, get):
    def queries(route):
        with CaptureQueriesContext(connection) as captured:
            assert get(route).status_code == 200
        return len(captured)

    routes = [
        "paths/bread/",
        "paths/",
        "articles/",
        "guides/baking/",
        "categories/",
        "tags/",
        "authors/",
    ]
    before = [queries(route) for route in routes]
    articles = [
        make_article(n, category=make_category(n), author=make_author(n), tags=[n]) for n in "abcde"
    ]
    make_path("Buns", [articles, articles], author=make_author("Z"), live=True)
    assert [queries(route.replace("bread", "buns")) for route in routes] == before
