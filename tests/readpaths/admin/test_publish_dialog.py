import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from articles.actions.items import update
from articles.actions.publish import unpublish_article
from articles.actors import SYSTEM
from readpaths.models import Guide
from tests.factories import fresh, make_article, make_guide, make_path, make_user

pytestmark = pytest.mark.django_db


def dialog(client, path):
    reply = client.get(reverse("admin:path_publish_dialog", args=[path.pk])).json()
    return BeautifulSoup(reply["html"], "html.parser")


def ticked(form, name):
    return [box["value"] for box in form.select(f"[name={name}][checked]")]


def publish(client, path, **data):
    data.setdefault("languages", ["en", "id"])
    return client.post(reverse("admin:path_publish", args=[path.pk]), data)


def test_all_languages_are_ticked_and_each_unticked_article_says_why(admin_client):
    new, rewritten = make_article("New"), make_article(body={"en": "Old"}, live=True)
    update(SYSTEM, rewritten, {"body": {"en": "Half done"}})
    withdrawn = unpublish_article(SYSTEM, make_article(live=True))
    path = make_path(stages=[[new, rewritten, withdrawn, make_article(url={})]])
    form = dialog(admin_client, path)
    assert ticked(form, "languages") == ["en", "id"]
    assert ticked(form, "articles") == [str(new.pk)]
    assert [hint.text for hint in form.select("[name=articles] + span .hint")] == [
        "It is live, and its changes may be unfinished.",
        "It was unpublished on purpose.",
        "It needs a body or a link first.",
    ]


def test_only_the_ticked_articles_go_along(admin_client):
    articles = [make_article() for _ in range(3)]
    path = make_path(stages=[articles])
    publish(admin_client, path, articles=f"{articles[0].pk},{articles[2].pk}")
    assert [fresh(item).is_live for item in (path, *articles)] == [True, True, False, True]


def test_a_path_without_a_guide_takes_an_existing_or_a_new_one(admin_client):
    stages, guide = [[make_article(live=True)]], make_guide()
    first, second = make_path(stages=stages, guide=None), make_path(stages=stages, guide=None)
    publish(admin_client, first, guide=guide.pk)
    publish(admin_client, second, guide="", new_guide="Cooking")
    assert [fresh(path).live.guide.slug for path in (first, second)] == ["baking", "cooking"]


def test_a_refused_publish_leaves_no_new_guide_behind(admin_client):
    response = publish(admin_client, make_path(guide=None), new_guide="Cooking")
    assert "at least one step" in response.json()["error"]
    assert not Guide.objects.exists()


@pytest.mark.parametrize(
    "data",
    [{"languages": []}, {"languages": ["xx"]}, {"articles": ["x"]}, {"articles": [10**30]}],
)
def test_malformed_input_is_refused(admin_client, data):
    path = make_path(stages=[[make_article(live=True)]])
    assert publish(admin_client, path, **data).status_code == 400
    assert not fresh(path).is_live


def test_a_live_path_links_to_its_page_and_can_be_unpublished_by_post_only(admin_client):
    path = make_path(live=True)
    address = reverse("admin:path_unpublish", args=[path.pk])
    assert dialog(admin_client, path).a["href"] == "/en/baking/bread/"
    assert admin_client.get(address).status_code == 405
    admin_client.post(address)
    assert not fresh(path).is_live


def test_a_writer_can_neither_publish_nor_unpublish(client):
    path = make_path(live=True)
    client.force_login(make_user("change_path"))
    assert client.get(reverse("admin:path_publish_dialog", args=[path.pk])).status_code == 403
    assert publish(client, path).status_code == 403
    assert client.post(reverse("admin:path_unpublish", args=[path.pk])).status_code == 403


def test_articles_stay_unticked_for_one_who_may_publish_only_paths(client):
    client.force_login(make_user("publish_path"))
    form = dialog(client, make_path())
    assert len(form.select("[name=articles][disabled]:not([checked])")) == 2


def test_a_warning_links_to_the_first_rows_and_counts_the_rest(admin_client):
    path = make_path(stages=[[make_article(url={}) for _ in range(8)]])
    (warning,) = dialog(admin_client, path).select("[data-concern]")
    assert [link.text for link in warning.select("a")] == [f"Step {n}" for n in range(1, 7)]
    assert "will not see 8 steps" in warning.text
    assert "and 2 more" in warning.text
    page, row_id = warning.a["href"].split("#")
    assert BeautifulSoup(admin_client.get(page).content, "html.parser").find(id=row_id)


def test_an_articles_dialog_warns_of_images_without_alt_text(admin_client):
    article = make_article(body={"en": "Text", "id": "![](/sack.png)"})
    reply = admin_client.get(reverse("admin:article_publish_dialog", args=[article.pk])).json()
    places = BeautifulSoup(reply["html"], "html.parser").select_one(".places")
    assert list(places.stripped_strings) == ["Body (Bahasa Indonesia)", "/sack.png"]
