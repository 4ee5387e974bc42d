import pytest

from articles.actions.items import delete, update
from articles.actors import SYSTEM, Actor
from articles.models import Article
from tests.editing import admin_url, client_with, inputs, soup
from tests.factories import fresh, make_article, make_author, make_category, make_path, make_user

pytestmark = pytest.mark.django_db


def opened(client, url):
    """A function that saves as the page at `url`, opened now, would."""
    start = {"seen": inputs(client.get(url))["seen"], "autosave": ""}
    return lambda changes: client.post(url, start | changes).json()


@pytest.mark.parametrize(
    "bad", [{"url-en": "nowhere"}, {"date": "soon"}, {"title-en": ""}, {"source_language": "id"}]
)
def test_an_invalid_field_holds_no_other_back(admin_client, bad):
    article = make_article()
    reply = opened(admin_client, admin_url(article))({"body-en": "Kept", **bad})
    assert (list(reply["saved"]), reply["refused"]) == (["body-en"], list(bad))
    assert len(reply["problems"]) == 1
    assert fresh(article).texts("body") == {"en": "Kept"}


def test_a_new_article_waits_for_its_title(admin_client):
    save = opened(admin_client, admin_url(Article, "add"))
    assert list(save({"body-en": "Early"})["problems"]) == ["title-en"]
    reply = save({"body-en": "Early", "title-en": "Dark rye"})
    assert reply["created"] == admin_url(Article.objects.get())
    assert reply["theirs"]["slug"]["value"] == "dark-rye"


def test_a_clash_names_the_editor_and_keeps_both_texts_as_text(admin_client):
    article = make_article()
    save = opened(admin_client, admin_url(article))
    ana = Actor(make_user("change_article", username="ana"))
    update(ana, article, {"title": {"en": "<i>Hers"}})
    reply = save({"title-en": "<b>Mine", "body-en": "Kept"})
    assert all(text in reply["problems"]["title-en"] for text in ("ana", "&lt;i&gt;", "&lt;b&gt;"))
    assert (str(fresh(article)), list(reply["saved"])) == ("<i>Hers", ["body-en"])


def test_a_clash_of_categories_shows_their_names(admin_client):
    article = make_article()
    save = opened(admin_client, admin_url(article))
    update(SYSTEM, article, {"category": make_category("Grains")})
    assert "Grains" in save({"category": make_category("Tools").pk})["problems"]["category"]


@pytest.mark.parametrize(("button", "name"), [("keep_mine", "Mine"), ("use_theirs", "Theirs")])
def test_a_clash_is_settled_by_a_plain_post(admin_client, button, name):
    author = make_author()
    data = inputs(admin_client.get(admin_url(author)))
    update(SYSTEM, author, {"name": "Theirs"})
    refused = admin_client.post(admin_url(author), data | {"name": "Mine", "bio-en": "Kept"})
    assert [tag.text for tag in soup(refused).select(".clash textarea")] == ["Mine", "Theirs"]
    choice = {button: soup(refused).select_one(f"[name={button}]")["value"]}
    admin_client.post(admin_url(author), inputs(refused) | choice)
    assert (fresh(author).name, fresh(author).texts("bio")) == (name, {"en": "Kept"})


def test_a_deleted_article_is_reported_and_not_made_again(admin_client):
    article = make_article()
    save = opened(admin_client, admin_url(article))
    delete(SYSTEM, article)
    assert "deleted" in save({"title-en": "Rye"})["error"]
    assert not Article.objects.exists()


def test_a_viewer_cannot_autosave():
    data = {"autosave": "", "title-en": "Rye"}
    assert client_with("view_article").post(admin_url(make_article()), data).status_code == 403


def test_only_drafts_save_themselves(admin_client):
    pages = [admin_client.get(admin_url(item)) for item in (make_path(), make_author())]
    assert [page.context["autosaves"] for page in pages] == [True, False]
