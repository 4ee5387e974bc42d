import pytest

from tests.factories import fresh, make_article, make_path
from tests.links import found
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers

pytestmark = pytest.mark.django_db

LINKS = f"{DRAFTS}links/"
OLD, NEW, GONE = "https://a.example/old", "https://a.example/new", "https://z.example/"


def urls(client, **query):
    return [each["url"] for each in client.get(LINKS, query).json()["results"]]


def test_findings_are_listed_filtered_and_dismissed():
    client, dismiss = TokenClient(), f"{LINKS}{found(GONE).key}/dismiss/"
    make_path(stages=[[make_article(url={"en": found(OLD, "moved", moved_to=NEW).url})]])
    make_article(body={"en": f"<{GONE}> <{found(NEW, 'ok').url}>"})
    assert urls(client) == [GONE, OLD]
    assert urls(client, path="bread") == urls(client, status="moved") == [OLD]
    assert pointers(client.get(LINKS, {"path": "cake"})) == ["/path"]
    assert client.post(dismiss, {"status": "unknown"}).status_code == 409
    assert client.post(dismiss).status_code == 204
    assert (urls(client), urls(client, status="dismissed")) == ([OLD], [GONE])
    assert client.delete(dismiss).status_code == 204
    assert urls(client, status="gone") == [GONE]


def test_a_moved_link_is_adopted_as_it_was_seen():
    client, article = TokenClient(), make_article(url={"en": OLD}, live=True)
    adopt = f"{LINKS}{found(OLD, 'moved', moved_to=NEW).key}/adopt/"
    assert pointers(client.post(adopt, {})) == ["/moved_to"]
    assert client.post(adopt, {"moved_to": GONE}).status_code == 409
    flour = {"kind": "article", "slug": "flour", "title": "Flour"}
    assert client.post(adopt, {"moved_to": NEW}).json() == {"changed": [flour], "warnings": []}
    assert fresh(article).texts("url") == {"en": NEW}
    (place,) = client.get(LINKS).json()["results"][0]["places"]
    assert place == {**flour, "part": "", "field": "url", "language": "en", "in": ["live"]}
    assert client.post(adopt, {"moved_to": NEW}).status_code == 409


def test_a_check_of_one_path_is_queued():
    client, _path = TokenClient(), make_path()
    response = client.post(f"{LINKS}check/", {"path": "bread"})
    waiting = {"is_checking": True, "checked_at": None, "unchecked": 2}
    assert (response.status_code, response.json()) == (202, waiting)
    assert client.get(f"{LINKS}check/", {"path": "bread"}).json() == waiting
    assert not client.get(f"{LINKS}check/").json()["is_checking"]
