import pytest
from django.utils import timezone

from articles.actions.items import delete
from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden
from readpaths.actions.sharing import share
from readpaths.models import ShareLink
from tests.factories import make_article, make_path, make_user

pytestmark = pytest.mark.django_db


def link_to(item):
    return f"/preview/{share(SYSTEM, item).token}/"


@pytest.mark.parametrize("rest", ["", "en/", "en/999/"])
def test_no_answer_is_stored_indexed_or_passed_on(admin_client, rest):
    response = admin_client.get(link_to(make_path()) + rest)
    assert "no-store" in response["Cache-Control"]
    assert "noindex" in response["X-Robots-Tag"]
    assert response["Referrer-Policy"] == "no-referrer"
    assert "Cookie" not in response.get("Vary", "")
    assert not response.cookies


def test_a_link_opens_in_a_language_that_the_draft_has(client):
    both, one = link_to(make_path({"en": "Bread", "id": "Roti"})), link_to(make_path("Cake"))
    assert client.get(both, headers={"Accept-Language": "id"}).url == both + "id/"
    assert client.get(one, headers={"Accept-Language": "id"}).url == one + "en/"


def test_a_link_shows_only_its_own_draft(client):
    own, other = (make_article(name, body={"en": f"{name} text"}) for name in ("Own", "Other"))
    url = link_to(make_path(stages=[[own]]))
    assert "Own text" in client.get(f"{url}en/{own.pk}/").text
    assert client.get(f"{url}en/{other.pk}/").status_code == 404
    assert client.get(f"{link_to(own)}en/{other.pk}/").status_code == 404
    assert "Bread" not in client.get(f"{link_to(own)}en/").text


def test_a_link_has_no_revisions_twin_or_canonical(client):
    url = link_to(make_path())
    html = client.get(url + "en/?revision=1", headers={"Accept": "text/markdown"}).text
    assert "Flour" in html
    assert "canonical" not in html
    assert client.get(url + "en/index.md").status_code == 404


def test_an_expired_altered_or_orphaned_link_says_so(client):
    expired = link_to(make_path())
    ShareLink.objects.update(expires_at=timezone.now())
    article = make_article()
    orphaned = link_to(article)
    delete(SYSTEM, article)
    altered = link_to(make_article())[:-2] + "/"
    for url in (expired, expired + "en/", orphaned, altered, "/preview/%00/"):
        response = client.get(url)
        assert response.status_code == 404
        assert "This preview link does not work" in response.text


def test_no_one_shares_articles_that_they_cannot_see():
    with pytest.raises(Forbidden):
        share(Actor(make_user("change_path")), make_path())
