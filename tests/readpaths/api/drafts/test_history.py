import pytest

from articles.actions.items import delete, update
from articles.actors import SYSTEM
from tests.factories import fresh, make_article, make_author, make_member, make_path
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers

pytestmark = pytest.mark.django_db


def test_revisions_come_in_pages_and_say_what_changed():
    update(SYSTEM, make_path(live=True), {"title": {"en": "Loaves"}})
    api, url = TokenClient(scope="read"), f"{DRAFTS}paths/bread/revisions/"
    page = api.get(url, {"page_size": 2}).json()
    edit, published = page["results"]
    assert page["next"].endswith("revisions/?page=2&page_size=2")
    assert (edit["changes"], edit["change_count"]) == (["Edited the title in English"], 1)
    assert (published["reason"], published["is_live"]) == ("published", True)
    [change] = api.get(f"{url}{edit['number']}/").json()["changes"]
    assert (change["before"], change["after"], change["language"]) == ("Bread", "Loaves", "en")
    assert api.get(f"{url}99/").status_code == api.get(f"{url}{'9' * 30}/").status_code == 404
    assert pointers(api.get(url, {"page": "x"})) == ["/page"]
    assert api.post(f"{url}1/restore/").status_code == 403


def test_a_restore_honours_if_match_and_warns_of_what_cannot_come_back():
    author = make_author()
    article, api = make_article(author=author), TokenClient(scope="write")
    update(SYSTEM, article, {"title": {"en": "Rye"}, "slug": "rye", "author": None})
    delete(SYSTEM, author)
    url = f"{DRAFTS}articles/rye/revisions/1/restore/"
    assert api.post(url, headers={"If-Match": '"stale"'}).status_code == 412
    assert pointers(api.post(url, {"languages": ["en"]})) == ["/languages"]
    answer = api.post(url).json()
    assert (answer["slug"], str(fresh(article))) == ("flour", "Flour")
    assert ["The Editors" in warning for warning in answer["warnings"]] == [True]


@pytest.mark.parametrize(("things", "make"), [("paths", make_path), ("articles", make_article)])
def test_what_was_deleted_is_listed_and_brought_back_once(things, make):
    delete(SYSTEM, make("Buns"))
    api, reader = TokenClient(scope="write"), TokenClient(scope="read")
    url = f"{DRAFTS}deleted-{things}/"
    [gone] = reader.get(url).json()["results"]
    assert (gone["slug"], gone["title"]) == ("buns", "Buns")
    assert TokenClient(make_member("Translator")).get(url).status_code == 403
    assert reader.post(f"{url}{gone['id']}/restore/").status_code == 403
    answer = api.post(f"{url}{gone['id']}/restore/").json()
    assert (answer["slug"], answer["status"], answer["warnings"]) == ("buns", "draft", [])
    assert api.post(f"{url}{gone['id']}/restore/").status_code == 404
    assert api.get(url).json()["count"] == 0
