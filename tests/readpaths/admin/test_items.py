import pytest
from django.contrib.auth.models import Group, Permission, User
from django.urls import reverse

from articles.actions.items import update
from articles.actors import SYSTEM
from articles.models import Article
from readpaths.models import Guide, Path, Site
from tests.editing import admin_url, client_with, soup, submit
from tests.factories import fresh, make_article, make_guide, make_path

pytestmark = pytest.mark.django_db


def links(response, selector):
    return [tag["href"] for tag in soup(response).select(f"{selector} a")]


def outline_url(path):
    return reverse("admin:path_outline", args=[path.pk])


def test_a_new_path_opens_on_its_outline(admin_client):
    response = submit(admin_client, admin_url(Path, "add"), {"title-en": "Bread"})
    assert response.redirect_chain == [(outline_url(Path.objects.get()), 302)]


def test_details_change_the_draft_only(admin_client):
    path, guide = make_path(live=True), make_guide("Cooking")
    submit(admin_client, admin_url(path), {"intro-id": "Halo", "guide": guide.pk})
    path = fresh(path)
    assert (path.texts("intro"), path.guide, path.status) == ({"id": "Halo"}, guide, "changed")
    assert path.live.guide != guide


def test_view_on_site_leads_to_the_live_address(admin_client):
    make_path("Draft")
    update(SYSTEM, make_path(live=True), {"slug": "renamed", "guide": make_guide("Cooking")})
    response = admin_client.get(admin_url(Path, "changelist"))
    assert links(response, ".field-public_link") == ["/en/baking/bread/"]


def test_a_guide_cannot_take_the_slug_of_a_route(admin_client):
    response = submit(admin_client, admin_url(Guide, "add"), {"title-en": "B", "slug": "blog"})
    assert list(response.context["form"].errors) == ["slug"]


def test_the_settings_are_one_form_that_stores_nothing_until_saved(admin_client):
    url = admin_url(Site, "changelist")
    admin_client.get(url)
    assert not Site.objects.exists()
    submit(admin_client, url, {"tagline-id": "Baca", "accent": "#112233"})
    site = Site.objects.get()
    assert (str(site), site.texts("tagline"), site.accent) == (
        "Readpaths",
        {"id": "Baca"},
        "#112233",
    )


def test_an_article_shows_its_paths_to_those_who_may_see_paths(admin_client):
    article = make_article()
    path = make_path(stages=[[article, article]], live=True)
    assert links(admin_client.get(admin_url(article)), "#used-in") == [outline_url(path)]
    assert not soup(client_with("view_article").get(admin_url(article))).select("#used-in")


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_refused_delete_links_to_what_uses_the_item(admin_client, method):
    article = make_article()
    path = make_path(stages=[[article]])
    response = getattr(admin_client, method)(admin_url(article, "delete"))
    assert links(response, ".rows") == [outline_url(path)]
    assert Article.objects.exists()


@pytest.mark.parametrize(
    ("data", "left"), [({}, {"own", "live"}), ({"with_articles": "on"}, {"live"})]
)
def test_deleting_a_path_offers_its_own_unpublished_articles(admin_client, data, left):
    own = make_article("Own")
    url = admin_url(make_path(stages=[[own, make_article("Live", live=True)]]), "delete")
    assert links(admin_client.get(url), ".rows") == [admin_url(own)]
    admin_client.post(url, data)
    assert not Path.objects.exists()
    assert {article.slug for article in Article.objects.all()} == left


def test_a_new_user_can_log_in_with_the_rights_of_their_group(admin_client, client):
    permission = Permission.objects.get(codename="view_path")
    admin_client.post(admin_url(Group, "add"), {"name": "Readers", "permissions": permission.pk})
    password = {"password1": "rye and spelt", "password2": "rye and spelt"}
    data = {"username": "new", "groups": Group.objects.get(name="Readers").pk, **password}
    admin_client.post(admin_url(User, "add"), data)
    client.post("/admin/login/", {"username": "new", "password": "rye and spelt"})
    assert client.get(admin_url(Path, "changelist")).status_code == 200


def test_an_administrator_sets_a_password_and_deletes_a_user(admin_client):
    user = User.objects.create_user("other")
    password = {"password1": "rye and spelt", "password2": "rye and spelt"}
    admin_client.post(f"/admin/auth/user/{user.pk}/password/", password)
    assert fresh(user).check_password("rye and spelt")
    admin_client.post(admin_url(user, "delete"), {"post": "yes"})
    assert not User.objects.filter(username="other").exists()
