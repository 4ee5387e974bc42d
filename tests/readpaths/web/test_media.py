import pytest

from articles.actions.images import add_image
from articles.actors import SYSTEM
from readpaths.actions.site import update_site
from readpaths.models import Site
from tests.editing import submit
from tests.pictures import upload

pytestmark = pytest.mark.django_db


def test_an_image_is_served_inert_and_cached_for_good(admin_client):
    response = admin_client.get(add_image(SYSTEM, upload(None, "JPEG", "lie.html")).thumbnail_url)
    assert response.content.startswith(b"\xff\xd8")
    assert response["Content-Type"] == "image/jpeg"
    assert response["X-Content-Type-Options"] == "nosniff"
    assert "sandbox" in response["Content-Security-Policy"]
    assert "immutable" in response["Cache-Control"]
    assert "Cookie" not in response.get("Vary", "")


@pytest.mark.parametrize("name", ["..%2Fsecret", "..", "notes.txt", f"{'0' * 32}-9x9.png"])
def test_nothing_else_is_served(client, name):
    assert client.get(f"/media/{name}").status_code == 404


def test_the_logo_is_in_the_header_and_outlasts_saving_the_settings(admin_client):
    logo = add_image(SYSTEM, upload())
    update_site(SYSTEM, {"logo": logo})
    assert logo.thumbnail_url in admin_client.get("/en/").text
    submit(admin_client, "/admin/readpaths/site/", {"accent": "#112233"})
    assert (Site.load().accent, Site.load().logo) == ("#112233", logo)
