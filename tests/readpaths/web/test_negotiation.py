import pytest


@pytest.mark.parametrize(
    ("accept", "expected"),
    [
        ("text/markdown", "markdown"),
        ("text/markdown, text/html, */*", "markdown"),
        ("*/*, Text/Markdown; charset=utf-8", "markdown"),
        ("text/html;q=0.5, text/markdown;q=0.6", "markdown"),
        ("text/html;q=0, */*", "markdown"),
        ("text/html, text/markdown", "html"),
        ("text/markdown;q=0.5, */*", "html"),
        ("text/markdown;q=0", "html"),
        ("text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", "html"),
        ("*/*", "html"),
        ("text/*", "html"),
        ("", "html"),
        (";;,/;q=x,a/b;c*=nonesuch''%41", "html"),
    ],
)
def test_the_format_follows_the_accept_header(client, accept, expected):
    response = client.get("/en/", headers={"Accept": accept})
    assert response["Content-Type"] == f"text/{expected}; charset=utf-8"
    assert response["Vary"] == "Accept, Accept-Encoding"
    assert ("private" in response.get("Cache-Control", "")) == (expected == "markdown")


def test_a_twins_own_url_is_not_negotiated_and_names_its_page(client):
    response = client.get("/en/about/index.md", headers={"Accept": "text/html"})
    assert response["Content-Type"].startswith("text/markdown")
    assert response["Link"].split(", ") == [
        '<http://testserver/en/about/>; rel="canonical"',
        '<http://testserver/en/llms.txt>; rel="describedby"',
    ]
    assert "private" not in response["Cache-Control"]


@pytest.mark.parametrize(
    ("header", "home"),
    [
        ("id-ID,id;q=0.9,en;q=0.8", "/id/"),
        ("fr, en;q=0.2, id;q=0.5", "/id/"),
        ("id;q=0", "/en/"),
        ("fr, *", "/en/"),
        ("", "/en/"),
    ],
)
def test_the_front_door_leads_to_the_readers_language(client, header, home):
    response = client.get("/", headers={"Accept-Language": header})
    assert (response.status_code, response["Location"]) == (302, home)
    assert response["Vary"] == "Accept-Language, Accept-Encoding"
