import pytest

from tests.factories import make_article


def slugs(response):
    return [item["slug"] for item in response.json()["results"]]


@pytest.mark.parametrize(
    ("route", "expected"),
    [
        ("paths/?guide=baking", ["bread", "cake"]),
        ("paths/?guide=other", []),
        ("paths/?category=basics", ["bread"]),
        ("paths/?author=the-editors", ["bread"]),
        ("paths/?language=id", ["bread"]),
        ("paths/?updated_since=2020-01-01", ["bread", "cake"]),
        ("paths/?updated_since=2999-01-01T00:00:00%2B07:00", []),
        ("paths/?ordering=-slug", ["cake", "bread"]),
        ("paths/?ordering=reviewed_on", ["bread", "cake"]),
        ("paths/?ordering=-reviewed_on,", ["bread", "cake"]),
        ("articles/?guide=baking", ["water", "flour"]),
        ("articles/?path=cake", ["water"]),
        ("articles/?category=basics&author=the-editors&language=id", ["flour"]),
        ("articles/?ordering=date", ["flour", "water"]),
    ],
)
def test_lists_are_filtered_and_ordered(bread, get, route, expected):
    assert slugs(get(route)) == expected


def test_following_next_visits_tied_rows_once_each(get, client):
    for title in "abcde":
        make_article(title, date="2024-01-01", live=True)
    pages = [get("articles/?ordering=-date&page_size=2")]
    while url := pages[-1].json()["next"]:
        pages.append(client.get(url))
    assert [slugs(page) for page in pages] == [["a", "b"], ["c", "d"], ["e"]]
    assert pages[0].json()["previous"] is None
    assert slugs(client.get(pages[2].json()["previous"])) == ["c", "d"]


def test_links_start_with_the_base_url(bread, get, settings):
    settings.BASE_URL = "https://example.org"
    link = get("paths/?page_size=1").json()["next"]
    assert link == "https://example.org/api/v1/paths/?page=2&page_size=1"
