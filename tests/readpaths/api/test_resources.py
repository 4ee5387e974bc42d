import pytest


def test_a_hosted_article_has_markdown_and_sanitised_html(bread, get):
    article = get("articles/flour/").json()
    assert article["body"].startswith("**Sift** it.")
    assert "<strong>Sift</strong>" in article["html"]
    assert "<script" not in article["html"]
    assert article["url"] == "http://testserver/en/blog/flour/"


def test_a_linked_article_has_its_link_and_no_body(bread, get):
    article = get("articles/water/?lang=id").json()
    assert (article["url"], article["hosted"]) == ("https://example.org/water", False)
    assert (article["body"], article["html"]) == ("", "")
    assert article["fallbacks"] == ["/url", "/title", "/paths/1/title"]


def test_a_guide_lists_its_paths_in_order(bread, get):
    guide = get("guides/baking/?lang=id").json()
    assert [path["title"] for path in guide["paths"]] == ["Roti", "Cake"]
    assert guide["fallbacks"] == ["/paths/1/title", "/paths/1/short_title"]


def test_languages_are_listed_with_the_default_first(get):
    assert get("languages/").json()["results"] == [
        {"code": "en", "name": "English", "direction": "ltr", "default": True},
        {"code": "id", "name": "Bahasa Indonesia", "direction": "ltr", "default": False},
    ]


def test_every_route_in_the_index_answers(get, client):
    assert {client.get(url).status_code for url in get("").json().values()} == {200}


@pytest.mark.parametrize(
    ("query", "header", "language"),
    [
        ("", "", "en"),
        ("", "fr, id-ID;q=0.8, en;q=0.5", "id"),
        ("", "id;q=0", "en"),
        ("?lang=en", "id", "en"),
        ("?lang=ID", "en", "id"),
    ],
)
def test_the_query_chooses_the_language_and_then_the_header(bread, get, query, header, language):
    response = get(f"paths/bread/{query}", headers={"Accept-Language": header})
    assert response["Content-Language"] == response.json()["language"] == language
    assert ("Accept-Language" in response["Vary"]) == (not query)


def test_cookies_change_nothing(bread, admin_client):
    admin_client.cookies["django_language"] = "id"
    response = admin_client.get("/api/v1/paths/bread/")
    assert response.json()["language"] == "en"
    assert "Cookie" not in response["Vary"]


def test_other_sites_may_read_the_api_but_not_the_admin(get, client):
    origin = {"Origin": "https://example.org"}
    assert get("paths/", headers=origin)["Access-Control-Allow-Origin"] == "*"
    assert get("nothing/", headers=origin)["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Origin" not in client.get("/admin/login/", headers=origin)
