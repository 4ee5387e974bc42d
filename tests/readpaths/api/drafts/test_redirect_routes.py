import pytest

from tests.factories import make_article, make_path
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers

pytestmark = pytest.mark.django_db

REDIRECTS = f"{DRAFTS}redirects/"


@pytest.fixture
def api():
    make_article("Rye", live=True)
    return TokenClient()


def test_a_redirect_is_added_found_changed_and_removed(api):
    make_path()
    api.post(REDIRECTS, {"address": "/other/", "url": "/en/"})
    added = api.post(REDIRECTS, {"address": "/caf%C3%A9/", "article": "rye", "language": "id"})
    url, document = added["Location"], added.json()
    assert (document["address"], document["leads_to"]) == (
        "/café/",
        "http://testserver/id/blog/rye/",
    )
    for words in ("rye", "caf%C3%A9"):
        assert api.get(REDIRECTS, {"search": words}).json()["results"] == [document]
    api.patch(url, {"path": "bread"})
    assert api.get(url).json() == document | {"article": None, "path": "bread", "leads_to": None}
    assert [api.delete(url).status_code, api.get(url).status_code] == [204, 404]


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({}, ""),
        ({"article": "rye", "url": "/en/"}, ""),
        ({"article": "oats"}, "/article"),
        ({"article": "rye", "language": "xx"}, "/language"),
        ({"url": "/a"}, "/url"),
        ({"address": "/en/", "article": "rye"}, "/address"),
    ],
)
def test_a_refusal_points_at_its_cause(api, body, pointer):
    assert pointers(api.post(REDIRECTS, {"address": "/a/", **body})) == [pointer]


def test_an_import_takes_what_it_can_and_undoes_nothing_unasked(api):
    def imported(text, **options):
        return api.post(f"{REDIRECTS}import/", {"text": text, **options}).json()

    text = "/a /b\n/b /a\n/c /en/blog/rye/\n/d /en/\n/d /id/\n/e/* /en/\n"
    first = imported(text)
    assert first["added"] == 3
    assert [each[:6] for each in first["warnings"]] == ["Line 2", "Line 5", "Line 6"]
    assert imported(text) == first | {"added": 0, "unchanged": 3}
    d, c, _a = (f"{REDIRECTS}{each['id']}/" for each in api.get(REDIRECTS).json()["results"])
    api.delete(c)
    api.patch(d, {"article": "rye"})
    assert imported("/c /en/\n/d /en/")["warnings"] == [
        "Line 1: The redirect from /c was removed.",
        "Line 2: There is a redirect from /d already.",
    ]
    assert imported("/c /en/\n/d /en/", overwrite=True)["changed"] == 2
    assert [api.get(url)["Location"] for url in ("/c", "/d")] == ["/en/", "/en/"]
